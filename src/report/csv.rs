//! CSV: all the tables of a report as one rectangle.

use super::{Renderer, Table, escape, order};
use crate::question::{Batch, Cell, Column, Header, Value};
use rustc_hash::FxHashMap;
use std::borrow::{Borrow, Cow};

pub struct Csv {
    /// Every column of any table, in order.
    columns: Vec<Column>,
    places: FxHashMap<(u8, String), usize>,
}

fn identity(column: &Column) -> (u8, String) {
    (column.role.group(), column.name.clone())
}

impl Csv {
    pub fn new<'a>(headers: impl Iterator<Item = Cow<'a, Header>>) -> Self {
        let (mut columns, mut places) = (Vec::new(), FxHashMap::default());
        for header in headers {
            columns.extend(
                header
                    .columns
                    .iter()
                    .filter(|column| places.insert(identity(column), 0).is_none())
                    .cloned(),
            );
        }
        columns.sort_by_key(order);
        places.extend(columns.iter().map(identity).zip(0..));
        Self { columns, places }
    }
}

impl Renderer for Csv {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>) {
        let mut cells = vec![&Cell::Fixed(Value::Empty); self.columns.len()];
        for column in &table.header.columns {
            cells[self.places[&identity(column)]] = &column.cell;
        }
        if table.opens_report {
            write_row(self.columns.iter().map(|column| heading(&column.name)), out);
        }
        for row in batch.rows() {
            write_row(cells.iter().map(|cell| row.get(cell)), out);
        }
    }
}

/// A grid's headings are values, and a negative number among them is no formula.
fn heading(name: &str) -> Value {
    name.parse().map_or_else(|_| Value::Text(name.into()), Value::Integer)
}

// Only users' text can need quotes. The csv crate's writer would scan and copy every figure too,
// which shows in the time of a long sweep.
fn write_row(values: impl Iterator<Item = impl Borrow<Value>>, out: &mut Vec<u8>) {
    for value in values {
        match value.borrow() {
            Value::Figure(figure) => out.extend_from_slice(figure.text.as_bytes()),
            Value::Integer(number) => {
                out.extend_from_slice(itoa::Buffer::new().format(*number).as_bytes())
            }
            Value::Text(text) => escape::csv(text, out),
            number @ Value::Fraction(_) => out.extend_from_slice(number.spelled().as_bytes()),
            other => escape::csv(&other.spelled(), out),
        }
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}
