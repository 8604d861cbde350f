//! What a game implements so that files, sweeps, grids and every format work for it.

use super::{Field, Mistake, Survey, Value};
use crate::engine::{Effort, Simulation};
use smallvec::SmallVec;

/// A kind of question, such as a roll. Its `inputs` are one value for each of its fields.
pub trait Kind: Send + Sync {
    /// The word that opens its sections, as in `[[roll]]`.
    fn name(&self) -> &'static str;

    fn fields(&self) -> &[Field];

    /// The place among the fields of the one that a user calls `name`.
    fn field(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.is_called(name))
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

    /// Tells what an answer would hold, without working it out.
    fn survey(&self, survey: &mut Survey);

    /// About how many dice the question involves, which sizes its fractions.
    fn cost(&self) -> u64;

    /// Fills in the `values` of those `measures` that apply. They are in order, and include all
    /// that the question adds to a survey.
    fn answer(&self, measures: &[MeasureId], solver: &Solver, values: &mut [Value]) -> Answer;
}

pub type Key = SmallVec<[i32; 6]>;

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
    Unanswerable(&'static str),
}

/// Inputs that are valid alone but not together.
pub struct Objection {
    /// The fields to point at, most telling first.
    pub fields: Vec<usize>,
    pub mistake: Mistake,
}

/// How a table is answered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Exact(Arithmetic),
    Simulated { effort: Effort, seed: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Floats,
    Fractions,
}

/// A [`Method`], ready to run.
pub enum Solver<'a> {
    Exact(Arithmetic),
    Simulated(Simulation<'a>),
}

/// One question in words, for a report that has room for them.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// Signed amounts, and where each comes from.
    pub terms: Vec<(i64, String)>,
    /// What their sum is, and means.
    pub total: String,
    pub remarks: Vec<String>,
}
