//! The measures that a scenario's expectations read, held for every row.

use crate::audit::row_label;
use crate::question::spelling::{folded, grouped};
use crate::question::{Batch, Cell, Column, Figure, Mistake, Role, Row, Sense, Value};
use crate::run::{Plan, Progress};
use crate::scenario::Section;
use compact_str::CompactString;
use rustc_hash::FxHashMap;
use std::convert::Infallible;
use std::sync::Arc;

const MAX_READINGS: u64 = 20_000_000;

pub struct Tables {
    tables: Vec<Table>,
    /// As they are written, and folded.
    by_name: [FxHashMap<CompactString, usize>; 2],
    readings: u64,
}

struct Table {
    plan: Plan,
    columns: Vec<Column>,
    /// Row after row.
    estimates: Vec<Option<Estimate>>,
    /// The rows that were simulated again.
    trials: FxHashMap<u64, u64>,
}

/// One measure of one table.
#[derive(Clone, Copy)]
pub struct Series {
    pub table: usize,
    column: usize,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub series: Series,
    pub row: u64,
}

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    /// Both are the value, if that is exact.
    pub ends: [f64; 2],
    pub sense: Sense,
}

pub fn make_room(readings: u64) -> Result<(), Mistake> {
    if readings > MAX_READINGS {
        let message = format!("this file would check over {} figures", grouped(MAX_READINGS));
        return Err(Mistake::new(message, "sweep fewer values"));
    }
    Ok(())
}

impl Series {
    pub fn at(self, row: u64) -> Reading {
        Reading { series: self, row }
    }
}

impl Estimate {
    fn of(column: &Column, value: &Value, is_simulated: bool) -> Option<Self> {
        let (size, figure) = (value.size()?, value.figure());
        let sense = figure.map_or(Sense::Amount, |figure| figure.sense);
        let is_sampled = is_simulated && column.role != Role::Derived;
        let ends = match (figure.and_then(Figure::ends), column.name.rsplit('.').next()) {
            _ if matches!(sense, Sense::Impossible | Sense::Certain) => [size; 2],
            (Some(ends), _) => ends,
            // The extremes that came up are not all that can.
            (None, Some("min")) if is_sampled => [f64::NEG_INFINITY, size],
            (None, Some("max")) if is_sampled => [size, f64::INFINITY],
            _ => [size; 2],
        };
        Some(Self { value: size, ends, sense })
    }

    pub fn is_exact(self) -> bool {
        self.ends[0] == self.ends[1]
    }
}

impl Tables {
    pub fn new(plans: Vec<Plan>) -> Self {
        let by_name = [|name: &str| name.into(), folded]
            .map(|key| plans.iter().map(|plan| key(&plan.header.name)).zip(0..).collect());
        let table = |plan| Table {
            plan,
            columns: Vec::new(),
            estimates: Vec::new(),
            trials: FxHashMap::default(),
        };
        Self { tables: plans.into_iter().map(table).collect(), by_name, readings: 0 }
    }

    pub fn count(&self) -> usize {
        self.tables.len()
    }

    pub fn section(&self, table: usize) -> &Section {
        self.tables[table].plan.section()
    }

    pub fn named(&self, name: &str) -> Result<usize, Mistake> {
        let names = || self.tables.iter().map(|table| table.plan.header.name.as_str());
        let found = self.by_name[0].get(name).or_else(|| self.by_name[1].get(&folded(name)));
        found.copied().ok_or_else(|| Mistake::unknown(name, "a section of this file", names()))
    }

    pub fn measure(&self, table: usize, name: &str) -> Result<&Column, Mistake> {
        self.tables[table].plan.measure(name)
    }

    /// Takes a measure among those to be read.
    pub fn series(&mut self, table: usize, name: &str) -> Result<Series, Mistake> {
        let wanted = self.measure(table, name)?.clone();
        let Table { plan, columns, .. } = &mut self.tables[table];
        let column = columns.iter().position(|own| own.name == wanted.name).unwrap_or_else(|| {
            self.readings += plan.header.rows;
            columns.push(wanted);
            columns.len() - 1
        });
        make_room(self.readings).map(|()| Series { table, column })
    }

    pub fn name(&self, series: Series) -> &str {
        &self.tables[series.table].columns[series.column].name
    }

    pub fn is_chance(&self, series: Series) -> bool {
        let Table { plan, columns, .. } = &self.tables[series.table];
        plan.is_chance(&columns[series.column])
    }

    pub fn work(&self) -> u64 {
        let needed = self.tables.iter().filter(|table| !table.columns.is_empty());
        needed.map(|table| table.plan.work()).fold(0, u64::saturating_add)
    }

    pub fn answer(&mut self, progress: Progress) {
        for Table { plan, columns, estimates, .. } in &mut self.tables {
            let read = |batch: &Batch, read: &mut Vec<_>| {
                for row in batch.rows() {
                    let is_simulated = plan.trials(row).is_some();
                    let estimate =
                        |column| Estimate::of(column, row.get(&column.cell), is_simulated);
                    read.extend(columns.iter().map(estimate));
                }
            };
            if !columns.is_empty() {
                let Ok(()) = plan.stream(progress, read, |read| {
                    estimates.append(read);
                    Ok::<_, Infallible>(())
                });
            }
        }
    }

    pub fn get(&self, Reading { series, row }: Reading) -> Option<Estimate> {
        let table = &self.tables[series.table];
        table.estimates[row as usize * table.columns.len() + series.column]
    }

    /// The trials behind a simulated reading, or a bound on them.
    pub fn trials(&self, Reading { series, row }: Reading) -> u64 {
        let table = &self.tables[series.table];
        table.trials.get(&row).copied().unwrap_or(table.plan.header.method.work())
    }

    pub fn simulate(&mut self, Reading { series, row }: Reading, trials: u64) {
        let table = &mut self.tables[series.table];
        let answer = table.plan.simulate(row, trials);
        let (answer, first) =
            (Row { inputs: &[], answer: &answer }, row as usize * table.columns.len());
        for (column, estimate) in table.columns.iter().zip(&mut table.estimates[first..]) {
            if matches!(column.cell, Cell::Answer(_)) {
                *estimate = Estimate::of(column, answer.get(&column.cell), true);
            }
        }
        table.trials.insert(row, trials);
    }

    /// Whether two readings are one figure, because their rows come to the same dice.
    pub fn are_same(&self, readings: [Reading; 2]) -> bool {
        let [a, b] = readings.map(|Reading { series, row }| {
            let section = self.section(series.table);
            let key = section.rows_from(row).ask_next().ok().map(|question| question.key());
            (Arc::as_ptr(&section.kind).cast::<()>(), self.name(series), key)
        });
        a == b
    }

    /// The swept fields of a row.
    pub fn label(&self, Reading { series, row }: Reading) -> String {
        let section = self.section(series.table);
        let rows = section.rows_from(row);
        let swept = section.settings.iter().filter(|setting| setting.is_swept);
        row_label(swept.map(|setting| {
            (&*section.declared(setting.field).name, rows.values()[setting.field].spelled())
        }))
    }
}
