//! Arguments, files, the terminal and the exit status.

mod answer;
mod check;
mod dice;
mod diff;
mod draft;
mod existing;
mod fight;
mod flags;
mod game;
mod init;
mod inputs;
mod messages;
mod odds;
mod progress;
mod reports;
mod roster;
mod run;
mod section;
mod stdout;
mod support;
mod tune;
mod watch;

use clap::Command;
use std::ffi::OsString;
use std::process::ExitCode;
use yesand::scenario::Problems;

#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    /// A check failed, something moved or a report is stale.
    Failed = 1,
    BadInput = 2,
}

type Ending = Result<Status, Problems>;

const EXAMPLES: &str = "\
Examples:
  yesand odds --bonus 2 --penalty 1
  yesand odds --circle journeyman --vs warden --karma 2
  yesand fight --hero 'journeyman warrior' --foe '2 cadaver man slots=2'
  yesand dice 4d6kh3 3d6
  yesand game savage-worlds/trait --trait all
  yesand init && yesand run scenario.toml

Each command says more with --help. The exit status is 0 when done; 1 when a check fails,
`diff` finds a change or a report is stale; and 2 for bad input.";

fn command(arguments: &[OsString]) -> Command {
    Command::new("yesand")
        .version(env!("CARGO_PKG_VERSION"))
        .about("The odds of \"Yes, and\" and \"No, but\" in Earthdawn: The Age of Legend, and of any dice")
        .after_help(EXAMPLES)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            odds::command(),
            fight::command(),
            dice::command(),
            game::command(arguments),
            run::command(),
            tune::command(),
            check::command(),
            diff::command(),
            roster::list_command(),
            roster::show_command(),
            init::command(),
        ])
        .subcommands(support::commands())
}

pub fn main() -> ExitCode {
    let arguments = dice::spare_negatives(std::env::args_os());
    let every_command = || command(&["game".into()]);
    let ending = match command(&arguments).get_matches_from(&arguments).subcommand() {
        Some(("odds", matches)) => odds::main(matches),
        Some(("fight", matches)) => fight::main(matches),
        Some(("dice", matches)) => dice::main(matches),
        Some(("game", matches)) => game::main(matches),
        Some(("run", matches)) => run::main(matches),
        Some(("tune", matches)) => tune::main(matches),
        Some(("check", matches)) => check::main(matches),
        Some(("diff", matches)) => diff::main(matches),
        Some(("list", matches)) => roster::list(matches),
        Some(("show", matches)) => roster::show(matches),
        Some(("init", matches)) => init::main(matches),
        Some(("schema", _)) => support::schema(),
        Some(("completions", matches)) => support::completions(matches, every_command()),
        Some(("man", _)) => support::man(every_command()),
        _ => unreachable!("clap requires one of the commands above"),
    };
    ExitCode::from(ending.inspect_err(messages::errors).unwrap_or(Status::BadInput) as u8)
}
