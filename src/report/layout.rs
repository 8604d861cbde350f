//! The shape in which a format shows a table: as it is, as a grid, or with its distributions unfolded.

use super::distribution::histogram;
use super::distribution::rows::{self, Unfolded};
use super::{Format, grid};
use crate::question::{Arithmetic, Batch, Detail, Header, Method, Role};
use std::borrow::Cow;

pub struct Layout<'a> {
    /// Tables that come first.
    pub before: Vec<Detail>,
    pub header: Cow<'a, Header>,
    /// What is shown in the place of the batch.
    pub own: Option<Batch>,
}

fn pivots(format: Format, table: &Header) -> bool {
    table.grid.as_ref().is_some_and(|grid| grid.in_every_format || format.is_for_people())
}

/// For people, a table with distributions gets its header batch by batch instead.
pub fn header(format: Format, table: &Header) -> Cow<'_, Header> {
    match table.listing {
        _ if pivots(format, table) => Cow::Owned(grid::header(table)),
        Some(listing) => Cow::Owned(rows::header(table, listing)),
        None if table.columns.iter().any(|column| column.role == Role::Distributions) => {
            let mut header = table.clone();
            header.columns.retain(|column| column.role != Role::Distributions);
            Cow::Owned(header)
        }
        None => Cow::Borrowed(table),
    }
}

/// The rows of outcomes in a part. A fraction may have thousands of digits.
fn part_rows(table: &Header) -> usize {
    if table.method == Method::Exact(Arithmetic::Fractions) { 32 } else { 2_048 }
}

/// How many parts a batch is shown in.
pub fn parts(format: Format, table: &Header, batch: &Batch) -> usize {
    let listing = table.listing.filter(|_| !pivots(format, table) && !format.is_for_people());
    let rows = listing.map_or(1, |listing| Unfolded::new(table, listing, batch).len());
    rows.div_ceil(part_rows(table))
}

impl<'a> Layout<'a> {
    pub fn new(format: Format, table: &'a Header, batch: &Batch, part: usize) -> Self {
        let mut layout = Self { before: Vec::new(), header: header(format, table), own: None };
        match table.listing {
            _ if pivots(format, table) => layout.own = Some(grid::batch(table, batch)),
            Some(_) if format.is_for_people() => {
                (layout.before, *layout.header.to_mut()) = histogram::tables(table, batch)
            }
            Some(listing) => {
                // How many rows there are shows only with the last batch.
                let (long, rows) = (Unfolded::new(table, listing, batch), part_rows(table));
                layout.own = Some(long.part(part * rows..(part + 1) * rows));
                layout.header.to_mut().rows =
                    if batch.ends(table) { batch.first + long.len() as u64 } else { u64::MAX };
            }
            None => {}
        }
        layout
    }
}
