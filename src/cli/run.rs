//! `yesand run`: scenario files, folders of them, and standard input.

use super::answer::{Job, answer};
use super::flags::Flags;
use super::{inputs, messages};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use std::path::PathBuf;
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
  yesand run scenarios --out reports
  yesand run scenarios/mechanics/blades.dice --set dice=0..6
  yesand run duel.toml --only 'First blood' --set plus_on=4,5";

const ASK_SOMETHING: &str = "a TOML scenario needs a section such as `[[roll]]`, a CSV one a header and a row below it, and a rule file an `output`";

pub fn command() -> Command {
    Command::new("run")
        .about("Answer scenario files and rule files")
        .after_help(EXAMPLES)
        .defer(|command| Flags::augment_args(command.args(flags())))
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

pub fn main(matches: &ArgMatches) -> Result<(), Problems> {
    let (flags, jobs) = (Flags::of(matches), jobs(matches)?);
    if jobs
        .iter()
        .flat_map(|job| &job.scenario.sections)
        .any(|section| !section.expectations.is_empty())
    {
        messages::note("`run` gives the odds, and does not test `expect`");
    }
    answer(jobs, &flags, overrides(matches, &flags))
}

pub fn overrides(matches: &ArgMatches, flags: &Flags) -> Overrides {
    Overrides {
        only: matches.get_many("only").into_iter().flatten().cloned().collect(),
        ..flags.overrides()
    }
}

pub fn jobs(matches: &ArgMatches) -> Result<Vec<Job>, Problems> {
    let paths: Vec<&PathBuf> = matches.get_many("PATH").into_iter().flatten().collect();
    let (mut jobs, mut idle, mut problems) = (Vec::new(), Vec::new(), Problems::default());
    for input in inputs::find(&paths)? {
        let source = problems.keep(input.read());
        match source.and_then(|source| problems.keep(Scenario::read(source, &inputs::include))) {
            Some(scenario) if scenario.sections.is_empty() => idle.push(input),
            Some(scenario) => jobs.push(Job { name: input.name, file: input.path, scenario }),
            None => {}
        }
    }
    problems.or(())?;
    if jobs.is_empty() {
        return Err(Place::File(paths[0].clone())
            .problem("there is nothing to answer", ASK_SOMETHING)
            .into());
    }
    for input in idle.iter().filter(|input| !input.is_from_folder) {
        messages::note(&format!("{} asks nothing, and is skipped", input.name.display()));
    }
    Ok(jobs)
}
