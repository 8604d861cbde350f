//! The keys of one TOML section, and of `[defaults]`.

use super::entry::Entry;
use super::record::refuse_aliased_repeats;
use crate::question::Mistake;
use crate::question::spelling::{quoted, same_word};
use crate::scenario::{
    GridRequest, MethodChoice, Path, Problem, Problems, RankRequest, Section, Setting, read_trials,
};

const OWN_KEYS: [&str; 6] = ["name", "note", "sweep", "expect", "grid", "rank"];
/// Beside the fields, `[defaults]` may give these.
const SHARED_KEYS: [&str; 2] = ["method", "trials"];

pub fn takes(section: &Section, key: &str) -> bool {
    section.field(key).is_some()
        || OWN_KEYS.iter().chain(&SHARED_KEYS).any(|name| same_word(key, name))
}

/// Reads the `number`th section of its kind, over the defaults in `template`.
pub fn read(table: &Entry, template: &Section, number: usize, problems: &mut Problems) -> Section {
    let Section { kind, settings, library, method, trials, .. } = template.clone();
    let entries = table.table(&format!("[[{}]]", kind.name()), problems);
    let mut section =
        Section { settings, library, method, trials, ..Section::new(kind, number, table.place()) };
    refuse_aliased_repeats(&entries, section.kind.fields(), problems);
    for entry in entries.iter().filter(|entry| !entry.is("sweep")) {
        problems.keep(read_key(entry, &mut section, false));
    }
    // Last, since a sweep takes the place of a single value wherever that stands.
    for sweep in entries.iter().filter(|entry| entry.is("sweep")) {
        let entries = sweep.table("sweep = { bonus = \"0..3\" }", problems);
        refuse_aliased_repeats(&entries, section.kind.fields(), problems);
        entries.iter().for_each(|entry| read_sweep(entry.key, entry, &mut section, problems));
    }
    section
}

pub fn read_defaults(table: &Entry, templates: &mut [Section], problems: &mut Problems) {
    let entries = table.table("[defaults]", problems);
    templates
        .iter()
        .for_each(|template| refuse_aliased_repeats(&entries, template.kind.fields(), problems));
    for entry in entries {
        if OWN_KEYS.iter().chain(&["game"]).any(|key| entry.is(key)) {
            let message = format!("{} cannot have a default", quoted(entry.key));
            problems
                .push(entry.key_place().problem(message, "put it in each section that needs it"));
        } else if !templates.iter().any(|template| takes(template, entry.key)) {
            let others = templates[1..]
                .iter()
                .flat_map(Section::field_names)
                .filter(|name| templates[0].field(name).is_none());
            let names = templates[0].field_names().chain(others).chain(SHARED_KEYS);
            problems.push(entry.key_place().blame(Mistake::unknown(
                entry.key,
                "a field of any section",
                names,
            )));
        } else {
            // A list of heroes is a default for fights, though a roll cannot take it.
            let takers = templates.iter_mut().filter(|template| takes(template, entry.key));
            let results: Vec<_> = takers.map(|template| read_key(&entry, template, true)).collect();
            results.into_iter().min_by_key(Result::is_err).map(|result| problems.keep(result));
        }
    }
}

fn read_key(entry: &Entry, section: &mut Section, is_default: bool) -> Result<(), Problems> {
    let blame = |mistake| entry.place().blame(mistake);
    if section.field(entry.key).is_some() || Path::read(&*section.kind, entry.key).is_some() {
        let field = section.open(entry.key).map_err(|mistake| entry.key_place().blame(mistake))?;
        let (value, places) = entry.placed_value(section.declared(field), &section.library)?;
        section.set(Setting {
            is_default,
            item_places: places.into(),
            ..Setting::new(field, value, entry.place())
        });
    } else if entry.is("name") {
        if let Some(name) = entry.words()? {
            (section.name, section.is_named, section.place) = (name, true, entry.place());
        }
    } else if entry.is("note") {
        section.note = entry.words()?;
    } else if entry.is("expect") {
        let placed = |item: &Entry| Ok::<_, Problem>((item.text()?.into(), item.place()));
        section.expectations = entry.items().iter().map(placed).collect::<Result<_, _>>()?;
    } else if entry.is("grid") {
        section.grid = Some(GridRequest::read(&entry.texts()?.join(","), entry.place())?);
    } else if entry.is("rank") {
        section.rank = Some(RankRequest {
            measure: entry.text()?.into(),
            target: None,
            varied: Vec::new(),
            place: entry.place(),
        });
    } else if entry.is("method") {
        section.method = Some(MethodChoice::read(&entry.text()?).map_err(blame)?);
    } else if entry.is("trials") {
        section.trials = Some(read_trials(&entry.text()?).map_err(blame)?);
    } else {
        let others = [OWN_KEYS.as_slice(), &SHARED_KEYS].concat();
        return Err(entry.key_place().blame(section.unknown_field(entry.key, &others)).into());
    }
    Ok(())
}

/// Without quotes around it, TOML reads `foe.slots` as a table inside a table.
fn read_sweep(name: &str, entry: &Entry, section: &mut Section, problems: &mut Problems) {
    let root = section.kind.field(name.split('.').next().unwrap_or(name));
    if entry.is_table() && root.is_some_and(|root| section.declared(root).domain.schema().is_some())
    {
        for inner in entry.table("", problems) {
            read_sweep(&format!("{name}.{}", inner.key), &inner, section, problems);
        }
    } else if same_word(name, section.kind.name()) && root.is_some() {
        problems.push(
            entry
                .key_place()
                .problem(format!("{} cannot be swept", quoted(name)), "write a section for each"),
        );
    } else if let Some(field) =
        problems.keep(section.open(name).map_err(|mistake| entry.key_place().blame(mistake)))
        && let Some(values) = problems.keep(entry.values(section.declared(field), &section.library))
    {
        section.set(Setting { is_swept: true, ..Setting::sweep(field, values, entry.place()) });
    }
}
