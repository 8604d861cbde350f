//! Matches a request for a grid to a table's columns.

use super::columns::measure;
use crate::question::spelling::{grouped, quoted};
use crate::question::{Axis, Column, Grid, Mistake};
use crate::scenario::{GridRequest, Problem, Section};

pub fn resolve(
    request: &GridRequest,
    section: &Section,
    columns: &[Column],
    most: u64,
) -> Result<Grid, Problem> {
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
    Ok(Grid { down, across, measure, in_every_format: request.is_for_every_format() })
}

fn axis(name: &str, section: &Section, columns: &[Column]) -> Result<Axis, Mistake> {
    let field = section.field(name).ok_or_else(|| section.unknown_field(name, &[]))?;

    let column = columns.iter().find(|column| column.name == section.declared(field).name);
    let Some((setting, column)) = section.setting(field).zip(column) else {
        let message = format!("{} is not swept, so it cannot be a side of the grid", quoted(name));
        return Err(Mistake::new(message, "add it to the section's `sweep`"));
    };
    Ok(Axis {
        column: column.clone(),
        values: setting.values.clone(),
        stride: section.stride(field),
    })
}
