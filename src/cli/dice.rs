//! `yesand dice`: the distribution of dice expressions.

use super::Ending;
use super::answer::{Job, answer};
use super::flags::Flags;
use clap::{Arg, ArgMatches, Args, Command};
use std::ffi::OsString;
use yesand::question::Value;
use yesand::question::spelling::tidy;
use yesand::scenario::{Place, Scenario, Section, Setting, dice};

const EXAMPLES: &str = "\
Put an expression in single quotes if it has spaces or any of ! < > * ( ) { }.

Notation:
  3d6  d%  4dF  d{1,1,2}  (d4)d6    dice
  kh3  kl  dh  dl                   keep or drop the highest or lowest
  !  !!  !p  !>=8                   explode: extra dice, into the same die, or less 1
  ro<3  rr<3                        reroll once, or until clear
  cs>=8                             count the dice that qualify
  + - * /  floor ceil round trunc abs min max  >= > == != < <=  and or not
  highest(2, 2d6, d8)  count(6d6, >= 5)  largest_set(5d6)  wins(3d6, 2d6)  if … then … else …

For a whole mechanic, with parameters, named outcomes and rounds: yesand init mechanic.dice

Examples:
  yesand dice 4d6kh3
  yesand dice 2d6 d12 3d4
  yesand dice 'max(d8!, d6!) >= 8' --fractions
  yesand dice '10d10!cs>=8' --summary --format csv";

pub fn command() -> Command {
    Command::new("dice")
        .about("The odds of any dice, side by side if there are several")
        .after_help(EXAMPLES)
        .defer(|command| {
            let expressions = Arg::new("EXPR")
                .required(true)
                .num_args(1..)
                .help("A dice expression, such as 4d6kh3");
            Flags::augment_args(command.arg(expressions))
        })
}

/// `-2d6` would pass for a flag. A space before it makes it a value, and changes nothing else.
pub fn spare_negatives(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    let is_dice = arguments.get(1).is_some_and(|command| command == "dice");
    for argument in arguments.iter_mut().filter(|_| is_dice) {
        let text = argument
            .to_str()
            .filter(|text| text.starts_with('-') && !text.starts_with("--") && *text != "-h");
        if let Some(spaced) = text.map(|text| format!(" {text}")) {
            *argument = spaced.into();
        }
    }
    arguments
}

pub fn main(matches: &ArgMatches) -> Ending {
    let texts: Vec<_> =
        matches.get_many::<String>("EXPR").into_iter().flatten().map(|text| tidy(text)).collect();
    let is_part = |text: &str| {
        ["and", "or", "not", "if"].contains(&text)
            || text.starts_with('+')
            || !text.is_empty() && !text.contains(char::is_alphanumeric)
    };
    if texts.len() > 1 && texts.iter().any(|text| is_part(text)) {
        let help = format!("put the whole of it in quotes: '{}'", texts.join(" "));
        return Err(Place::Nowhere
            .problem("spaces have split an expression into several", help)
            .into());
    }
    let rolls = texts.into_iter().map(Value::Text);
    let mut section = Section { named_by: Some(0), ..Section::new(dice(), 1, Place::Nowhere) };
    section.set(Setting::sweep(0, rolls.collect(), Place::Nowhere));
    let (scenario, flags) = (Scenario { title: None, sections: vec![section] }, Flags::of(matches));
    answer(vec![Job::typed("dice", scenario)], &flags, flags.overrides())
}
