//! The choice between exact and simulated answers.

use crate::engine::Effort;
use crate::question::{Arithmetic, Method};
use crate::scenario::{MethodChoice, Section};

const DEFAULT_TRIALS: u64 = 1_000_000;
const DEFAULT_SEED: u64 = 1;

/// What the caller asks of every section. It outranks what a section says.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub method: Option<MethodChoice>,
    pub effort: Option<Effort>,
    pub seed: Option<u64>,
    pub fractions: bool,
}

impl Options {
    pub fn method_for(&self, section: &Section) -> Method {
        let effort = self.effort.or(section.trials.map(Effort::Trials));
        let implied = effort.map(|_| MethodChoice::Simulate);
        match self.method.or(section.method).or(implied) {
            _ if self.fractions => Method::Exact(Arithmetic::Fractions),
            Some(MethodChoice::Simulate) => Method::Simulated {
                effort: effort.unwrap_or(Effort::Trials(DEFAULT_TRIALS)),
                seed: self.seed.unwrap_or(DEFAULT_SEED),
            },
            // Every roll within the limits is quick to solve, so `auto` has no cause to simulate.
            _ => Method::Exact(Arithmetic::Floats),
        }
    }
}
