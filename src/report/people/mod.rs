//! What the formats for people all say about a table; each lays it out in its own way.

mod card;
mod numbers;

pub use card::{Card, Line};

use super::Table;
use crate::engine::Effort;
use crate::question::spelling::grouped;
use crate::question::{
    Arithmetic, Batch, Cell, Column, Detail, Figure, Grid, Header, Method, Role, Row, Sampling,
    Value,
};
use compact_str::{CompactString, format_compact};
use numbers::Numbers;

pub const METHOD_OPENINGS: [&str; 2] = ["Exact odds", "Simulated odds"];
/// Stands for each measure of a row that has no answer.
const GAP: &str = "–";

/// More assumptions than this are a list of their own.
const FEW_ASSUMPTIONS: usize = 2;

pub struct View<'a> {
    pub header: &'a Header,
    pub columns: Vec<Shown<'a>>,
    reason: Option<&'a Cell>,
    numbers: Numbers,
}

/// A column for people. A sheet's inputs, most of them empty in most rows, share one.
pub struct Shown<'a> {
    pub label: &'a str,
    pub role: Role,
    pub parts: Vec<&'a Column>,
}

impl Shown<'_> {
    /// Its figures, as the lengths of bars.
    pub fn shares(&self, batch: &Batch) -> impl Iterator<Item = f64> {
        batch
            .rows()
            .map(|row| row.get(&self.parts[0].cell).figure().map_or(0.0, |figure| figure.value))
    }

    /// Whether it holds words, as opposed to figures that line up on the right.
    pub fn is_wordy(&self, batch: &Batch) -> bool {
        let is_words = |row: Row| {
            !matches!(
                row.get(&self.parts[0].cell),
                Value::Empty | Value::Integer(_) | Value::Figure(_) | Value::Fraction(_)
            )
        };
        matches!(self.role, Role::Name | Role::Listed | Role::Note)
            || self.role != Role::Bin && batch.rows().any(is_words)
    }
}

impl<'a> View<'a> {
    pub fn new(header: &'a Header) -> Self {
        let mut columns: Vec<Shown> = Vec::new();
        for column in &header.columns {
            let listed = columns
                .iter_mut()
                .find(|shown| shown.role == Role::Listed && column.role == Role::Listed);
            match (column.role, listed) {
                (Role::Provenance, _)
                    if column.name == "method" && matches!(header.method, Method::Auto(_)) =>
                {
                    columns.push(Shown { label: "Method", role: column.role, parts: vec![column] })
                }
                (Role::Given | Role::Provenance | Role::Bound | Role::Reason | Role::File, _) => {}
                (Role::Unshown | Role::Remainder | Role::Distributions, _) => {}
                (Role::Name | Role::Note, _) if matches!(column.cell, Cell::Fixed(_)) => {}
                (_, Some(listed)) => (listed.label, _) = ("Situation", listed.parts.push(column)),
                (role, None) => {
                    columns.push(Shown { label: &column.label, role, parts: vec![column] })
                }
            }
        }
        columns.sort_by_key(|shown| shown.role == Role::Note);
        let reason = header
            .columns
            .iter()
            .find(|column| column.role == Role::Reason)
            .map(|column| &column.cell);
        Self { header, columns, reason, numbers: Numbers::new(header.method) }
    }

    /// The section's name or, for a sheet of one row, that row's.
    pub fn heading<'c>(&'c self, card: Option<&'c Card>) -> Option<&'c str> {
        let own = self.header.is_headed.then_some(self.header.name.as_str());
        card.and_then(|card| card.name.as_deref()).or(own)
    }

    fn fixed(&self, role: Role) -> impl Iterator<Item = (&'a Column, &'a Value)> {
        self.header.columns.iter().filter_map(move |column| match &column.cell {
            Cell::Fixed(value) if column.role == role => Some((column, value)),
            _ => None,
        })
    }

    pub fn histograms(&self) -> usize {
        self.columns.iter().filter(|shown| shown.role == Role::Share).count()
    }

