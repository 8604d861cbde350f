//! The keys of one TOML section, and of `[defaults]`.

use super::entry::Entry;
use crate::question::spelling::{quoted, same_word};
use crate::scenario::{
    GridRequest, MethodChoice, Problem, Problems, Section, Setting, read_trials,
};

const OWN_KEYS: [&str; 5] = ["name", "note", "sweep", "expect", "grid"];
/// Beside the fields, `[defaults]` may give these.
const SHARED_KEYS: [&str; 2] = ["method", "trials"];

pub fn takes(section: &Section, key: &str) -> bool {
    section.field(key).is_some()
        || OWN_KEYS.iter().chain(&SHARED_KEYS).any(|name| same_word(key, name))
}

/// Reads the `number`th section of its kind, over the defaults in `template`.
pub fn read(table: &Entry, template: &Section, number: usize, problems: &mut Problems) -> Section {
    let Section { kind, settings, method, trials, .. } = template.clone();
    let entries = table.table(&format!("[[{}]]", kind.name()), problems);
    let mut section =
        Section { settings, method, trials, ..Section::new(kind, number, table.place()) };
    refuse_aliased_repeats(&entries, &section, problems);
    for entry in entries.iter().filter(|entry| !entry.is("sweep")) {
        problems.keep(read_key(entry, &mut section));
    }
    // Last, since a sweep takes the place of a single value wherever that stands.
    for sweep in entries.iter().filter(|entry| entry.is("sweep")) {
        let entries = sweep.table("sweep = { bonus = \"0..3\" }", problems);
        refuse_aliased_repeats(&entries, &section, problems);
        for entry in entries {
            problems.keep(read_sweep(&entry, &mut section));
        }
    }
    section
}

pub fn read_defaults(table: &Entry, templates: &mut [Section], problems: &mut Problems) {
    let entries = table.table("[defaults]", problems);
    templates.iter().for_each(|template| refuse_aliased_repeats(&entries, template, problems));
    for entry in entries {
        if OWN_KEYS.iter().any(|key| entry.is(key)) {
            let message = format!("{} cannot have a default", quoted(entry.key));
            problems
                .push(entry.key_place().problem(message, "put it in each section that needs it"));
        } else if !templates.iter().any(|template| takes(template, entry.key)) {
            problems
                .push(entry.key_place().blame(templates[0].unknown_field(entry.key, &SHARED_KEYS)));
        } else {
            for template in templates.iter_mut().filter(|template| takes(template, entry.key)) {
                problems.keep(read_key(&entry, template));
            }
        }
    }
}

fn refuse_aliased_repeats(entries: &[Entry], section: &Section, problems: &mut Problems) {
    for field in section.kind.fields().iter().filter(|field| field.alias.is_some()) {
        if let Some(second) = entries.iter().filter(|entry| field.is_called(entry.key)).nth(1) {
            problems.push(second.repeated());
        }
    }
}

fn read_key(entry: &Entry, section: &mut Section) -> Result<(), Problem> {
    let blame = |mistake| entry.place().blame(mistake);
    if let Some(field) = section.field(entry.key) {
        let values = [entry.value(&section.kind.fields()[field])?].into();
        section.set(Setting { field, values, is_swept: false, place: entry.place() });
    } else if entry.is("name") {
        if let Some(name) = entry.words()? {
            (section.name, section.is_named, section.place) = (name, true, entry.place());
        }
    } else if entry.is("note") {
        section.note = entry.words()?;
    } else if entry.is("expect") {
        section.expectations = entry.texts()?.into_iter().map(Into::into).collect();
    } else if entry.is("grid") {
        section.grid = Some(GridRequest::read(&entry.texts()?.join(","), entry.place())?);
    } else if entry.is("method") {
        section.method = Some(MethodChoice::read(&entry.text()?).map_err(blame)?);
    } else if entry.is("trials") {
        section.trials = Some(read_trials(&entry.text()?).map_err(blame)?);
    } else {
        let others = [OWN_KEYS.as_slice(), &SHARED_KEYS].concat();
        return Err(entry.key_place().blame(section.unknown_field(entry.key, &others)));
    }
    Ok(())
}

fn read_sweep(entry: &Entry, section: &mut Section) -> Result<(), Problem> {
    let field = section
        .field(entry.key)
        .ok_or_else(|| entry.key_place().blame(section.unknown_field(entry.key, &[])))?;
    let values = entry.values(&section.kind.fields()[field])?.into();
    section.set(Setting { field, values, is_swept: true, place: entry.place() });
    Ok(())
}
