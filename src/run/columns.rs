//! The columns of a section's table, and where each finds its values.

use crate::question::spelling::{quoted, same_word};
use crate::question::{
    Answer, Cell, Column, Figure, METHOD_NAMES, Method, Mistake, Role, Survey, Value,
};
use crate::scenario::Section;

/// An answer's cells are its measures, and then these, in this order.
pub const AFTER_MEASURES: [&str; 4] = ["method", "trials", "seed", "reason"];

#[derive(Default)]
pub struct Layout {
    pub columns: Vec<Column>,
    /// The slots of a section's rows that a batch has to keep.
    pub varying: Vec<usize>,
}

impl Layout {
    pub fn new(section: &Section, survey: &Survey, method: Method, file: Option<&str>) -> Self {
        let mut layout = Self::default();
        layout.add_inputs(section);
        layout.add_measures(section, survey);
        layout.add_provenance(survey, method);
        layout.add_notes(section);
        if let Some(file) = file {
            layout.columns.push(Column::new("file", "File", Role::File, 0, text(file)));
        }
        layout
    }

    fn input(&mut self, slot: usize) -> Cell {
        self.varying.push(slot);
        Cell::Input(self.varying.len() - 1)
    }

    fn add_inputs(&mut self, section: &Section) {
        let name = match section.sheet.as_ref().map(|sheet| sheet.name_slot()).or(section.named_by)
        {
            Some(slot) => self.input(slot),
            None => text(&section.name),
        };
        self.columns.push(Column::new("name", "Name", Role::Name, 0, name));
        let column = |field: usize, role, cell| {
            let declared = section.declared(field);
            Column {
                phrase: declared.phrase,
                ..Column::new(&declared.name, &declared.label, role, field, cell)
            }
        };
        for field in section.sheet.iter().flat_map(|sheet| sheet.fields()) {
            let cell = self.input(field);
            self.columns.push(column(field, Role::Listed, cell));
        }
        for setting in &section.settings {
            let column = if setting.is_swept {
                column(setting.field, Role::Swept, self.input(setting.field))
            } else {
                column(setting.field, Role::Given, Cell::Fixed(section.shown(setting)))
            };
            self.columns.push(column);
        }
    }

    fn add_measures(&mut self, section: &Section, survey: &Survey) {
        for (slot, (&id, measure)) in survey.measures.iter().enumerate() {
            let mut column = Column::new(
                &measure.name,
                &measure.label,
                measure.role,
                id as usize,
                Cell::Answer(slot),
            );
            if let Some(field) =
                section.field(&measure.name).filter(|_| measure.role == Role::Picked)
            {
                column.rank = field as u32;
                // Some of a sheet's rows may give the field that others leave to be picked.
                if let Some(given) =
                    self.columns.iter().position(|input| input.name == measure.name)
                {
                    column.cell =
                        Cell::Pick { slot, or: Box::new(self.columns.remove(given).cell) };
                }
            }
            self.columns.push(column);
        }
    }

    fn add_provenance(&mut self, survey: &Survey, method: Method) {
        let is_simulated = method.sampling().is_some();
        let shown = [true, is_simulated, is_simulated, !survey.reasons.is_empty()];
        for (index, name) in
            AFTER_MEASURES.into_iter().enumerate().filter(|&(index, _)| shown[index])
        {
            let role = if name == "reason" { Role::Reason } else { Role::Provenance };
            self.columns.push(Column::new(
                name,
                name,
                role,
                index,
                Cell::Answer(survey.measures.len() + index),
            ));
        }
        if is_simulated {
            let bounds: Vec<_> = self.columns.iter().flat_map(Column::bounds).collect();
            self.columns.extend(bounds);
        }
    }

    fn add_notes(&mut self, section: &Section) {
        if let Some(note) = &section.note {
            self.columns.push(Column::new("note", "Note", Role::Note, 0, text(note)));
        }
        let Some(sheet) = &section.sheet else { return };
        for (index, heading) in sheet.carried.iter().enumerate() {
            let cell = self.input(sheet.name_slot() + 1 + index);
            let (label, rank) = match heading.strip_prefix('#').map(str::trim) {
                Some("") => ("#", 1),
                Some(label) => (label, 1),
                None => ("Note", 0),
            };
            self.columns.push(Column::new(heading, label, Role::Note, rank, cell));
        }
    }
}

/// Fills in the cells of [`AFTER_MEASURES`].
pub fn provenance(answer: Answer, cells: &mut [Value]) {
    let [name, trials, seed, reason] = cells else { unreachable!("an answer ends in these cells") };
    match answer {
        Answer::Exact => *name = Value::text_of(METHOD_NAMES[0]),
        Answer::Simulated { trials: run, seed: used } => {
            *name = Value::text_of(METHOD_NAMES[1]);
            *trials = Value::Figure(Figure::count(run));
            *seed = Value::Figure(Figure::count(used));
        }
        Answer::Unanswerable(why) => *reason = Value::Text(why.into()),
    }
}

fn text(text: &str) -> Cell {
    Cell::Fixed(Value::Text(text.into()))
}

pub fn is_chance(measure: &Column, section: &Section) -> bool {
    let name = measure.name.rsplit('.').next().unwrap_or_default();
    matches!(measure.role, Role::Outcome(_))
        || measure.role.is_estimated() && !section.kind.amounts().contains(&name)
}

/// The measure of this name, or else the headline.
pub fn measure<'a>(name: Option<&str>, columns: &'a [Column]) -> Result<&'a Column, Mistake> {
    let measures = || columns.iter().filter(|column| column.role.is_measure());
    let shown = || measures().filter(|column| column.role != Role::Unshown);
    let found = match name {
        None => measures().find(|column| column.role == Role::Headline).or_else(|| shown().next()),
        Some(name) => {
            // Of `damage.mean` or `result.hit`, either half will do where it leaves no doubt.
            let has_part = |column: &Column, part: usize| {
                column
                    .name
                    .split_once('.')
                    .is_some_and(|parts| same_word(name, <[_; 2]>::from(parts)[part]))
            };
            let of_output = || {
                shown()
                    .find(|column| has_part(column, 0) && !matches!(column.role, Role::Outcome(_)))
            };
            let outcomes: Vec<_> = shown().filter(|column| has_part(column, 1)).collect();
            let is_headed =
                |column: &&Column| column.name.ends_with("true") && same_word(name, &column.label);
            measures()
                .find(|column| same_word(name, &column.name))
                .or_else(of_output)
                .or(outcomes.first().copied().filter(|_| outcomes.len() == 1))
                .or_else(|| measures().find(is_headed))
        }
    };
    found.ok_or_else(|| {
        if let Some(sum) = name.filter(|name| name.contains('+') || name.contains(" or ")) {
            let help = "in a rule file, give it an output of its own, as in `output good = result != \"miss\"`";
            return Mistake::new(format!("{} is more than one measure", quoted(sum)), help);
        }
        Mistake::unknown(
            name.unwrap_or(""),
            "a measure of this table",
            measures().map(|column| column.name.as_str()),
        )
    })
}
