//! What to tell someone who tunes: whether the target is in reach, and what moves the measure.

use super::columns::{Layout, measure};
use super::ranking::Ranking;
use super::{Options, Plan};
use crate::question::spelling::grouped;
use crate::question::{Detail, Figure, Survey, Value};
use crate::scenario::{Scenario, Section};

/// A chance is near its target, or barely moved, within this. Near 0 and 1 it is less.
const POINTS: f64 = 0.05;
/// The same for any other measure, as a share of the target.
const SHARE: f64 = 0.1;

/// Of a run that is tuned to a target, drops the sections that have no such measure.
pub fn keep_tunable(scenarios: &mut [Scenario]) {
    let has_measure = |section: &Section| {
        let (mut survey, method) = (Survey::default(), Options::default().method_for(section));
        // A section with a mistake stays, so that the mistake is told.
        let surveyed = section
            .rows_from(0)
            .ask_next()
            .is_ok_and(|question| question.survey(method, &mut survey).is_ok());
        let columns = Layout::new(section, &survey, method, None).columns;
        let wanted = section.rank.as_ref().map(|rank| measure(Some(&rank.measure), &columns));
        (wanted.is_some_and(|wanted| wanted.is_ok()), surveyed)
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
pub struct Tuning<'a> {
    pub plan: &'a Plan,
    pub ranking: &'a Ranking,
    values: &'a [Value],
    pub best: usize,
    is_chance: bool,
    pub tolerance: f64,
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
    remarks.extend(varied.clone().filter_map(|&field| tuning.weakness(field)));
    let levers = if remarks.is_empty() { None } else { tuning.levers() };
    remarks.extend(varied.filter_map(|&field| plan.section.reach_of(field)));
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
pub fn spread<'a>(values: impl Iterator<Item = &'a Value>) -> f64 {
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
}
