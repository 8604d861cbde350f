//! Puts a table's rows in order: highest first, or closest to a target.

use super::columns::{is_chance, measure};
use super::{Options, Plan, tuning};
use crate::question::spelling::{grouped, quoted};
use crate::question::{Batch, Cell, Column, Figure, Role, Sense, Value};
use crate::scenario::{Problem, RankRequest, Section};

const SHORTLIST: u64 = 10;
/// Figures that agree to this many decimals tie, and keep the order of the sweep.
const DECIMALS: f64 = 1e11;

pub struct Ranking {
    pub measure: Column,
    pub target: Option<f64>,
    /// The rows that are kept.
    pub kept: u64,
}

impl Ranking {
    pub fn new(
        request: &RankRequest,
        section: &Section,
        columns: &[Column],
        most: u64,
        options: &Options,
    ) -> Result<Self, Problem> {
        let (RankRequest { target, place, .. }, rows) = (request, section.row_count());
        let measure = measure(Some(&request.measure), columns)
            .map_err(|mistake| place.blame(mistake))?
            .clone();
        let is_chance = is_chance(&measure, section);
        if section.grid.is_some() {
            return Err(
                place.problem("a grid cannot be ranked", "leave out either `rank` or `grid`")
            );
        } else if rows > most {
            let message =
                format!("this would rank {} rows, and may rank {}", grouped(rows), grouped(most));
            return Err(place.problem(message, "try fewer values"));
        } else if let Some(target) = target.filter(|target| {
            let least = if measure.role == Role::Measure { -1.0 } else { 0.0 };
            is_chance && !(least..=1.0).contains(target)
        }) {
            let message = format!("{} is a chance, and cannot be {target}", quoted(&measure.name));
            return Err(
                place.problem(message, "give it from 0 to 1, or as a percentage such as `80%`")
            );
        }
        let kept =
            if options.is_shortlist && target.is_some() { rows.min(SHORTLIST) } else { rows };
        Ok(Self { measure, target: *target, kept })
    }

    /// Shows people the measure first, with each row's distance from the target, which a batch
    /// keeps after its `inputs`.
    pub fn lead(&self, columns: &mut Vec<Column>, inputs: usize) {
        let off_by =
            Column::new("off_by", "Off by", Role::Measure, u32::MAX as usize, Cell::Input(inputs));
        let role =
            if self.measure.role == Role::Unshown { Role::Measure } else { self.measure.role };
        columns.retain(|column| !column.role.is_measure() || column.name != self.measure.name);
        let first =
            columns.iter().position(|column| column.role.is_measure()).unwrap_or(columns.len());
        columns.splice(
            first..first,
            [Column { role, ..self.measure.clone() }]
                .into_iter()
                .chain(self.target.map(|_| off_by)),
        );
    }

    /// `batch` has every row of the table.
    pub fn arrange(&self, plan: &Plan, batch: &mut Batch) {
        let values: Vec<_> = batch.rows().map(|row| row.get(&self.measure.cell).clone()).collect();
        let distance = |&row: &usize| match (values[row].size(), self.target) {
            (None, _) => f64::INFINITY,
            (Some(size), Some(target)) => ((size - target).abs() * DECIMALS).round(),
            (Some(size), None) => 0.0 - (size * DECIMALS).round(),
        };
        let mut order: Vec<_> = (0..values.len()).collect();
        order.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        order.truncate(self.kept as usize);
        let mut inputs = Vec::new();
        for &row in &order {
            inputs.extend_from_slice(batch.row(row).inputs);
            inputs.extend(self.target.map(|target| off_by(&values[row], target)));
        }
        batch.answer_of_row = order.iter().map(|&row| batch.answer_of_row[row]).collect();
        (batch.inputs_per_row, batch.inputs) = (inputs.len() / order.len(), inputs);
        if let Some(target) = self.target {
            batch.details = tuning::advice(plan, self, target, &values, order[0]);
        }
    }
}

fn off_by(value: &Value, target: f64) -> Value {
    let sense =
        if value.figure().is_some_and(Figure::is_chance) { Sense::Change } else { Sense::Amount };
    let figure = |size: f64| Figure::float(((size - target) * DECIMALS).round() / DECIMALS, sense);
    value.size().map(figure).map(Value::Figure).unwrap_or_default()
}