    /// The chance that fills a bar of a histogram.
    pub fn tallest(&self, batch: &Batch) -> f64 {
        let drawn = self.columns.iter().filter(|shown| shown.role == Role::Share);
        drawn.flat_map(|shown| shown.shares(batch)).fold(f64::MIN_POSITIVE, f64::max)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.fixed(Role::Note).map(|(_, note)| worded(note).into_string())
    }

    /// What every row has in common.
    pub fn given(&self) -> Option<String> {
        let defaults =
            self.header.defaults.iter().map(|(label, value)| format!("{label} {}", worded(value)));
        let given =
            [labelled(self.fixed(Role::Given))].into_iter().filter(|given| !given.is_empty());
        given.chain(defaults).reduce(|all, more| format!("{all}; {more}"))
    }

    /// Rounded, with its fraction or its margin.
    pub fn in_full(&self, figure: &Figure) -> String {
        let rounded = self.numbers.rounded(figure);
        match self.numbers.margin(figure) {
            Some(margin) => format!("{rounded} {margin}"),
            None if figure.is_fraction && figure.text.contains('/') => {
                format!("{rounded} ({})", figure.text)
            }
            None => rounded.into(),
        }
    }

    /// The paragraphs above the table: its note, what every row has in common, and how to read a grid.
    pub fn preamble(&self) -> Vec<String> {
        let (notes, given) = (self.notes(), self.given());
        let grid = self.header.grid.as_ref().map(|Grid { down, across, measure, .. }| {
            let measure = match measure.role {
                Role::Outcome(_) => format!("The chance of \"{}\"", measure.label),
                _ => measure.label.clone(),
            };
            format!(
                "{measure}, by {} (rows) and {} (columns).",
                down.column.label, across.column.label
            )
        });
        notes.chain(given.map(|given| format!("In every row: {given}."))).chain(grid).collect()
    }

    pub fn text(&self, shown: &Shown<'a>, row: Row<'a>) -> CompactString {
        if shown.parts.len() > 1 {
            return labelled(shown.parts.iter().map(|&part| (part, row.get(&part.cell)))).into();
        }
        let role = match &self.header.grid {
            Some(grid) if shown.role == Role::Across => grid.measure.role,
            _ => shown.role,
        };
        match row.get(&shown.parts[0].cell) {
            Value::Empty
                if self.reason(row).is_some() && !matches!(role, Role::Listed | Role::Note) =>
            {
                GAP.into()
            }
            Value::Integer(number) if role == Role::Derived => signed(*number),
            Value::Figure(figure) if figure.is_fraction && !self.header.is_detail => {
                figure.text.clone()
            }
            Value::Figure(figure) if role == Role::Extreme => self.numbers.plain(figure),
            Value::Figure(figure) => self.numbers.rounded(figure),
            value => worded(value),
        }
    }

