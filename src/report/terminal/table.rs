//! A batch of rows on the screen. Each batch is a page with headings of its own.

use super::Pen;
use super::layout::{GUTTER, Need, Part, panels, span};
use crate::question::{Batch, Role};
use crate::report::people::{View, pad, width};
use crate::report::printable;
use compact_str::{CompactString, ToCompactString};
use std::borrow::Cow;

/// Words may wrap to this width.
const LEAST_WORDS: usize = 16;
const HISTOGRAM: usize = 36;
/// Keeps these words of a heading on one line.
const AT_LEAST: usize = "at least".len();
const BAR: std::ops::RangeInclusive<usize> = 8..=20;

struct Column<'a> {
    label: Cow<'a, str>,
    content: Content,
    need: Need,
}

enum Content {
    Words(Vec<CompactString>),
    Figures(Vec<CompactString>),
    Bars(Vec<f64>),
}

pub fn draw<'a>(view: &View<'a>, batch: &'a Batch, pen: &mut Pen) {
    if batch.first == 0 {
        pen.paragraphs(&view.preamble());
    }
    let columns = columns(view, batch, pen.screen.width);
    let needs: Vec<_> = columns.iter().map(|column| column.need).collect();
    let panels = panels(&needs, pen.screen.width);
    // Histograms side by side share a scale.
    let is_histogram =
        |column: usize| needs[column].part == Part::Bar && needs[column].most == HISTOGRAM;
    let narrowest = panels
        .iter()
        .flatten()
        .filter(|(column, _)| is_histogram(*column))
        .map(|&(_, width)| width)
        .min();
    for panel in panels.into_iter().filter(|panel| !panel.is_empty()) {
        let sized = |(column, width)| {
            (&columns[column], narrowest.filter(|_| is_histogram(column)).unwrap_or(width))
        };
        let panel: Vec<_> = panel.into_iter().map(sized).collect();
        pen.gap();
        draw_headings(&panel, pen);
        (0..batch.rows().len()).for_each(|row| draw_row(&panel, row, pen));
    }
    if batch.ends(view.header) {
        pen.paragraphs(&view.footer(batch));
    }
}

fn columns<'a>(view: &View<'a>, batch: &'a Batch, screen: usize) -> Vec<Column<'a>> {
    let (mut columns, tallest) = (Vec::new(), view.tallest(batch));
    for shown in &view.columns {
        let texts = batch.rows().map(|row| view.text(shown, row));
        let content = match shown.is_wordy(batch) {
            true => Content::Words(texts.map(|text| printable(&text).into()).collect()),
            false => Content::Figures(texts.collect()),
        };
        let part = match shown.role {
            Role::Name | Role::Swept | Role::Bin => Part::Key,
            Role::Listed => Part::Situation,
            Role::Note => Part::Note,
            Role::Outcome(_) => Part::Outcome,
            Role::Cumulative if view.histograms() > 1 => Part::Outcome,
            _ => Part::Summary,
        };
        let mut column = Column::new(printable(shown.label), content, part, screen);
        if shown.role == Role::Cumulative {
            let Need { least, most, .. } = &mut column.need;
            (*least, *most) = (AT_LEAST.max(*least), AT_LEAST.max(*most));
        }
        columns.push(column);
        if matches!(shown.role, Role::Headline | Role::Share) {
            let full = if shown.role == Role::Share { tallest } else { 1.0 };
            let shares = shown.shares(batch).map(|share| share / full);
            let mut bars =
                Column::new("".into(), Content::Bars(shares.collect()), Part::Bar, screen);
            if shown.role == Role::Share {
                bars.need.most = HISTOGRAM;
            }
            columns.push(bars);
        }
    }
    // Keys that would crowd every panel stand once, and the rows are numbered instead.
    let keys = columns.iter().filter(|column| column.need.part == Part::Key);
    if span(keys.map(|column| column.need.least)) + GUTTER > screen / 2 {
        columns
            .iter_mut()
            .filter(|column| column.need.part == Part::Key)
            .for_each(|column| column.need.part = Part::Situation);
        let numbers =
            (batch.first + 1..).take(batch.rows().len()).map(|number| number.to_compact_string());
        columns.insert(
            0,
            Column::new("Row".into(), Content::Figures(numbers.collect()), Part::Key, screen),
        );
    }
    columns
}

impl<'a> Column<'a> {
    fn new(label: Cow<'a, str>, content: Content, part: Part, screen: usize) -> Self {
        let heading = label.split(' ').map(width).max().unwrap_or(0).min(screen / 2);
        let widest =
            |texts: &[CompactString]| texts.iter().map(|text| width(text)).max().unwrap_or(0);
        let (least, most) = match &content {
            Content::Words(texts) if part == Part::Situation => (screen * 2 / 5, widest(texts)),
            Content::Words(texts) => (LEAST_WORDS.min(screen / 3), widest(texts)),
            Content::Figures(texts) => (screen / 2, widest(texts)),
            Content::Bars(_) => (*BAR.start(), *BAR.end()),
        };

        Self {
            label,
            content,
            need: Need { least: least.min(most).max(heading), most: most.max(heading), part },
        }
    }

    fn write(&self, text: &str, width: usize, pen: &mut Pen) {
        pad(text, width, !matches!(self.content, Content::Figures(_)), pen.out);
        pen.out.extend_from_slice(&[b' '; GUTTER]);
    }
}

fn draw_headings(panel: &[(&Column, usize)], pen: &mut Pen) {
    let wrapped: Vec<_> =
        panel.iter().map(|(column, width)| textwrap::wrap(&column.label, *width)).collect();
    let height = wrapped.iter().map(Vec::len).max().unwrap_or(0);
    for from_bottom in (0..height).rev() {
        for (&(column, width), lines) in panel.iter().zip(&wrapped) {
            column.write(lines.iter().nth_back(from_bottom).map_or("", |line| line), width, pen);
        }
        pen.end_line();
    }
    panel.iter().for_each(|&(column, width)| column.write(&"─".repeat(width), width, pen));
    pen.end_line();
}

fn draw_row(panel: &[(&Column, usize)], row: usize, pen: &mut Pen) {
    // The lines after the first of each cell that wraps, by its place in the panel.
    let mut overflow = Vec::new();
    for (place, &(column, room)) in panel.iter().enumerate() {
        match &column.content {
            Content::Bars(shares) => {
                pen.bar(shares[row], room, Role::Headline);
                column.write("", 0, pen);
            }
            Content::Words(texts) | Content::Figures(texts)
                if room < column.need.most && width(&texts[row]) > room =>
            {
                let mut lines = textwrap::wrap(&texts[row], room).into_iter();
                column.write(&lines.next().unwrap_or_default(), room, pen);
                overflow.push((place, lines));
            }
            Content::Words(texts) | Content::Figures(texts) => column.write(&texts[row], room, pen),
        }
    }
    pen.end_line();
    while overflow.iter().any(|(_, lines)| lines.len() > 0) {
        for (place, &(column, room)) in panel.iter().enumerate() {
            let line = overflow
                .iter_mut()
                .find(|(at, _)| *at == place)
                .and_then(|(_, lines)| lines.next());
            column.write(&line.unwrap_or_default(), room, pen);
        }
        pen.end_line();
    }
}
