//! Any stretch of a section's rows, made one at a time so that no sweep is ever held whole.

use super::sheet::SheetRows;
use super::{Problem, Section};
use crate::question::{Question, Value};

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
        let slots = self.sheet.as_ref().map_or(self.kind.fields().len(), |sheet| sheet.slots());
        let mut values = vec![Value::Empty; slots];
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
        self.section.kind.ask(&self.values).map_err(|objection| {
            let place_of = |&field: &usize| match self.section.setting(field) {
                Some(setting) => Some(setting.place.clone()),
                None => self.sheet.as_ref()?.place_of(field),
            };
            let place = objection.fields.iter().find_map(place_of);
            place.as_ref().unwrap_or(&self.section.place).blame(objection.mistake)
        })
    }

    /// The current row: a value for each field, then a spreadsheet's name and notes.
    pub fn values(&self) -> &[Value] {
        &self.values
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
