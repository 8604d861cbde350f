//! `--only`, `--set`, `--grid` and `--vary`: changes to scenarios that have been read.

use super::section::unknown_field;
use super::{
    GridRequest, Library, Path, Place, Problem, Problems, RankRequest, Scenario, Section, Setting,
};
use crate::question::spelling::{quoted, tidy};
use crate::question::{Domain, Field, Mistake};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Overrides {
    /// The names of the sections, or spreadsheet rows, to keep. All are kept if there are none.
    pub only: Vec<String>,
    /// Each is `FIELD=VALUES`.
    pub set: Vec<String>,
    pub grid: Option<String>,
    /// Like `set`, but only the sections that have every one of these fields are kept.
    pub vary: Vec<String>,
    /// `MEASURE=VALUE`.
    pub target: Option<String>,
}

impl Overrides {
    pub fn apply(&self, scenarios: &mut [Scenario]) -> Result<(), Problems> {
        if !self.only.is_empty() {
            keep_only(&self.only, scenarios)?;
        }
        let mut sections: Vec<_> =
            scenarios.iter_mut().flat_map(|scenario| &mut scenario.sections).collect();
        let mut problems = Problems::default();
        for text in &self.set {
            problems.keep(
                Assignment::read("set", text).and_then(|assignment| assignment.set(&mut sections)),
            );
        }
        if let Some(grid) = &self.grid {
            problems.keep(lay_out(grid, &mut sections));
        }
        if let Some(target) = &self.target {
            problems.keep(tune(&self.vary, target, scenarios));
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

/// `FIELD=VALUES`
struct Assignment<'a> {
    name: &'a str,
    values: &'a str,
    place: Place,
    /// What the values came to for a kind and a library, so that their sections share them.
    read: FxHashMap<(*const (), *const Library), Setting>,
}

impl<'a> Assignment<'a> {
    fn read(flag: &str, text: &'a str) -> Result<Self, Problem> {
        let place = Place::Flag(format!("--{flag} {text}"));
        let Some((name, values)) = text.split_once('=') else {
            let help = "write FIELD=VALUES, such as `plus_on=4` or `foe.count=1..4`";
            return Err(place.problem(format!("{} has no `=`", quoted(text)), help));
        };
        Ok(Self { name: name.trim(), values, place, read: FxHashMap::default() })
    }

    fn set(mut self, sections: &mut [&mut Section]) -> Result<(), Problem> {
        require_field(
            self.name,
            sections.iter().flat_map(|section| section.chain().chain([&**section])),
            &self.place,
        )?;
        for section in sections {
            let mut next = Some(&mut **section);
            while let Some(section) = next {
                if has_field(section, self.name) {
                    self.apply(section, false)?;
                }
                next = section.earlier.as_mut().map(Arc::make_mut);
            }
        }
        Ok(())
    }

    fn apply(&mut self, section: &mut Section, is_swept: bool) -> Result<usize, Problem> {
        let field = section.open(self.name).map_err(|mistake| self.place.blame(mistake))?;
        let Field { name, domain, .. } = section.declared(field);
        if matches!(domain, Domain::Earlier) || name == section.kind.name() {
            return Err(self.place.problem(
                format!("`{name}` cannot be changed from outside"),
                "give it in the scenario file",
            ));
        }
        let key = (Arc::as_ptr(&section.kind).cast(), Arc::as_ptr(&section.library));
        let setting = match self.read.get(&key) {
            Some(setting) => Setting { field, ..setting.clone() },
            None => section.read(field, self.values, self.place.clone())?,
        };
        self.read.insert(key, setting.clone());
        section.set(Setting { is_swept: is_swept || setting.is_swept, ..setting });
        Ok(field)
    }
}

fn tune(vary: &[String], target: &str, scenarios: &mut [Scenario]) -> Result<(), Problem> {
    let request = RankRequest::read_target(target)?;
    let mut assignments =
        vary.iter().map(|text| Assignment::read("vary", text)).collect::<Result<Vec<_>, _>>()?;
    for Assignment { name, place, .. } in &assignments {
        require_field(name, scenarios.iter().flat_map(|scenario| &scenario.sections), place)?;
        scenarios
            .iter_mut()
            .for_each(|scenario| scenario.sections.retain(|section| has_field(section, name)));
    }
    for section in scenarios.iter_mut().flat_map(|scenario| &mut scenario.sections) {
        let varied = assignments.iter_mut().map(|assignment| assignment.apply(section, true));
        let varied = varied.collect::<Result<_, _>>()?;
        (section.grid, section.rank) = (None, Some(RankRequest { varied, ..request.clone() }));
    }
    Ok(())
}

/// Gives the grid to every section that sets both of its fields.
fn lay_out(text: &str, sections: &mut [&mut Section]) -> Result<(), Problem> {
    let grid = GridRequest::read(text, Place::Flag(format!("--grid {text}")))?;
    let names = [&grid.down, &grid.across];
    names.iter().try_for_each(|name| {
        require_field(name, sections.iter().map(|section| &**section), &grid.place)
    })?;
    let sets = |section: &Section, name| {
        section.field(name).and_then(|field| section.setting(field)).is_some()
    };
    let fitting =
        sections.iter_mut().filter(|section| names.iter().all(|name| sets(section, name)));
    if fitting.map(|section| (section.grid, section.rank) = (Some(grid.clone()), None)).count() > 0
    {
        return Ok(());
    }
    Err(grid.place.problem(
        format!("nothing sweeps both {} and {}", quoted(&grid.down), quoted(&grid.across)),
        "give each of the two a list or a range of values, such as `0..3` or `all`",
    ))
}

/// None unless the name is that of a path, and then whether it picks anything.
fn check_path(section: &Section, name: &str) -> Option<Result<(), Mistake>> {
    let path = Path::read(&*section.kind, name).filter(|_| section.sheet.is_none())?;
    Some(path.and_then(|path| path.check(section.values_of(path.root))))
}

fn has_field(section: &Section, name: &str) -> bool {
    section.kind.field(name).is_some() || check_path(section, name) == Some(Ok(()))
}

fn require_field<'a>(
    name: &str,
    sections: impl Iterator<Item = &'a Section>,
    place: &Place,
) -> Result<(), Problem> {
    let sections: Vec<_> = sections.collect();
    if sections.is_empty() || sections.iter().any(|section| has_field(section, name)) {
        return Ok(());
    }
    let of_path = sections.iter().rev().find_map(|section| check_path(section, name)?.err());
    let mut kinds: Vec<_> = sections.iter().map(|section| &*section.kind).collect();
    kinds.sort_by_key(|kind| (kind.name(), kind.fields().as_ptr()));
    kinds.dedup_by_key(|kind| kind.fields().as_ptr());
    Err(place.blame(of_path.unwrap_or_else(|| unknown_field(name, &kinds, &[]))))
}
