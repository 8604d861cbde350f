//! Exact and simulated dice odds for *Earthdawn: The Age of Legend*, and for any dice mechanic.
//!
//! [`Questions`] reads the text of a scenario or a rule file, as `yesand run` does, and gives its
//! figures, its reports and its checks. The library opens no file and prints nothing.
//!
//! ```
#![doc = include_str!("../examples/climb.rs")]
//! ```

mod api;

pub use api::{Error, Questions};
pub use audit::check::{Fault, Outcome, Verdict};
pub use report::Format;

// The binary's way in. These change without notice.
#[doc(hidden)]
pub mod audit;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod games;
#[doc(hidden)]
pub mod legend;
#[doc(hidden)]
pub mod question;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod run;
#[doc(hidden)]
pub mod scenario;
