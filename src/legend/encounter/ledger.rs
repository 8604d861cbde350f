//! How encounters end: for each series of whole numbers, the weight of each of its values.

use crate::engine::{Chance, Ratio, Sample, mean_interval, wilson};
use crate::question::{Figure, Sense};
use std::ops::Range;

/// The series that every encounter has. The first three are its costs.
#[derive(Clone, Copy)]
pub enum Series {
    KarmaSpent,
    KarmaOnTalents,
    WoundsTaken,
    Rounds,
    /// 1 if both sides have someone standing at the start.
    Begun,
}

/// A stage numbers its own series from here.
pub const OWN_SERIES: usize = 5;

pub trait Scores: Send + Sync {
    fn chance(&self, series: usize, values: Range<usize>) -> Figure;
    fn mean(&self, series: usize) -> Figure;
    /// The mean, if it is known as a fraction.
    fn exact_mean(&self, _series: usize) -> Option<Ratio> {
        None
    }
    /// About how likely each value is. Of an exact answer's costs and rounds only the mean is kept.
    fn spread(&self, series: usize) -> Vec<f64>;
    fn trials(&self) -> u64 {
        0
    }
}

#[derive(Clone)]
pub struct Ledger<W>(Vec<Vec<W>>);

impl<W: Chance> Ledger<W> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn add(&mut self, series: usize, value: usize, weight: &W) {
        match self.0.get_mut(series).and_then(|weights| weights.get_mut(value)) {
            Some(cell) => cell.add(weight),
            None => self.grow(series, value, weight),
        }
    }

    #[cold]
    fn grow(&mut self, series: usize, value: usize, weight: &W) {
        self.0.resize(self.0.len().max(series + 1), Vec::new());
        self.0[series].resize(value, W::zero());
        self.0[series].push(weight.clone());
    }

    fn weights(&self, series: usize) -> &[W] {
        self.0.get(series).map_or(&[], Vec::as_slice)
    }

    /// The weight of the values inside the range, and outside it.
    fn split(&self, series: usize, values: Range<usize>) -> [W; 2] {
        let weights = || self.weights(series).iter().enumerate();
        [true, false].map(|is_inside| {
            W::total(
                weights()
                    .filter(|(value, _)| values.contains(value) == is_inside)
                    .map(|(_, weight)| weight),
            )
        })
    }

    fn sum(&self, series: usize) -> W {
        let mut sum = W::zero();
        self.weights(series)
            .iter()
            .zip(0..)
            .for_each(|(weight, value)| sum.add(&weight.times(&W::whole(value))));
        sum
    }
}

impl<W: Chance> Scores for Ledger<W> {
    fn chance(&self, series: usize, values: Range<usize>) -> Figure {
        match self.split(series, values) {
            [inside, _] if inside.is_zero() => Figure::new(inside.ratio(), Sense::Impossible),
            [_, outside] if outside.is_zero() => Figure::new(W::whole(1).ratio(), Sense::Certain),
            [inside, _] => Figure::new(inside.ratio(), Sense::Uncertain),
        }
    }

    fn mean(&self, series: usize) -> Figure {
        Figure::new(self.sum(series).ratio(), Sense::Amount)
    }

    fn exact_mean(&self, series: usize) -> Option<Ratio> {
        Some(self.sum(series).ratio())
    }

    fn spread(&self, series: usize) -> Vec<f64> {
        self.weights(series).iter().map(W::to_f64).collect()
    }
}

/// A ledger of trials.
pub struct Counts {
    ledger: Ledger<f64>,
    trials: u64,
}

impl Counts {
    /// As a sample's counts, which must line up however far each series has grown.
    pub fn flatten(ledger: &Ledger<f64>, series: usize) -> Vec<u64> {
        let longest = ledger.0.iter().map(Vec::len).max().unwrap_or(0);
        let count = |place: usize| {
            ledger.weights(place % series).get(place / series).map_or(0, |&count| count as u64)
        };
        (0..longest * series).map(count).collect()
    }

    pub fn of(sample: &Sample, series: usize) -> Self {
        let mut ledger = Ledger::new();
        for (place, &count) in sample.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            ledger.add(place % series, place / series, &(count as f64));
        }
        Self { ledger, trials: sample.trials }
    }
}

impl Scores for Counts {
    fn chance(&self, series: usize, values: Range<usize>) -> Figure {
        if values == (0..usize::MAX) {
            return Figure::estimate(1.0, [1.0; 2], Sense::Certain);
        }
        let [hits, _] = self.ledger.split(series, values);
        Figure::estimate(
            hits / self.trials as f64,
            wilson(hits as u64, self.trials),
            Sense::Uncertain,
        )
    }

    fn mean(&self, series: usize) -> Figure {
        let (mean, interval) = mean_interval(self.ledger.weights(series));
        Figure::estimate(mean, interval, Sense::Amount)
    }

    fn spread(&self, series: usize) -> Vec<f64> {
        self.ledger.weights(series).iter().map(|count| count / self.trials as f64).collect()
    }

    fn trials(&self) -> u64 {
        self.trials
    }
}
