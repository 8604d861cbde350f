//! The records that names stand for: a file's own, and then those that come with the program.

use super::{Place, toml_file};
use crate::legend::SCHEMAS;
use crate::question::spelling::folded;
use crate::question::{Record, Schema, Value};
use compact_str::CompactString;
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Library {
    shelves: [Shelf; SCHEMAS.len()],
}

/// The records of one schema.
#[derive(Default)]
struct Shelf {
    records: Vec<Record>,
    places: Vec<Place>,
    by_name: FxHashMap<CompactString, usize>,
    party: OnceLock<(Value, Arc<[Place]>)>,
}

fn shelf_of(schema: &Schema) -> usize {
    SCHEMAS.iter().position(|known| known.name == schema.name).expect("every schema is listed")
}

/// Each is read when it is first needed, so that a plain roll pays for none.
fn bundled(schema: &'static Schema) -> &'static Shelf {
    static LIBRARIES: [OnceLock<Library>; SCHEMAS.len()] = [const { OnceLock::new() }; _];
    let shelf = shelf_of(schema);
    &LIBRARIES[shelf].get_or_init(|| toml_file::read_bundled(schema)).shelves[shelf]
}

impl Shelf {
    fn find(&self, name: &str) -> Option<&Record> {
        self.by_name.get(name).map(|&index| &self.records[index])
    }
}

impl Library {
    /// Takes the place of any record of the same name, and tells where that one was given.
    pub(super) fn add(&mut self, record: Record, place: Place) -> Option<Place> {
        let shelf = &mut self.shelves[shelf_of(record.schema)];
        let known = shelf.by_name.get(&folded(record.name())).copied();
        let index = known.unwrap_or(shelf.records.len());
        shelf.by_name.extend(record.names().map(|name| (folded(name), index)));
        if known.is_some() {
            shelf.records[index] = record;
            return Some(std::mem::replace(&mut shelf.places[index], place));
        }
        shelf.records.push(record);
        shelf.places.push(place);
        None
    }

    pub fn find(&self, schema: &'static Schema, name: &str) -> Option<&Record> {
        let name = folded(name);
        self.shelves[shelf_of(schema)].find(&name).or_else(|| bundled(schema).find(&name))
    }

    /// All the records that the files name as one value, and where each stands.
    pub(super) fn party(&self, schema: &Schema) -> (Value, Arc<[Place]>) {
        let Shelf { records, places, party, .. } = &self.shelves[shelf_of(schema)];
        party.get_or_init(|| (Value::Records(records[..].into()), places[..].into())).clone()
    }

    pub fn all(&self, schema: &'static Schema) -> impl Iterator<Item = &Record> {
        let own = &self.shelves[shelf_of(schema)];
        let is_kept = |record: &&Record| own.find(&folded(record.name())).is_none();
        bundled(schema).records.iter().filter(is_kept).chain(&own.records)
    }

    /// What a record starts from that gives `name` beside other fields.
    pub(super) fn base(&self, schema: &'static Schema, name: &str) -> Record {
        self.find(schema, name).cloned().unwrap_or_else(|| Record::new(schema).named(name.into()))
    }
}
