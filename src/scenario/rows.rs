//! Any stretch of a section's rows, made one at a time so that no sweep is ever held whole.

use super::sheet::SheetRows;
use super::{Path, Place, Problem, Section, Setting};
use crate::question::spelling::{listed, quoted};
use crate::question::{Objection, Question, Record, Value};
use std::borrow::Cow;

pub struct Rows<'a> {
    section: &'a Section,
    sheet: Option<SheetRows<'a>>,
    /// Which of its values each setting is at.
    odometer: Vec<usize>,
    values: Vec<Value>,
    is_started: bool,
}

impl Section {
    pub fn rows_from(&self, first: u64) -> Rows<'_> {
        let mut values = vec![Value::Empty; self.slots()];
        let mut odometer = vec![0; self.settings.len()];
        let mut rest = first;
        for (setting, digit) in self.settings.iter().zip(&mut odometer).rev() {
            let size = setting.values.len() as u64;
            (rest, *digit) = (rest / size, (rest % size) as usize);
            values[setting.field] = setting.values[*digit].clone();
        }
        let sheet = self.sheet.as_ref().map(|sheet| sheet.rows_from(rest as usize));
        Rows { section: self, sheet, odometer, values, is_started: false }
    }

    /// The section with every field fixed as it is in one row.
    pub fn only_row(&self, row: u64) -> Self {
        let (mut rows, mut section) = (self.rows_from(row), Self { sheet: None, ..self.clone() });
        _ = rows.ask_next();
        let values = rows.values.into_iter().take(section.slots()).enumerate();
        let given = values.filter(|(_, value)| !value.is_empty());
        section.settings =
            given.map(|(field, value)| Setting::new(field, value, self.place.clone())).collect();
        section
    }

    /// A field's name with its first value. For a path that has none, the name and the value in
    /// each record.
    pub fn present(&self, name: &str) -> Vec<(String, Value)> {
        let given = self.field(name).and_then(|field| self.values_of(field).first());
        let (None, Some(Ok(path))) = (given, Path::read(&*self.kind, name)) else {
            return vec![(name.into(), given.cloned().unwrap_or_default())];
        };
        let inputs = self.rows_from(0).inputs().into_owned();
        let records = inputs[path.root].records().iter().zip(1..);
        let own = |(record, place): (&Record, usize)| {
            (path.name_at(place), record.fills(path.inner).unwrap_or_default())
        };
        records.map(own).collect()
    }
}

impl Rows<'_> {
    /// Moves to the next row, which must exist, and asks its question.
    pub fn ask_next(&mut self) -> Result<Box<dyn Question>, Problem> {
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if (is_first || self.turn_odometer())
            && let Some(sheet) = &mut self.sheet
        {
            sheet.read_next(&mut self.values)?;
        }
        self.section.kind.ask(&self.inputs()).map_err(|objection| self.blame(objection))
    }

    pub fn blame(&self, Objection { fields, item, mistake }: Objection) -> Problem {
        let place_of = |&field: &usize| match self.section.setting(field) {
            Some(setting) => Some(
                item.and_then(|item| setting.item_places.get(item))
                    .unwrap_or(&setting.place)
                    .clone(),
            ),
            None => self.sheet.as_ref()?.place_of(field),
        };
        fields.iter().find_map(place_of).as_ref().unwrap_or(&self.section.place).blame(mistake)
    }

    /// Where a mistake in the current row's question is, unless it knows better.
    pub fn place(&self) -> &Place {
        let first = self.section.setting(0).filter(|_| self.section.kind.is_surveyed_by_solving());
        first.map_or(&self.section.place, |setting| &setting.place)
    }

    /// What the current row hands to its kind.
    #[inline]
    pub fn inputs(&self) -> Cow<'_, [Value]> {
        match self.section {
            Section { earlier: None, paths, .. } if paths.is_empty() => Cow::Borrowed(&self.values),
            section => section.inputs(&self.values).into(),
        }
    }

    /// The current row: a value for each field, then for each path or for a spreadsheet's name and notes.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// Says which row of a sweep a problem is in.
    pub fn name_row(&self, mut problem: Problem) -> Problem {
        let swept = self.section.settings.iter().filter(|setting| {
            setting.values.len() > 1 && Some(setting.field) != self.section.named_by
        });
        let pair = |&Setting { field, .. }: &Setting| {
            quoted(&format!(
                "{} = {}",
                self.section.declared(field).name,
                self.values[field].spelled()
            ))
        };
        let pairs: Vec<_> = swept.map(pair).collect();
        if !pairs.is_empty() && self.sheet.is_none() {
            problem.mistake.help += &format!("\nthis is in the row with {}", listed(&pairs));
        }
        problem
    }

    /// Tells whether it came full circle.
    fn turn_odometer(&mut self) -> bool {
        for (setting, digit) in self.section.settings.iter().zip(&mut self.odometer).rev() {
            if setting.values.len() > 1 {
                *digit = if *digit + 1 < setting.values.len() { *digit + 1 } else { 0 };
                self.values[setting.field] = setting.values[*digit].clone();
                if *digit > 0 {
                    return false;
                }
            }
        }
        true
    }
}
