//! What to tell someone who tunes: whether the target is in reach, and what moves the measure.

use super::ranking::Ranking;
use super::{Options, Plan};
use crate::question::spelling::{grouped, same_word};
use crate::question::{
    Cell, Detail, Domain, Field, Figure, Measure, Reply, Role, Solver, Survey, Value,
};
use crate::scenario::{Place, Scenario, Section, Setting};
use rayon::prelude::*;

/// A chance is near its target, or barely moved, within this. Near 0 and 1 it is less.
const POINTS: f64 = 0.05;
/// The same for any other measure, as a share of the target.
const SHARE: f64 = 0.1;
const MOST_LEVERS: usize = 8;

/// Of a run that is tuned to a target, drops the sections that have no such measure.
pub fn keep_tunable(scenarios: &mut [Scenario]) {
    let has_measure = |section: &Section| {
        let (mut survey, method) = (Survey::default(), Options::default().method_for(section));
        // A section with a mistake stays, so that the mistake is told.
        let surveyed = section
            .rows_from(0)
            .ask_next()
            .is_ok_and(|question| question.survey(method, &mut survey).is_ok());
        let is_wanted = |measure: &Measure| {
            section.rank.as_ref().is_some_and(|rank| same_word(&rank.measure, &measure.name))
        };
        (survey.measures.values().any(is_wanted), surveyed)
    };
    let fits: Vec<_> =
        scenarios.iter().flat_map(|scenario| &scenario.sections).map(has_measure).collect();
    if fits.iter().any(|&(has_measure, _)| has_measure) {
        let mut keeps = fits.into_iter().map(|(has_measure, is_sound)| has_measure || !is_sound);
        scenarios
            .iter_mut()
            .for_each(|scenario| scenario.sections.retain(|_| keeps.next() == Some(true)));
    }
}

/// A table's measure in every row, in the order of its sweeps.
struct Tuning<'a> {
    plan: &'a Plan,
    ranking: &'a Ranking,
    values: &'a [Value],
    best: usize,
    is_chance: bool,
    tolerance: f64,
}

pub fn advice(
    plan: &Plan,
    ranking: &Ranking,
    target: f64,
    values: &[Value],
    best: usize,
) -> Vec<Detail> {
    let Some(closest) = values[best].size() else { return Vec::new() };
    let is_chance = values[best].figure().is_some_and(Figure::is_chance);
    let tolerance = match is_chance {
        true => (target.min(1.0 - target) / 2.0).clamp(POINTS / 10.0, POINTS),
        false => (SHARE * target.abs()).max(SHARE / 2.0),
    };
    let tuning = Tuning { plan, ranking, values, best, is_chance, tolerance };
    let mut remarks =
        Vec::from_iter(((closest - target).abs() > tolerance).then(|| tuning.out_of_reach(target)));
    let varied = plan.section.rank.iter().flat_map(|request| &request.varied);
    remarks.extend(varied.filter_map(|&field| tuning.weakness(field)));
    let levers = if remarks.is_empty() { None } else { tuning.levers() };
    if ranking.kept < values.len() as u64 {
        let rows = grouped(values.len());
        remarks.push(format!(
            "These are the closest {} of {rows} settings; --format csv gives all.",
            ranking.kept
        ));
    }
    (!remarks.is_empty()).then(|| Detail::remarks(remarks)).into_iter().chain(levers).collect()
}

/// From the least to the most.
fn spread<'a>(values: impl Iterator<Item = &'a Value>) -> f64 {
    let sizes = values.filter_map(Value::size);
    let [least, most] =
        sizes.fold([f64::MAX, f64::MIN], |[least, most], size| [least.min(size), most.max(size)]);
    (most - least).max(0.0)
}

impl Tuning<'_> {
    fn worded(&self, size: f64) -> String {
        match size * 100.0 {
            _ if !self.is_chance => format!("{size:.2}"),
            percent if percent > 0.0 && percent < 0.05 => "under 0.1%".into(),
            percent if percent < 100.0 && percent > 99.95 => "over 99.9%".into(),
            percent => format!("{percent:.1}%"),
        }
    }

    fn out_of_reach(&self, target: f64) -> String {
        let sizes = || self.values.iter().filter_map(Value::size);
        let below =
            sizes().filter(|&size| size < target).reduce(f64::max).map(|size| self.worded(size));
        let above =
            sizes().filter(|&size| size > target).reduce(f64::min).map(|size| self.worded(size));
        let reach = match (below, above) {
            (Some(below), Some(above)) => format!("it jumps from {below} to {above}"),
            (Some(most), None) => format!("the most is {most}"),
            (None, least) => format!("the least is {}", least.unwrap_or_default()),
        };
        format!(
            "No setting brings {} near {}: {reach}.",
            self.ranking.measure.name,
            self.worded(target)
        )
    }

    /// Says so if a field barely moves the measure, at all or beyond some value.
    fn weakness(&self, field: usize) -> Option<String> {
        let (section, measure) = (&self.plan.section, &self.ranking.measure.name);
        let (name, choices, stride) = (
            &section.declared(field).name,
            section.values_of(field),
            section.stride(field) as usize,
        );
        let place = |row: usize| row / stride % choices.len();
        let line = |first: usize| self.values[first..].iter().step_by(stride).take(choices.len());
        let firsts = (0..self.values.len()).filter(|&row| place(row) == 0);
        let most = firsts.map(|first| spread(line(first))).fold(0.0, f64::max);
        let by = |spread: f64| match spread {
            ..1e-12 => "not at all".into(),
            _ if self.is_chance => format!("by {:.1} points at most", (spread * 1e3).ceil() / 10.0),
            _ => format!("by {:.2} at most", (spread * 1e2).ceil() / 1e2),
        };
        if most < self.tolerance {
            return (choices.len() > 1)
                .then(|| format!("{name} barely moves {measure} here: {}.", by(most)));
        }
        let is_ordered =
            choices.is_sorted_by_key(Value::number) && matches!(choices[0], Value::Integer(_));
        let tails = (0..choices.len().saturating_sub(2))
            .map(|from| (from, spread(line(self.best - place(self.best) * stride).skip(from))));
        let (from, spread) =
            tails.take(100).find(|&(_, spread)| spread < self.tolerance).filter(|_| is_ordered)?;
        Some(format!(
            "From {} upwards, {name} barely moves {measure}: {}.",
            choices[from].spelled(),
            by(spread)
        ))
    }

    /// The other fields that one step moves most, from the best row.
    fn levers(&self) -> Option<Detail> {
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
