//! `yesand odds`: one section, with a flag for each of its fields.

use super::answer::{Job, answer};
use super::flags::Flags;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use yesand::question::{Domain, Field};
use yesand::scenario::{Place, Problems, Scenario, Section, Setting, rolls};

const EXAMPLES: &str = "\
VALUES is one value, a list (1,3,5), a range (-4..4, novice..warden) or `all`.
Several values make a table; with several sweeps, the last varies fastest.

Examples:
  yesand odds --bonus-tags 'Strong, Grappling Hook' --penalty 1
  yesand odds --circle journeyman --vs warden --karma 2
  yesand odds --circle all --vs all --grid circle,opponent_circle
  yesand odds --modifier -4..4 --format md
  yesand odds --bonus 3 --trials 1e9";

pub fn command() -> Command {
    Command::new("odds")
        .about("The odds of one roll, or of a sweep of rolls")
        .after_help(EXAMPLES)
        .defer(|command| Flags::augment_args(command.args(rolls().fields().iter().map(flag))))
}

fn flag(field: &Field) -> Arg {
    let name = field.name.to_string();
    let help = match field.domain {
        Domain::Choice(_) | Domain::Rank(_) => {
            format!("{} [{}]", field.help, field.words().join(", "))
        }
        _ => field.help.to_string(),
    };
    let flag = Arg::new(&name)
        .long(name.replace('_', "-"))
        .visible_alias(field.alias)
        .help(help)
        .help_heading("The roll");
    let flag = if name.contains('_') { flag.alias(name) } else { flag };
    match field.domain {
        Domain::Flag => flag.value_name("VALUES").num_args(0..=1).default_missing_value("true"),
        Domain::List => flag.value_name("NAMES").action(ArgAction::Append),
        // `-4..4` is not a number to clap, so it would take that for a flag.
        Domain::Integer { .. } | Domain::Steps(_) => {
            flag.value_name("VALUES").allow_hyphen_values(true)
        }
        Domain::Choice(_) | Domain::Rank(_) => flag.value_name("VALUES"),
    }
}

pub fn main(matches: &ArgMatches) -> Result<(), Problems> {
    let kind = rolls();
    let mut given: Vec<_> = kind
        .fields()
        .iter()
        .enumerate()
        .filter(|(_, field)| matches.contains_id(&field.name))
        .collect();
    given.sort_by_key(|(_, field)| matches.index_of(&field.name));

    let mut section = Section::new(kind.clone(), 1, Place::Nowhere);
    let mut problems = Problems::default();
    for (index, field) in given {
        let texts: Vec<&str> = matches
            .get_many::<String>(&field.name)
            .into_iter()
            .flatten()
            .map(String::as_str)
            .collect();
        let text = texts.join(",");
        let place = Place::Flag(format!("--{} {text}", field.name.replace('_', "-")));
        if let Some(setting) = problems.keep(Setting::read(&*kind, index, &text, place)) {
            section.set(setting);
        }
    }
    let scenario = problems.or(Scenario { title: None, sections: vec![section] })?;
    answer(vec![Job { name: "odds".into(), file: None, scenario }], &Flags::of(matches), Vec::new())
}
