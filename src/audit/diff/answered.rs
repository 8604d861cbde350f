//! A snapshot of scenarios, which are answered for it.

use super::{
    Class, Input, MAX_ROWS, Reading, Row, Snapshot, Table, measure_of, outcome_of, too_large,
    without_extension,
};
use crate::question::{self, Batch, Column, Distribution, Role, STATISTICS, Value};
use crate::run::{self, Options, Plan, Progress};
use crate::scenario::{Problem, Problems, Scenario};

/// Scenarios that have been checked in full, each with the name of its file.
#[derive(Default)]
pub struct Version(Vec<(String, Plan)>);

impl Version {
    pub fn new(scenarios: Vec<(String, Scenario)>, options: &Options) -> Result<Self, Problems> {
        let options = Options { is_brief: true, ..*options };
        let (mut plans, mut problems, mut rows) = (Vec::new(), Problems::default(), 0u64);
        for (file, scenario) in scenarios {
            for section in &scenario.sections {
                rows = rows.saturating_add(section.row_count());
                if rows > MAX_ROWS {
                    return Err(section.place.blame(too_large()).into());
                }
            }
            let own = problems.keep(run::plan(scenario.unarranged(), None, &options));
            plans.extend(own.into_iter().flatten().map(|plan| (without_extension(&file), plan)));
        }
        problems.or(Self(plans))
    }

    pub fn work(&self) -> u64 {
        self.0.iter().map(|(_, plan)| plan.work()).fold(0, u64::saturating_add)
    }

    pub fn answer(&self, snapshot: &mut Snapshot, progress: Progress) -> Result<(), Problem> {
        for (file, plan) in &self.0 {
            let (header, section) = (&plan.header, plan.section());
            let of = |roles: &[Role]| {
                Vec::from_iter(header.columns.iter().filter(|column| roles.contains(&column.role)))
            };
            let (name, inputs) = (of(&[Role::Name])[0], of(&[Role::Given, Role::Swept]));
            let dice = of(&[Role::Distributions]).pop();
            let measures: Vec<&Column> =
                header.columns.iter().filter(|column| column.role.is_estimated()).collect();
            let read = |row: question::Row| {
                let (name, trials) = (row.get(&name.cell).spelled(), plan.trials(row));
                let mut readings = Vec::with_capacity(measures.len());
                match dice {
                    Some(dice) => (row.get(&dice.cell).distributions().iter())
                        .for_each(|own| add_distribution(own, &mut readings)),
                    None => readings.extend(measures.iter().filter_map(|column| {
                        Reading::of(
                            column.name.as_str().into(),
                            Class::Measure,
                            row.get(&column.cell),
                        )
                    })),
                }
                Row {
                    name: if name == header.name { Default::default() } else { name },
                    inputs: inputs.iter().map(|column| row.get(&column.cell).spelled()).collect(),
                    readings,
                    trials,
                }
            };
            let mut rows = Vec::new();
            let read = |batch: &Batch, rows: &mut Vec<Row>| rows.extend(batch.rows().map(read));
            plan.stream(progress, read, |more| {
                snapshot.make_room(more).map(|()| rows.append(more))
            })
            .map_err(|mistake| section.place.blame(mistake))?;
            let input = |column: &&Column| Input {
                name: column.name.clone(),
                is_swept: column.role == Role::Swept,
            };
            snapshot.tables.push(Table {
                file: file.clone(),
                name: header.name.clone(),
                is_named_by_file: !section.is_named && file.ends_with(&header.name),
                kind: header.kind,
                inputs: inputs.iter().map(input).collect(),
                classes: &[Class::Measure, Class::Outcome, Class::Statistic],
                rows,
            });
        }
        Ok(())
    }
}

fn add_distribution(own: &Distribution, readings: &mut Vec<Reading>) {
    let output = own.name.as_deref().unwrap_or("");
    readings.extend(STATISTICS.iter().zip(&own.summary).filter_map(|(&(name, _), value)| {
        Reading::of(measure_of(output, name), Class::Statistic, value)
    }));
    let listed = own.outcomes.iter().map(|own| (own.outcome.spelled(), own.probability));
    let never = own.never.iter().map(|(words, chance)| ((*words).into(), chance.clone()));
    readings.extend(listed.chain(never).filter_map(|(outcome, chance)| {
        Reading::of(outcome_of(output, &outcome), Class::Outcome, &Value::Figure(chance))
    }));
}
