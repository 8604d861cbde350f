//! The rows of a histogram: each outcome where they are few, and else ranges of them.

use crate::question::{Distribution, Figure, Sense, Value};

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

/// An outcome of one of the distributions.
#[derive(Clone, Copy)]
struct Point {
    size: f64,
    of: u32,
    place: u32,
}

/// Exact fractions cannot be added up here, so with `keeps_each` only endless tails are gathered.
pub fn bins(all: &[&Distribution], keeps_each: bool) -> Vec<Bin> {
    let ends = all.iter().filter_map(|own| common(own));
    let Some([first, last]) = ends.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]) else {
        return Vec::new();
    };
    let points = all.iter().zip(0..).flat_map(|(own, of)| {
        let point =
            move |place| Point { size: own.outcomes.point(place)[0], of, place: place as u32 };
        (0..own.outcomes.count()).map(point)
    });
    let mut points = Vec::from_iter(points);
    points.sort_by(|a, b| a.size.total_cmp(&b.size));
    points.dedup_by_key(|point| point.size);
    let label = |point: &Point| all[point.of as usize].outcomes.chances(point.place as usize).label;
    let is_long = all.iter().any(|own| own.is_endless) || points.len() > MAX_ROWS && !keeps_each;
    let shown = points.iter().filter(|own| !is_long || (first..=last).contains(&own.size));
    let bins = if shown.clone().count() > MAX_ROWS && !keeps_each {
        ranges(first, last, points.iter().all(|own| own.size.fract() == 0.0))
    } else {
        shown.map(|own| Bin { label: label(own), from: own.size, to: own.size.next_up() }).collect()
    };
    let (from, to) = (bins[0].from, bins[bins.len() - 1].to);
    let tail = |tail: &[Point], nearest: Option<&Point>, words: &str, [from, to]: [f64; 2]| {
        let label = match label(nearest?) {
            nearest if tail.len() > 1 => {
                Value::text_of(format!("{} or {words}", nearest.spelled()))
            }
            nearest => nearest,
        };
        Some(Bin { label, from, to })
    };
    let below = &points[..points.partition_point(|own| own.size < from)];
    let above = &points[points.partition_point(|own| own.size < to)..];
    let below = tail(below, below.last(), "less", [f64::NEG_INFINITY, from]);
    let above = tail(above, above.first(), "more", [to, f64::INFINITY]);
    below.into_iter().chain(bins).chain(above).collect()
}

/// The least and the greatest outcome that are in neither tail.
fn common(distribution: &Distribution) -> Option<[f64; 2]> {
    let all = &distribution.outcomes;
    let start = all.partition_point(|place| all.chances(place).at_most.value < TAIL);
    let end = all.partition_point(|place| all.chances(place).at_least.value >= TAIL);
    (start < end).then(|| [start, end - 1].map(|place| all.point(place)[0]))
}

fn ranges(first: f64, last: f64, is_whole: bool) -> Vec<Bin> {
    let widths = (-18..)
        .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * libm::exp10(f64::from(power))));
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
        let [start, end] = [self.from, self.to]
            .map(|edge| all.partition_point(|place| all.point(place)[0] < edge));
        let first = (start < all.count()).then(|| all.chances(start));
        let at_least = first.as_ref().map(|own| own.at_least.clone());
        let at_most = match &first {
            Some(only) if end == start + 1 => Some(only.at_most.clone()),
            _ => end.checked_sub(1).map(|last| all.chances(last).at_most),
        };
        let chance = match end - start {
            0 => None,
            _ if self.to.is_infinite() => at_least.clone(),
            _ if self.from.is_infinite() => at_most.clone(),
            1 => first.map(|only| only.probability),
            _ => {
                let is_all = [&at_least, &at_most]
                    .iter()
                    .all(|end| end.as_ref().is_some_and(|end| end.sense == Sense::Certain));
                let sense = if is_all { Sense::Certain } else { Sense::Uncertain };
                Some(Figure::float((start..end).map(|place| all.point(place)[1]).sum(), sense))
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
