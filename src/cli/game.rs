//! `yesand game`: a bundled game or a rule file, with a flag for each of its parameters.

use super::Ending;
use super::answer::{Job, answer};
use super::flags::Flags;
use super::{inputs, roster, section};
use clap::{Arg, ArgMatches, Args, Command};
use std::ffi::OsString;
use std::path::Path;
use yesand::dice::RuleFile;
use yesand::games;
use yesand::question::{Field, Mistake, Source};
use yesand::scenario::{Place, Scenario};

const EXAMPLES: &str = "\
Without a NAME it lists the games. With one, --help lists that game's parameters. Each is a
flag, which takes one value, a list such as 4,6,8, a range such as -2..2, or `all`.

Examples:
  yesand game savage-worlds/trait --trait d8 --modifier -2..2
  yesand game lone-wolf/duel --combat-skill 15 --enemy-combat-skill 20 --defence 0..4
  yesand game earthdawn/step --step 4..12 --difficulty 5..12 --grid step,difficulty
  yesand show aeranos/test > my-test.dice && yesand game my-test.dice --rating 6";

/// The flags depend on the game, which is the argument after the command.
pub fn command(arguments: &[OsString]) -> Command {
    let command =
        Command::new("game").about("The odds of a bundled game, such as savage-worlds/trait");
    if !arguments.iter().any(|argument| argument == "game") {
        return command;
    }
    let name = Arg::new("NAME").help("A game from `yesand list games`, or a .dice file");
    let command = command.arg(name).after_help(EXAMPLES);
    let source = arguments.get(2).and_then(|name| source(name.to_str()?).ok());
    let Some(rules) = source.and_then(|source| RuleFile::read(source, &inputs::include).ok())
    else {
        return Flags::augment_args(command);
    };
    let flags = rules.params().filter(|(field, _)| has_flag(field)).map(|(field, default)| {
        let default = if default.is_empty() {
            String::new()
        } else {
            format!("; default {}", default.spelled())
        };
        let takes = field.takes();
        let takes = takes.trim_start_matches("one of ").trim_start_matches("a whole number from ");
        let heading = if field.is_assumed { "What the rules leave open" } else { "Parameters" };
        let is_free = |name: &str| rules.params().all(|(other, _)| other.name != *name);
        section::flag(field)
            .aliases(
                field.other_names().filter(|name| is_free(name)).map(|name| name.replace('_', "-")),
            )
            .help(format!("{} [{takes}{default}]", field.help).trim().to_owned())
            .help_heading(heading)
    });
    Flags::augment_args(command.about(rules.about().unwrap_or_default()).args(flags))
}

/// A parameter with the name of a common flag is left to `--set`.
fn has_flag(field: &Field) -> bool {
    let common = Flags::augment_args(Command::new(""));
    let mut taken = common.get_arguments().map(|flag| flag.get_id().as_str()).chain(["help"]);
    field.name.starts_with(char::is_alphabetic) && !taken.any(|name| name == field.name)
}

fn source(name: &str) -> Result<Source, Mistake> {
    let file = || {
        inputs::include(Path::new(name)).map_err(|mistake| match name.contains('.') {
            true => mistake,
            false => games::unknown(name)
                .unwrap_or_else(|| Mistake::unknown(name, "a bundled game", games::names())),
        })
    };
    games::find(name).map_or_else(file, Ok)
}

pub fn main(matches: &ArgMatches) -> Ending {
    let Some(name) = matches.get_one::<String>("NAME") else {
        return roster::write(&[games::list()], matches);
    };
    let source = source(name).map_err(|mistake| Place::Nowhere.blame(mistake))?;
    let path = source.path.clone();
    let mut scenario = Scenario::read(source, &inputs::include)?;
    let [section] = &mut scenario.sections[..] else {
        return Err(Place::File(path)
            .problem("this is not a rule file with an `output`", "for a scenario, use `yesand run`")
            .into());
    };
    section::set_fields(section, matches, has_flag)?;
    let (job, flags) = (
        Job { file: Some(path), ..Job::typed(&format!("{}.dice", section.name), scenario) },
        Flags::of(matches),
    );
    answer(vec![job], &flags, flags.overrides())
}
