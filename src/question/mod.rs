//! The vocabulary that every kind of question shares: fields in, measures out, tables of both.

mod field;
mod figure;
mod kind;
pub mod spelling;
mod survey;
mod table;
mod value;

pub use field::{Choice, Domain, Field};
pub use figure::{Figure, Sense};
pub use kind::{
    Answer, Arithmetic, Explanation, Key, Kind, MeasureId, Method, Objection, Question, Solver,
};
pub use spelling::Mistake;
pub use survey::{Assumption, Measure, Survey};
pub use table::{Axis, Batch, Cell, Column, Grid, Header, Role, Row, Tone};
pub use value::Value;
