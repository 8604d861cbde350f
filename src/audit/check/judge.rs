//! Decides a promise, with more trials where an interval lies across its bound.

use super::promise::{Promise, Test};
use super::readings::{Estimate, Reading, Tables};
use super::syntax::Comparison;
use super::{Fault, Outcome};
use crate::question::spelling::{grouped, quoted};
use crate::question::{DEFAULT_TRIALS, Figure, Sense};
use crate::report::rounded;
use std::cmp::Ordering;

/// A value this near to a bound is on it. Above 1, it is a share of the bound.
const SLACK: f64 = 1e-12;
/// Each further look has a small chance to err, so they are few and far apart.
const GROWTH: u64 = 4;
const MOST_FAULTS: usize = 5;

pub struct Ruling {
    pub outcome: Outcome,
    pub faults: Vec<Fault>,
    /// The faults that are not listed.
    pub more: u64,
}

pub fn rule(promise: &Promise, tables: &mut Tables, most_trials: u64) -> Ruling {
    let mut ruling = Ruling { outcome: Outcome::Holds, faults: Vec::new(), more: 0 };
    let (mut is_tested, mut is_flat, mut doubts) = (false, promise.must_move(), Vec::new());
    promise.for_each_test(tables, |test| {
        is_tested = true;
        is_flat = is_flat && test.is_ok_and(|test| test.is_tie(tables));
        match test.map(|test| (test, test.outcome(tables))) {
            Ok((_, Outcome::Holds)) => {}
            Ok((test, Outcome::Undecided)) => doubts.push(test),
            Ok((test, outcome)) => ruling.add(outcome, || test.fault(outcome, tables)),
            Err(row) => ruling.add(Outcome::Fails, || Fault {
                row: tables.label(promise.subject.at(row)),
                ..Fault::said("the other section has no such row")
            }),
        }
    });
    if !is_tested {
        ruling.add(Outcome::Fails, || Fault::said("no row is selected to compare"));
    }
    if is_flat && ruling.outcome == Outcome::Holds {
        let name = tables.name(promise.subject);
        let remark = format!("{name} does not move at all; to fail on that, write `strictly with`");
        ruling.faults.push(Fault::said(&remark));
    }
    // One fault settles the promise, and trials are dear.
    for test in doubts {
        if ruling.outcome == Outcome::Holds {
            match test.settle(tables, most_trials) {
                Outcome::Holds => {}
                outcome => ruling.add(outcome, || test.fault(outcome, tables)),
            }
        }
    }
    ruling
}

impl Ruling {
    fn add(&mut self, outcome: Outcome, fault: impl FnOnce() -> Fault) {
        self.outcome = outcome;
        if self.faults.len() < MOST_FAULTS { self.faults.push(fault()) } else { self.more += 1 }
    }
}

fn order(value: f64, bound: f64) -> Ordering {
    let is_on_it = bound.is_finite() && (value - bound).abs() <= SLACK * bound.abs().max(1.0);
    if is_on_it { Ordering::Equal } else { value.total_cmp(&bound) }
}

impl Test {
    fn sides(&self, tables: &Tables) -> [Option<Estimate>; 2] {
        let left = tables.get(self.left);
        let zero = Estimate { value: 0.0, ends: [0.0; 2], sense: Sense::Amount };
        let right = self.right.map_or(Some(zero), |right| tables.get(right));
        let right = right.map(|Estimate { value, ends, .. }| {
            let value = value + self.offset;
            let is_chance = left.is_some_and(|left| left.sense != Sense::Amount);
            let sense = if is_chance { Sense::of_chance(value) } else { Sense::Amount };
            Estimate { value, ends: ends.map(|end| end + self.offset), sense }
        });
        [left, right]
    }

    /// By the values alone.
    pub fn seems_to_hold(&self, tables: &Tables) -> Option<bool> {
        let [left, right] = self.sides(tables);
        Some(self.comparison.allows(order(left?.value, right?.value)))
    }