    fn reason(&self, row: Row<'a>) -> Option<&'a str> {
        Some(row.get(self.reason?).text()).filter(|reason| !reason.is_empty())
    }

    /// The sentences below the table's last batch: why there are gaps, and what the figures rest on.
    pub fn footer(&self, batch: &'a Batch) -> Vec<String> {
        let may_have_gaps = batch.first > 0 || batch.rows().any(|row| self.reason(row).is_some());
        let reasons = self.header.reasons.iter().filter(|_| may_have_gaps);
        let reasons = reasons.map(|reason| format!("A dash means no answer: {reason}."));
        let trials = self.header.method.sampling().map(|Sampling { effort, seed }| {
            let trials = match effort {
                Effort::Trials(trials) => format!("{} trials each, ", grouped(trials)),
                Effort::Precision(_) => String::new(),
            };
            format!(
                ": {trials}seed {seed}. The 95% interval of every chance is within {}",
                self.numbers.widest_margin()
            )
        });
        let basis = (trials.is_some() || !self.header.is_detail)
            .then(|| self.basis(&trials.unwrap_or_default()));
        self.header.remarks.iter().cloned().chain(reasons).chain(basis).collect()
    }

    fn basis(&self, trials: &str) -> String {
        let opening = match self.header.method {
            Method::Exact(_) => METHOD_OPENINGS[0].into(),
            Method::Simulated(_) => METHOD_OPENINGS[1].into(),
            Method::Auto(_) => format!("{}, or simulated where marked", METHOD_OPENINGS[0]),
        };
        let few = Some(&self.header.assumptions).filter(|all| all.len() <= FEW_ASSUMPTIONS);
        let assumptions =
            few.into_iter().flatten().map(|assumption| format!(" {}", assumption.text));
        let is_cut = self.header.columns.iter().any(|column| column.role == Role::Remainder);
        let cut =
            if is_cut { " An endless tail is left out, with a chance below 1e-12." } else { "" };
        format!("{opening}{trials}.{cut}{}", assumptions.collect::<String>())
    }
}

/// The heading and the items of the list of what a table's figures rest on, if they are many.
pub fn model(table: Table) -> Option<(String, Vec<String>)> {
    let all = Some(&table.header.assumptions).filter(|all| all.len() > FEW_ASSUMPTIONS)?;
    Some(match table.repeats_model {
        true => ("These figures rest on the same choices as the last.".into(), Vec::new()),
        false => (
            "These figures rest on:".into(),
            all.iter().map(|said| said.text.to_string()).collect(),
        ),
    })
}

/// A detail as plain sentences, for a format that has no room for it.
pub fn in_sentences(detail: &Detail) -> Vec<String> {
    let view = View::new(&detail.header);
    let row = |row| {
        let cells: Vec<_> = view
            .columns
            .iter()
            .map(|shown| format!("{} {}", shown.label, view.text(shown, row)))
            .collect();
        cells.join("; ")
    };
    let heading = view.heading(None).map(|heading| format!("{heading}:"));
    heading
        .into_iter()
        .chain(detail.batch.rows().map(row))
        .chain(detail.header.remarks.clone())
        .collect()
}

/// An exact figure, or one whose interval is shown in another way.
pub fn rounded(figure: &Figure) -> CompactString {
    Numbers::new(Method::Exact(Arithmetic::Floats)).rounded(figure)
}

/// A value in words.
pub fn worded(value: &Value) -> CompactString {
    match value {
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Choice(choice) => choice.label.into(),
        Value::List(items) if items.is_empty() => "none".into(),
        Value::List(items) => items.join(", ").into(),
        Value::Records(records) if records.is_empty() => "none".into(),
        Value::Records(_) | Value::Numbers(_) => value.spelled().replace(';', ",").into(),
        value => value.spelled(),
    }
}

fn labelled<'a>(inputs: impl Iterator<Item = (&'a Column, &'a Value)>) -> String {
    let mut text = String::new();
    for (column, value) in inputs.filter(|(_, value)| !value.is_empty()) {
        text.push_str(if text.is_empty() { "" } else { "; " });
        match column.phrase.and_then(|phrase| phrase.split_once("{}")) {
            Some((before, after)) => text.extend([before, &worded(value), after]),
            None => text.extend([&column.label, " ", &worded(value)]),
        }
    }
    text
}

pub fn signed(number: i64) -> CompactString {
    if number > 0 { format_compact!("+{number}") } else { Value::Integer(number).spelled() }
}

/// The columns of a screen that a text takes.
pub fn width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { unicode_width::UnicodeWidthStr::width(text) }
}

/// Writes a text in a column: words to the left, figures to the right.
pub fn pad(text: &str, column: usize, is_wordy: bool, out: &mut Vec<u8>) {
    let spaces = column.saturating_sub(width(text));
    out.resize(out.len() + if is_wordy { 0 } else { spaces }, b' ');
    out.extend_from_slice(text.as_bytes());
    out.resize(out.len() + if is_wordy { spaces } else { 0 }, b' ');
}
