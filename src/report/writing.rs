//! Hands tables to their renderers, on all cores, and their text to the writers in order.

use super::layout::{self, Layout};
use super::{Format, Gallery, Output, Renderer, Screen, Table, people, renderer};
use crate::question::{Batch, Detail, Header, Value};
use crate::run::{Plan, Progress};
use rayon::prelude::*;
use std::borrow::Cow;
use std::io::{self, Write};

/// Answers the plans once, and writes them to every output as one report. Returns the remarks on
/// the tables if no output had room for them.
pub fn write(
    plans: &[Plan],
    outputs: &mut [Output],
    screen: Screen,
    gallery: Option<&Gallery>,
    progress: Progress,
) -> io::Result<Vec<String>> {
    let headers = |format| plans.iter().map(move |plan| layout::header(format, &plan.header));
    let formats = Vec::from_iter(outputs.iter().map(|output| output.format));
    let renderers =
        formats.iter().map(|&format| renderer(format, headers(format), screen, gallery));
    let (renderers, mut left_over) = (Vec::from_iter(renderers), Vec::new());
    for (section, plan) in plans.iter().enumerate() {
        let table = Table {
            section,
            repeats_model: section > 0
                && plans[section - 1].header.assumptions == plan.header.assumptions,
            opens_report: section == 0,
            closes_report: section + 1 == plans.len(),
            ..Table::alone(&plan.header)
        };
        let draw = |output: usize, batch: &Batch, part: [usize; 2], text: &mut Vec<u8>| {
            draw((formats[output], &*renderers[output]), table, batch, part, text)
        };
        let render = |batch: &Batch, rendered: &mut Rendered| {
            rendered.texts.resize_with(formats.len(), Default::default);
            for (output, (parts, text)) in rendered.texts.iter_mut().enumerate() {
                *parts = layout::parts(formats[output], &plan.header, batch);
                text.clear();
                if *parts == 1 {
                    draw(output, batch, [0, 1], text);
                }
            }
            if rendered.texts.iter().any(|(parts, _)| *parts != 1) {
                rendered.long = batch.copied();
            }
            if formats == [Format::Csv] {
                rendered.remarks = batch.details.iter().flat_map(people::in_sentences).collect();
            }
        };
        plan.stream(progress, render, |Rendered { texts, long, remarks }| {
            left_over.extend(remarks.iter().map(|own| format!("{}: {own}", plan.header.name)));
            let long = std::mem::take(long);
            let mut texts = outputs.iter_mut().zip(texts).enumerate();
            texts.try_for_each(|(place, (output, (parts, text)))| match *parts {
                1 => output.writer.write_all(text),
                parts => in_order(parts, output.writer, |part, text| {
                    draw(place, &long, [part, parts], text)
                }),
            })
        })?;
    }
    outputs.iter_mut().try_for_each(|output| output.writer.flush())?;
    Ok(left_over)
}

/// What a batch comes to.
#[derive(Default)]
struct Rendered {
    /// For each output, the number of parts, and the text if there is only one.
    texts: Vec<(usize, Vec<u8>)>,
    /// A batch of several parts is rendered as it is written.
    long: Batch,
    remarks: Vec<String>,
}

/// Renders one part of a section's batch, with the tables that stand around it.
fn draw(
    (format, renderer): (Format, &dyn Renderer),
    table: Table,
    batch: &Batch,
    [part, parts]: [usize; 2],
    text: &mut Vec<u8>,
) {
    let Layout { before, header, own } = Layout::new(format, table.header, batch, part);
    let is_last = batch.ends(table.header) && part + 1 == parts;
    let opens_report = table.opens_report && batch.first == 0 && part == 0;
    let table = Table { header: &header, ..table };
    let details = batch.details.iter().filter(|_| format != Format::Csv);
    let tables = (before.iter().map(|detail| (&detail.header, &detail.batch)))
        .chain([(&*header, own.as_ref().unwrap_or(batch))])
        .chain(details.map(|detail| (&detail.header, &detail.batch)));
    for (place, (own, batch)) in tables.enumerate() {
        let (owner, opens_report) = ((place > 0).then_some(&*header), opens_report && place == 0);
        renderer.render(
            Table { header: own, part: place, owner, opens_report, ..table },
            batch,
            text,
        );
    }
    if is_last {
        renderer.close(table, text);
    }
}

/// Renders parts on all cores, a few at a time, and writes them in order.
fn in_order(
    parts: usize,
    writer: &mut dyn Write,
    render: impl Fn(usize, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    const AT_ONCE: usize = 32;
    let mut texts = vec![Vec::new(); AT_ONCE];
    (0..parts).step_by(AT_ONCE).try_for_each(|first| {
        let texts = &mut texts[..AT_ONCE.min(parts - first)];
        texts.par_iter_mut().enumerate().for_each(|(place, text)| {
            text.clear();
            render(first + place, text)
        });
        texts.iter().try_for_each(|text| writer.write_all(text))
    })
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
    let header = Header { rows: rows as u64, ..header };
    let renderer =
        renderer(output.format, [Cow::Borrowed(&header)].into_iter(), Screen::default(), None);
    in_order(rows.div_ceil(BATCH_ROWS).max(1), output.writer, |part, text| {
        let first = part * BATCH_ROWS;
        let rows = first..rows.min(first + BATCH_ROWS);
        let mut batch =
            Batch { first: first as u64, answer_size: header.columns.len(), ..Batch::default() };
        batch.answer_of_row.extend(0..rows.len() as u32);
        batch.answers.reserve(rows.len() * batch.answer_size);
        rows.for_each(|row| fill(row, &mut batch.answers));
        let table = Table { opens_report: first == 0, ..Table::alone(&header) };
        renderer.render(table, &batch, text);
        if batch.ends(&header) {
            renderer.close(table, text);
        }
    })
}
