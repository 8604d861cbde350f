//! What moved between two versions of the odds.

mod answered;
mod changes;
mod output;
mod pairing;
mod saved;

pub use answered::Version;
pub use changes::{Changes, DEFAULT_TOLERANCE};

use crate::question::spelling::grouped;
use crate::question::{Mistake, Sense, Value};
use compact_str::{CompactString, format_compact};
use std::path::Path;

const MAX_ROWS: u64 = 1_000_000;
const MAX_FIGURES: usize = 12_000_000;

/// Every figure of one version, from scenarios or from saved reports.
#[derive(Default)]
pub struct Snapshot {
    tables: Vec<Table>,
    /// Whether its files have to be told apart, however many there are.
    is_folder: bool,
    figures: usize,
}

struct Table {
    /// Without its extension, which a report does not share with its scenario.
    file: String,
    name: String,
    /// Whether the name only repeats that of the file.
    is_named_by_file: bool,
    kind: &'static str,
    inputs: Vec<Input>,
    /// Of dice, a saved report has either the outcomes or the statistics.
    classes: &'static [Class],
    rows: Vec<Row>,
}

struct Input {
    name: String,
    is_swept: bool,
}

#[derive(Default)]
struct Row {
    /// Empty where it is the table's.
    name: CompactString,
    inputs: Vec<CompactString>,
    /// None where the row has no answer.
    readings: Vec<Reading>,
    trials: Option<u64>,
}

struct Reading {
    measure: CompactString,
    class: Class,
    sense: Sense,
    value: f64,
    /// The reach of its 95 % interval.
    margin: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Measure,
    /// The chance of an outcome of dice, which is 0 where it is not listed.
    Outcome,
    Statistic,
}

impl Snapshot {
    pub fn of_folder(is_folder: bool) -> Self {
        Self { is_folder, ..Self::default() }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tables.iter().map(|table| table.name.as_str())
    }

    fn make_room(&mut self, rows: &[Row]) -> Result<(), Mistake> {
        self.figures += rows.iter().map(|row| row.readings.len().max(1)).sum::<usize>();
        if self.figures > MAX_FIGURES { Err(too_large()) } else { Ok(()) }
    }
}

fn too_large() -> Mistake {
    let [rows, figures] = [grouped(MAX_ROWS), grouped(MAX_FIGURES)];
    Mistake::new(
        format!("a version may have {rows} rows and {figures} figures to compare"),
        "sweep fewer values, or pick sections with --only",
    )
}

fn without_extension(file: &str) -> String {
    let extension = Path::new(file).extension().map_or(0, |extension| extension.len() + 1);
    file[..file.len() - extension].into()
}

/// `damage.mean`, or `mean` for a lone output.
fn measure_of(output: &str, name: &str) -> CompactString {
    if output.is_empty() { name.into() } else { format_compact!("{output}.{name}") }
}

/// `result.hit`, or `damage = 7` for a number.
fn outcome_of(output: &str, outcome: &str) -> CompactString {
    match outcome.starts_with(|sign: char| sign.is_ascii_digit() || sign == '-') {
        true if output.is_empty() => format_compact!("outcome = {outcome}"),
        true => format_compact!("{output} = {outcome}"),
        false => measure_of(output, outcome),
    }
}

impl Reading {
    fn of(measure: CompactString, class: Class, value: &Value) -> Option<Self> {
        let figure = value.figure();
        let sense = figure.map_or(Sense::Amount, |figure| figure.sense);
        let margin = figure.and_then(|figure| figure.margin()).unwrap_or(0.0) as f32;
        Some(Self { measure, class, sense, value: value.size()?, margin })
    }
}
