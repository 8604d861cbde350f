//! Matches a request for a grid to a table's columns.

use crate::question::spelling::{grouped, quoted, same_word};
use crate::question::{Axis, Column, Grid, Mistake, Role};
use crate::scenario::{GridRequest, Place, Problem, Section};

/// A grid is held whole, so it has limits of its own.
const MAX_CELLS: u64 = 250_000;
const MAX_BYTES: u64 = 1 << 30;

pub fn resolve(
    request: &GridRequest,
    section: &Section,
    columns: &[Column],
    row_bytes: u64,
) -> Result<Grid, Problem> {
    let most = MAX_CELLS.min(MAX_BYTES / row_bytes);
    if section.row_count() > most {
        return Err(request.place.problem(
            format!(
                "this grid has {} cells, and may have {}",
                grouped(section.row_count()),
                grouped(most)
            ),
            "sweep fewer values, or leave the grid out and take the rows",
        ));
    }
    let blame = |mistake| request.place.blame(mistake);
    let down = axis(&request.down, section, columns).map_err(blame)?;
    let across = axis(&request.across, section, columns).map_err(blame)?;
    if down.column.name == across.column.name {
        let message = format!("a grid needs two fields, but both are `{}`", down.column.name);
        return Err(request.place.problem(message, "sweep a second field, and name it here"));
    }
    let measure = measure(request.measure.as_deref(), columns).map_err(blame)?.clone();
    Ok(Grid { down, across, measure, in_every_format: matches!(request.place, Place::Flag(_)) })
}

fn axis(name: &str, section: &Section, columns: &[Column]) -> Result<Axis, Mistake> {
    let field = section.field(name).ok_or_else(|| section.unknown_field(name, &[]))?;
    let place = section.settings.iter().position(|setting| setting.field == field);
    let column = columns.iter().find(|column| column.name == section.kind.fields()[field].name);
    let Some((place, column)) = place.zip(column) else {
        let message = format!("{} is not swept, so it cannot be a side of the grid", quoted(name));
        return Err(Mistake::new(message, "add it to the section's `sweep`"));
    };
    let stride =
        section.settings[place + 1..].iter().map(|later| later.values.len() as u64).product();
    Ok(Axis { column: column.clone(), values: section.settings[place].values.clone(), stride })
}

fn measure<'a>(name: Option<&str>, columns: &'a [Column]) -> Result<&'a Column, Mistake> {
    let is_measure =
        |role: Role| role.is_estimated() || matches!(role, Role::Derived | Role::Picked);
    let measures = || columns.iter().filter(|column| is_measure(column.role));
    let is_named = |column: &&Column| {
        name.map_or(column.role == Role::Headline, |name| same_word(name, &column.name))
    };
    measures().find(is_named).ok_or_else(|| {
        Mistake::unknown(
            name.unwrap_or(""),
            "a measure of this table",
            measures().map(|column| column.name.as_str()),
        )
    })
}
