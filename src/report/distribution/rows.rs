//! For programs: a row for each outcome, or a row of statistics for each distribution.

use crate::question::{
    Batch, Cell, Chances, Column, Distribution, Figure, Header, Listing, Role, STATISTICS, Value,
};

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

pub fn batch(table: &Header, listing: Listing, answers: &Batch) -> Batch {
    let measures = if listing == Listing::Outcomes { 1 + CHANCES.len() } else { STATISTICS.len() };
    let (first, inputs_per_row) = (answers.first, answers.inputs_per_row);
    let answer_size = 2 + provenance(table).count() + measures;
    let mut long = Batch { first, inputs_per_row, answer_size, ..Batch::default() };
    let figure = |figure: &Figure| Value::Figure(figure.clone());
    for row in answers.rows() {
        let mut add = |distribution: Option<&Distribution>,
                       measures: &mut dyn Iterator<Item = Value>| {
            let name = distribution.and_then(|own| own.name.clone().map(Value::Text));
            let remainder = distribution.and_then(|own| own.remainder.as_ref().map(figure));
            let cell = |column: &Column| match distribution.and_then(|own| own.reason) {
                Some(reason) if column.role == Role::Reason => Value::text_of(reason),
                Some(_) => Value::Empty,
                None => row.get(&column.cell).clone(),
            };
            long.inputs.extend_from_slice(row.inputs);
            long.answer_of_row.push(long.answer_of_row.len() as u32);
            long.answers.extend([name, remainder].map(Option::unwrap_or_default));
            long.answers.extend(provenance(table).map(cell).chain(measures));
            long.answers.resize(long.answer_of_row.len() * answer_size, Value::Empty);
        };
        let distributions = super::of(table, row);
        if distributions.is_empty() {
            add(None, &mut std::iter::empty());
        }
        for own in distributions {
            if listing == Listing::Summary || own.reason.is_some() {
                add(Some(own), &mut own.summary.iter().take(measures).cloned());
                continue;
            }
            for Chances { outcome, probability, at_least, at_most, .. } in &own.outcomes {
                add(
                    Some(own),
                    &mut [outcome.clone(), figure(probability), figure(at_least), figure(at_most)]
                        .into_iter(),
                );
            }
            if let Some((words, chance)) = &own.never {
                add(Some(own), &mut [Value::text_of(words), figure(chance)].into_iter());
            }
        }
    }
    long
}
