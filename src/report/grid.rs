//! Turns a sweep into a matrix, which is a table like any other: one field's values head its columns.

use super::people::worded;
use crate::question::{Axis, Batch, Cell, Column, Grid, Header, Role, Row, Value};

/// A label no longer than this is repeated over each column; the caption has to do for the others.
const SHORT_LABEL: usize = 10;

fn grid(header: &Header) -> &Grid {
    header.grid.as_ref().expect("only a table with a grid is pivoted")
}

/// The columns that tell how a row was answered, which a row of the matrix keeps.
fn provenance(header: &Header) -> impl Iterator<Item = &Column> {
    header
        .columns
        .iter()
        .filter(|column| matches!(column.role, Role::Provenance | Role::Remainder | Role::Reason))
}

pub fn header(table: &Header) -> Header {
    let Grid { down, across, measure, .. } = grid(table);
    let mut columns = Vec::new();
    for column in &table.columns {
        match (&column.cell, column.role) {
            _ if [&down.column.name, &across.column.name].contains(&&column.name) => {}
            (Cell::Pick { or, .. }, _) => {
                columns.push(Column { role: Role::Listed, cell: *or.clone(), ..column.clone() })
            }
            (Cell::Fixed(_) | Cell::Input(_), _) => columns.push(column.clone()),
            _ => {}
        }
    }
    columns.push(Column { role: Role::Swept, ..down.column.clone() });
    for (slot, value) in across.values.iter().enumerate() {
        let name = if value.spelled().is_empty() { worded(value) } else { value.spelled() };
        let label = match value {
            Value::Integer(_) | Value::Flag(_) if across.column.label.len() <= SHORT_LABEL => {
                format!("{} {}", across.column.label, worded(value))
            }
            _ => worded(value).into(),
        };
        let column = Column::new(&name, &label, Role::Across, slot, Cell::Answer(slot));
        if table.method.sampling().is_some() && measure.role.is_estimated() {
            columns.extend(column.bounds());
        }
        columns.push(column);
    }
    let slots = across.values.len()..;
    columns.extend(
        provenance(table)
            .zip(slots)
            .map(|(column, slot)| Column { cell: Cell::Answer(slot), ..column.clone() }),
    );
    Header {
        columns,
        rows: table.rows / across.values.len() as u64,
        explanation: None,
        ..table.clone()
    }
}

/// `whole` has every row of the table.
pub fn batch(table: &Header, whole: &Batch) -> Batch {
    let Grid { down, across, measure, .. } = grid(table);
    let is_at_start =
        |axis: &Axis, row: u64| (row / axis.stride).is_multiple_of(axis.values.len() as u64);
    let along =
        |axis: &Axis, first: u64| (first..).step_by(axis.stride as usize).take(axis.values.len());
    let corners = (0..table.rows).filter(|&row| is_at_start(down, row) && is_at_start(across, row));

    let answer_size = across.values.len() + provenance(table).count();
    let mut matrix =
        Batch { inputs_per_row: whole.inputs_per_row, answer_size, ..Batch::default() };
    for first in corners.flat_map(|corner| along(down, corner)) {
        let rows: Vec<_> = along(across, first).map(|row| whole.row(row as usize)).collect();
        matrix.inputs.extend_from_slice(rows[0].inputs);
        matrix.answers.extend(rows.iter().map(|row| row.get(&measure.cell).clone()));
        matrix.answers.extend(provenance(table).map(|column| least(column, &rows)));
        matrix.answer_of_row.push(matrix.answer_of_row.len() as u32);
    }
    matrix
}

/// What the rows have in a column. Where they differ, the least certain stands for all.
fn least(column: &Column, rows: &[Row]) -> Value {
    let sign = if column.role == Role::Remainder { -1.0 } else { 1.0 };
    let size = |value: &Value| value.figure().map_or(0.0, |figure| sign * figure.value);
    let filled = rows.iter().map(|row| row.get(&column.cell)).filter(|value| !value.is_empty());
    filled
        .min_by(|a, b| size(a).total_cmp(&size(b)).then(b.text().cmp(a.text())))
        .cloned()
        .unwrap_or_default()
}
