//! Markdown that can be pasted into a rulebook, and reads as plain text too.

use super::{Cells, Markup};
use crate::report::chart::{Gallery, Plot};
use crate::report::people::{pad, width};
use crate::report::{Table, escape};
use compact_str::CompactString;

/// Shows nothing when rendered. It tells a report, which may be replaced, from a user's own page.
pub const SIGNATURE: &str = "[//]: # (Written by yesand)";
/// Wider cells are not worth padding their whole column for.
const MAX_PADDING: usize = 60;

pub struct Markdown<'a> {
    /// Where its charts go, if it is to have any.
    pub gallery: Option<&'a Gallery>,
}

impl Markup for Markdown<'_> {
    const BAR: &'static str = "█";

    fn escape(text: &str) -> String {
        escape::markdown(text)
    }

    fn strong(text: &str) -> String {
        format!("**{text}**")
    }

    fn link(text: &str, path: &str) -> String {
        format!("[{text}]({})", escape::url(path))
    }

    fn open(&self, title: Option<&str>, out: &mut Vec<u8>) {
        out.extend(title.iter().flat_map(|title| format!("# {title}\n\n").into_bytes()));
        out.extend(SIGNATURE.bytes().chain(*b"\n"));
    }

    fn heading(&self, level: usize, text: &str, _: Option<usize>, out: &mut Vec<u8>) {
        self.paragraph(&format!("{} {text}", "#".repeat(level)), out);
    }

    fn paragraph(&self, text: &str, out: &mut Vec<u8>) {
        out.extend(format!("\n{text}\n").bytes());
    }

    fn list(&self, items: &[String], out: &mut Vec<u8>) {
        self.paragraph(&format!("- {}", items.join("\n- ")), out);
    }

    fn charts(&self, table: Table, plots: &dyn Fn() -> Vec<Plot>, out: &mut Vec<u8>) {
        let Some(gallery) = self.gallery else { return };
        for (number, plot) in plots().iter().enumerate() {
            let file = gallery.hang([table.section, table.part, number], plot);
            self.paragraph(&format!("!{}", Self::link(&Self::escape(&plot.title), &file)), out);
        }
    }

    /// A later batch of the same table only pads to its headings.
    fn table(&self, Cells { cells, is_wordy, is_first }: Cells, out: &mut Vec<u8>) {
        let mut widths = vec![3; is_wordy.len()];
        for row in cells.chunks(is_wordy.len()) {
            widths
                .iter_mut()
                .zip(row)
                .for_each(|(widest, cell)| *widest = width(cell).min(MAX_PADDING).max(*widest));
        }
        let (headings, body) = cells.split_at(is_wordy.len());
        if is_first {
            out.push(b'\n');
            row(headings, &widths, is_wordy, out);
            let rule = widths.iter().zip(is_wordy).map(|(width, &is_wordy)| {
                let dashes = "-".repeat(width - 1);
                if is_wordy { format!(":{dashes}") } else { format!("{dashes}:") }.into()
            });
            row(&rule.collect::<Vec<_>>(), &widths, is_wordy, out);
        }
        body.chunks(is_wordy.len()).for_each(|cells| row(cells, &widths, is_wordy, out));
    }
}

fn row(cells: &[CompactString], widths: &[usize], is_wordy: &[bool], out: &mut Vec<u8>) {
    for ((cell, &width), &is_wordy) in cells.iter().zip(widths).zip(is_wordy) {
        out.extend_from_slice(b"| ");
        pad(cell, width, is_wordy, out);
        out.push(b' ');
    }
    out.extend_from_slice(b"|\n");
}
