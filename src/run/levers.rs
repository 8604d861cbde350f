//! Tries one step of each other field, to name those that move a tuned measure.

use super::tuning::{Tuning, spread};
use crate::question::{Cell, Detail, Domain, Field, Reply, Role, Solver, Survey, Value};
use crate::scenario::{Place, Section, Setting};
use rayon::prelude::*;

const MOST_LEVERS: usize = 8;

impl Tuning<'_> {
    /// The other fields that one step moves most, from the best row.
    pub fn levers(&self) -> Option<Detail> {
        let (section, mut steps) = (&self.plan.section, Vec::new());
        for lever in levers(section) {
            let mut probe = section.only_row(self.best as u64);
            let Ok(field) = probe.open(&lever) else { continue };
            if section.setting(field).is_none_or(|setting| setting.values.len() == 1)
                && let Some(ends) = step(&probe, field)
            {
                steps.push((probe, field, ends));
            }
        }
        let probe = |(probe, field, ends): &(Section, usize, [Value; 2])| {
            let [from, to] = ends.each_ref().map(|value| self.probe(probe.clone(), *field, value));
            let figures = [from?, to?];
            let cells = [Value::text_of(&probe.declared(*field).name)]
                .into_iter()
                .chain(ends.iter().map(|end| Value::Text(end.spelled())));
            Some((spread(figures.iter()), cells.chain(figures).collect::<Vec<_>>()))
        };
        let mut rows = Vec::new();
        steps
            .chunks(self.plan.answers_at_once())
            .for_each(|steps| rows.par_extend(steps.par_iter().filter_map(probe)));
        rows.retain(|(moved, _)| *moved >= self.tolerance / 2.0);
        rows.sort_by_key(|(moved, _)| (moved * -1e9) as i64);
        let label = &self.ranking.measure.label;
        let columns = [
            ("field", "Field", Role::Name),
            ("from", "From", Role::Picked),
            ("to", "To", Role::Picked),
            ("before", &format!("{label}, before"), Role::Measure),
            ("after", &format!("{label}, after"), Role::Measure),
        ];
        let mut table = Detail::new(
            "lever",
            "Fields that do move it, one step from the closest setting",
            &columns,
        );
        rows.into_iter().take(MOST_LEVERS).for_each(|(_, cells)| table.row(cells));
        (table.header.rows > 0).then(|| table.by(self.solver().aside().method.sampling()))
    }

    fn solver(&self) -> Solver<'_> {
        Solver { method: self.plan.method, is_aside: true, progress: &|_| () }
    }

    /// The measure with one field changed, if that can be asked and answered.
    fn probe(&self, mut section: Section, field: usize, value: &Value) -> Option<Value> {
        section.set(Setting::new(field, value.clone(), Place::Nowhere));
        let (question, solver) = (section.rows_from(0).ask_next().ok()?, self.solver().aside());
        let (Cell::Answer(slot) | Cell::Pick { slot, .. }) = self.ranking.measure.cell else {
            return None;
        };
        let mut survey = Survey::default();
        question.survey(solver.method, &mut survey).ok()?;
        let measures: Vec<_> = survey.measures.into_keys().collect();
        let mut values = vec![Value::Empty; measures.len()];
        question.answer(&solver, Reply { measures: &measures, values: &mut values, details: None });
        let slot = measures.binary_search(&self.plan.measures[slot]).ok()?;
        Some(values.swap_remove(slot)).filter(|value| !value.is_empty())
    }
}

/// The names of the fields that make things harder or easier, those of its lists included.
fn levers(section: &Section) -> Vec<String> {
    let is_lever = |field: &&Field| field.lever.is_some();
    let mut names: Vec<_> =
        section.kind.fields().iter().filter(is_lever).map(|field| field.name.to_string()).collect();
    for outer in section.kind.fields() {
        let Some(schema) = outer.domain.schema().filter(|_| outer.domain.is_list()) else {
            continue;
        };
        // A gamemaster can add foes, but not players.
        let fixed = schema.counted.filter(|_| matches!(outer.domain, Domain::Party(_)));
        let inner = schema
            .fields
            .iter()
            .enumerate()
            .filter(|(index, inner)| is_lever(inner) && Some(*index) != fixed);
        names.extend(inner.map(|(_, inner)| format!("{}.{}", outer.name, inner.name)));
    }
    names
}

/// A field's present value, or else its usual one, and the next.
fn step(section: &Section, field: usize) -> Option<[Value; 2]> {
    let declared = section.declared(field);
    let from = section.present(field).number().or(declared.lever)?;
    Some([
        declared.numbered(from)?,
        declared.numbered(from + 1).or_else(|| declared.numbered(from - 1))?,
    ])
}
