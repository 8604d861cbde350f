//! Runs trials on all cores, with a result that depends on the seed and the question alone.

use super::interval::trials_for;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

/// A generator whose output `rand` keeps the same across versions and platforms.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// The smallest round of a run to a precision.
const PILOT: u64 = 2_000;

/// How long to simulate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Trials(u64),
    /// Until every 95 % interval is within this distance of its estimate.
    Precision(f64),
}

impl Effort {
    /// For a precision, as many as any chance needs. A mean may need more.
    pub fn most_trials(self) -> u64 {
        match self {
            Self::Trials(trials) => trials,
            Self::Precision(precision) => trials_for(precision),
        }
    }
}

pub struct Simulation<'a> {
    pub seed: u64,
    pub effort: Effort,
    /// Hears the size of each finished block.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

#[derive(Default)]
pub struct Sample<T = Vec<u64>> {
    pub trials: u64,
    pub counts: T,
}

/// What trials are counted in. The order of merging must make no difference.
pub trait Tally: Default + Send {
    fn merge(&mut self, other: Self);
}

impl Tally for Vec<u64> {
    fn merge(&mut self, other: Self) {
        self.resize(self.len().max(other.len()), 0);
        self.iter_mut().zip(other).for_each(|(count, more)| *count += more);
    }
}

impl<T: Tally> Sample<T> {
    fn merge(mut self, other: Self) -> Self {
        self.counts.merge(other.counts);
        Self { trials: self.trials + other.trials, ..self }
    }
}

impl Simulation<'_> {
    /// Adds up the counts that `roll` gives for each block of `size` trials. Each block has its own
    /// stream, whichever thread rolls it. `margin` tells the widest interval of a sample.
    pub fn run<T: Tally>(
        &self,
        question: &[i32],
        size: u64,
        roll: impl Fn(u64, &mut Stream) -> T + Sync,
        margin: impl Fn(&Sample<T>) -> f64,
    ) -> Sample<T> {
        let key = question.iter().fold(mix(0, self.seed), |key, &word| mix(key, word as u64));
        let (mut sample, mut blocks_done) = (Sample::default(), 0);
        while let Some(round) = self.next_round(&sample, &margin) {
            let roll_block = |block: u64| {
                let trials = size.min(round - block * size);
                let counts =
                    roll(trials, &mut Stream::seed_from_u64(mix(key, blocks_done + block)));
                (self.progress)(trials);
                Sample { trials, counts }
            };
            let blocks = round.div_ceil(size);
            sample = sample.merge(match blocks {
                1 => roll_block(0),
                _ => (0..blocks)
                    .into_par_iter()
                    .map(roll_block)
                    .reduce(Sample::default, Sample::merge),
            });
            blocks_done += blocks;
        }
        sample
    }

    fn next_round<T>(&self, sample: &Sample<T>, margin: impl Fn(&Sample<T>) -> f64) -> Option<u64> {
        let left = self.effort.most_trials().saturating_sub(sample.trials);
        let round = match self.effort {
            Effort::Trials(_) => return (left > 0).then_some(left),
            Effort::Precision(_) if sample.trials == 0 => PILOT,
            Effort::Precision(precision) => {
                let excess = Some(margin(sample) / precision).filter(|&excess| excess > 1.0)?;
                // Margins shrink with the root of the trials, but faster for rare events, so a
                // small sample is not trusted with the whole estimate.
                let growth = (excess * excess).min(16.0) - 1.0;
                PILOT.max((sample.trials as f64 * growth) as u64)
            }
        };
        Some(if left > 0 { round.min(left) } else { round })
    }
}

fn mix(key: u64, word: u64) -> u64 {
    Stream::seed_from_u64(key ^ word).next_u64()
}
