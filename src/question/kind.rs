//! What a game implements so that files, sweeps, grids and every format work for it.

use super::{Detail, Field, Method, Mistake, Solver, Survey, Value};
use smallvec::SmallVec;
use std::borrow::Cow;

/// A kind of question, such as a roll. Its `inputs` are one value for each of its fields.
pub trait Kind: Send + Sync {
    /// The word that opens its sections, as in `[[roll]]`.
    fn name(&self) -> &'static str;

    fn fields(&self) -> &[Field];

    /// The place among the fields of the one that a user calls `name`.
    fn field(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.is_called(name))
    }

    /// The measures that are not chances. A saved report tells them by name alone.
    fn amounts(&self) -> &'static [&'static str];

    /// The columns that follow from the inputs without any chance, some of which can also be given.
    fn derived(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether surveying a question takes as long as answering it.
    fn is_surveyed_by_solving(&self) -> bool {
        false
    }

    /// Checks the inputs against each other.
    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection>;

    /// Puts inputs that [`Kind::ask`] accepts into words.
    fn explain(&self, inputs: &[Value]) -> Option<Explanation>;
}

pub trait Question: Send + Sync {
    /// Equal for questions that have the same answer.
    fn key(&self) -> Key;

    /// Equal for questions that add the same to a survey, but for their cost.
    fn shape(&self) -> Key;

    /// Tells what an answer would hold, without working it out. Refuses a question that has none
    /// by this method, unless it can say why in its row.
    fn survey(&self, method: Method, survey: &mut Survey) -> Result<(), Mistake>;

    /// About how many dice the question involves, which sizes its fractions.
    fn cost(&self) -> u64;

    fn answer(&self, solver: &Solver, reply: Reply) -> Answer;
}

/// Where an answer goes.
pub struct Reply<'a> {
    /// The table's measures, in order. They include all that the question adds to a survey.
    pub measures: &'a [MeasureId],
    /// One for each measure, to be filled in if it applies.
    pub values: &'a mut [Value],
    /// Present where the question stands alone, in a report that has room for more.
    pub details: Option<&'a mut Vec<Detail>>,
    /// Whether the report has room for each outcome of a distribution.
    pub lists_outcomes: bool,
}

impl Reply<'_> {
    pub fn set(&mut self, measure: MeasureId, value: Value) {
        if let Ok(slot) = self.measures.binary_search(&measure) {
            self.values[slot] = value;
        }
    }
}

pub type Key = SmallVec<i32, 6>;

/// Tells a kind's measures apart, and sorts them into the order of their columns.
pub type MeasureId = u32;

/// How a question was answered.
pub enum Answer {
    Exact,
    Simulated {
        trials: u64,
        seed: u64,
    },
    /// Not at all, for this reason.
    Unanswerable(Cow<'static, str>),
}

/// Inputs that are valid alone but not together.
#[derive(Clone)]
pub struct Objection {
    /// The fields to point at, most telling first.
    pub fields: Vec<usize>,
    /// The item to point at, where the first field is a list of records.
    pub item: Option<usize>,
    pub mistake: Mistake,
}

impl Objection {
    pub fn new<F: Into<usize>>(fields: impl IntoIterator<Item = F>, mistake: Mistake) -> Self {
        Self { fields: fields.into_iter().map(Into::into).collect(), item: None, mistake }
    }

    pub fn at(field: impl Into<usize>, item: usize, mistake: Mistake) -> Self {
        Self { item: Some(item), ..Self::new([field], mistake) }
    }
}

/// One question in words, for a report that has room for them.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// Signed amounts, and where each comes from.
    pub terms: Vec<(i64, String)>,
    /// What their sum is, and means.
    pub total: String,
    /// Headings, each with its items.
    pub lists: Vec<(String, Vec<String>)>,
    pub remarks: Vec<String>,
}
