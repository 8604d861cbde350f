//! TOML scenarios: the title, includes, named records, defaults and sections of a file.

mod entry;
mod game;
mod record;
mod schema;
mod section;

pub use schema::schema;

use super::{Library, Place, Problem, Problems, Scenario, Section, kinds};
use crate::dice::Loader;
use crate::legend::SCHEMAS;
use crate::question::spelling::{grouped, quoted};
use crate::question::{Domain, Kind, Mistake, Schema, Source};
use entry::{Entry, entries};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;
use toml::de::DeTable;

const MAX_MIB: usize = 16;
const MAX_INCLUDES: usize = 100;
const MAX_SECTIONS: usize = 100_000;
/// Values given or swept, over all sections. They are held in memory, unlike the rows they make.
const MAX_VALUES: usize = 5_000_000;
const FILE_KEYS: [&str; 3] = ["title", "include", "defaults"];

pub fn read(source: Arc<Source>, load: Loader) -> Result<Scenario, Problems> {
    let (mut reader, document) = (Reader::new(load), parse(&source)?);
    let entries = entries(&document, &source, &mut reader.problems);
    reader.read_games(&source, &entries);
    reader.take_shared(&source, &entries);
    let title = entries.iter().find(|entry| entry.is("title"));
    let title = title.and_then(|entry| reader.problems.keep(entry.words())).flatten();
    let sections = reader.sections(&entries);
    reader.problems.or(Scenario { title, sections })
}

pub fn read_template(
    kind: &dyn Kind,
    source: Arc<Source>,
    load: Loader,
) -> Result<Section, Problems> {
    let mut reader = Reader::new(load);
    reader.read_shared(&source)?;
    let template =
        reader.templates.into_iter().find(|template| template.kind.name() == kind.name());
    reader.problems.or(template.expect("every kind has a template"))
}

pub fn read_bundled(schema: &'static Schema) -> Library {
    let (source, mut library) =
        (Arc::new(Source::new(schema.name, schema.bundled)), Library::default());
    let document = parse(&source).expect("the bundled records are TOML");
    for table in entries(&document, &source, &mut Problems::default()).iter().flat_map(Entry::items)
    {
        record::define(&table, schema, true, &mut library).expect("the bundled records are valid");
    }
    library
}

struct Reader<'a> {
    load: Loader<'a>,
    /// For each kind and then each rule file, a section with the defaults so far.
    templates: Vec<Section>,
    /// For each `[[game]]`, by where it starts, its template if its rule file could be read.
    games: FxHashMap<usize, Option<usize>>,
    kinds: usize,
    library: Arc<Library>,
    /// The chain of files being read.
    including: Vec<PathBuf>,
    includes: usize,
    problems: Problems,
}

impl<'a> Reader<'a> {
    fn new(load: Loader<'a>) -> Self {
        let templates: Vec<_> =
            kinds().into_iter().map(|kind| Section::new(kind, 1, Place::Nowhere)).collect();
        Self {
            load,
            kinds: templates.len(),
            templates,
            games: FxHashMap::default(),
            library: Arc::default(),
            including: Vec::new(),
            includes: 0,
            problems: Problems::default(),
        }
    }

    fn read_shared(&mut self, source: &Arc<Source>) -> Result<(), Problem> {
        let document = parse(source)?;
        let entries = entries(&document, source, &mut self.problems);
        self.take_shared(source, &entries);
        Ok(())
    }

