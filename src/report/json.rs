//! JSON: a list of tables, with one row on each line.

use super::{Renderer, Table, order};
use crate::question::{Batch, Value};
use serde::Serialize;

pub const OPENING: &str = r#"{"version": 1, "tables": ["#;

pub struct Json;

impl Renderer for Json {
    fn render(&self, table: Table, batch: &Batch, out: &mut Vec<u8>) {
        let (header, name) = (table.header, &table.owner.unwrap_or(table.header).name);
        if header.columns.is_empty() {
            return write_table(
                name,
                header.kind,
                header.remarks.iter().map(|text| serde_json::json!({ "text": text })),
                out,
            );
        } else if batch.first == 0 {
            out.extend(if table.opens_report { OPENING } else { "," }.bytes());
            open_table(name, header.kind, out);
        }
        let mut columns: Vec<_> = header.columns.iter().collect();
        columns.sort_by_key(|column| order(column));
        let keys: Vec<_> = columns
            .iter()
            .map(|column| format!("{}: ", serde_json::Value::from(&*column.name)))
            .collect();
        for (row, number) in batch.rows().zip(batch.first..) {
            out.extend_from_slice(if number == 0 { b"\n    {" } else { b",\n    {" });
            for (key, column) in keys.iter().zip(&columns) {
                out.extend_from_slice(key.as_bytes());
                write_value(row.get(&column.cell), out);
                out.extend_from_slice(b", ");
            }
            out.truncate(out.len() - 2);
            out.push(b'}');
        }
        if batch.ends(header) {
            out.extend_from_slice(b"\n  ]}");
        }
    }

    fn close(&self, table: Table, out: &mut Vec<u8>) {
        if !table.header.assumptions.is_empty() {
            write_table(&table.header.name, "model", table.header.assumptions.iter(), out);
        }
        if table.closes_report {
            out.extend_from_slice(b"\n]}\n");
        }
    }
}

fn open_table(name: &str, kind: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(b"\n  {\"name\": ");
    serialise(name, out);
    out.extend_from_slice(format!(r#", "kind": "{kind}", "rows": ["#).as_bytes());
}

fn write_table(
    name: &str,
    kind: &str,
    rows: impl Iterator<Item = impl Serialize>,
    out: &mut Vec<u8>,
) {
    out.push(b',');
    open_table(name, kind, out);
    for (index, row) in rows.enumerate() {
        out.extend_from_slice(if index == 0 { b"\n    " } else { b",\n    " });
        serialise(&row, out);
    }
    out.extend_from_slice(b"\n  ]}");
}

fn write_value(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Empty => out.extend_from_slice(b"null"),
        Value::Flag(flag) => serialise(flag, out),
        Value::Integer(number) => serialise(number, out),
        Value::Choice(choice) => serialise(choice.name, out),
        Value::Text(text) => serialise(text.as_str(), out),
        Value::List(items) => {
            serialise(&items.iter().map(|item| item.as_str()).collect::<Vec<_>>(), out)
        }
        Value::Numbers(numbers) => serialise(&numbers[..], out),
        Value::Fraction(_) if !value.spelled().contains('/') => out.extend(value.spelled().bytes()),
        Value::Records(_) | Value::Earlier(_) | Value::Fraction(_) | Value::Distributions(_) => {
            serialise(value.spelled().as_str(), out)
        }
        Value::Figure(figure) if figure.is_fraction => serialise(figure.text.as_str(), out),
        // Its digits as they are: a float would lose the smallest.
        Value::Figure(figure) => out.extend_from_slice(figure.text.as_bytes()),
    }
}

fn serialise(value: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("plain data goes to memory");
}
