//! Turns answers that hold distributions into tables like any other: long ones for programs, and
//! histograms for people.

mod bins;
pub mod histogram;
pub mod rows;

use crate::question::{Cell, Distribution, Header, Role, Row};

fn of<'a>(header: &'a Header, row: Row<'a>) -> &'a [Distribution] {
    cell(header, Role::Distributions).map_or(&[], |cell| row.get(cell).distributions())
}

fn cell(header: &Header, role: Role) -> Option<&Cell> {
    header.columns.iter().find(|column| column.role == role).map(|column| &column.cell)
}
