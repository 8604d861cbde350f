//! A snapshot of a JSON report. What its columns are shows only in their names and their order.

use super::{
    Class, Input, Reading, Row, Snapshot, Table, measure_of, outcome_of, without_extension,
};
use crate::engine::margin;
use crate::question::spelling::quoted;
use crate::question::{Kind, Mistake, Sense, Source};
use crate::scenario::{Place, Problem, kinds};
use compact_str::CompactString;
use dashu_ratio::RBig;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

const VERSION: u64 = 1;
const SAVE: &str = "save one with `yesand run PATH --format json`";
/// Rows that are read at a time, so that the limit stops a large report early.
const PART: usize = 1 << 15;

#[derive(Deserialize)]
struct Report<'a> {
    version: u64,
    #[serde(borrow)]
    tables: Vec<Stored<'a>>,
}

#[derive(Deserialize)]
struct Stored<'a> {
    name: String,
    kind: String,
    #[serde(borrow)]
    rows: Vec<&'a RawValue>,
}

/// A row's cells in their order. A parameter may have the name of another column.
struct Cells;

impl<'a> Visitor<'a> for Cells {
    type Value = Vec<(CompactString, &'a RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a row")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut row: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| row.next_entry().transpose()).collect()
    }
}

/// Where a table's rows have what.
struct Layout {
    names: Vec<CompactString>,
    inputs: Range<usize>,
    output: Option<usize>,
    outcome: Option<usize>,
    class: Class,
    measures: Vec<Measure>,
    trials: Option<usize>,
}

struct Measure {
    place: usize,
    /// Of its `X_low`, which `X_high` follows.
    low: Option<usize>,
    is_chance: bool,
}

impl Snapshot {
    /// `file` is the report's name, and `is_wanted` picks its tables.
    pub fn read(
        &mut self,
        source: Source,
        file: &str,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(), Problem> {
        let source = Arc::new(source);
        let report: Report = serde_json::from_str(&source.text).map_err(|error| {
            let lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let at = source.text.floor_char_boundary(at);
            Place::Text(source.clone(), at..at)
                .problem(format!("this is not a report: {error}"), SAVE)
        })?;
        let place = Place::File(source.path.clone());
        if report.version != VERSION {
            let message = format!("this report is of version {}", report.version);
            return Err(place.problem(message, "compare it with a newer yesand"));
        }
        let kinds = kinds();
        for table in report.tables.iter().filter(|table| is_wanted(&table.name)) {
            // The other tables tell more about these.
            if let Some(kind) = kinds.iter().find(|kind| kind.name() == table.kind) {
                self.add(table, &**kind, file).map_err(|mistake| place.blame(mistake))?;
            }
        }
        Ok(())
    }

    fn add(&mut self, table: &Stored, kind: &dyn Kind, file: &str) -> Result<(), Mistake> {
        let damaged = || {
            let message =
                format!("the rows of {} are not as yesand wrote them", quoted(&table.name));
            Mistake::new(message, SAVE)
        };
        let first = table.rows.first().and_then(|row| cells(row)).ok_or_else(damaged)?;
        let layout = Layout::new(&first, kind).ok_or_else(|| {
            let message =
                format!("{} is a grid, or its columns have been changed", quoted(&table.name));
            Mistake::new(
                message,
                format!("{SAVE}, without --grid, and let no formatter sort its keys"),
            )
        })?;
        let mut rows: Vec<Row> = Vec::new();
        for part in table.rows.chunks(PART) {
            let read = part.par_iter().map(|row| layout.row(&cells(row)?, &table.name));
            let read: Vec<_> = read.collect::<Option<_>>().ok_or_else(damaged)?;
            self.make_room(&read)?;
            for mut row in read {
                match rows
                    .last_mut()
                    .filter(|last| layout.class != Class::Measure && row.goes_on(last))
                {
                    Some(last) => last.readings.append(&mut row.readings),
                    None => rows.push(row),
                }
            }
        }
        let own_file = first.last().filter(|(name, _)| name == "file").map(|(_, cell)| text(cell));
        let file = without_extension(own_file.as_deref().unwrap_or(file));
        self.tables.push(Table {
            is_named_by_file: file.ends_with(&table.name),
            file,
            name: table.name.clone(),
            kind: kind.name(),
            inputs: inputs(&layout.names[layout.inputs.clone()], &rows, kind),
            classes: match layout.class {
                Class::Measure => &[Class::Measure],
                Class::Outcome => &[Class::Outcome],
                Class::Statistic => &[Class::Statistic],
            },
            rows,
        });
        Ok(())
    }
}

impl Row {
    /// Whether it is one more outcome or output of the same setting.
    fn goes_on(&self, last: &Self) -> bool {
        let first = |row: &Self| row.readings.first().map(|reading| reading.measure.clone());
        (&self.name, &self.inputs) == (&last.name, &last.inputs) && first(self) != first(last)
    }
}

impl Layout {
    fn new(first: &[(CompactString, &RawValue)], kind: &dyn Kind) -> Option<Self> {
        let names: Vec<_> = first.iter().map(|(name, _)| name.clone()).collect();
        let last = |wanted: &str| names.iter().rposition(|name| name == wanted);
        let pair =
            |wanted: [&str; 2]| names.array_windows().rposition(|pair: &[_; 2]| *pair == wanted);
        let end = last("method").filter(|_| names[0] == "name")?;
        let (class, start) = match (pair(["outcome", "probability"]), pair(["mean", "sd"])) {
            (Some(start), _) => (Class::Outcome, start),
            (_, Some(start)) => (Class::Statistic, start),
            _ => {
                let is_input = |name: &str| kind.field(name).is_some() || name.contains('.');
                let start = (1..end).find(|&place| !is_input(&names[place]))?;
                let known = kind.amounts().iter().chain(kind.derived());
                let is_plain =
                    known.into_iter().any(|name| last(name).is_some_and(|at| at >= start));
                (Class::Measure, is_plain.then_some(start)?)
            }
        };
        let output = start.checked_sub(1).filter(|&place| names[place] == "output");
        let places = if class == Class::Outcome { start + 1..start + 2 } else { start..end };
        let is_measure = |place: &usize| {
            !kind.derived().contains(&names[*place].as_str()) && names[*place] != "off_by"
        };
        let measure = |place: usize| Measure {
            place,
            low: last(&format!("{}_low", names[place]))
                .filter(|&low| end < low && low + 1 < names.len()),
            is_chance: !kind.amounts().contains(&names[place].as_str()),
        };
        Some(Self {
            inputs: 1..output.unwrap_or(start).max(1),
            output,
            outcome: (class == Class::Outcome).then_some(start),
            class,
            measures: places.filter(is_measure).map(measure).collect(),
            trials: last("trials").filter(|&place| place > end),
            names,
        })
    }

