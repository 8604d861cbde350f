//! CSV: all the tables of a report as one rectangle.

use super::{Renderer, Table, escape, order};
use crate::question::spelling::whole_number;
use crate::question::{Batch, Cell, Column, Header, Value};
use csv::{ByteRecord, WriterBuilder};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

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
        let mut writer = WriterBuilder::new().from_writer(out);
        let mut write = |record: &ByteRecord| {
            writer.write_byte_record(record).expect("rows of one length go to memory")
        };
        if table.index == 0 && batch.first == 0 {
            write(&self.columns.iter().map(|column| heading(&column.name).into_owned()).collect());
        }
        let mut record = ByteRecord::new();
        for row in batch.rows() {
            record.clear();
            for cell in &cells {
                match row.get(cell) {
                    Value::Figure(figure) => record.push_field(figure.text.as_bytes()),
                    Value::Text(text) => record.push_field(escape::spreadsheet(text).as_bytes()),
                    list @ Value::List(_) => {
                        record.push_field(escape::spreadsheet(&list.spelled()).as_bytes())
                    }
                    value => record.push_field(value.spelled().as_bytes()),
                }
            }
            write(&record);
        }
    }
}

/// A grid's headings are values, and a negative number among them is no formula.
fn heading(name: &str) -> Cow<'_, str> {
    if whole_number(name).is_some() { name.into() } else { escape::spreadsheet(name) }
}
