//! The terminal: text that fits the screen, and loses nothing without colour.

mod card;
mod layout;
mod table;

use super::people::{View, model, width};
use super::{Renderer, Table, printable};
use crate::question::{Batch, Role, Tone};

#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub colour: bool,
    /// Whether the width is a real one.
    pub is_terminal: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self { width: 80, colour: false, is_terminal: false }
    }
}

impl Renderer for Screen {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>) {
        let view = View::new(table.header);
        let mut pen = Pen::new(*self, out, table.opens_report);
        let card = view.card(batch);
        if batch.first == 0 {
            pen.heading(table.header.title.as_deref(), "═");
            pen.heading(view.heading(card.as_ref()), if table.owner.is_some() { "" } else { "─" });
        }
        match card {
            Some(card) => card::draw(&card, &mut pen),
            None => table::draw(&view, batch, &mut pen),
        }
    }

    fn close(&self, table: Table, out: &mut Vec<u8>) {
        let mut pen = Pen::new(*self, out, false);
        model(table).iter().for_each(|list| pen.list(list));
    }
}

struct Pen<'a> {
    screen: Screen,
    out: &'a mut Vec<u8>,
    /// Whether the next block needs no empty line above it.
    is_blank: bool,
}

impl<'a> Pen<'a> {
    fn new(screen: Screen, out: &'a mut Vec<u8>, is_blank: bool) -> Self {
        Self { screen: Screen { width: screen.width.max(30), ..screen }, out, is_blank }
    }

    /// Prose stays readable on a wide screen.
    fn prose_width(&self) -> usize {
        self.screen.width.min(80)
    }

    fn write(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    fn end_line(&mut self) {
        let padding = self.out.iter().rev().take_while(|&&byte| byte == b' ').count();
        self.out.truncate(self.out.len() - padding);
        self.out.push(b'\n');
    }

    fn gap(&mut self) {
        if !std::mem::take(&mut self.is_blank) {
            self.out.push(b'\n');
        }
    }

    fn styled(&mut self, text: &str, style: console::Style) {
        match self.screen.colour {
            true if !text.is_empty() => {
                self.write(&style.force_styling(true).apply_to(text).to_string())
            }
            _ => self.write(text),
        }
    }

    fn heading(&mut self, text: Option<&str>, underline: &str) {
        let Some(text) = text.map(printable) else { return };
        self.gap();
        for line in textwrap::wrap(&text, self.prose_width()) {
            self.styled(&line, console::Style::new().bold());
            self.end_line();
        }
        if underline.is_empty() {
            self.is_blank = true;
        } else {
            self.write(&underline.repeat(width(&text).min(self.prose_width())));
            self.end_line();
        }
    }

    /// Wraps a text, with `opening` before its first line and as much space before the others.
    fn hanging(&mut self, opening: &str, text: &str) {
        let indent = " ".repeat(width(opening));
        let options = textwrap::Options::new(self.prose_width())
            .initial_indent(opening)
            .subsequent_indent(&indent);
        self.write(&textwrap::fill(&printable(text), options));
        self.end_line();
    }

    fn list(&mut self, (heading, items): &(String, Vec<String>)) {
        self.paragraphs(std::slice::from_ref(heading));
        items.iter().for_each(|item| self.hanging("  - ", item));
    }

    fn paragraphs(&mut self, texts: &[String]) {
        if !texts.is_empty() {
            self.gap();
            texts.iter().for_each(|text| self.hanging("", text));
        }
    }

    /// Fills `share` of `cells` columns, to an eighth of a column, and pads the rest.
    fn bar(&mut self, share: f64, cells: usize, role: Role) {
        const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        let eighths = (share * (8 * cells) as f64 + 0.5) as usize;
        let style = match role {
            Role::Outcome(Tone::Good) => console::Style::new().blue().bright(),
            Role::Outcome(Tone::Bad) => console::Style::new().yellow(),
            _ => console::Style::new().cyan(),
        };
        self.styled(&("█".repeat(eighths / 8) + PARTS[eighths % 8]), style);
        self.out.resize(self.out.len() + cells.saturating_sub(eighths.div_ceil(8)), b' ');
    }
}
