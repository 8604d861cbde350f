//! What a table's questions will answer with, gathered before any of them is answered.

use super::{MeasureId, Objection, Role, Value};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Survey {
    pub measures: BTreeMap<MeasureId, Measure>,
    pub assumptions: BTreeSet<Assumption>,
    /// Why some rows will have no answer.
    pub reasons: BTreeSet<Cow<'static, str>>,
    /// The first setting that the rules forbid. It is a mistake unless another has an answer.
    pub refusal: Option<Objection>,
    /// The fields that answers rest on, where only the kind can tell. Each has its value, which is
    /// empty if the rows differ.
    pub used: BTreeMap<usize, Value>,
    /// The highest cost of any question.
    pub cost: u64,
    /// Whether some rows will be exact, and whether some will be simulated.
    pub solves: bool,
    pub simulates: bool,
    /// The most memory that an exact answer takes, where that is worth counting.
    pub bytes: u64,
    /// The most outcomes that an answer lists, a long fraction counting as several.
    pub outcomes: u64,
}

pub struct Measure {
    pub name: String,
    pub label: String,
    pub role: Role,
}

/// A reading of the rules that the answers rest on, where the book allows another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Assumption {
    pub field: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

impl Assumption {
    pub const fn new(field: &'static str, text: &'static str) -> Self {
        Self { field: Cow::Borrowed(field), text: Cow::Borrowed(text) }
    }

    pub fn worded(field: &'static str, text: String) -> Self {
        Self { field: field.into(), text: text.into() }
    }
}

impl Survey {
    pub fn measure(&mut self, id: MeasureId, name: &str, label: &str, role: Role) {
        let measure = || Measure { name: name.into(), label: label.into(), role };
        let known = self.measures.entry(id).or_insert_with(measure);
        // What one row shows to people, the table does.
        if known.role == Role::Unshown {
            known.role = role;
        }
    }

    pub fn rest_on(&mut self, field: usize, value: &Value) {
        let known = self.used.entry(field).or_insert_with(|| value.clone());
        if known != value {
            *known = Value::Empty;
        }
    }

    pub fn merge(&mut self, other: Self) {
        other.used.iter().for_each(|(&field, value)| self.rest_on(field, value));
        self.refusal = self.refusal.take().or(other.refusal);
        for (id, Measure { name, label, role }) in other.measures {
            self.measure(id, &name, &label, role);
        }
        self.assumptions.extend(other.assumptions);
        self.reasons.extend(other.reasons);
        self.cost = self.cost.max(other.cost);
        self.solves |= other.solves;
        self.simulates |= other.simulates;
        self.bytes = self.bytes.max(other.bytes);
        self.outcomes = self.outcomes.max(other.outcomes);
    }
}
