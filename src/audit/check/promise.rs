//! An expectation matched to its tables, and the comparisons that it comes to.

use super::readings::{Reading, Series, Tables};
use super::syntax::{self, Bound, Claim, Comparison, Limits};
use crate::question::spelling::quoted;
use crate::question::{Mistake, Value};
use crate::scenario::{Section, Setting};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Ordering;

pub struct Promise {
    pub subject: Series,
    demand: Demand,
    conditions: Vec<Condition>,
}

enum Demand {
    Limits(Vec<Limit>),
    /// The places of a swept field's values, from the least.
    Trend {
        comparison: Comparison,
        sweep: Sweep,
        order: Vec<u64>,
    },
}

struct Limit {
    comparison: Comparison,
    other: Option<Partner>,
    offset: f64,
}

/// A measure of the same section or of another, and which of its rows goes with each of ours.
struct Partner {
    series: Series,
    /// For each of its sweeps: ours of that field, and what each of our values adds to its row.
    steps: Vec<(Sweep, Vec<Option<u64>>)>,
}

enum Condition {
    /// Whether each of a field's values is selected.
    Field(Sweep, Vec<bool>),
    Measure(Series, Vec<Limit>),
}

#[derive(Clone, Copy)]
struct Sweep {
    stride: u64,
    size: u64,
}

/// `left` must compare in this way with `right`, if there is one, plus `offset`.
#[derive(Clone, Copy)]
pub struct Test {
    pub left: Reading,
    pub comparison: Comparison,
    pub right: Option<Reading>,
    pub offset: f64,
}

impl Sweep {
    fn of(section: &Section, setting: &Setting) -> Self {
        Self { stride: section.stride(setting.field), size: setting.values.len() as u64 }
    }

    fn place(self, row: u64) -> usize {
        (row / self.stride % self.size) as usize
    }
}

impl Promise {
    pub fn new(text: &str, table: usize, tables: &mut Tables) -> Result<Self, Mistake> {
        let text = syntax::normalised(text);
        let written = syntax::read(&text)?;
        let subject = tables.series(table, written.measure)?;
        let demand = match written.claim {
            Claim::Limits(written) => Demand::Limits(limits(&written, subject, tables)?),
            Claim::Trend(comparison, field) => {
                let section = tables.section(table);
                let setting = setting(section, field)?;
                let mut order = Vec::from_iter(0..setting.values.len() as u64);
                order.sort_by(|&a, &b| {
                    let [a, b] = [a, b].map(|place| &setting.values[place as usize]);
                    by_size(a, b).unwrap_or(Ordering::Equal)
                });
                Demand::Trend { comparison, sweep: Sweep::of(section, setting), order }
            }
        };
        let condition = |(name, written): &(&str, Limits)| {
            let section = tables.section(table);
            match (setting(section, name), tables.measure(table, name)) {
                (Ok(setting), _) => selection(section, setting, written),
                (Err(mistake), Err(_)) => Err(mistake),
                (Err(_), Ok(_)) => {
                    let series = tables.series(table, name)?;
                    Ok(Condition::Measure(series, limits(written, series, tables)?))
                }
            }
        };
        let conditions = written.conditions.iter().map(condition).collect::<Result<_, _>>()?;
        Ok(Self { subject, demand, conditions })
    }

    pub fn must_move(&self) -> bool {
        matches!(self.demand, Demand::Trend { .. })
    }

    /// Hands over the tests of each selected row, or else a row that has none to compare with.
    pub fn for_each_test(&self, tables: &Tables, mut take: impl FnMut(Result<Test, u64>)) {
        let rows = 0..tables.section(self.subject.table).row_count();
        let is_selected = |row: &u64| self.conditions.iter().all(|own| own.selects(*row, tables));
        match &self.demand {
            Demand::Limits(limits) => rows.filter(is_selected).for_each(|row| {
                limits.iter().for_each(|limit| take(limit.test(self.subject, row).ok_or(row)))
            }),
            &Demand::Trend { comparison, sweep, ref order } => {
                for first in rows.filter(|&row| sweep.place(row) == 0) {
                    let line = order.iter().map(|place| first + place * sweep.stride);
                    let line: Vec<_> =
                        line.filter(is_selected).map(|row| self.subject.at(row)).collect();
                    for &[before, left] in line.array_windows() {
                        take(Ok(Test { left, comparison, right: Some(before), offset: 0.0 }));
                    }
                }
            }
        }
    }
}

impl Limit {
    fn test(&self, series: Series, row: u64) -> Option<Test> {
        let right = match &self.other {
            Some(Partner { series, steps }) => {
                let steps = steps.iter().map(|(sweep, adds)| adds[sweep.place(row)]);
                Some(series.at(steps.sum::<Option<u64>>()?))
            }
            None => None,
        };
        Some(Test { left: series.at(row), comparison: self.comparison, right, offset: self.offset })
    }
}

