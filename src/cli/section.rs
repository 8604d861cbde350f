//! One section from the command line, with a flag for each of its fields.

use super::inputs;
use clap::{Arg, ArgAction, ArgMatches, value_parser};
use std::path::PathBuf;
use std::sync::Arc;
use yesand::question::{Domain, Field, Kind, Record, Value};
use yesand::scenario::{Place, Problems, Scenario, Section, Setting};

/// `left_out` are fields that make sense only in a file.
pub fn flags(kind: &dyn Kind, heading: &'static str, left_out: &[&str]) -> Vec<Arg> {
    let include =
        Arg::new("include").long("include").value_name("FILE").value_parser(value_parser!(PathBuf));
    let include = include.help("A TOML file with your party, talents or defaults");
    let fields = kind.fields().iter().filter(|field| !left_out.contains(&&*field.name));
    fields.map(flag).chain([include]).map(|flag| flag.help_heading(heading)).collect()
}

pub fn flag(field: &Field) -> Arg {
    let name = field.name.to_string();
    let help = match field.domain {
        Domain::Choice(_) | Domain::Rank(_) => {
            format!("{} [{}]", field.help, field.words().join(", "))
        }
        _ => field.help.to_string(),
    };
    let flag = Arg::new(&name).long(name.replace('_', "-")).visible_alias(field.alias).help(help);
    let flag = if name.contains('_') { flag.alias(name) } else { flag };
    match field.domain {
        Domain::Flag => flag.value_name("VALUES").num_args(0..=1).default_missing_value("true"),
        Domain::List => flag.value_name("NAMES").action(ArgAction::Append),
        Domain::Records(_) | Domain::Party(_) => {
            flag.value_name("SPEC").num_args(1..).action(ArgAction::Append)
        }
        Domain::Record(_) => flag.value_name("SPEC"),
        // `-4..4` is not a number to clap, so it would take that for a flag.
        Domain::Integer { .. }
        | Domain::Steps(_)
        | Domain::Fraction { .. }
        | Domain::Expression => flag.value_name("VALUES").allow_hyphen_values(true),
        _ => flag.value_name("VALUES"),
    }
}

pub fn read(kind: Arc<dyn Kind>, matches: &ArgMatches) -> Result<Scenario, Problems> {
    let mut section = match matches.get_one::<PathBuf>("include") {
        Some(path) => {
            let source = inputs::include(path)
                .map_err(|mistake| Place::File(path.clone()).blame(mistake))?;
            Section::including(&*kind, source, &inputs::include)?
        }
        None => Section::new(kind.clone(), 1, Place::Nowhere),
    };
    set_fields(&mut section, matches, |_| true)?;
    section.fill_party();
    Ok(Scenario { title: None, sections: vec![section] })
}

/// Takes the flags that were given, of the fields for which `has_flag` holds.
pub fn set_fields(
    section: &mut Section,
    matches: &ArgMatches,
    has_flag: impl Fn(&Field) -> bool,
) -> Result<(), Problems> {
    let is_given = |field: &Field| has_flag(field) && matches.ids().any(|id| *id == *field.name);
    let kind = section.kind.clone();
    let mut given: Vec<_> =
        kind.fields().iter().enumerate().filter(|(_, field)| is_given(field)).collect();
    given.sort_by_key(|(_, field)| matches.index_of(&field.name));
    let mut problems = Problems::default();
    for (index, field) in given {
        let flag = field.name.replace('_', "-");
        let read = |text: &str| section.read(index, text, Place::Flag(format!("--{flag} {text}")));
        let is_named = |record: &Record| {
            !record.name().is_empty()
                || record.values.iter().any(|value| !value.records().is_empty())
        };
        let is_whole = |text: &str| {
            !text.contains('=')
                && read(text).is_ok_and(|setting| setting.values[0].records().iter().all(is_named))
        };
        let settings = texts(matches, field, is_whole)
            .iter()
            .filter_map(|text| problems.keep(read(text)))
            .collect();
        if let Some(setting) = joined(settings) {
            section.set(setting);
        }
    }
    problems.or(())
}

/// A flag's values. Words without quotes, as in `--foe 3 bog gobs`, are one unless each `is_whole`.
fn texts(matches: &ArgMatches, field: &Field, is_whole: impl Fn(&str) -> bool) -> Vec<String> {
    let uses = matches.get_occurrences::<String>(&field.name).into_iter().flatten();
    let texts = uses.map(|words| words.cloned().collect::<Vec<_>>()).flat_map(|words| {
        let are_apart =
            words.len() == 1 || words.iter().all(|word| word.contains(' ') || is_whole(word));
        if are_apart { words } else { vec![words.join(" ")] }
    });
    match field.domain {
        Domain::List => vec![texts.collect::<Vec<_>>().join(",")],
        _ => texts.collect(),
    }
}

/// Several lists of records as one, which knows each record's flag.
fn joined(mut settings: Vec<Setting>) -> Option<Setting> {
    if settings.len() < 2 {
        return settings.pop();
    }
    let placed = settings.iter().flat_map(|setting| {
        setting.values[0].records().iter().map(|record| (record.clone(), setting.place.clone()))
    });
    let (records, places): (Vec<_>, Vec<_>) = placed.unzip();
    let first = settings.swap_remove(0);
    Some(Setting {
        values: [Value::Records(records.into())].into(),
        item_places: places.into(),
        ..first
    })
}
