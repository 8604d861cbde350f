//! `yesand fight`: one fight, or a sweep, without a file.

use super::Ending;
use super::answer::{Job, answer};
use super::flags::Flags;
use super::{section, tune};
use clap::{ArgMatches, Args, Command};
use yesand::scenario::fights;

const EXAMPLES: &str = "\
A SPEC, in quotes, is an optional count, words from `yesand list`, then field=value pairs:
circle, slots, wounds, attack, defence, attacks, scale, name and, for heroes, karma and talents.

Examples:
  yesand fight --hero 'journeyman warrior' --foe '2 cadaver man slots=2'
  yesand fight --hero 'novice archer talents=True Shot' --foe 'novice slots=3' --karma-policy all
  yesand fight --include party.toml --foe 'wyvern slots=4' --set foe.attack=0..3
  yesand fight --hero '3 novice thief' --foe 'bog gob slots=1' --vary foe.count=1..8 --target win=80%";

pub fn command() -> Command {
    Command::new("fight")
        .about("The odds of a whole fight, party against party")
        .after_help(EXAMPLES)
        .defer(|command| {
            let fields =
                section::flags(&*fights(), "The fight", &["after", "healing", "karma_gained"]);
            Flags::augment_args(command.args(fields).args(tune::flags()))
        })
}

pub fn main(matches: &ArgMatches) -> Ending {
    let (scenario, flags) = (section::read(fights(), matches)?, Flags::of(matches));
    let overrides = tune::overrides(matches, flags.overrides());
    answer(vec![Job::typed("fight", scenario)], &flags, overrides)
}
