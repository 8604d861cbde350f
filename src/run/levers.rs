//! Tries one step of each other field, to name those that move a tuned measure.

use super::tuning::{Tuning, spread};
use crate::question::{
    Cell, Detail, Domain, Field, Key, Question, Reply, Role, Solver, Survey, Value,
};
use crate::scenario::{Place, Section, Setting};
use rayon::prelude::*;

const MOST_LEVERS: usize = 8;
const USUAL: std::ops::RangeInclusive<i64> = 0..=10;

/// A field at its present value and the next, and the question that the next makes.
struct Step {
    name: String,
    ends: [String; 2],
    question: Box<dyn Question>,
}

impl Tuning<'_> {
    /// The other fields that one step moves most, from the best row.
    pub fn levers(&self) -> Option<Detail> {
        let solver = Solver { method: self.plan.method, is_aside: true, progress: &|_| () }.aside();
        let best = self.plan.section.only_row(self.best as u64);
        let question = best.rows_from(0).ask_next().ok()?;
        let (before, unchanged) = (self.measure(&*question, &solver)?, question.key());
        let steps: Vec<_> =
            levers(&best).iter().filter_map(|name| self.step(&best, &unchanged, name)).collect();
        let mut answers = Vec::new();
        for some in steps.chunks(self.plan.answers_at_once()) {
            answers.par_extend(some.par_iter().map(|step| self.measure(&*step.question, &solver)));
        }
        let row = |(Step { name, ends, .. }, after): (&Step, Option<Value>)| {
            let figures = [before.clone(), after?];
            let cells = [name].into_iter().chain(ends).map(Value::text_of);
            Some((spread(figures.iter()), cells.chain(figures).collect::<Vec<_>>()))
        };
        let mut rows: Vec<_> = steps.iter().zip(answers).filter_map(row).collect();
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
        (table.header.rows > 0).then(|| table.by(solver.method.sampling()))
    }

    /// None for a field that is swept already, or whose step cannot be asked.
    fn step(&self, best: &Section, unchanged: &Key, name: &str) -> Option<Step> {
        let mut section = best.clone();
        let field = section
            .open(name)
            .ok()
            .filter(|&field| self.plan.section.values_of(field).len() <= 1)?;
        // Each fighter takes a step from its own value.
        let declared = section.declared(field);
        let (mut stepped, mut ends) = (best.clone(), [Vec::new(), Vec::new()]);
        for (own, value) in best.present(name) {
            // What a field that is left out comes to shows in its changing nothing.
            let mut usual = value.number().into_iter().chain(declared.lever).chain(USUAL);
            let from = usual.find(|&number| {
                let asked =
                    declared.numbered(number).and_then(|end| ask(&mut best.clone(), &own, end));
                asked.is_some_and(|question| question.key() == *unchanged)
            })?;
            let to = declared.numbered(from + 1).or_else(|| declared.numbered(from - 1))?;
            ends[0].push(declared.numbered(from)?.spelled());
            ends[1].push(to.spelled());
            ask(&mut stepped, &own, to)?;
        }
        let ends = ends.map(|mut all| {
            all.truncate(if all.iter().all(|own| *own == all[0]) { 1 } else { all.len() });
            all.join(", ")
        });
        Some(Step { name: name.into(), ends, question: stepped.rows_from(0).ask_next().ok()? })
    }

    /// The tuned measure of another question, if that has an answer.
    fn measure(&self, question: &dyn Question, solver: &Solver) -> Option<Value> {
        let (Cell::Answer(slot) | Cell::Pick { slot, .. }) = self.ranking.measure.cell else {
            return None;
        };
        let mut survey = Survey::default();
        question.survey(solver.method, &mut survey).ok()?;
        let measures: Vec<_> = survey.measures.into_keys().collect();
        let mut values = vec![Value::Empty; measures.len()];
        question.answer(
            solver,
            Reply {
                measures: &measures,
                values: &mut values,
                details: None,
                lists_outcomes: false,
            },
        );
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

/// Sets a field of a section of one row, and asks its question.
fn ask(section: &mut Section, name: &str, value: Value) -> Option<Box<dyn Question>> {
    let field = section.open(name).ok()?;
    section.set(Setting::new(field, value, Place::Nowhere));
    section.rows_from(0).ask_next().ok()
}
