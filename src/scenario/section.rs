//! A scenario as it was read: sections, each of which asks one table of questions.

use super::sheet::Sheet;
use super::{GridRequest, MethodChoice, Place, Problem};
use crate::question::{Kind, Mistake, Value};
use std::sync::Arc;

#[derive(Default)]
pub struct Scenario {
    pub title: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone)]
pub struct Section {
    pub kind: Arc<dyn Kind>,
    pub name: String,
    /// False where the name only gives the section's kind and place, or its file.
    pub is_named: bool,
    pub note: Option<String>,
    pub place: Place,
    /// Sweeps multiply in this order, the last varying fastest.
    pub settings: Vec<Setting>,
    /// A spreadsheet's rows, which vary slowest of all.
    pub sheet: Option<Sheet>,
    pub grid: Option<GridRequest>,
    pub method: Option<MethodChoice>,
    pub trials: Option<u64>,
    pub expectations: Vec<String>,
}

/// The value or values of one field.
#[derive(Clone)]
pub struct Setting {
    pub field: usize,
    pub values: Arc<[Value]>,
    pub is_swept: bool,
    pub place: Place,
}

impl Setting {
    /// Reads one value or a sweep, as the command line spells them.
    pub fn read(kind: &dyn Kind, field: usize, text: &str, place: Place) -> Result<Self, Problem> {
        let values =
            kind.fields()[field].read_values(text).map_err(|mistake| place.blame(mistake))?;
        Ok(Self { field, is_swept: values.len() > 1, values: values.into(), place })
    }
}

impl Section {
    /// A section that asks with every default; `number` is its place among those of its kind.
    pub fn new(kind: Arc<dyn Kind>, number: usize, place: Place) -> Self {
        Self {
            name: format!("{} {number}", kind.name()),
            kind,
            is_named: false,
            note: None,
            place,
            settings: Vec::new(),
            sheet: None,
            grid: None,
            method: None,
            trials: None,
            expectations: Vec::new(),
        }
    }

    pub fn field(&self, name: &str) -> Option<usize> {
        self.kind.field(name)
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.kind.fields().iter().map(|field| &*field.name)
    }

    /// The complaint about a `name` that is neither a field nor one of `others`.
    pub fn unknown_field(&self, name: &str, others: &[&str]) -> Mistake {
        let what = format!("a field of a {}", self.kind.name());
        Mistake::unknown(name, &what, self.field_names().chain(others.iter().copied()))
    }

    pub fn setting(&self, field: usize) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.field == field)
    }

    /// Replaces whatever the field had. A sweep that is replaced keeps its place in the order.
    pub fn set(&mut self, setting: Setting) {
        if let Some(sheet) = &mut self.sheet {
            sheet.pass_over(setting.field);
        }
        self.settings.retain(|old| old.field != setting.field || old.is_swept);
        match self.settings.iter_mut().find(|old| old.field == setting.field) {
            Some(old) => *old = Setting { is_swept: true, ..setting },
            None => self.settings.push(setting),
        }
    }

    /// The rows that the sweeps alone make, or `u64::MAX` if they are more.
    pub fn sweep_size(&self) -> u64 {
        self.settings
            .iter()
            .fold(1, |size, setting| size.saturating_mul(setting.values.len() as u64))
    }

    pub fn row_count(&self) -> u64 {
        self.sweep_size().saturating_mul(self.sheet.as_ref().map_or(1, Sheet::row_count))
    }
}
