//! The vocabulary that every kind of question shares: fields in, measures out, tables of both.

mod detail;
mod distribution;
mod field;
mod figure;
mod inputs;
mod kind;
mod method;
mod record;
mod source;
pub mod spelling;
mod survey;
mod table;
mod value;

pub use detail::Detail;
pub use distribution::{Chances, Distribution, OutcomeList, Outcomes, STATISTICS};
pub use field::{Choice, Domain, Field};
pub use figure::{Figure, Sense};
pub use inputs::Inputs;
pub(crate) use inputs::fields;
pub use kind::{Answer, Explanation, Key, Kind, MeasureId, Objection, Question, Reply};
pub use method::{
    Arithmetic, DEFAULT_SEED, DEFAULT_TRIALS, METHOD_NAMES, Method, Sampling, Solver,
};
pub use record::{Record, Schema};
pub use source::{MAX_FILE_BYTES, Source};
pub use spelling::Mistake;
pub use survey::{Assumption, Measure, Survey};
pub use table::{Axis, Batch, Cell, Column, Grid, Header, Listing, Role, Row, Tone};
pub use value::{Earlier, Value};