impl Condition {
    /// A row with an empty cell is selected, so that it fails and is not passed over.
    fn selects(&self, row: u64, tables: &Tables) -> bool {
        match self {
            Self::Field(sweep, is_selected) => is_selected[sweep.place(row)],
            Self::Measure(series, limits) => {
                let mut tests = limits.iter().filter_map(|limit| limit.test(*series, row));
                tests.all(|test| test.seems_to_hold(tables) != Some(false))
            }
        }
    }
}

fn limits(written: &Limits, series: Series, tables: &mut Tables) -> Result<Vec<Limit>, Mistake> {
    // `within` may reach past 0 or 1 at one end.
    let (bounds, is_chance) = (written.bounds()?, tables.is_chance(series));
    let numbers = bounds.iter().filter(|(_, bound)| bound.measure.is_none());
    let mut numbers = Vec::from_iter(numbers.map(|(_, bound)| bound.offset));
    if let (&Limits::Within(reach, _), [low, high]) = (written, &mut numbers[..]) {
        (*low, *high) = (reach, (*low + *high) / 2.0);
    }
    if let Some(number) = numbers.iter().find(|number| is_chance && number.abs() > 1.0) {
        return Err(Mistake::new(
            format!("{} is a chance, and cannot be {number}", quoted(tables.name(series))),
            format!("give it from 0 to 1, or as a percentage such as `{number}%`"),
        ));
    }
    let limit = |(comparison, Bound { measure, section, offset })| {
        let other = measure.map(|measure| partner(series.table, measure, section, tables));
        Ok(Limit { comparison, other: other.transpose()?, offset })
    };
    bounds.into_iter().map(limit).collect()
}

fn partner(
    table: usize,
    measure: &str,
    section: Option<&str>,
    tables: &mut Tables,
) -> Result<Partner, Mistake> {
    let other = section.map_or(Ok(table), |name| tables.named(name))?;
    let series = tables.series(other, measure)?;
    let [ours, theirs] = [table, other].map(|table| tables.section(table));
    let step = |swept: &Setting| {
        let field = &theirs.declared(swept.field).name;
        let own = setting(ours, field).map_err(|_| {
            Mistake::new(
                format!("{} has a row for each `{field}`", quoted(&theirs.name)),
                format!(
                    "give or sweep `{field}` here too, so that each row has one to compare with"
                ),
            )
        })?;
        let rows = (0..).step_by(theirs.stride(swept.field) as usize);
        let rows: FxHashMap<_, u64> = swept.values.iter().map(Value::spelled).zip(rows).collect();
        let adds = own.values.iter().map(|value| rows.get(&value.spelled()).copied());
        Ok((Sweep::of(ours, own), adds.collect()))
    };
    let steps = theirs.settings.iter().filter(|setting| setting.values.len() > 1).map(step);
    Ok(Partner { series, steps: steps.collect::<Result<_, Mistake>>()? })
}

fn setting<'a>(section: &'a Section, name: &str) -> Result<&'a Setting, Mistake> {
    let set = section.settings.iter().map(|setting| &*section.declared(setting.field).name);
    match section.field(name).map(|field| section.setting(field)) {
        Some(Some(setting)) => Ok(setting),
        None if !section.settings.is_empty() => {
            Err(Mistake::unknown(name, "given or swept in this section", set))
        }
        _ => Err(Mistake::new(
            format!("{} is not given or swept in this section", quoted(name)),
            "add it to the section's `sweep`",
        )),
    }
}

fn selection(section: &Section, setting: &Setting, written: &Limits) -> Result<Condition, Mistake> {
    let field = section.declared(setting.field);
    let (comparison, text) = match *written {
        Limits::Sign(comparison, text) => (comparison, text),
        Limits::In(text) => (Comparison::Equal, text),
        Limits::Within(..) => {
            return Err(Mistake::new("`within` is for measures", "give a range, as in `in 1..3`"));
        }
    };
    let named = section.library.read_values(field, syntax::unquoted(text))?;
    let spellings: FxHashSet<_> =
        named.iter().map(|value| value.spelled().to_lowercase()).collect();
    let is_selected = |value: &Value| match (comparison, &named[..]) {
        (Comparison::Equal | Comparison::Unequal, _) => {
            let is_named = spellings.contains(&value.spelled().to_lowercase());
            Ok(is_named == (comparison == Comparison::Equal))
        }
        (_, [bound]) if let Some(order) = by_size(value, bound) => Ok(comparison.allows(order)),
        _ => Err(Mistake::new(
            format!("`{}` cannot be {} {}", field.name, comparison.words(), quoted(text)),
            "pick its values with `=`",
        )),
    };
    let selected = setting.values.iter().map(is_selected).collect::<Result<_, _>>()?;
    Ok(Condition::Field(Sweep::of(section, setting), selected))
}

fn by_size(a: &Value, b: &Value) -> Option<Ordering> {
    let [[a, per_a], [b, per_b]] = [a.fraction()?, b.fraction()?].map(|own| own.map(i128::from));
    Some((a * per_b).cmp(&(b * per_a)))
}
