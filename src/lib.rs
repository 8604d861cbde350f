//! Exact and simulated dice odds for *Earthdawn: The Age of Legend*, and for any [`dice`].
//!
//! The library opens no file and prints nothing. It reads a [`scenario`], checks it into a
//! [`run::Plan`] for each section, and streams the answers into a [`report`].
//!
//! ```
//! use yesand::question::{Mistake, Source};
//! use yesand::report::{self, Format, Output, Screen};
//! use yesand::run::{self, Options};
//! use yesand::scenario::Scenario;
//!
//! let source = Source::new("climb.toml", "[[roll]]\nbonus = 3");
//! let no_includes = |_: &_| Err(Mistake::new("nothing can be included", "leave it out"));
//! let scenario = Scenario::read(source, &no_includes).unwrap();
//! let plans = run::plan(scenario, None, &Options { fractions: true, ..Options::default() }).unwrap();
//!
//! let mut csv = Vec::new();
//! let output = Output { format: Format::Csv, writer: &mut csv };
//! report::write(&plans, &mut [output], Screen::default(), &|_| ()).unwrap();
//! assert!(String::from_utf8(csv).unwrap().contains("roll 1,3,3,23/27,"));
//! ```

pub mod dice;
pub mod engine;
pub mod games;
pub mod legend;
pub mod question;
pub mod report;
pub mod run;
pub mod scenario;
