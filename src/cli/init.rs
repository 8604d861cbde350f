//! `yesand init`: files to start from.

use super::draft::folder;
use super::inputs::has_extension;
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
  yesand init scenarios --ci";

pub fn command() -> Command {
    Command::new("init").about("Write a scenario to start from").after_help(EXAMPLES).defer(
        |command| {
            let path = Arg::new("PATH").value_parser(value_parser!(PathBuf));
            let ci = Arg::new("ci").long("ci").action(ArgAction::SetTrue);
            command.args([
                path.help(format!("A .toml file, or the folder for one [default: {SCENARIO}]")),
                ci.help(format!("Also write {WORKFLOW}, which checks it on GitHub")),
            ])
        },
    )
}

pub fn main(matches: &ArgMatches) -> Ending {
    let named: PathBuf = matches.get_one("PATH").cloned().unwrap_or(SCENARIO.into());
    let is_file = has_extension(&named, "toml") && !named.is_dir();
    if !is_file && !named.is_dir() && named.extension().is_some() {
        return Err(Place::File(named)
            .problem("the starter is a TOML file", "end its name in .toml, or name a folder")
            .into());
    }
    let scenario = if is_file { named.clone() } else { named.join(SCENARIO) };
    let mut files = vec![(scenario.clone(), include_str!("starter/scenario.toml").to_owned())];
    if matches.get_flag("ci") {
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
        let message = format!("`{}` is already there", scenario.display());
        return Err(Place::Nowhere
            .problem(message, "give another name, as in `yesand init ambush.toml`")
            .into());
    }
    kept.iter().for_each(|path| {
        messages::note(&format!("{} is already there, and stays as it is", path.display()))
    });
    messages::status(&format!(
        "Next: `yesand run {0}`, and `yesand check {0}`",
        scenario.display()
    ));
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
