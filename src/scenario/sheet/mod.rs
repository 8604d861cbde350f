//! CSV scenarios. The text is indexed once and its rows are read again where they are needed, so
//! a sheet takes little more memory than its file, and any thread can start at any row.

mod cell;
mod header;
mod records;

use super::{Place, Problem, Problems, Scenario, Section};
use crate::question::spelling::{quoted, same_word, tidy, trimmed};
use crate::question::{Kind, Source, Value};
use compact_str::{CompactString, format_compact};
use header::Target;
use records::Records;
use std::sync::Arc;

pub use header::looks_like_scenario;

const TOTALS: [&str; 5] = ["total", "totals", "grand total", "sum", "summe"];

/// Its rows fill one slot for each field, then one for the name, then one for each carried column.
#[derive(Clone)]
pub struct Sheet {
    source: Arc<Source>,
    kind: Arc<dyn Kind>,
    separator: u8,
    columns: Vec<Target>,
    /// The headings of `note` and the `#` columns.
    pub carried: Vec<String>,
    rows: Vec<RowMark>,
}

#[derive(Clone, Copy)]
struct RowMark {
    offset: u32,
    /// From 1, not counting empty rows.
    number: u32,
}

pub fn read(mut source: Source, kind: Arc<dyn Kind>) -> Result<Scenario, Problems> {
    if source
        .text
        .trim_matches(|sign: char| sign.is_whitespace() || ",;\"".contains(sign))
        .is_empty()
    {
        return Ok(Scenario::default());
    }
    let found = header::find(&source.text, kind.fields());
    if let Some((separator, _)) = found {
        records::close_up_quotes(&mut source.text, separator);
    }
    let source = Arc::new(source);
    let Some((separator, rows_above)) = found.filter(|_| !source.text.starts_with("```")) else {
        return Err(header::missing(&source).into());
    };

    let mut records = Records::new(&source, separator, 0);
    (0..=rows_above).for_each(|_| _ = records.advance());
    let mut section = Section::new(kind.clone(), 1, records.place());
    let (columns, carried) = header::read(&records, &section)?;
    let rows = index(&mut records)?;
    let sheet = Sheet { source: source.clone(), kind, separator, columns, carried, rows };
    sheet.refuse_rolls_above_header(rows_above)?;
    if sheet.rows.is_empty() {
        return Ok(Scenario::default());
    }
    sheet.refuse_totals()?;
    (section.name, section.sheet) = (source.stem(), Some(sheet));
    Ok(Scenario { title: Some(source.stem()), sections: vec![section] })
}

fn index(records: &mut Records) -> Result<Vec<RowMark>, Problem> {
    let mut rows = Vec::new();
    while records.advance() {
        records.refuse_open_quote()?;
        let mut filled = records.cells().map(trimmed).filter(|cell| !cell.is_empty());
        let Some(first) = filled.next() else { continue };
        let is_comment = first.starts_with("# ") && filled.next().is_none();
        if !is_comment {
            rows.push(RowMark { offset: records.offset() as u32, number: rows.len() as u32 + 1 });
        }
    }
    Ok(rows)
}

impl Sheet {
    pub fn row_count(&self) -> u64 {
        self.rows.len() as u64
    }

    pub fn name_slot(&self) -> usize {
        self.kind.fields().len()
    }

    pub(super) fn slots(&self) -> usize {
        self.name_slot() + 1 + self.carried.len()
    }

    /// The fields that it has a column for.
    pub fn fields(&self) -> impl Iterator<Item = usize> {
        (0..self.name_slot()).filter(|&field| self.columns.contains(&Target::Field(field)))
    }

    /// Stops taking values from a field's column, as something else now sets the field.
    pub(super) fn pass_over(&mut self, field: usize) {
        for column in self.columns.iter_mut().filter(|column| **column == Target::Field(field)) {
            *column = Target::Overridden(field);
        }
    }

