//! Tries one step of each other field, to name those that move a tuned measure.

use super::tuning::{Tuning, spread};
use crate::question::{Cell, Detail, Domain, Field, Question, Reply, Role, Solver, Survey, Value};
use crate::scenario::{Place, Section, Setting};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

const MOST_LEVERS: usize = 8;

/// A field at two values, and the question that each makes.
struct Step {
    name: String,
    ends: [String; 2],
    questions: [Box<dyn Question>; 2],
}

impl Tuning<'_> {
    /// The other fields that one step moves most, from the best row.
    pub fn levers(&self) -> Option<Detail> {
        let solver = Solver { method: self.plan.method, is_aside: true, progress: &|_| () }.aside();
        let best = self.plan.section.only_row(self.best as u64);
        let steps: Vec<_> =
            levers(&best).iter().filter_map(|name| self.step(&best, name)).collect();
        // Most steps start from the same question.
        let questions = steps.iter().flat_map(|step| &step.questions);
        let distinct: FxHashMap<_, _> =
            questions.map(|question| (question.key(), &**question)).collect();
        let mut answers = FxHashMap::default();
        for some in Vec::from_iter(distinct).chunks(self.plan.answers_at_once()) {
            answers.par_extend(
                some.par_iter()
                    .map(|(key, question)| (key.clone(), self.measure(*question, &solver))),
            );
        }
        let row = |Step { name, ends, questions }: &Step| {
            let [from, to] = questions.each_ref().map(|question| answers[&question.key()].clone());
            let figures = [from?, to?];
            let cells = [Value::text_of(name)].into_iter().chain(ends.iter().map(Value::text_of));
            Some((spread(figures.iter()), cells.chain(figures).collect::<Vec<_>>()))
        };
        let mut rows: Vec<_> = steps.iter().filter_map(row).collect();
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
    fn step(&self, best: &Section, name: &str) -> Option<Step> {
        let mut section = best.clone();
        let field = section
            .open(name)
            .ok()
            .filter(|&field| self.plan.section.values_of(field).len() <= 1)?;
        // Each fighter takes a step from its own value.
        let (declared, present) = (section.declared(field).clone(), best.present(name));
        let mut sections = [best.clone(), best.clone()];
        let mut spelled = [Vec::new(), Vec::new()];
        for (own, value) in present {
            for ((section, spelled), end) in
                sections.iter_mut().zip(&mut spelled).zip(ends(&declared, &value)?)
            {
                let field = section.open(&own).ok()?;
                spelled.push(end.spelled());
                section.set(Setting::new(field, end, Place::Nowhere));
            }
        }
        let [from, to] = sections.map(|section| section.rows_from(0).ask_next().ok());
        let ends = spelled.map(|mut all| {
            all.truncate(if all.iter().all(|own| *own == all[0]) { 1 } else { all.len() });
            all.join(", ")
        });
        Some(Step { name: name.into(), ends, questions: [from?, to?] })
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

/// A field's present value, or else its usual one, and the next.
fn ends(declared: &Field, present: &Value) -> Option<[Value; 2]> {
    let from = present.number().or(declared.lever)?;
    Some([
        declared.numbered(from)?,
        declared.numbered(from + 1).or_else(|| declared.numbered(from - 1))?,
    ])
}
