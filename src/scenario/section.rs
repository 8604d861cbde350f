//! A scenario as it was read: sections, each of which asks one table of questions.

use super::sheet::Sheet;
use super::{GridRequest, Library, MethodChoice, Path, Place, Problem, RankRequest};
use crate::question::{Field, Kind, Mistake, Value};
use std::sync::Arc;

#[derive(Clone, Default)]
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
    /// A field whose values stand in for the name, row by row.
    pub named_by: Option<usize>,
    pub note: Option<String>,
    pub place: Place,
    /// Sweeps multiply in this order, the last varying fastest.
    pub settings: Vec<Setting>,
    /// A spreadsheet's rows, which vary slowest of all.
    pub sheet: Option<Sheet>,
    /// They are numbered on from the kind's fields.
    pub paths: Vec<Path>,
    /// The section that this one goes on from.
    pub earlier: Option<Arc<Section>>,
    pub library: Arc<Library>,
    pub grid: Option<GridRequest>,
    pub rank: Option<RankRequest>,
    pub method: Option<MethodChoice>,
    pub trials: Option<u64>,
    /// Only `check` reads their text.
    pub expectations: Vec<(String, Place)>,
}

/// The value or values of one field.
#[derive(Clone)]
pub struct Setting {
    pub field: usize,
    pub values: Arc<[Value]>,
    pub is_swept: bool,
    pub is_default: bool,
    pub place: Place,
    /// Where each record of a lone value was given, if that is known.
    pub item_places: Arc<[Place]>,
}

impl Scenario {
    /// With its rows in the order of their sweeps, however a section shows them.
    pub fn unarranged(mut self) -> Self {
        self.sections.iter_mut().for_each(|section| (section.grid, section.rank) = (None, None));
        self
    }
}

impl Setting {
    pub fn new(field: usize, value: Value, place: Place) -> Self {
        Self::sweep(field, vec![value], place)
    }

    pub fn sweep(field: usize, values: Vec<Value>, place: Place) -> Self {
        let is_swept = values.len() > 1;
        Self {
            field,
            values: values.into(),
            is_swept,
            is_default: false,
            place,
            item_places: Arc::default(),
        }
    }
}

impl Section {
    /// A section that asks with every default; `number` is its place among those of its kind.
    pub fn new(kind: Arc<dyn Kind>, number: usize, place: Place) -> Self {
        Self {
            name: format!("{} {number}", kind.name()),
            kind,
            is_named: false,
            named_by: None,
            note: None,
            place,
            settings: Vec::new(),
            sheet: None,
            paths: Vec::new(),
            earlier: None,
            library: Arc::default(),
            grid: None,
            rank: None,
            method: None,
            trials: None,
            expectations: Vec::new(),
        }
    }

    /// The number of a field, or of a path that is in use.
    pub fn field(&self, name: &str) -> Option<usize> {
        self.kind.field(name).or_else(|| {
            let path = Path::read(&*self.kind, name)?.ok()?;
            let place =
                self.paths.iter().position(|known| known.field.is_called(&path.field.name))?;
            Some(self.kind.fields().len() + place)
        })
    }

    /// Like [`Self::field`], but takes a new path into use.
    pub fn open(&mut self, name: &str) -> Result<usize, Mistake> {
        if let Some(field) = self.field(name) {
            return Ok(field);
        }
        let path = Path::read(&*self.kind, name).filter(|_| self.sheet.is_none());
        self.paths.push(path.ok_or_else(|| self.unknown_field(name, &[]))??);
        Ok(self.slots() - 1)
    }

    pub fn declared(&self, field: usize) -> &Field {
        let own = self.kind.fields();
        own.get(field).unwrap_or_else(|| &self.paths[field - own.len()].field)
    }

    /// The values in one of its rows.
    pub(super) fn slots(&self) -> usize {
        self.sheet.as_ref().map_or(self.kind.fields().len() + self.paths.len(), Sheet::slots)
    }

    /// Reads one value or a sweep, as the command line spells them.
    pub fn read(&self, field: usize, text: &str, place: Place) -> Result<Setting, Problem> {
        let values = self.library.read_values(self.declared(field), text);
        Ok(Setting::sweep(field, values.map_err(|mistake| place.blame(mistake))?, place))
    }

    pub fn values_of(&self, field: usize) -> &[Value] {
        self.setting(field).map_or(&[], |setting| &setting.values)
    }

    pub(super) fn path_settings(&self) -> impl Iterator<Item = (&Path, &Setting)> {
        let numbered = self.paths.iter().zip(self.kind.fields().len()..);
        numbered.filter_map(|(path, field)| Some((path, self.setting(field)?)))
    }

    /// Says so if a path gives one value to several records.
    pub fn reach_of(&self, field: usize) -> Option<String> {
        let path = &self.paths[field.checked_sub(self.kind.fields().len())?];
        let (name, records) =
            (&path.field.name, self.values_of(path.root).first()?.records().len());
        let last = path.name_at(records);
        (path.member.is_none() && records > 1).then(|| {
            format!("{name} is set for each of the {records} in the list; {last} is the last one's alone.")
        })
    }

    /// A setting's lone value, less what paths replace in it.
    pub fn shown(&self, setting: &Setting) -> Value {
        let mut value = setting.values[0].clone();
        self.paths
            .iter()
            .filter(|path| path.root == setting.field)
            .for_each(|path| path.apply(&Value::Empty, &mut value));
        value
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.kind.fields().iter().map(|field| &*field.name)
    }

    /// The complaint about a `name` that is neither a field nor one of `others`.
    pub fn unknown_field(&self, name: &str, others: &[&str]) -> Mistake {
        unknown_field(name, &[&*self.kind], others)
    }

    pub fn setting(&self, field: usize) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.field == field)
    }

    /// Replaces whatever the field had. A sweep that is replaced keeps its place in the order.
    pub fn set(&mut self, setting: Setting) {
        if let Some(sheet) = &mut self.sheet {
            sheet.pass_over(setting.field);
        }
        let gives = if setting.is_default { &[] } else { self.declared(setting.field).gives };
        let given: Vec<_> = gives.iter().filter_map(|name| self.field(name)).collect();
        self.settings.retain(|old| !(old.is_default && given.contains(&old.field)));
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

    /// The rows from one of a field's values to the next.
    pub fn stride(&self, field: usize) -> u64 {
        let later = self.settings.iter().rev().take_while(|setting| setting.field != field);
        later.map(|setting| setting.values.len() as u64).product()
    }

    pub fn row_count(&self) -> u64 {
        self.sweep_size().saturating_mul(self.sheet.as_ref().map_or(1, Sheet::row_count))
    }
}

/// The complaint about a `name` that is neither a field of any of `kinds` nor one of `others`.
pub(super) fn unknown_field(name: &str, kinds: &[&dyn Kind], others: &[&str]) -> Mistake {
    let mut what = Vec::from_iter(kinds.iter().map(|kind| kind.name()));
    what.dedup();
    let what = what.join(" or a ").replace("dice", "dice section");
    let fields = kinds.iter().flat_map(|kind| kind.fields()).map(|field| &*field.name);
    let mistake = Mistake::unknown(
        name,
        &format!("a field of a {what}"),
        fields.chain(others.iter().copied()),
    );
    let hint = kinds.iter().find_map(|&kind| Path::hint(kind, name));
    Mistake { help: hint.unwrap_or(mistake.help), ..mistake }
}
