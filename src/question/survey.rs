//! What a table's questions will answer with, gathered before any of them is answered.

use super::{MeasureId, Role};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Survey {
    pub measures: BTreeMap<MeasureId, Measure>,
    pub assumptions: BTreeSet<Assumption>,
    /// Why some rows will have no answer.
    pub reasons: BTreeSet<&'static str>,
    /// The highest cost of any question.
    pub cost: u64,
}

pub struct Measure {
    pub name: String,
    pub label: String,
    pub role: Role,
}

/// A reading of the rules that the answers rest on, where the book allows another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Assumption {
    pub field: &'static str,
    pub text: &'static str,
}

impl Survey {
    pub fn merge(&mut self, other: Self) {
        self.measures.extend(other.measures);
        self.assumptions.extend(other.assumptions);
        self.reasons.extend(other.reasons);
        self.cost = self.cost.max(other.cost);
    }
}
