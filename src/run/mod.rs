//! Sections into tables: check every row, fix the header, then answer in batches on all cores.

mod answers;
mod columns;
mod grid;
mod levers;
mod method;
mod plan;
mod premises;
mod ranking;
mod stream;
mod survey;
mod tuning;

pub use method::Options;
pub use plan::{MAX_ROWS, Plan, SIDE_BY_SIDE, plan};
pub use tuning::keep_tunable;

/// Hears of work done, in the units of [`Plan::work`].
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);
