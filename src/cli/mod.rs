//! Arguments, files, the terminal and the exit status.

mod answer;
mod dice;
mod existing;
mod fight;
mod flags;
mod game;
mod inputs;
mod messages;
mod odds;
mod progress;
mod reports;
mod roster;
mod run;
mod section;
mod tune;

use clap::Command;
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  yesand odds --bonus 2 --penalty 1
  yesand odds --circle journeyman --vs warden --karma 2
  yesand fight --hero 'journeyman warrior' --foe '2 cadaver man slots=2'
  yesand dice 4d6kh3 3d6
  yesand game savage-worlds/trait --trait all
  yesand run scenarios/gm-screen.toml

Each command says more with --help.";

pub fn main() -> ExitCode {
    let arguments = dice::spare_negatives(std::env::args_os());
    let command = Command::new("yesand")
        .version(env!("CARGO_PKG_VERSION"))
        .about("The odds of \"Yes, and\" and \"No, but\" in Earthdawn: The Age of Legend")
        .after_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            odds::command(),
            fight::command(),
            dice::command(),
            game::command(&arguments),
            run::command(),
            tune::command(),
            roster::list_command(),
            roster::show_command(),
        ]);
    let result = match command.get_matches_from(&arguments).subcommand() {
        Some(("odds", matches)) => odds::main(matches),
        Some(("fight", matches)) => fight::main(matches),
        Some(("dice", matches)) => dice::main(matches),
        Some(("game", matches)) => game::main(matches),
        Some(("run", matches)) => run::main(matches),
        Some(("tune", matches)) => tune::main(matches),
        Some(("list", matches)) => roster::list(matches),
        Some(("show", matches)) => roster::show(matches),
        _ => unreachable!("clap requires one of the commands above"),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(problems) => {
            messages::errors(&problems);
            ExitCode::from(BAD_INPUT)
        }
    }
}