    /// Takes included files' names and defaults in order and then the file's own, so the nearest wins.
    fn take_shared(&mut self, source: &Source, entries: &[Entry]) {
        self.including.push(source.path.clone());
        for include in entries.iter().filter(|entry| entry.is("include")).flat_map(Entry::items) {
            let included = self.include(source, &include);
            self.problems.keep(included);
        }
        self.including.pop();
        let (records, others): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| {
            SCHEMAS.iter().any(|schema| entry.is(schema.name))
                && entry.items().iter().all(Entry::is_table)
        });
        self.define(&records);
        for entry in others {
            if entry.is("defaults") {
                section::read_defaults(entry, &mut self.templates, &mut self.problems);
            } else if !FILE_KEYS.into_iter().chain(self.kind_names()).any(|key| entry.is(key)) {
                self.problems.push(self.misplaced(entry));
            }
        }
    }

    fn define(&mut self, lists: &[&Entry]) {
        self.templates.iter_mut().for_each(|template| template.library = Arc::default());
        let library = Arc::get_mut(&mut self.library).expect("no section has been read yet");
        for schema in SCHEMAS {
            let mut fields = self.templates.iter().flat_map(|template| template.kind.fields());
            let is_party = fields.any(
                |field| matches!(field.domain, Domain::Party(party) if party.name == schema.name),
            );
            let tables: Vec<_> = lists
                .iter()
                .filter(|list| list.is(schema.name))
                .flat_map(|list| list.items())
                .collect();

            tables.iter().for_each(|table| {
                _ = self.problems.keep(record::define(table, schema, !is_party, library))
            });
        }
        self.templates.iter_mut().for_each(|template| template.library = self.library.clone());
    }

    fn include(&mut self, from: &Source, entry: &Entry) -> Result<(), Problem> {
        let name = entry.text()?;
        let path = from.beside(&name);
        self.includes += 1;
        if self.including.contains(&path) {
            let message = format!("including {} leads back to itself", quoted(&name));
            return Err(entry.place().problem(message, "take out one `include` of the circle"));
        } else if self.includes > MAX_INCLUDES {
            let message = format!("this scenario includes over {MAX_INCLUDES} files");
            return Err(entry
                .place()
                .problem(message, "see whether they include each other in a circle"));
        }
        let source = Arc::new((self.load)(&path).map_err(|mistake| entry.place().blame(mistake))?);
        self.read_shared(&source)
    }

    fn kind_names(&self) -> impl Iterator<Item = &'static str> {
        self.templates[..self.kinds].iter().map(|template| template.kind.name())
    }

    fn misplaced(&self, entry: &Entry) -> Problem {
        match self.templates.iter().find(|template| section::takes(template, entry.key)) {
            Some(template) if !entry.items().iter().all(Entry::is_table) || entry.is("sweep") => {
                entry.key_place().problem(
                    format!("{} stands outside any section", quoted(entry.key)),
                    format!("put it below a `[[{}]]` line", template.kind.name()),
                )
            }
            _ => {
                let valid =
                    self.kind_names().chain(FILE_KEYS).chain(SCHEMAS.map(|schema| schema.name));
                entry.key_place().blame(Mistake::unknown(
                    entry.key,
                    "part of a scenario file",
                    valid,
                ))
            }
        }
    }

    fn sections(&mut self, entries: &[Entry]) -> Vec<Section> {
        let (mut sections, mut values) = (Vec::new(), 0);
        for template in &self.templates[..self.kinds] {
            let lists = entries.iter().filter(|entry| entry.is(template.kind.name()));
            for (index, entry) in lists.flat_map(Entry::items).enumerate() {
                let template = match self.games.get(&entry.start()) {
                    None => template,
                    Some(Some(game)) => &self.templates[*game],
                    Some(None) => continue,
                };
                let section = section::read(&entry, template, index + 1, &mut self.problems);
                values +=
                    section.settings.iter().map(|setting| setting.values.len()).sum::<usize>();
                if sections.len() == MAX_SECTIONS || values > MAX_VALUES {
                    let (sections, values) = (grouped(MAX_SECTIONS), grouped(MAX_VALUES));
                    let message =
                        format!("a file may have {sections} sections, with {values} values in all");
                    self.problems.push(
                        entry.place().problem(message, "split it here, or use a CSV scenario"),
                    );
                    return Vec::new();
                }
                sections.push((entry.start(), section));
            }
        }
        sections.sort_by_key(|&(start, _)| start);
        let mut named = FxHashMap::default();
        for (_, section) in &sections {
            if let Some(first) =
                named.insert(&section.name, &section.place).filter(|_| !self.problems.is_full())
            {
                self.problems.push(section.place.problem(
                    format!("two sections are named {}", quoted(&section.name)),
                    format!("rename this one, or the one on line {}", first.line().unwrap_or(1)),
                ));
            }
        }
        let (mut linked, mut numbers) = (Vec::new(), FxHashMap::default());
        for (_, mut section) in sections {
            if !self.problems.is_full() {
                self.problems.keep(section.link(&linked, &numbers));
            }
            section.fill_party();
            numbers.insert(section.name.to_lowercase(), linked.len());
            linked.push(section);
        }
        linked
    }
}

fn parse(source: &Arc<Source>) -> Result<DeTable<'_>, Problem> {
    if source.text.len() > MAX_MIB << 20 {
        let message = format!("a TOML scenario may be {MAX_MIB} MiB at most");
        return Err(
            Place::File(source.path.clone()).problem(message, "use a sweep, or a CSV scenario")
        );
    }
    DeTable::parse(&source.text).map(toml::Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let line_start = source.text[..source.text.floor_char_boundary(span.start)]
            .rfind('\n')
            .map_or(0, |end| end + 1);
        let line = source.text[line_start..].lines().next().unwrap_or("");
        Place::Text(source.clone(), span).problem(error.message(), syntax_help(line))
    })
}

fn syntax_help(line: &str) -> &'static str {
    let has = |signs: &[char]| line.contains(signs);
    if line.starts_with("```") {
        "take out the lines with ```, which came along with the copied text"
    } else if has(&['\u{a0}', '\u{202f}', '\u{3000}', '\u{200b}']) {
        "this line has a no-break space or another special space: type its spaces again"
    } else if has(&['“', '”', '„', '‘', '’']) && !has(&['"']) {
        "type straight quotes (\") in place of the curly ones"
    } else if has(&['−', '–']) && !has(&['"']) {
        "type a plain hyphen (-) in place of the dash"
    } else if has(&['\\']) {
        "a backslash is special between double quotes: use / or single quotes"
    } else if line.trim_start().starts_with('[') {
        "each section or hero starts with a line like `[[roll]]` or `[[hero]]`, and `[defaults]` stands once"
    } else {
        "write each field once, as `name = value`; words and ranges go in quotes, as in `circle = \"warden\"`"
    }
}
