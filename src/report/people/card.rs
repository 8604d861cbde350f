//! A table of one row, told in full.

use super::{View, signed, worded};
use crate::question::spelling::grouped;
use crate::question::{Batch, Role, Row, Value};
use compact_str::CompactString;

#[derive(Default)]
pub struct Card {
    /// A spreadsheet row's own name.
    pub name: Option<String>,
    pub notes: Vec<String>,
    /// Signed amounts with their sources, and last their total.
    pub sum: Vec<(CompactString, String)>,
    /// Headings, each with its items.
    pub lists: Vec<(String, Vec<String>)>,
    pub remarks: Vec<String>,
    pub outcomes: Vec<Line>,
    /// The headline first.
    pub measures: Vec<Line>,
    pub footer: String,
}

pub struct Line {
    pub label: String,
    pub role: Role,
    pub is_chance: bool,
    pub value: f64,
    pub rounded: CompactString,
    /// The exact fraction, the margin of an estimate, or nothing.
    pub detail: CompactString,
}

impl<'a> View<'a> {
    pub fn card(&self, batch: &'a Batch) -> Option<Card> {
        let explanation = self.header.explanation.as_ref()?;
        let mut card = Card {
            lists: explanation.lists.clone(),
            remarks: explanation.remarks.clone(),
            ..Card::default()
        };
        if !explanation.total.is_empty() {
            let total = (
                explanation.terms.iter().map(|(amount, _)| amount).sum(),
                explanation.total.clone(),
            );
            card.sum = explanation
                .terms
                .iter()
                .chain([&total])
                .map(|(amount, words)| (signed(*amount), words.clone()))
                .collect();
        }
        let row = batch.row(0);
        for column in &self.header.columns {
            match (column.role, row.get(&column.cell)) {
                (_, Value::Empty) => {}
                (Role::Name, name) if worded(name) != self.header.name => {
                    card.name = Some(worded(name).into())
                }
                (Role::Note, note) if column.name == "note" => card.notes.push(worded(note).into()),
                (Role::Note, note) => {
                    card.notes.push(format!("{}: {}", column.label, worded(note)))
                }
                (role, Value::Figure(figure)) if role.is_estimated() => {
                    let detail = if figure.is_fraction {
                        Some(figure.text.clone())
                    } else {
                        self.numbers.margin(figure)
                    };
                    let lines = if matches!(role, Role::Outcome(_)) {
                        &mut card.outcomes
                    } else {
                        &mut card.measures
                    };
                    let (label, rounded) = (column.label.clone(), self.numbers.rounded(figure));
                    lines.push(Line {
                        label,
                        role,
                        is_chance: figure.is_chance(),
                        value: figure.value,
                        rounded,
                        detail: detail.unwrap_or_default(),
                    });
                }
                _ => {}
            }
        }
        card.footer = match self.reason(row) {
            Some(reason) => format!("No answer: {reason}."),
            None => self.basis(&self.trials(row)),
        };
        Some(card)
    }

    fn trials(&self, row: Row<'a>) -> String {
        let figure = |name| {
            row.get(&self.header.columns.iter().find(|column| column.name == name)?.cell).figure()
        };
        figure("trials").zip(figure("seed")).map_or(String::new(), |(trials, seed)| {
            let trials = grouped(trials.value as u64);
            format!(": {trials} trials, seed {}, with 95% intervals", seed.text)
        })
    }
}
