//! Markdown that can be pasted into a rulebook, and reads as plain text too.

use super::people::{Card, View, model, pad, width};
use super::{Renderer, Table, escape};
use crate::question::{Batch, Role};
use compact_str::{CompactString, format_compact};

/// Shows nothing when rendered. It tells a report, which may be replaced, from a user's own page.
pub const SIGNATURE: &str = "[//]: # (Written by yesand)";
/// Wider cells are not worth padding their whole column for.
const MAX_PADDING: usize = 60;

/// The blocks that the bars of a row may take together.
const BARS: usize = 40;

pub struct Markdown;

impl Renderer for Markdown {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>) {
        let view = View::new(table.header);
        let mut page = Page { out, is_blank: table.opens_report };
        let card = view.card(batch);
        if batch.first == 0 {
            let heading = view.heading(card.as_ref());
            let levels = [
                ("#", table.header.title.as_deref()),
                (if table.owner.is_some() { "###" } else { "##" }, heading),
            ];
            let mut blocks: Vec<_> = levels
                .iter()
                .filter_map(|(level, text)| Some(format!("{level} {}", escape::markdown((*text)?))))
                .collect();
            if table.opens_report {
                blocks.insert(blocks.len().min(1), SIGNATURE.into());
            }
            blocks.iter().for_each(|block| page.block(block));
        }
        match card {
            Some(card) => page.card(&card),
            None => page.rows(&view, batch),
        }
    }

    fn close(&self, table: Table, out: &mut Vec<u8>) {
        let mut page = Page { out, is_blank: false };
        model(table).iter().for_each(|list| page.list(list));
    }
}

struct Page<'a> {
    out: &'a mut Vec<u8>,
    /// Whether the report has nothing in it so far.
    is_blank: bool,
}

impl Page<'_> {
    fn gap(&mut self) {
        if !std::mem::take(&mut self.is_blank) {
            self.out.push(b'\n');
        }
    }

    fn block(&mut self, markdown: &str) {
        self.gap();
        self.out.extend_from_slice(markdown.as_bytes());
        self.out.push(b'\n');
    }

    fn paragraphs<'t>(&mut self, texts: impl IntoIterator<Item = &'t String>) {
        texts.into_iter().for_each(|text| self.block(&escape::markdown(text)));
    }

    fn list(&mut self, (heading, items): &(String, Vec<String>)) {
        self.paragraphs([heading]);
        let items: Vec<_> =
            items.iter().map(|item| format!("- {}", escape::markdown(item))).collect();
        if !items.is_empty() {
            self.block(&items.join("\n"));
        }
    }

    fn card(&mut self, card: &Card) {
        self.paragraphs(&card.notes);
        card.lists.iter().for_each(|list| self.list(list));
        if let Some(((total, meaning), terms)) = card.sum.split_last() {
            let items = terms
                .iter()
                .map(|(amount, words)| format!("- {amount} {}", escape::markdown(words)));
            if !terms.is_empty() {
                self.block(&items.collect::<Vec<_>>().join("\n"));
            }
            self.block(&format!("**{total}** {}.", escape::markdown(meaning)));
        }
        self.paragraphs(&card.remarks);
        let headings =
            if card.outcomes.is_empty() { ["Measure", "Value"] } else { ["Outcome", "Chance"] };
        let mut cells = headings.map(CompactString::new).to_vec();
        let mut amounts = Vec::new();
        for line in card.outcomes.iter().chain(&card.measures) {
            let figure = match line.detail.as_str() {
                "" => line.rounded.to_string(),
                detail => format!("{} ({detail})", line.rounded),
            };
            if line.is_chance || card.outcomes.is_empty() {
                let label = escape::markdown(&line.label);
                let strong = if line.role == Role::Headline { "**" } else { "" };
                cells
                    .extend([&label, &figure].map(|text| format!("{strong}{text}{strong}").into()));
            } else {
                amounts.push(format!("{}: {figure}.", line.label));
            }
        }
        if cells.len() > headings.len() {
            self.table(&cells, &[true, false], true);
        }
        self.paragraphs(amounts.iter().chain([&card.footer]));
    }

    fn rows<'v>(&mut self, view: &View<'v>, batch: &'v Batch) {
        if batch.first == 0 {
            self.paragraphs(&view.preamble());
        }
        let is_wordy: Vec<_> = view
            .columns
            .iter()
            .map(|shown| shown.role == Role::Share || shown.is_wordy(batch))
            .collect();

        let (tallest, bar) = (view.tallest(batch), (BARS / view.histograms().max(2)) as f64);
        let mut cells = Vec::with_capacity((batch.rows().len() + 1) * is_wordy.len());
        cells.extend(view.columns.iter().map(|shown| escape::markdown(shown.label).into()));
        for row in batch.rows() {
            cells.extend(view.columns.iter().zip(&is_wordy).map(|(shown, &is_wordy)| {
                let text = view.text(shown, row);
                match shown.role {
                    Role::Share if let Some(chance) = row.get(&shown.parts[0].cell).figure() => {
                        format_compact!(
                            "{text:>6} {}",
                            "█".repeat((chance.value / tallest * bar).round() as usize)
                        )
                    }
                    _ if is_wordy => escape::markdown(&text).into(),
                    _ => text,
                }
            }));
        }
        if !cells.is_empty() {
            self.table(&cells, &is_wordy, batch.first == 0);
        }
        if batch.ends(view.header) {
            self.paragraphs(&view.footer(batch));
        }
    }

    /// `cells` begin with the headings, which a later batch of the same table only pads to.
    fn table(&mut self, cells: &[CompactString], is_wordy: &[bool], has_headings: bool) {
        let mut widths = vec![3; is_wordy.len()];
        for row in cells.chunks(is_wordy.len()) {
            widths
                .iter_mut()
                .zip(row)
                .for_each(|(widest, cell)| *widest = width(cell).min(MAX_PADDING).max(*widest));
        }
        let (headings, body) = cells.split_at(is_wordy.len());
        if has_headings {
            self.gap();
            self.row(headings, &widths, is_wordy);
            let rule = widths.iter().zip(is_wordy).map(|(width, &is_wordy)| {
                let dashes = "-".repeat(width - 1);
                if is_wordy { format!(":{dashes}") } else { format!("{dashes}:") }.into()
            });
            self.row(&rule.collect::<Vec<_>>(), &widths, is_wordy);
        }
        body.chunks(is_wordy.len()).for_each(|row| self.row(row, &widths, is_wordy));
    }

    fn row(&mut self, cells: &[CompactString], widths: &[usize], is_wordy: &[bool]) {
        for ((cell, &width), &is_wordy) in cells.iter().zip(widths).zip(is_wordy) {
            self.out.extend_from_slice(b"| ");
            pad(cell, width, is_wordy, self.out);
            self.out.push(b' ');
        }
        self.out.extend_from_slice(b"|\n");
    }
}
