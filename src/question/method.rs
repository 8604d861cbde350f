//! How questions are answered.

use crate::engine::{Effort, Simulation};

/// What the `method` column says.
pub const METHOD_NAMES: [&str; 2] = ["exact", "simulated"];
pub const DEFAULT_TRIALS: u64 = 1_000_000;
pub const DEFAULT_SEED: u64 = 1;
/// Enough for a third of a percentage point.
const ASIDE_TRIALS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Exact(Arithmetic),
    Simulated(Sampling),
    /// Each question exactly if it fits, and else by simulation.
    Auto(Sampling),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Floats,
    Fractions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub effort: Effort,
    pub seed: u64,
}

/// A [`Method`], ready to run.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    pub method: Method,
    /// Whether the answer only goes with another, and so has to be quick.
    pub is_aside: bool,
    /// Hears of work done. One answer comes to [`Method::work`] at most.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl Method {
    /// How it simulates, if it ever does.
    pub fn sampling(self) -> Option<Sampling> {
        match self {
            Self::Exact(_) => None,
            Self::Simulated(sampling) | Self::Auto(sampling) => Some(sampling),
        }
    }

    /// What `Auto` comes to in a table that has exact rows, simulated ones or both.
    pub fn narrowed(self, solves: bool, simulates: bool) -> Self {
        match self {
            Self::Auto(_) if !simulates => Self::Exact(Arithmetic::Floats),
            Self::Auto(sampling) if !solves => Self::Simulated(sampling),
            method => method,
        }
    }

    /// The units of progress in one answer.
    pub fn work(self) -> u64 {
        self.sampling().map_or(DEFAULT_TRIALS, |sampling| sampling.effort.most_trials())
    }
}

impl<'a> Solver<'a> {
    /// The solver for what only goes with an answer: floats, or few trials.
    pub fn aside(&self) -> Solver<'static> {
        let method = match self.method {
            Method::Exact(_) => Method::Exact(Arithmetic::Floats),
            Method::Simulated(_) => Method::Simulated(self.few_trials()),
            Method::Auto(_) => Method::Auto(self.few_trials()),
        };
        Solver { method, is_aside: true, progress: &|_| () }
    }

    pub fn few_trials(&self) -> Sampling {
        let seed = self.method.sampling().map_or(DEFAULT_SEED, |sampling| sampling.seed);
        Sampling { effort: Effort::Trials(self.method.work().min(ASIDE_TRIALS)), seed }
    }

    pub fn simulation(&self, Sampling { effort, seed }: Sampling) -> Simulation<'a> {
        Simulation { seed, effort, progress: self.progress }
    }
}