    fn is_tie(&self, tables: &Tables) -> bool {
        Self { comparison: Comparison::Equal, ..*self }.seems_to_hold(tables) == Some(true)
    }

    fn outcome(&self, tables: &Tables) -> Outcome {
        let [Some(left), Some(right)] = self.sides(tables) else { return Outcome::Fails };
        let mut range = order(left.ends[0], right.ends[1])..=order(left.ends[1], right.ends[0]);
        if range.start() != range.end()
            && self.right.is_some_and(|right| tables.are_same([self.left, right]))
        {
            range = order(0.0, self.offset)..=order(0.0, self.offset);
        }
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter();
        let mut allowed =
            orders.filter(|order| range.contains(order)).map(|order| self.comparison.allows(order));
        match (allowed.clone().all(|is_allowed| is_allowed), allowed.any(|is_allowed| is_allowed)) {
            (true, _) => Outcome::Holds,
            (_, true) => Outcome::Undecided,
            _ => Outcome::Fails,
        }
    }

    fn simulated(&self, tables: &Tables) -> impl Iterator<Item = Reading> {
        let readings = [self.left].into_iter().chain(self.right);
        readings.filter(|&reading| tables.get(reading).is_some_and(|own| !own.is_exact()))
    }

    fn settle(&self, tables: &mut Tables, most_trials: u64) -> Outcome {
        loop {
            let outcome = self.outcome(tables);
            let weakest = self.simulated(tables).min_by_key(|&reading| tables.trials(reading));
            match weakest.map(|reading| (reading, tables.trials(reading))) {
                Some((reading, trials))
                    if outcome == Outcome::Undecided && trials < most_trials =>
                {
                    tables.simulate(reading, (GROWTH * trials).max(DEFAULT_TRIALS).min(most_trials))
                }
                _ => return outcome,
            }
        }
    }

    fn fault(&self, outcome: Outcome, tables: &Tables) -> Fault {
        let ([left, right], name) = (self.sides(tables), tables.name(self.left.series));
        let source = self.right.map(|right| self.source(right, tables));
        let mut message = match (left, right) {
            (None, _) => format!("{name} has no value"),
            (_, None) => format!("{} has no value", source.unwrap_or_default()),
            (Some(left), Some(right)) => format!(
                "{name} is {}, and must be {} {}{}",
                in_words(left),
                self.comparison.words(),
                in_words(right),
                source.map_or(String::new(), |source| format!(", from {source}"))
            ),
        };
        let trials = self.simulated(tables).map(|reading| tables.trials(reading)).min();
        if let Some(trials) = trials.filter(|_| outcome == Outcome::Undecided) {
            message += &format!(
                ". {} trials cannot tell: loosen the bound, or raise --max-trials",
                grouped(trials)
            );
        }
        let [value, bound] = [left, right].map(|side| side.map(figure));
        Fault { row: tables.label(self.left), value, bound, message }
    }

    /// Where the bound was read, as far as that is not where the value was.
    fn source(&self, right: Reading, tables: &Tables) -> String {
        let (mut words, label) = (tables.name(right.series).to_owned(), tables.label(right));
        if right.series.table != self.left.series.table {
            words += &format!(" of {}", quoted(&tables.section(right.series.table).name));
        }
        if !label.is_empty() && label != tables.label(self.left) {
            words += &format!(" at {label}");
        }
        words
    }
}

fn figure(estimate: Estimate) -> Figure {
    Figure::float(estimate.value, estimate.sense)
}

/// `66.7% (0.666666666667)`
fn in_words(estimate: Estimate) -> String {
    let (figure, [low, high]) = (figure(estimate), estimate.ends);
    let digits = match estimate.is_exact() {
        true => figure.text.to_string(),
        false if high - low == f64::INFINITY => format!("{} in the trials", figure.text),
        false => format!("{:.5}, 95% interval {low:.5} to {high:.5}", figure.value),
    };
    if figure.is_chance() { format!("{} ({digits})", rounded(&figure)) } else { digits }
}
