//! `yesand diff`: what moved between two versions, or under a house rule.

use super::existing::is_report;
use super::flags::{self, Solving};
use super::inputs::{self, Input, has_extension, with_slashes};
use super::progress::Bar;
use super::stdout::{screen, shown};
use super::{Ending, Status, run};
use clap::{Arg, ArgMatches, Args, Command, value_parser};
use std::io;
use std::path::PathBuf;
use yesand::audit::diff::{Changes, DEFAULT_TOLERANCE, Snapshot, Version};
use yesand::question::Mistake;
use yesand::question::spelling::{amount, folded, quoted};
use yesand::report::{Format, Output};
use yesand::scenario::{Overrides, Place, Problem, Problems, Scenario};

const EXAMPLES: &str = "\
A version is a scenario file, a folder of them, or a report saved with --format json.
--set changes only the new one. The exit status is 0 if nothing moved, and 1 if something did.

Examples:
  yesand diff scenarios --set plus_on=4
  yesand diff old.toml new.toml --tolerance 1%
  yesand run scenarios --format json > before.json
  yesand diff before.json scenarios --format md";

/// What a path holds.
#[derive(Clone, Default)]
struct Side {
    reports: Vec<Input>,
    names: Vec<String>,
    scenarios: Vec<Scenario>,
    is_folder: bool,
}

pub fn command() -> Command {
    Command::new("diff")
        .about("Show what moved between two versions, or under a house rule")
        .after_help(EXAMPLES)
        .defer(|command| {
            let path = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
            let tolerance = Arg::new("tolerance").long("tolerance").value_name("AMOUNT");
            let [_, only] = run::flags();
            Solving::augment_args(command.args(
                [
                    path("OLD").required(true).help("The old version"),
                    path("NEW").help("The new version. Without one, it is OLD with --set"),
                    tolerance.allow_hyphen_values(true).help(
                        "Pass over changes up to this size, such as 0.01 or 1% [default: 1e-9]",
                    ),
                    only.help("Compare only the section of this name"),
                    flags::format_flag(""),
                ],
            ))
        })
}

pub fn main(matches: &ArgMatches) -> Ending {
    let solving = Solving::of(matches);
    let format = flags::value(matches, "format", Format::read)?.unwrap_or(Format::Table);
    let tolerance =
        flags::value(matches, "tolerance", read_tolerance)?.unwrap_or(DEFAULT_TOLERANCE);
    let (options, Overrides { set, only, .. }) =
        (solving.options()?, run::overrides(matches, solving.overrides()));
    let old = Side::read(matches.get_one("OLD").expect("it is required"))?;
    let mut new = match matches.get_one("NEW") {
        Some(path) => Side::read(path)?,
        None if set.is_empty() => {
            let help = "name a second version, or a change such as `--set plus_on=4`";
            return Err(Place::Nowhere
                .problem("there is nothing to compare this with", help)
                .into());
        }
        None => old.clone(),
    };
    if !set.is_empty() && new.scenarios.is_empty() {
        return Err(Place::Flag(format!("--set {}", set[0]))
            .problem("a saved report cannot be changed", "give its scenario as the new version")
            .into());
    }
    Overrides { set, ..Overrides::default() }.apply(&mut new.scenarios)?;

    let is_wanted =
        |name: &str| only.is_empty() || only.iter().any(|own| folded(own) == folded(name));
    let bar = Bar::new();
    let take = |Side { reports, names, mut scenarios, is_folder }| {
        scenarios
            .iter_mut()
            .for_each(|own: &mut Scenario| own.sections.retain(|section| is_wanted(&section.name)));
        let mut snapshot = Snapshot::of_folder(is_folder);
        for report in reports {
            snapshot.read(report.read()?, &with_slashes(&report.name), is_wanted)?;
        }
        let version = Version::new(names.into_iter().zip(scenarios).collect(), &options)?;
        bar.expect(version.work());
        Ok::<_, Problems>((snapshot, version))
    };
    let (old, new) = rayon::join(|| take(old), || take(new));
    let mut sides = [old?, new?];
    for (snapshot, version) in &mut sides {
        version.answer(snapshot, &|work| bar.advance(work))?;
    }
    let snapshots = sides.each_ref().map(|(snapshot, _)| snapshot);
    refuse_unknown(&only, snapshots)?;
    let changes =
        Changes::between(snapshots, tolerance).map_err(|mistake| Place::Nowhere.blame(mistake))?;
    drop(bar);
    shown(changes.write(Output { format, writer: &mut io::stdout() }, screen()))?;
    Ok(if changes.are_none() { Status::Done } else { Status::Failed })
}

impl Side {
    /// A folder's reports count only if it has no scenarios.
    fn read(path: &PathBuf) -> Result<Self, Problems> {
        let (is_folder, found) = (path.is_dir(), inputs::find(&[path])?);
        if has_extension(path, "json") && !is_folder {
            return Ok(Self { reports: found, ..Self::default() });
        } else if !is_folder && is_report(path) {
            let help = "compare the scenario itself, or a report saved with `--format json`";
            return Err(Place::File(path.clone())
                .problem("this report cannot be read back", help)
                .into());
        }
        let jobs = run::read(found, &inputs::include)?;
        let reports = match is_folder && jobs.is_empty() {
            true => inputs::search(path, |file| has_extension(file, "json") && is_report(file))?,
            false => Vec::new(),
        };
        let (names, scenarios) =
            jobs.into_iter().map(|job| (with_slashes(&job.name), job.scenario)).unzip();
        Ok(Self { reports, names, scenarios, is_folder })
    }
}

fn refuse_unknown(only: &[String], snapshots: [&Snapshot; 2]) -> Result<(), Problem> {
    let names = || snapshots.iter().flat_map(|snapshot| snapshot.names());
    match only.iter().find(|own| !names().any(|name| folded(name) == folded(own))) {
        Some(name) => Err(Place::Flag(format!("--only {name}")).problem(
            format!("no section is named {}", quoted(name)),
            "give its whole name, in quotes",
        )),
        None if names().next().is_none() => Err(Place::Nowhere.problem(
            "there is nothing to compare",
            "name scenarios that have sections, or JSON reports",
        )),
        None => Ok(()),
    }
}

fn read_tolerance(text: &str) -> Result<f64, Mistake> {
    amount(text).filter(|tolerance| *tolerance >= 0.0).ok_or_else(|| {
        Mistake::new(
            format!("{} is not a tolerance", quoted(text)),
            "give 0 or more, such as 0.01 or 1%",
        )
    })
}
