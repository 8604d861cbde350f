//! `yesand odds`: one roll, or a sweep, without a file.

use super::Ending;
use super::answer::{Job, answer};
use super::flags::Flags;
use super::section;
use clap::{ArgMatches, Args, Command};
use yesand::scenario::rolls;

const EXAMPLES: &str = "\
VALUES is one value, a list (1,3,5), a range (-4..4, novice..warden) or `all`.
Several values make a table; with several sweeps, the last varies fastest.

Examples:
  yesand odds --bonus-tags 'Strong, Grappling Hook' --penalty 1
  yesand odds --circle journeyman --vs warden --karma 2
  yesand odds --circle all --vs all --grid circle,opponent_circle
  yesand odds --circle warden --talents 'True Shot' --activation test
  yesand odds --modifier -4..4 --format md
  yesand odds --bonus 3 --trials 1e9";

pub fn command() -> Command {
    Command::new("odds")
        .about("The odds of one roll, or of a sweep of rolls")
        .after_help(EXAMPLES)
        .defer(|command| {
            Flags::augment_args(command.args(section::flags(&*rolls(), "The roll", &[])))
        })
}

pub fn main(matches: &ArgMatches) -> Ending {
    let (scenario, flags) = (section::read(rolls(), matches)?, Flags::of(matches));
    answer(vec![Job::typed("odds", scenario)], &flags, flags.overrides())
}
