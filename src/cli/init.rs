//! `yesand init`: files to start from.

use super::draft::folder;
use super::inputs::{self, has_extension};
use super::{Ending, Status, messages};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use yesand::scenario::{Place, Problem};

const SCENARIO: &str = "scenario.toml";
const WORKFLOW: &str = ".github/workflows/balance.yml";

const EXAMPLES: &str = "\
A file that is already there is left as it is.

Examples:
  yesand init
  yesand init ambush.toml
  yesand init mechanic.dice
  yesand init scenarios --ci";

pub fn command() -> Command {
    Command::new("init")
        .about("Write a scenario or a rule file to start from")
        .after_help(EXAMPLES)
        .defer(|command| {
            let path = Arg::new("PATH").value_parser(value_parser!(PathBuf));
            let ci = Arg::new("ci").long("ci").action(ArgAction::SetTrue);
            command.args([
                path.help(format!(
                    "A .toml or .dice file, or the folder for a scenario [default: {SCENARIO}]"
                )),
                ci.help(format!("Also write {WORKFLOW}, which checks it on GitHub")),
            ])
        })
}

pub fn main(matches: &ArgMatches) -> Ending {
    let named: PathBuf = matches.get_one("PATH").cloned().unwrap_or(SCENARIO.into());
    let is_rule_file = has_extension(&named, "dice") && !named.is_dir();
    let is_file = is_rule_file || has_extension(&named, "toml") && !named.is_dir();
    if !is_file && !named.is_dir() && named.extension().is_some() {
        return Err(Place::File(named)
            .problem(
                "there is no starter of this kind",
                "end its name in .toml or .dice, or name a folder",
            )
            .into());
    }
    let scenario = if is_file { named.clone() } else { named.join(SCENARIO) };
    let starter = match is_rule_file {
        true => include_str!("starter/mechanic.dice"),
        false => include_str!("starter/scenario.toml"),
    };
    let mut files = vec![(scenario.clone(), starter.to_owned())];
    let mut next = scenario.clone();
    if matches.get_flag("ci") {
        if is_rule_file {
            let help = "name the scenarios that hold your expectations, as in `yesand init scenarios --ci`";
            return Err(Place::File(named)
                .problem("a rule file has nothing to check", help)
                .into());
        } else if named.is_dir()
            && !inputs::search(&named, |own| has_extension(own, "toml"))?.is_empty()
        {
            (files, next) = (Vec::new(), named.clone());
        }
        let here = std::env::current_dir().unwrap_or_default();
        let path = named.strip_prefix(here).unwrap_or(&named).to_string_lossy().replace('\\', "/");
        // JSON's quotes are YAML's too.
        let path = serde_json::Value::from(if path.is_empty() { "." } else { &path }).to_string();
        files.push((
            WORKFLOW.into(),
            include_str!("starter/balance.yml").replace("\"scenarios\"", &path),
        ));
    }
    let mut kept = Vec::new();
    for (path, text) in &files {
        match create(path, text)? {
            true => messages::status(&format!("wrote {}", path.display())),
            false => kept.push(path),
        }
    }
    if kept.len() == files.len() {
        let message = format!("`{}` is already there", files[0].0.display());
        return Err(Place::Nowhere
            .problem(message, "give another name, as in `yesand init ambush.toml`")
            .into());
    }
    kept.iter().for_each(|path| {
        messages::note(&format!("{} is already there, and stays as it is", path.display()))
    });
    messages::status(&match (next.display(), is_rule_file) {
        (next, true) => format!("Next: `yesand game {next}`, and `yesand game {next} --dice 1..6`"),
        (next, false) => format!("Next: `yesand run {next}`, and `yesand check {next}`"),
    });
    if matches.get_flag("ci") {
        messages::note(
            "the workflow needs the address of yesand's repository: see its first lines",
        );
    }
    Ok(Status::Done)
}

/// Tells whether the path was free.
fn create(path: &Path, text: &str) -> Result<bool, Problem> {
    let written = fs::create_dir_all(folder(path)).and_then(|()| match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    });
    written.map_err(|error| {
        Place::File(path.into())
            .problem(format!("cannot write it: {error}"), "name a folder that you may write to")
    })
}
