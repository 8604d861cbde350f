//! For programs: a row for each outcome, or a row of statistics for each distribution.

use crate::question::{
    Batch, Cell, Chances, Column, Distribution, Header, Listing, Role, Row, STATISTICS, Value,
};
use std::ops::Range;

const CHANCES: [&str; 3] = ["probability", "at_least", "at_most"];
/// After the measures of other kinds of question.
const FIRST_RANK: usize = 1 << 30;

fn provenance(header: &Header) -> impl Iterator<Item = &Column> {
    header.columns.iter().filter(|column| matches!(column.role, Role::Provenance | Role::Reason))
}

/// An answer's cells are the output's name, the remainder, the provenance, and then the measures.
pub fn header(table: &Header, listing: Listing) -> Header {
    let mut columns = Vec::new();
    for column in &table.columns {
        match column.role {
            Role::Distributions if !column.name.is_empty() => columns.push(Column::new(
                &column.name,
                "",
                Role::Extreme,
                FIRST_RANK,
                Cell::Answer(0),
            )),
            Role::Remainder => columns.push(Column { cell: Cell::Answer(1), ..column.clone() }),
            _ if matches!(column.cell, Cell::Fixed(_) | Cell::Input(_)) => {
                columns.push(column.clone())
            }
            _ => {}
        }
    }
    columns.extend(
        provenance(table)
            .zip(2..)
            .map(|(column, slot)| Column { cell: Cell::Answer(slot), ..column.clone() }),
    );
    let names = match listing {
        Listing::Outcomes => [&["outcome"], &CHANCES[..]].concat(),
        Listing::Summary => STATISTICS.map(|(name, _)| name).into(),
    };
    for (name, slot) in names.into_iter().zip(2 + provenance(table).count()..) {
        let role =
            if ["outcome", "min", "max"].contains(&name) { Role::Extreme } else { Role::Measure };
        let column = Column::new(name, name, role, FIRST_RANK + slot, Cell::Answer(slot));
        columns.extend(column.bounds().into_iter().filter(|_| table.method.sampling().is_some()));
        columns.push(column);
    }
    Header { columns, ..table.clone() }
}

/// The long rows of a batch, which are made a part at a time.
pub struct Unfolded<'a> {
    table: &'a Header,
    listing: Listing,
    answers: &'a Batch,
    /// Each row with each of its distributions, and the long rows that those make.
    runs: Vec<(Row<'a>, Option<&'a Distribution>, Range<usize>)>,
}

impl<'a> Unfolded<'a> {
    pub fn new(table: &'a Header, listing: Listing, answers: &'a Batch) -> Self {
        let (mut runs, mut end) = (Vec::new(), 0);
        for row in answers.rows() {
            let all = super::of(table, row);
            for own in all.iter().map(Some).chain(all.is_empty().then_some(None)) {
                let start = end;
                end += own
                    .filter(|own| is_listed(listing, own))
                    .map_or(1, |own| own.outcomes.count() + usize::from(own.never.is_some()));
                runs.push((row, own, start..end));
            }
        }
        Self { table, listing, answers, runs }
    }

    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |(.., rows)| rows.end)
    }

    pub fn part(&self, wanted: Range<usize>) -> Batch {
        let Self { table, listing, answers, .. } = *self;
        let measures =
            if listing == Listing::Outcomes { 1 + CHANCES.len() } else { STATISTICS.len() };
        let (first, inputs_per_row) = (answers.first + wanted.start as u64, answers.inputs_per_row);
        let provenance = Vec::from_iter(provenance(table));
        let answer_size = 2 + provenance.len() + measures;
        let mut long = Batch { first, inputs_per_row, answer_size, ..Batch::default() };
        long.answers.reserve(answer_size * (wanted.end.min(self.len()) - wanted.start));
        let runs = &self.runs[self.runs.partition_point(|(.., rows)| rows.end <= wanted.start)..];
        for &(row, own, ref rows) in runs.iter().take_while(|(.., rows)| rows.start < wanted.end) {
            let name = own.and_then(|own| own.name.clone().map(Value::Text));
            let remainder = own.and_then(|own| own.remainder.clone().map(Value::Figure));
            let cell = |column: &&Column| match own.and_then(|own| own.reason) {
                Some(reason) if column.role == Role::Reason => Value::text_of(reason),
                Some(_) => Value::Empty,
                None => row.get(&column.cell).clone(),
            };
            let common = [name, remainder].map(Option::unwrap_or_default);
            for number in rows.start.max(wanted.start)..rows.end.min(wanted.end) {
                long.inputs.extend_from_slice(row.inputs);
                long.answer_of_row.push(long.answer_of_row.len() as u32);
                long.answers.extend(common.iter().cloned().chain(provenance.iter().map(cell)));
                match (own, number - rows.start) {
                    (None, _) => {}
                    (Some(own), _) if !is_listed(listing, own) => {
                        long.answers.extend(own.summary.iter().take(measures).cloned())
                    }
                    (Some(own), place) if place < own.outcomes.count() => {
                        let Chances { outcome, probability, at_least, at_most, .. } =
                            own.outcomes.chances(place);
                        long.answers.push(outcome);
                        long.answers.extend([probability, at_least, at_most].map(Value::Figure));
                    }
                    (Some(own), _) => {
                        long.answers.extend(own.never.iter().flat_map(|(words, chance)| {
                            [Value::text_of(words), Value::Figure(chance.clone())]
                        }))
                    }
                }
                long.answers.resize(long.answer_of_row.len() * answer_size, Value::Empty);
            }
        }
        long
    }
}

fn is_listed(listing: Listing, distribution: &Distribution) -> bool {
    listing == Listing::Outcomes && distribution.reason.is_none()
}
