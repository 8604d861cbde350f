//! `yesand tune`: the settings that come closest to a target.

use super::Ending;
use super::answer::answer;
use super::flags::Flags;
use super::{inputs, run};
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use yesand::scenario::Overrides;

const EXAMPLES: &str = "\
Each section that has all the fields and the measure is tuned on its own; --only picks one.

Examples:
  yesand tune ambush.toml --vary foe.count=1..6 --target win=80%
  yesand tune ambush.toml --vary foe.slots=1..6 --vary foe.circle=all --target rounds=4
  yesand tune climb.toml --vary penalty=0..4 --target success=1/3";

pub fn command() -> Command {
    Command::new("tune")
        .about("Find the settings that come closest to a target")
        .after_help(EXAMPLES)
        .defer(|command| {
            Flags::augment_args(
                command.args(run::flags()).args(flags().map(|flag| flag.required(true))),
            )
        })
}

pub fn flags() -> [Arg; 2] {
    let vary = Arg::new("vary").long("vary").value_name("FIELD=VALUES").action(ArgAction::Append);
    let target = Arg::new("target").long("target").value_name("MEASURE=VALUE");
    [
        vary.requires("target").help("A field to try several values of; may be repeated"),
        target
            .requires("vary")
            .conflicts_with("grid")
            .help("What to come closest to, such as win=80% or rounds=4"),
    ]
    .map(|flag| flag.help_heading("Tuning"))
}

pub fn overrides(matches: &ArgMatches, others: Overrides) -> Overrides {
    let vary = matches.get_many("vary").into_iter().flatten().cloned().collect();
    Overrides { vary, target: matches.get_one("target").cloned(), ..others }
}

pub fn main(matches: &ArgMatches) -> Ending {
    let flags = Flags::of(matches);
    answer(
        run::jobs(matches, &inputs::include)?,
        &flags,
        overrides(matches, run::overrides(matches, flags.overrides())),
    )
}
