//! The dice language: notation such as `4d6kh3`, and rule files.
//!
//! ```text
//! text -> syntax -> lower -> form -> exact    -> odds -> question
//!                                 \-> simulate -/
//! ```

mod exact;
mod form;
mod lower;
mod odds;
mod question;
mod simulate;
mod syntax;

pub use question::{Expressions, RuleFile};
pub use syntax::{Loader, OPENINGS};
