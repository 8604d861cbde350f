//! The figures that moved by more than the tolerance and than sampling can explain.

use super::pairing::{self, Pair, Placed};
use super::{Class, Reading, Snapshot};
use crate::engine::{Z, wilson};
use crate::question::spelling::quoted;
use crate::question::{Mistake, Sense};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub const DEFAULT_TOLERANCE: f64 = 1e-9;
/// A saved figure has 12 digits.
const ROUNDING: f64 = 1e-11;
/// The chance that noise passes for a change anywhere in one comparison.
const FALSE_ALARM: f64 = 0.001;

pub struct Changes<'a> {
    pub(super) rows: Vec<Pair<Placed<'a>>>,
    /// Largest first.
    pub(super) moves: Vec<Move<'a>>,
    pub(super) has_files: bool,
    pub(super) is_simulated: bool,
    pub(super) tolerance: f64,
}

pub(super) struct Move<'a> {
    pub row: usize,
    pub readings: Pair<&'a Reading>,
    /// Infinite where one version has no figure.
    pub by: f64,
}

impl<'a> Changes<'a> {
    pub fn between(versions: [&'a Snapshot; 2], tolerance: f64) -> Result<Self, Mistake> {
        let tables = pairing::tables(versions);
        for pair in &tables {
            if let [Some(old), Some(new)] = pair
                && !old.classes.iter().any(|class| new.classes.contains(class))
            {
                let message = format!("only one report has the outcomes of {}", quoted(&new.name));
                return Err(Mistake::new(message, "save both with --summary, or both without"));
            }
        }
        let rows: Vec<_> = tables.into_iter().flat_map(pairing::rows).collect();
        let all = rows.iter().flatten().flatten().map(|placed| placed.row);
        let sampled: usize =
            all.filter(|row| row.trials.is_some()).map(|row| row.readings.len()).sum();
        // Intervals widen until all of them together seldom miss: Chernoff's bound, shared out.
        let widening = libm::sqrt(2.0 * libm::log(2.0 * sampled.max(1) as f64 / FALSE_ALARM)) / Z;
        let moves = rows.par_iter().enumerate().with_min_len(1_000).flat_map_iter(|(row, pair)| {
            let both = pair[0].zip(pair[1]).map(<[_; 2]>::from);
            both.into_iter().flat_map(move |both| moves(row, both, tolerance, widening))
        });
        let mut moves: Vec<_> = moves.collect();
        moves.par_sort_by(|a, b| b.by.abs().total_cmp(&a.by.abs()));
        let has_files = pairing::has_files(versions);
        Ok(Self { rows, moves, has_files, is_simulated: sampled > 0, tolerance })
    }

    /// The rows that only one version has.
    pub(super) fn strays(&self) -> impl Iterator<Item = &Pair<Placed<'a>>> {
        self.rows.iter().filter(|pair| pair.iter().any(Option::is_none))
    }

    pub fn are_none(&self) -> bool {
        self.moves.is_empty() && self.strays().next().is_none()
    }
}

fn moves<'a>(row: usize, both: [Placed<'a>; 2], tolerance: f64, widening: f64) -> Vec<Move<'a>> {
    let have = |class| both.iter().all(|own| own.table.classes.contains(&class));
    let is_simulated = both.iter().any(|own| own.row.trials.is_some());
    let is_compared = |reading: &&Reading| match (reading.class, reading.measure.rsplit('.').next())
    {
        (class, _) if !have(class) => false,
        // The outcomes tell the rest, and no interval holds for the extremes of a sample.
        (Class::Statistic, Some("mean")) => true,
        (Class::Statistic, name) => !have(Class::Outcome) && (!is_simulated || name == Some("sd")),
        _ => true,
    };
    let [old, new] = both.map(|own| Vec::from_iter(own.row.readings.iter().filter(is_compared)));
    let mut moves = Vec::new();
    for readings in alike(&old, &new) {
        let class = readings[0].or(readings[1]).map(|reading| reading.class);
        let sides = [0, 1].map(|side| match (readings[side], both[side].row) {
            (Some(reading), _) => Some([reading.value, reading.margin.into()]),
            (None, row) if class == Some(Class::Outcome) && !row.readings.is_empty() => {
                Some([0.0, row.trials.map_or(0.0, |trials| wilson(0, trials.max(1))[1])])
            }
            (None, _) => None,
        });
        let by = match sides {
            [Some([old, old_margin]), Some([new, new_margin])] => {
                let noise = widening * libm::hypot(old_margin, new_margin);
                let slack = tolerance + noise + ROUNDING * old.abs().max(new.abs());
                Some(new - old).filter(|by| by.abs() > slack)
            }
            // A column that only one version needs, such as a step of the ladder.
            [Some([0.0, _]), None] | [None, Some([0.0, _])] => None,
            _ => Some(f64::INFINITY),
        };
        moves.extend(by.map(|by| Move { row, readings, by: on_the_grid(by) }));
    }
    if have(Class::Statistic) {
        leave_out_repeats(&mut moves, [&old, &new]);
    }
    moves
}

/// A formula's value moves as its mean does, and a test's mean as its outcomes do.
fn leave_out_repeats(moves: &mut Vec<Move>, readings: [&[&Reading]; 2]) {
    let is_formula = |own: &Move| {
        own.readings.iter().any(Option::is_none)
            && own.by.abs() == 1.0
            && own.readings.iter().flatten().all(|reading| reading.measure.contains(" = "))
    };
    let is_of_test = |own: &Move| {
        let output = own.reading().measure.strip_suffix("mean");
        let is_test = |reading: &&Reading| reading.measure.strip_suffix("true") == output;
        own.reading().class == Class::Statistic
            && output.is_some()
            && readings.iter().all(|all| all.iter().any(is_test))
    };
    moves.retain(|own| !is_formula(own) && !is_of_test(own));
}

fn alike<'a>(old: &[&'a Reading], new: &[&'a Reading]) -> Vec<Pair<&'a Reading>> {
    let key = |reading: &&'a Reading| (reading.measure.as_str(), reading.class == Class::Outcome);
    if old.iter().map(key).eq(new.iter().map(key)) {
        return old.iter().zip(new).map(|(&old, &new)| [Some(old), Some(new)]).collect();
    }
    let mut left: FxHashMap<_, _> = old.iter().map(|own| (key(own), *own)).collect();
    let mut pairs: Vec<_> = new.iter().map(|own| [left.remove(&key(own)), Some(*own)]).collect();
    pairs.extend(
        old.iter().filter(|own| left.contains_key(&key(own))).map(|own| [Some(*own), None]),
    );
    pairs
}

/// Drops the digits that subtracting leaves to chance, so that equal moves keep their order.
fn on_the_grid(by: f64) -> f64 {
    Some((by / ROUNDING).round() * ROUNDING).filter(|by| *by != 0.0).unwrap_or(by)
}

impl Move<'_> {
    pub fn reading(&self) -> &Reading {
        self.readings[1].or(self.readings[0]).expect("a move has a figure")
    }

    pub fn is_of_chance(&self) -> bool {
        self.reading().sense != Sense::Amount
    }
}
