//! `yesand list` and `yesand show`: what can be named in a fight, on a roll or as a game.

use super::stdout::{print, screen, shown};
use super::{Ending, Status, flags};
use clap::{Arg, ArgMatches, Command};
use std::io;
use yesand::games;
use yesand::legend::SCHEMAS;
use yesand::legend::roster::{SHELVES, describe};
use yesand::question::spelling::{nearest, quoted, same_word};
use yesand::question::{Detail, Mistake, Record};
use yesand::report::{self, Format, Output};
use yesand::scenario::{Library, Place};

const GAMES: &str = "games";

pub fn list_command() -> Command {
    Command::new("list")
        .about("List the Disciplines, creatures, vehicles, talents and games")
        .after_help("Examples:\n  yesand list creatures\n  yesand list talents --format csv\n  yesand list games")
        .defer(|command| {
            let names = SHELVES.each_ref().map(|shelf| shelf.name).join(", ");
            command.args([
                Arg::new("WHAT").num_args(1..).help(format!("Only these: {names}, {GAMES}")),
                flags::format_flag(""),
            ])
        })
}

pub fn show_command() -> Command {
    Command::new("show").about("Show one entry of `list`; for a game, its rule file")
.after_help("Examples:\n  yesand show cadaver man\n  yesand show True Shot\n  yesand show lone-wolf/duel > duel.dice").defer(
        |command| {
            command.args([
                Arg::new("NAME")
                    .num_args(1..)
                    .required(true)
                    .help("Its name, such as cadaver man or lone-wolf/duel"),
                flags::format_flag(""),
            ])
        },
    )
}

pub fn list(matches: &ArgMatches) -> Ending {
    let all = || SHELVES.iter().map(|shelf| shelf.name).chain([GAMES]);
    let library = Library::default();
    let table = |word: &str| match SHELVES
        .iter()
        .find(|shelf| same_word(word, shelf.name) || same_word(word, shelf.kind))
    {
        Some(shelf) => Ok(shelf.list(library.all(shelf.schema))),
        None if same_word(word, GAMES) || same_word(word, "game") => Ok(games::list()),
        None => Err(Place::Nowhere.blame(Mistake::unknown(word, "something to list", all()))),
    };
    let tables: Result<Vec<_>, _> = match matches.get_many::<String>("WHAT") {
        Some(words) => words.map(|word| table(word)).collect(),
        None => all().map(table).collect(),
    };
    write(&tables?, matches)
}

pub fn show(matches: &ArgMatches) -> Ending {
    let name = matches
        .get_many::<String>("NAME")
        .into_iter()
        .flatten()
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    match games::find(&name) {
        Some(game) if matches.contains_id("format") => {
            return write(&[games::parameters(game)], matches);
        }
        Some(game) => return print(game.text.as_bytes()),
        None => {}
    }
    let (library, schemas) =
        (Library::default(), SCHEMAS.iter().filter(|schema| schema.field("note").is_some()));
    let tables: Vec<_> =
        schemas.clone().filter_map(|schema| library.find(schema, &name)).map(describe).collect();
    if tables.is_empty() {
        let is_game = |_: &Mistake| {
            name.contains('/')
                || games::names().any(|game| game.split('/').any(|part| same_word(&name, part)))
        };
        if let Some(mistake) = games::unknown(&name).filter(is_game) {
            return Err(Place::Nowhere.blame(mistake).into());
        }
        let help = match nearest(
            &name,
            schemas.flat_map(|schema| library.all(schema)).flat_map(Record::names),
        ) {
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None => "`yesand list` shows the names".into(),
        };
        return Err(Place::Nowhere
            .problem(format!("{} is not in the roster", quoted(&name)), help)
            .into());
    }
    write(&tables, matches)
}

pub fn write(tables: &[Detail], matches: &ArgMatches) -> Ending {
    let format = flags::value(matches, "format", Format::read)?;
    let format = format.unwrap_or(Format::Table);
    shown(report::write_details(tables, Output { format, writer: &mut io::stdout() }, screen()))?;
    Ok(Status::Done)
}
