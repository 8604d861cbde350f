//! Tables into text. A renderer lays out and escapes; it computes no odds and knows no game.

mod csv;
mod distribution;
mod escape;
mod grid;
mod json;
mod layout;
mod markdown;
mod people;
mod terminal;

pub use escape::printable;
pub use terminal::Screen;

use crate::question::spelling::same_word;
use crate::question::{Batch, Column, Detail, Header, Mistake};
use crate::run::{Plan, Progress};
use layout::Layout;
use std::borrow::Cow;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Table,
    Csv,
    Markdown,
    Json,
}

impl Format {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let formats = [
            ("table", Self::Table),
            ("csv", Self::Csv),
            ("md", Self::Markdown),
            ("json", Self::Json),
            ("markdown", Self::Markdown),
        ];
        match formats.iter().find(|(name, _)| same_word(text, name)) {
            Some(&(_, format)) => Ok(format),
            None => {
                Err(Mistake::unknown(text, "a format", formats[..4].iter().map(|&(name, _)| name)))
            }
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Markdown => "md",
            Self::Json => "json",
        }
    }

    /// Whether a file that begins with `start` is a report in this format.
    pub fn wrote(self, start: &str) -> bool {
        match self {
            Self::Table => people::METHOD_OPENINGS.iter().any(|opening| start.contains(opening)),
            Self::Csv => {
                start.starts_with("name,")
                    && start.lines().next().is_some_and(|header| header.contains(",method"))
            }
            Self::Markdown => start.lines().take(3).any(|line| line == markdown::SIGNATURE),
            Self::Json => start.starts_with(json::OPENING),
        }
    }

    fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }
}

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
    /// The table that it tells more about.
    owner: Option<&'a Header>,
    /// Whether it rests on just what the table before it does.
    repeats_model: bool,
    opens_report: bool,
    closes_report: bool,
}

/// Answers the plans once, and writes them to every output as one report. Returns the remarks on
/// the tables if no output had room for them.
pub fn write(
    plans: &[Plan],
    outputs: &mut [Output],
    screen: Screen,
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
                        Table { header: part, owner, opens_report, ..table },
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
    let renderer =
        renderer(output.format, details.iter().map(|detail| Cow::Borrowed(&detail.header)), screen);
    let mut text = Vec::new();
    for (index, Detail { header, batch }) in details.iter().enumerate() {
        let (opens_report, closes_report) = (index == 0, index + 1 == details.len());
        let table =
            Table { header, owner: None, repeats_model: false, opens_report, closes_report };
        renderer.render(table, batch, &mut text);
        renderer.close(table, &mut text);
    }
    output.writer.write_all(&text)
}

fn renderer<'a>(
    format: Format,
    headers: impl Iterator<Item = Cow<'a, Header>>,
    screen: Screen,
) -> Box<dyn Renderer> {
    match format {
        Format::Table => Box::new(screen),
        Format::Csv => Box::new(csv::Csv::new(headers)),
        Format::Markdown => Box::new(markdown::Markdown),
        Format::Json => Box::new(json::Json),
    }
}

/// The order of columns in the formats for programs.
fn order(column: &Column) -> (u8, u32) {
    (column.role.group(), column.rank)
}
