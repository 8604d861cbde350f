//! All the outcomes of a roll, as one cell of an answer. Each format lays it out in its own way.

use super::{Figure, Value};
use compact_str::CompactString;
use std::fmt;
use std::ops::Deref;

/// The statistics of [`Distribution::summary`], by name and label.
pub const STATISTICS: [(&str, &str); 5] =
    [("mean", "Mean"), ("sd", "SD"), ("min", "Min"), ("median", "Median"), ("max", "Max")];

#[derive(Debug, Default, PartialEq)]
pub struct Distribution {
    /// Only where an answer has several.
    pub name: Option<CompactString>,
    /// What is rolled, in words.
    pub reading: Option<String>,
    /// Why it has no outcomes.
    pub reason: Option<&'static str>,
    /// Whether its outcomes are words or truths, and not numbers.
    pub is_named: bool,
    /// Whether one outcome counts as more than another.
    pub is_ordered: bool,
    pub is_endless: bool,
    /// Its only outcome, where the rules have no dice.
    pub value: Value,
    /// In order. Numbers are left out where no format asks for them.
    pub outcomes: Outcomes,
    /// The chance that there is no outcome, and words for that.
    pub never: Option<(&'static str, Figure)>,
    pub summary: [Value; 5],
    /// The chance that was left out.
    pub remainder: Option<Figure>,
}

/// There may be millions, so their figures are made only when they are written.
pub trait OutcomeList: Send + Sync {
    fn count(&self) -> usize;
    /// An outcome's size and its chance, which are quick to tell.
    fn point(&self, place: usize) -> [f64; 2];
    fn chances(&self, place: usize) -> Chances;
}

pub struct Outcomes(pub Box<dyn OutcomeList>);

impl Outcomes {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Chances> {
        (0..self.count()).map(|place| self.chances(place))
    }

    /// The first place that is not `is_before`.
    pub fn partition_point(&self, is_before: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            if is_before(middle) { low = middle + 1 } else { high = middle }
        }
        low
    }
}

impl OutcomeList for () {
    fn count(&self) -> usize {
        0
    }

    fn point(&self, _: usize) -> [f64; 2] {
        unreachable!("there are no places")
    }

    fn chances(&self, _: usize) -> Chances {
        unreachable!("there are no places")
    }
}

impl Default for Outcomes {
    fn default() -> Self {
        Self(Box::new(()))
    }
}

impl Deref for Outcomes {
    type Target = dyn OutcomeList;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl PartialEq for Outcomes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl fmt::Debug for Outcomes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

#[derive(Debug, PartialEq)]
pub struct Chances {
    pub outcome: Value,
    /// The outcome for people, who read 1/3 better than its digits.
    pub label: Value,
    pub probability: Figure,
    pub at_least: Figure,
    pub at_most: Figure,
}
