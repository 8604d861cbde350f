//! `yesand list` and `yesand show`: what can be named in a fight or on a roll.

use super::answer::{screen, shown};
use super::flags;
use clap::{Arg, ArgMatches, Command};
use std::io;
use yesand::legend::SCHEMAS;
use yesand::legend::roster::{SHELVES, describe};
use yesand::question::spelling::{nearest, quoted, same_word};
use yesand::question::{Detail, Mistake, Record};
use yesand::report::{self, Format, Output};
use yesand::scenario::{Library, Place, Problems};

fn format_flag() -> Arg {
    Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .help("table, csv, md or json [default: table]")
}

pub fn list_command() -> Command {
    Command::new("list").about("List the Disciplines, creatures, vehicles and talents").defer(
        |command| {
            let names = SHELVES.each_ref().map(|shelf| shelf.name).join(", ");
            command.args([
                Arg::new("WHAT").num_args(1..).help(format!("Only these: {names}")),
                format_flag(),
            ])
        },
    )
}

pub fn show_command() -> Command {
    Command::new("show").about("Show one Discipline, creature, vehicle, power or talent").defer(
        |command| {
            command.args([
                Arg::new("NAME").num_args(1..).required(true).help("Its name, such as cadaver man"),
                format_flag(),
            ])
        },
    )
}

pub fn list(matches: &ArgMatches) -> Result<(), Problems> {
    let mut shelves = Vec::new();
    for word in matches.get_many::<String>("WHAT").into_iter().flatten() {
        let shelf =
            SHELVES.iter().find(|shelf| same_word(word, shelf.name) || same_word(word, shelf.kind));
        let unknown =
            || Mistake::unknown(word, "something to list", SHELVES.iter().map(|shelf| shelf.name));
        shelves.push(shelf.ok_or_else(|| Place::Nowhere.blame(unknown()))?);
    }
    if shelves.is_empty() {
        shelves.extend(&SHELVES);
    }
    let library = Library::default();
    write(
        &shelves.iter().map(|shelf| shelf.list(library.all(shelf.schema))).collect::<Vec<_>>(),
        matches,
    )
}

pub fn show(matches: &ArgMatches) -> Result<(), Problems> {
    let name = matches
        .get_many::<String>("NAME")
        .into_iter()
        .flatten()
        .cloned()
        .collect::<Vec<_>>()
        .join(" ");
    let (library, schemas) =
        (Library::default(), SCHEMAS.iter().filter(|schema| schema.field("note").is_some()));
    let tables: Vec<_> =
        schemas.clone().filter_map(|schema| library.find(schema, &name)).map(describe).collect();
    if tables.is_empty() {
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

fn write(tables: &[Detail], matches: &ArgMatches) -> Result<(), Problems> {
    let format = flags::read("format", &matches.get_one("format").cloned(), Format::read)?;
    let format = format.unwrap_or(Format::Table);
    Ok(shown(report::write_details(
        tables,
        Output { format, writer: &mut io::stdout() },
        screen(),
    ))?)
}
