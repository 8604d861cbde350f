//! `--only`, `--set` and `--grid`: changes to scenarios that have been read.

use super::{GridRequest, Place, Problem, Problems, Scenario, Section, Setting, kinds};
use crate::question::Mistake;
use crate::question::spelling::{quoted, tidy};

#[derive(Default)]
pub struct Overrides {
    /// The names of the sections, or spreadsheet rows, to keep. All are kept if there are none.
    pub only: Vec<String>,
    /// Each is `FIELD=VALUES`.
    pub set: Vec<String>,
    pub grid: Option<String>,
}

impl Overrides {
    pub fn apply(&self, scenarios: &mut [Scenario]) -> Result<(), Problems> {
        if !self.only.is_empty() {
            keep_only(&self.only, scenarios)?;
        }
        let mut sections: Vec<_> =
            scenarios.iter_mut().flat_map(|scenario| &mut scenario.sections).collect();
        let mut problems = Problems::default();
        for assignment in &self.set {
            problems.keep(set(assignment, &mut sections));
        }
        if let Some(grid) = &self.grid {
            problems.keep(lay_out(grid, &mut sections));
        }
        problems.or(())
    }
}

fn keep_only(names: &[String], scenarios: &mut [Scenario]) -> Result<(), Problems> {
    let folded = |name: &str| tidy(name).to_lowercase();
    let wanted: Vec<_> = names.iter().map(|name| folded(name)).collect();
    let mut is_found = vec![false; wanted.len()];
    let mut passed_over = Vec::new();
    let mut is_wanted = |name: &str| {
        let folded = folded(name);
        let matches = wanted.iter().zip(&mut is_found).filter(|(wanted, _)| **wanted == folded);
        let is_wanted = matches.map(|(_, is_found)| *is_found = true).count() > 0;
        // Enough to suggest from; a sheet may have millions.
        if !is_wanted && passed_over.len() < 10_000 {
            passed_over.push(name.to_owned());
        }
        is_wanted
    };
    let mut problems = Problems::default();
    for scenario in scenarios {
        scenario.sections.retain_mut(|section| {
            match (is_wanted(&section.name), &mut section.sheet) {
                (false, Some(sheet)) => {
                    sheet.keep_rows(&mut is_wanted, &mut problems);
                    sheet.row_count() > 0
                }
                (is_wanted, _) => is_wanted,
            }
        });
    }
    problems.or(())?;
    let Some((missing, _)) = names.iter().zip(is_found).find(|(_, is_found)| !is_found) else {
        return Ok(());
    };
    let mistake =
        Mistake::unknown(missing, "the name of a section", passed_over.iter().map(String::as_str));
    Err(Place::Flag(format!("--only {missing}")).blame(mistake).into())
}

fn set(assignment: &str, sections: &mut [&mut Section]) -> Result<(), Problem> {
    let place = Place::Flag(format!("--set {assignment}"));
    let Some((name, values)) = assignment.split_once('=') else {
        let message = format!("{} has no `=`", quoted(assignment));
        return Err(
            place.problem(message, "write FIELD=VALUES, such as `plus_on=4` or `bonus=0..3`")
        );
    };
    require_field(name, sections, &place)?;
    // Read once for each kind, so that its sections share the values.
    for kind in kinds() {
        let Some(field) = kind.field(name) else {
            continue;
        };
        let setting = Setting::read(&*kind, field, values, place.clone())?;
        let of_kind = sections.iter_mut().filter(|section| section.kind.name() == kind.name());
        of_kind.for_each(|section| section.set(setting.clone()));
    }
    Ok(())
}

/// Gives the grid to every section that sets both of its fields.
fn lay_out(text: &str, sections: &mut [&mut Section]) -> Result<(), Problem> {
    let grid = GridRequest::read(text, Place::Flag(format!("--grid {text}")))?;
    let names = [&grid.down, &grid.across];
    names.iter().try_for_each(|name| require_field(name, sections, &grid.place))?;
    let sets = |section: &Section, name| {
        section.field(name).and_then(|field| section.setting(field)).is_some()
    };
    let fitting =
        sections.iter_mut().filter(|section| names.iter().all(|name| sets(section, name)));
    if fitting.map(|section| section.grid = Some(grid.clone())).count() > 0 {
        return Ok(());
    }
    Err(grid.place.problem(
        format!("nothing sweeps both {} and {}", quoted(&grid.down), quoted(&grid.across)),
        "give each of the two a list or a range of values, such as `0..3` or `all`",
    ))
}

fn require_field(name: &str, sections: &[&mut Section], place: &Place) -> Result<(), Problem> {
    match sections.first() {
        Some(first) if sections.iter().all(|section| section.field(name).is_none()) => {
            Err(place.blame(first.unknown_field(name.trim(), &[])))
        }
        _ => Ok(()),
    }
}
