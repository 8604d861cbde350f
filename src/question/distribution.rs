//! All the outcomes of a roll, as one cell of an answer. Each format lays it out in its own way.

use super::{Figure, Value};
use compact_str::CompactString;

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
    pub outcomes: Vec<Chances>,
    /// The chance that there is no outcome, and words for that.
    pub never: Option<(&'static str, Figure)>,
    pub summary: [Value; 5],
    /// The chance that was left out.
    pub remainder: Option<Figure>,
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
