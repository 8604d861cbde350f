//! The rows of a histogram: each outcome where they are few, and else ranges of them.

use crate::question::{Chances, Distribution, Figure, Sense, Value};

/// A histogram this long needs no ranges.
const MAX_ROWS: usize = 40;
const MAX_RANGES: f64 = 30.0;
/// A tail that would show as "<0.1%" all along is one row.
const TAIL: f64 = 0.0005;

/// The outcomes from `from` to below `to`, either of which may be infinite.
pub struct Bin {
    pub label: Value,
    from: f64,
    to: f64,
}

fn size(chances: &Chances) -> f64 {
    chances.outcome.size().unwrap_or(0.0)
}

/// Exact fractions cannot be added up here, so with `keeps_each` only endless tails are gathered.
pub fn bins(all: &[&Distribution], keeps_each: bool) -> Vec<Bin> {
    let mut outcomes: Vec<_> = all.iter().flat_map(|own| &own.outcomes).collect();
    outcomes.sort_by(|a, b| size(a).total_cmp(&size(b)));
    let is_common = |own: &&&Chances| own.at_least.value >= TAIL && own.at_most.value >= TAIL;
    let common = outcomes.iter().find(is_common).zip(outcomes.iter().rfind(is_common));
    let Some([first, last]) = common.map(|(first, last)| [size(first), size(last)]) else {
        return Vec::new();
    };
    outcomes.dedup_by(|a, b| a.outcome == b.outcome);
    let is_long = all.iter().any(|own| own.is_endless) || outcomes.len() > MAX_ROWS && !keeps_each;
    let shown = outcomes.iter().filter(|own| !is_long || (first..=last).contains(&size(own)));
    let mut bins: Vec<_> = shown
        .map(|own| Bin { label: own.label.clone(), from: size(own), to: size(own).next_up() })
        .collect();
    let is_whole = outcomes.iter().all(|own| size(own).fract() == 0.0);
    if bins.len() > MAX_ROWS && !keeps_each {
        bins = ranges(first, last, is_whole);
    }
    let (from, to) = (bins[0].from, bins[bins.len() - 1].to);
    let tail =
        |tail: &[&Chances], nearest: Option<&&Chances>, words: &str, [from, to]: [f64; 2]| {
            let nearest = nearest?.label.clone();
            let label = if tail.len() > 1 {
                Value::text_of(format!("{} or {words}", nearest.spelled()))
            } else {
                nearest
            };
            Some(Bin { label, from, to })
        };
    let below = &outcomes[..outcomes.partition_point(|own| size(own) < from)];
    let above = &outcomes[outcomes.partition_point(|own| size(own) < to)..];
    let tails = [
        tail(below, below.last(), "less", [f64::NEG_INFINITY, from]),
        tail(above, above.first(), "more", [to, f64::INFINITY]),
    ];
    let [below, above] = tails;
    below.into_iter().chain(bins).chain(above).collect()
}

fn ranges(first: f64, last: f64, is_whole: bool) -> Vec<Bin> {
    let widths = (-18..).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let width = widths.into_iter().find(|width| (last - first) / width < MAX_RANGES).unwrap_or(1.0);
    // 1 to 5 and 6 to 10 suit a d100.
    let offset = if is_whole && first > 0.0 && first < width { 1.0 } else { 0.0 };
    let place = |size: f64| ((size - offset) / width).floor() as i64;
    let edge = |place: i64| Figure::float(place as f64 * width + offset, Sense::Amount).text;
    let bin = |place: i64| {
        let [from, to] = [place, place + 1].map(|place| edge(place).parse::<f64>().unwrap_or(0.0));
        let label = if is_whole {
            format!("{from} to {}", to - 1.0)
        } else {
            format!("{from} to under {to}")
        };
        Bin { label: Value::text_of(label), from, to }
    };
    (place(first)..=place(last)).map(bin).collect()
}

impl Bin {
    /// The chance to fall in it, in it or above, and in it or below. The first is empty if nothing can.
    pub fn chances(&self, distribution: &Distribution) -> [Value; 3] {
        let all = &distribution.outcomes;
        let [start, end] =
            [self.from, self.to].map(|edge| all.partition_point(|own| size(own) < edge));
        let at_least = all.get(start).map(|own| own.at_least.clone());
        let at_most = all[..end].last().map(|own| own.at_most.clone());
        let chance = match &all[start..end] {
            [] => None,
            _ if self.to.is_infinite() => at_least.clone(),
            _ if self.from.is_infinite() => at_most.clone(),
            [only] => Some(only.probability.clone()),
            some => {
                let is_all = [&at_least, &at_most]
                    .iter()
                    .all(|end| end.as_ref().is_some_and(|end| end.sense == Sense::Certain));
                let sense = if is_all { Sense::Certain } else { Sense::Uncertain };
                Some(Figure::float(some.iter().map(|own| own.probability.value).sum(), sense))
            }
        };
        // Beyond a tail there is nothing, not even what was left out.
        let all_if = |edge: f64| {
            (edge.is_infinite() && distribution.never.is_none())
                .then(|| Figure::float(1.0, Sense::Certain))
        };
        let [at_least, at_most] = [all_if(self.from).or(at_least), all_if(self.to).or(at_most)];
        [chance, at_least, at_most].map(|figure| figure.map(Value::Figure).unwrap_or_default())
    }
}
