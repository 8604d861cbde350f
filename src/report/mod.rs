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

pub use chart::Gallery;
pub use document::Listed;
pub use escape::printable;
pub use format::{Format, is_ours};
pub use people::rounded;
pub use terminal::Screen;

use crate::question::{Batch, Column, Detail, Header, Value};
use crate::run::{Options, Plan, Progress};
use document::{Document, html::Html, markdown::Markdown};
use layout::Layout;
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{self, Write};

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

/// Answers the plans once, and writes them to every output as one report. Returns the remarks on
/// the tables if no output had room for them.
pub fn write(
    plans: &[Plan],
    outputs: &mut [Output],
    screen: Screen,
    gallery: Option<&Gallery>,
    progress: Progress,
) -> io::Result<Vec<String>> {
    let renderers: Vec<_> = outputs
        .iter()
        .map(|output| {
            (
                output.format,
                renderer(
                    output.format,
                    plans.iter().map(|plan| layout::header(output.format, &plan.header)),
                    screen,
                    gallery,
                ),
            )
        })
        .collect();
    let mut left_over = Vec::new();
    for (index, plan) in plans.iter().enumerate() {
        let repeats_model =
            index > 0 && plans[index - 1].header.assumptions == plan.header.assumptions;
        let render = |batch: &Batch, (texts, remarks): &mut (Vec<Vec<u8>>, Vec<String>)| {
            let (opens_report, closes_report) =
                (index == 0 && batch.first == 0, index + 1 == plans.len());
            texts.resize_with(renderers.len(), Vec::new);
            for ((format, renderer), text) in renderers.iter().zip(texts) {
                let Layout { before, header, own } = Layout::new(*format, &plan.header, batch);
                let table = Table {
                    header: &header,
                    section: index,
                    part: 0,
                    owner: None,
                    repeats_model,
                    opens_report,
                    closes_report,
                };
                let details = batch.details.iter().filter(|_| *format != Format::Csv);
                let parts = before.iter().map(|detail| (&detail.header, &detail.batch));
                let parts = parts.chain([(&*header, own.as_ref().unwrap_or(batch))]);
                text.clear();
                for (place, (part, batch)) in
                    parts.chain(details.map(|detail| (&detail.header, &detail.batch))).enumerate()
                {
                    let (owner, opens_report) =
                        ((place > 0).then_some(&*header), opens_report && place == 0);
                    renderer.render(
                        Table { header: part, part: place, owner, opens_report, ..table },
                        batch,
                        text,
                    );
                }
                if batch.ends(&plan.header) {
                    renderer.close(table, text);
                }
            }
            if renderers.iter().all(|(format, _)| *format == Format::Csv) {
                *remarks = batch.details.iter().flat_map(people::in_sentences).collect();
            }
        };
        plan.stream(progress, render, |(texts, remarks)| {
            left_over
                .extend(remarks.iter().map(|remark| format!("{}: {remark}", plan.header.name)));
            outputs
                .iter_mut()
                .zip(texts)
                .try_for_each(|(output, text)| output.writer.write_all(text))
        })?;
    }
    outputs.iter_mut().try_for_each(|output| output.writer.flush())?;
    Ok(left_over)
}

/// Writes tables that are already whole.
pub fn write_details(details: &[Detail], output: Output, screen: Screen) -> io::Result<()> {
    let headers = details.iter().map(|detail| Cow::Borrowed(&detail.header));
    let (renderer, mut text) = (renderer(output.format, headers, screen, None), Vec::new());
    for (section, Detail { header, batch }) in details.iter().enumerate() {
        let (opens_report, closes_report) = (section == 0, section + 1 == details.len());
        let table = Table { section, opens_report, closes_report, ..Table::alone(header) };
        renderer.render(table, batch, &mut text);
        renderer.close(table, &mut text);
    }
    output.writer.write_all(&text)
}

/// Writes a table that is too long to hold. `fill` adds the cells of a row.
pub fn write_rows(
    header: Header,
    rows: usize,
    output: Output,
    fill: impl Fn(usize, &mut Vec<Value>) + Sync,
) -> io::Result<()> {
    const BATCH_ROWS: usize = 500;
    const BATCHES_AT_ONCE: usize = 64;
    let header = Header { rows: rows as u64, ..header };
    let renderer =
        renderer(output.format, [Cow::Borrowed(&header)].into_iter(), Screen::default(), None);
    let render = |&first: &usize| {
        let (mut text, rows) = (Vec::new(), first..rows.min(first + BATCH_ROWS));
        let mut batch =
            Batch { first: first as u64, answer_size: header.columns.len(), ..Batch::default() };
        batch.answer_of_row.extend(0..rows.len() as u32);
        batch.answers.reserve(rows.len() * batch.answer_size);
        rows.for_each(|row| fill(row, &mut batch.answers));
        let table = Table { opens_report: first == 0, ..Table::alone(&header) };
        renderer.render(table, &batch, &mut text);
        if batch.ends(&header) {
            renderer.close(table, &mut text);
        }
        text
    };
    Vec::from_iter((0..rows.max(1)).step_by(BATCH_ROWS)).chunks(BATCHES_AT_ONCE).try_for_each(
        |firsts| {
            let texts: Vec<_> = firsts.par_iter().map(render).collect();
            texts.iter().try_for_each(|text| output.writer.write_all(text))
        },
    )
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
