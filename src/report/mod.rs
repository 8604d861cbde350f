//! Tables into text. A renderer lays out and escapes; it computes no odds and knows no game.

mod chart;
mod csv;
mod distribution;
mod document;
pub mod escape;
mod format;
mod grid;
mod json;
mod layout;
mod people;
mod terminal;
mod writing;

pub use chart::Gallery;
pub use document::Listed;
pub use escape::printable;
pub use format::{Format, is_ours};
pub use people::rounded;
pub use terminal::Screen;
pub use writing::{write, write_details, write_rows};

use crate::question::{Batch, Column, Header};
use crate::run::Options;
use document::{Document, html::Html, markdown::Markdown};
use std::borrow::Cow;
use std::io::Write;

pub struct Output<'a> {
    pub format: Format,
    pub writer: &'a mut (dyn Write + Send),
}

/// Each batch is rendered on its own, on any thread; a table's first and last carry its frame.
trait Renderer: Sync {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>);

    /// Follows a table and its details.
    fn close(&self, _table: Table, _out: &mut Vec<u8>) {}
}

/// The table that a batch belongs to, and where the batch stands in the report.
#[derive(Clone, Copy)]
struct Table<'a> {
    header: &'a Header,
    /// The place of its section in the report, and its own among that section's tables.
    section: usize,
    part: usize,
    /// The table that it tells more about.
    owner: Option<&'a Header>,
    /// Whether it rests on just what the table before it does.
    repeats_model: bool,
    opens_report: bool,
    closes_report: bool,
}

/// Leaves out of the answers what none of the formats would show.
pub fn options_for(formats: &[Format], options: Options) -> Options {
    let is_shortlist = formats.iter().all(|format| format.is_for_people());
    Options { is_brief: formats == [Format::Csv], is_shortlist, ..options }
}

/// A page that links to reports, for the formats that have links.
pub fn index(reports: &[Listed], format: Format) -> Option<Vec<u8>> {
    match format {
        Format::Markdown => Some(Document(Markdown { gallery: None }).index(reports)),
        Format::Html => Some(Document(Html { sections: Vec::new() }).index(reports)),
        _ => None,
    }
}

impl<'a> Table<'a> {
    fn alone(header: &'a Header) -> Self {
        let (opens_report, closes_report) = (true, true);
        Self {
            header,
            section: 0,
            part: 0,
            owner: None,
            repeats_model: false,
            opens_report,
            closes_report,
        }
    }
}

fn renderer<'a, 'g>(
    format: Format,
    headers: impl Iterator<Item = Cow<'a, Header>>,
    screen: Screen,
    gallery: Option<&'g Gallery>,
) -> Box<dyn Renderer + 'g> {
    match format {
        Format::Table => Box::new(screen),
        Format::Csv => Box::new(csv::Csv::new(headers)),
        Format::Markdown => Box::new(Document(Markdown { gallery })),
        Format::Json => Box::new(json::Json),
        Format::Html => Box::new(Document(Html {
            sections: headers.map(|header| header.name.clone()).collect(),
        })),
    }
}

/// The order of columns in the formats for programs.
fn order(column: &Column) -> (u8, u32) {
    (column.role.group(), column.rank)
}