    /// Keeps the rows whose names are wanted, and checks the cells of all.
    pub(super) fn keep_rows(
        &mut self,
        mut is_wanted: impl FnMut(&str) -> bool,
        problems: &mut Problems,
    ) {
        let (mut rows, mut values) = (self.rows_from(0), vec![Value::Empty; self.slots()]);
        let mut kept = Vec::new();
        for &mark in &self.rows {
            problems.keep(rows.read_next(&mut values));
            if problems.is_full() {
                break;
            }
            kept.extend(is_wanted(&values[self.name_slot()].spelled()).then_some(mark));
        }
        self.rows = kept;
    }

    pub(super) fn rows_from(&self, first: usize) -> SheetRows<'_> {
        let records = Records::new(&self.source, self.separator, self.rows[first].offset as usize);
        SheetRows { sheet: self, records, next: first }
    }

    /// Titles are passed over, but a sort that moved the header down must not lose rolls.
    fn refuse_rolls_above_header(&self, rows_above: usize) -> Result<(), Problem> {
        let mut records = Records::new(&self.source, self.separator, 0);
        for _ in 0..rows_above {
            records.advance();
            let mut values = vec![Value::Empty; self.slots()];
            let is_valid = self.read_cells(&records, &mut values).is_ok();
            if is_valid && values.iter().filter_map(Value::number).count() > 1 {
                let message = format!(
                    "this row looks like a {}, but stands above the header",
                    self.kind.name()
                );
                return Err(records.place().problem(message, "move it below the header"));
            }
        }
        Ok(())
    }

    fn refuse_totals(&self) -> Result<(), Problem> {
        let mut last = self.rows_from(self.rows.len() - 1);
        last.advance();
        if self.rows.len() > 1 && TOTALS.iter().any(|word| same_word(&last.name(), word)) {
            let help =
                format!("take it out or, if it is a {}, give it another name", self.kind.name());
            return Err(last
                .records
                .place()
                .problem("the last row looks like a row of totals", help));
        }
        Ok(())
    }

    fn read_cells(&self, records: &Records, values: &mut [Value]) -> Result<(), Problem> {
        let fields = self.kind.fields();
        for column in 0..self.columns.len().max(records.len()) {
            let text = trimmed(records.cell(column));
            let read = |field: usize| {
                cell::read(text, &fields[field])
                    .map_err(|mistake| records.cell_place(column).blame(mistake))
            };
            match self.columns.get(column).unwrap_or(&Target::Unnamed) {
                &Target::Field(field) => values[field] = read(field)?,
                &Target::Overridden(field) => _ = read(field)?,
                &Target::Carried(index) => values[fields.len() + 1 + index] = cell::words(text),
                Target::Unnamed if !text.is_empty() => {
                    return Err(records.cell_place(column).problem(
                        format!("{} stands in a column that has no heading", quoted(text)),
                        "head the column, with a # first if it is a remark, or put quotes around a cell that holds the separator",
                    ));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

pub(super) struct SheetRows<'a> {
    sheet: &'a Sheet,
    records: Records<'a>,
    next: usize,
}

impl SheetRows<'_> {
    fn advance(&mut self) {
        let offset = self.sheet.rows[self.next].offset as usize;
        while self.records.advance() && self.records.offset() < offset {}
        self.next += 1;
    }

    fn cell_of(&self, target: Target) -> Option<usize> {
        let column = self.sheet.columns.iter().position(|column| *column == target)?;
        (!trimmed(self.records.cell(column)).is_empty()).then_some(column)
    }

    fn name(&self) -> CompactString {
        match self.cell_of(Target::Name) {
            Some(column) => tidy(self.records.cell(column)),
            None => format_compact!(
                "{} {}",
                self.sheet.kind.name(),
                self.sheet.rows[self.next - 1].number
            ),
        }
    }

    pub fn read_next(&mut self, values: &mut [Value]) -> Result<(), Problem> {
        self.advance();
        values[self.sheet.name_slot()] = Value::Text(self.name());
        self.sheet.read_cells(&self.records, values)
    }

    /// The current row's cell for a field, if it is filled.
    pub fn place_of(&self, field: usize) -> Option<Place> {
        self.cell_of(Target::Field(field)).map(|column| self.records.cell_place(column))
    }
}
