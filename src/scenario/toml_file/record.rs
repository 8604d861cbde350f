//! Heroes, foes, talents and the like: named at the top of a file, or written out where they are used.

use super::entry::Entry;
use crate::question::spelling::{quoted, tidy};
use crate::question::{Field, Record, Schema};
use crate::scenario::{Library, Place, Problems};

/// Each item is a table, or words.
pub fn read_list(
    entry: &Entry,
    schema: &'static Schema,
    library: &Library,
) -> Result<(Vec<Record>, Vec<Place>), Problems> {
    let (mut records, mut places, mut problems) = (Vec::new(), Vec::new(), Problems::default());
    for item in entry.items() {
        if item.is_table() {
            let entries = item.table("", &mut problems);
            let name = entries
                .iter()
                .find(|entry| entry.is("name"))
                .map(Entry::words)
                .transpose()?
                .flatten();
            let base = name.map_or_else(|| Record::new(schema), |name| library.base(schema, &name));
            records.push(fill(base, &entries, library, &mut problems));
        } else {
            let read = library.read_records(schema, &item.text()?);
            records.extend(
                problems
                    .keep(read.map_err(|mistake| item.place().blame(mistake)))
                    .into_iter()
                    .flatten(),
            );
        }
        places.resize(records.len(), item.place());
    }
    problems.or((records, places))
}

/// Adds a `[[hero]]` or the like to the library, once for each of its names.
pub fn define(
    table: &Entry,
    schema: &'static Schema,
    needs_name: bool,
    library: &mut Library,
) -> Result<(), Problems> {
    let mut problems = Problems::default();
    let entries = table.table(&format!("[[{}]]", schema.name), &mut problems);
    let record = fill(Record::new(schema), &entries, library, &mut problems);
    let mut names = Vec::new();
    for name in entries.iter().filter(|entry| entry.is("name")).flat_map(Entry::items) {
        names
            .extend(Some((tidy(&name.text()?), name.place())).filter(|(name, _)| !name.is_empty()));
    }
    if names.is_empty() && needs_name {
        problems.push(table.place().problem(
            format!("this `{}` has no name", schema.name),
            "give it a `name` to use it by",
        ));
    } else if names.is_empty() {
        library.add(record.clone(), table.place());
    }
    for (name, place) in names {
        // A file may replace what it includes.
        let replaced = library.add(record.clone().named(name.clone()), place.clone());
        if let Some(first) =
            replaced.filter(|first| *first != place && first.file() == place.file())
        {
            problems.push(place.problem(
                format!("two of `[[{}]]` are named {}", schema.name, quoted(&name)),
                format!("rename this one, or the one on line {}", first.line().unwrap_or(1)),
            ));
        }
    }
    problems.or(())
}

fn fill(
    mut record: Record,
    entries: &[Entry],
    library: &Library,
    problems: &mut Problems,
) -> Record {
    let schema = record.schema;
    refuse_aliased_repeats(entries, schema.fields, problems);
    for entry in entries.iter().filter(|entry| !entry.is("name")) {
        let field = schema.require(entry.key).map_err(|mistake| entry.key_place().blame(mistake));
        let Some(field) = problems.keep(field) else { continue };
        let as_path = || Field {
            name: format!("{}.{}", schema.name, schema.fields[field].name).into(),
            ..schema.fields[field].clone()
        };
        // A mistake names the field as a sweep would have to.
        let value = entry
            .value(&schema.fields[field], library)
            .or_else(|_| entry.value(&as_path(), library));
        record.set(field, problems.keep(value).unwrap_or_default());
    }
    record
}

pub fn refuse_aliased_repeats(entries: &[Entry], fields: &[Field], problems: &mut Problems) {
    for field in fields.iter().filter(|field| field.other_names().next().is_some()) {
        if let Some(second) = entries.iter().filter(|entry| field.is_called(entry.key)).nth(1) {
            problems.push(second.repeated());
        }
    }
}
