//! The choice between exact and simulated answers.

use crate::engine::Effort;
use crate::question::{Arithmetic, DEFAULT_SEED, DEFAULT_TRIALS, Method, Sampling};
use crate::scenario::{MethodChoice, Section};

/// What the caller asks of every section. It outranks what a section says.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub method: Option<MethodChoice>,
    pub effort: Option<Effort>,
    pub seed: Option<u64>,
    pub fractions: bool,
    /// Leaves out the tables that tell more about a lone answer.
    pub is_brief: bool,
    /// Leaves out all but the best few rows of a table that is tuned to a target.
    pub is_shortlist: bool,
    /// Gives a distribution's statistics in place of its outcomes.
    pub is_summary: bool,
}

impl Options {
    pub fn method_for(&self, section: &Section) -> Method {
        let effort = self.effort.or(section.trials.map(Effort::Trials));
        let implied = effort.map(|_| MethodChoice::Simulate);
        let sampling = Sampling {
            effort: effort.unwrap_or(Effort::Trials(DEFAULT_TRIALS)),
            seed: self.seed.unwrap_or(DEFAULT_SEED),
        };
        match self.method.or(section.method).or(implied) {
            _ if self.fractions => Method::Exact(Arithmetic::Fractions),
            Some(MethodChoice::Exact) => Method::Exact(Arithmetic::Floats),
            Some(MethodChoice::Simulate) => Method::Simulated(sampling),
            Some(MethodChoice::Auto) | None => Method::Auto(sampling),
        }
    }
}
