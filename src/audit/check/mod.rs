//! `expect`: a scenario's promises about its odds, tested row by row.

mod judge;
mod output;
mod promise;
mod readings;
mod syntax;

pub use output::{Style, summary, write};

use crate::question::Figure;
use crate::run::{self, Options, Progress};
use crate::scenario::{Place, Problems, Scenario};
use promise::Promise;
use readings::{Tables, make_room};

pub const DEFAULT_MOST_TRIALS: u64 = 16_000_000;

/// One scenario's expectations, understood but not yet tested.
pub struct Checks {
    tables: Tables,
    promises: Vec<(Promise, Verdict)>,
}

/// What became of one expectation.
pub struct Verdict {
    /// The scenario's path.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The section's name.
    pub section: String,
    /// The expectation, as it was written.
    pub text: String,
    /// Whether it holds.
    pub outcome: Outcome,
    /// The first few rows in which it does not hold, or a remark on a trend that is flat.
    pub faults: Vec<Fault>,
    /// The faults that are not listed.
    pub more: u64,
}

/// Whether an expectation holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// In every row that it selects.
    Holds,
    /// In some row, or because it selects none.
    Fails,
    /// A simulated interval still lay across the bound after the most trials.
    Undecided,
}

/// A row in which an expectation does not hold.
pub struct Fault {
    /// Its swept fields, as in `bonus = 1, circle = warden`.
    pub row: String,
    value: Option<Figure>,
    bound: Option<Figure>,
    /// The value and the bound, in words.
    pub message: String,
}

impl Fault {
    fn said(message: &str) -> Self {
        Self { row: String::new(), value: None, bound: None, message: message.into() }
    }
}

impl Checks {
    pub fn new(scenario: Scenario, options: &Options) -> Result<Self, Problems> {
        for section in scenario.sections.iter().filter(|own| !own.expectations.is_empty()) {
            make_room(section.row_count()).map_err(|mistake| section.place.blame(mistake))?;
        }
        let options = Options { is_brief: true, is_summary: true, ..*options };
        let mut tables = Tables::new(run::plan(scenario.unarranged(), None, &options)?);
        let (mut promises, mut problems) = (Vec::new(), Problems::default());
        // Counting lines from the top for each would take the square of a file's length.
        let (mut counted, mut line) = (0, 1);
        for table in 0..tables.count() {
            for (text, place) in tables.section(table).expectations.clone() {
                if let Place::Text(source, span) = &place {
                    line += source.text[counted..span.start].matches('\n').count();
                    counted = span.start;
                }
                let promise = Promise::new(&text, table, &mut tables);
                let verdict = Verdict {
                    file: place.file().map(|file| file.display().to_string()).unwrap_or_default(),
                    line,
                    section: tables.section(table).name.clone(),
                    text,
                    outcome: Outcome::Undecided,
                    faults: Vec::new(),
                    more: 0,
                };
                let promise = problems.keep(promise.map_err(|mistake| place.blame(mistake)));
                promises.extend(promise.map(|promise| (promise, verdict)));
            }
        }
        problems.or(Self { tables, promises })
    }

    pub fn is_empty(&self) -> bool {
        self.promises.is_empty()
    }

    /// The progress that [`Self::run`] will report in all.
    pub fn work(&self) -> u64 {
        self.tables.work()
    }

    pub fn run(mut self, most_trials: u64, progress: Progress) -> Vec<Verdict> {
        self.tables.answer(progress);
        let judged = |(promise, verdict)| {
            let judge::Ruling { outcome, faults, more } =
                judge::rule(&promise, &mut self.tables, most_trials);
            Verdict { outcome, faults, more, ..verdict }
        };
        self.promises.into_iter().map(judged).collect()
    }
}