    fn row(&self, cells: &[(CompactString, &RawValue)], table: &str) -> Option<Row> {
        if !cells.iter().map(|(name, _)| name).eq(&self.names) {
            return None;
        }
        let (text, number) =
            (|place: usize| text(cells[place].1), |place: usize| number(cells[place].1));
        let output = self.output.map(text).unwrap_or_default();
        let reading = |&Measure { place, low, is_chance }: &Measure| {
            let value = number(place)?;
            let ends = low.and_then(|low| Some([number(low)?, number(low + 1)?]));
            let sense = match ends {
                _ if !is_chance => Sense::Amount,
                Some(_) => Sense::Uncertain,
                None => Sense::of_chance(value),
            };
            let measure = match self.outcome {
                Some(outcome) => outcome_of(&output, &text(outcome)),
                None => measure_of(&output, &self.names[place]),
            };
            let margin = ends.map_or(0.0, |ends| margin(value, ends)) as f32;
            Some(Reading { measure, class: self.class, sense, value, margin })
        };
        let mut readings = Vec::with_capacity(self.measures.len());
        readings.extend(self.measures.iter().filter_map(reading));
        Some(Row {
            name: Some(text(0)).filter(|name| name != table).unwrap_or_default(),
            inputs: self.inputs.clone().map(text).collect(),
            readings,
            trials: self.trials.and_then(number).map(|trials| trials as u64),
        })
    }
}

/// An input was swept if it varies among rows of one name, and is no pick that follows from the others.
fn inputs(names: &[CompactString], rows: &[Row], kind: &dyn Kind) -> Vec<Input> {
    let (mut firsts, mut varies) = (FxHashMap::default(), vec![false; names.len()]);
    for row in rows {
        let first: &Row = firsts.entry(&row.name).or_insert(row);
        (0..names.len())
            .for_each(|place| varies[place] |= row.inputs[place] != first.inputs[place]);
    }
    let distinct = |is_key: &[bool]| {
        let keys = rows.iter().map(|row| (&row.name, Vec::from_iter(row.picked(is_key))));
        FxHashSet::from_iter(keys).len()
    };
    for place in (0..names.len()).filter(|&place| kind.derived().contains(&names[place].as_str())) {
        if varies[place] {
            let with = distinct(&varies);
            varies[place] = false;
            varies[place] = distinct(&varies) < with;
        }
    }
    names
        .iter()
        .zip(varies)
        .map(|(name, is_swept)| Input { name: name.to_string(), is_swept })
        .collect()
}

impl Row {
    fn picked<'a>(&'a self, is_picked: &[bool]) -> impl Iterator<Item = &'a CompactString> {
        self.inputs
            .iter()
            .zip(is_picked)
            .filter_map(|(input, is_picked)| is_picked.then_some(input))
    }
}

fn cells(row: &RawValue) -> Option<Vec<(CompactString, &RawValue)>> {
    row.deserialize_map(Cells).ok()
}

/// As a scenario would spell it.
fn text(cell: &RawValue) -> CompactString {
    let raw = cell.get();
    match raw.as_bytes()[0] {
        b'n' => CompactString::default(),
        b'"' => serde_json::from_str(raw).unwrap_or_default(),
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(raw).unwrap_or_default();
            let is_flat = |item: &&RawValue| !item.get().starts_with('[');
            Vec::from_iter(items.into_iter().filter(is_flat).map(text)).join("; ").into()
        }
        _ => raw.into(),
    }
}

fn number(cell: &RawValue) -> Option<f64> {
    let fraction = || Some(text(cell).parse::<RBig>().ok()?.to_f64().value());
    cell.get().parse().ok().or_else(fraction)
}
