//! `yesand run`: scenario files, folders of them, and standard input.

use super::answer::{Job, answer, answer_by};
use super::flags::Flags;
use super::inputs::{self, Input};
use super::{Ending, messages, watch};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use std::path::PathBuf;
use yesand::dice::Loader;
use yesand::scenario::{Overrides, Place, Problems, Scenario};

const EXAMPLES: &str = "\
A TOML scenario has a [[roll]] for each question. Its fields are the flags of
`yesand odds`, with _ for -:

  [[roll]]
  name = \"Climb the pylon\"
  bonus_tags = [\"Strong\", \"Grappling Hook\"]
  sweep = { penalty = \"0..3\" }

It may also have a [[fight]], with the flags of `yesand fight`, a [[chase]], a
[[dice]] with a `roll`, or a [[game]] whose `game` is a bundled game or a .dice file.
A CSV scenario has a roll's fields as its header, and one roll in each row.

Examples:
  yesand run evening.csv
  yesand run evening.csv --watch
  yesand run scenarios --out reports --format md,csv,html
  yesand run scenarios --out reports --verify
  yesand run scenarios/mechanics/blades.dice --set dice=0..6
  yesand run duel.toml --only 'First blood' --set plus_on=4,5";

const ASK_SOMETHING: &str = "a TOML scenario needs a section such as `[[roll]]`, a CSV one a header and a row below it, and a rule file an `output`";

pub fn command() -> Command {
    Command::new("run").about("Answer scenario files and rule files").after_help(EXAMPLES).defer(
        |command| {
            let watch =
                Arg::new("watch").long("watch").action(ArgAction::SetTrue).conflicts_with("verify");
            Flags::augment_args(
                command
                    .args(flags())
                    .arg(watch.help("Answer again whenever a file is saved, until Ctrl-C")),
            )
        },
    )
}

pub fn flags() -> [Arg; 2] {
    let paths = Arg::new("PATH").required(true).num_args(1..).value_parser(value_parser!(PathBuf));
    let only = Arg::new("only").long("only").value_name("NAME").action(ArgAction::Append);
    [
        paths.help(
            "TOML, CSV or .dice files, folders of them, bundled games, or - for standard input",
        ),
        only.help("Answer only the section, or spreadsheet row, of this name"),
    ]
}

pub fn main(matches: &ArgMatches) -> Ending {
    let flags = Flags::of(matches);
    let overrides = overrides(matches, flags.overrides());
    if matches.get_flag("watch") {
        let options = flags.options()?;
        return watch::forever(&paths(matches), |load| {
            answer_by(jobs(matches, load)?, &flags, &options, &overrides)
        });
    }
    let jobs = jobs(matches, &inputs::include)?;
    let mut sections = jobs.iter().flat_map(|job| &job.scenario.sections);
    if flags.out.is_none() && sections.any(|section| !section.expectations.is_empty()) {
        messages::note("`run` gives the odds; `yesand check` tests each `expect`");
    }
    answer(jobs, &flags, overrides)
}

pub fn overrides(matches: &ArgMatches, others: Overrides) -> Overrides {
    Overrides { only: matches.get_many("only").into_iter().flatten().cloned().collect(), ..others }
}

fn paths(matches: &ArgMatches) -> Vec<&PathBuf> {
    matches.get_many("PATH").into_iter().flatten().collect()
}

pub fn jobs(matches: &ArgMatches, load: Loader) -> Result<Vec<Job>, Problems> {
    let paths = paths(matches);
    let jobs = read(inputs::find(&paths)?, load)?;
    if jobs.is_empty() {
        return Err(Place::File(paths[0].clone())
            .problem("there is nothing to answer", ASK_SOMETHING)
            .into());
    }
    Ok(jobs)
}

/// Those of the inputs that ask something.
pub fn read(inputs: Vec<Input>, load: Loader) -> Result<Vec<Job>, Problems> {
    let (mut jobs, mut idle, mut problems) = (Vec::new(), Vec::new(), Problems::default());
    for input in inputs {
        let source = problems.keep(input.read());
        let Input { path: file, name, is_from_folder } = input;
        match source.and_then(|source| problems.keep(Scenario::read(source, load))) {
            Some(scenario) if scenario.sections.is_empty() => {
                idle.extend((!is_from_folder).then_some(name))
            }
            Some(scenario) => jobs.push(Job { name, file, scenario, is_from_folder }),
            None => {}
        }
    }
    problems.or(())?;
    for name in idle.iter().filter(|_| !jobs.is_empty()) {
        messages::note(&format!("{} asks nothing, and is skipped", name.display()));
    }
    Ok(jobs)
}
