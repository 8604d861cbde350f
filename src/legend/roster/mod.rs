//! Who and what can take part: the forms of heroes, foes and talents, and the book's own as data.

pub(super) mod fighter;
mod listing;
pub(super) mod power;
pub(super) mod talent;

pub use listing::{SHELVES, Shelf, describe};

use super::terms::{CIRCLE, SCALE, STOCK};
use crate::question::{Domain, Field, Schema, fields};

const NAME: Field = Field::new("name", "Name", Domain::Text, "What to call it");
const ALSO: Field = Field::new("also", "Also called", Domain::List, "Other names for it");
const NOTE: Field = Field::new("note", "Note", Domain::Text, "A remark of your own");
const BY_CIRCLE: Domain = Domain::Numbers { min: 0, max: 100 };

fields! {
    DISCIPLINE_FIELDS by DisciplineField:
    Name: NAME,
    Class: Field::new("class", "Class", Domain::Text, "Fighter, wanderer or magician"),
    Slots: Field::new("slots", "Wound slots", BY_CIRCLE, "Wound slots, from Novice to Master"),
    Karma: Field::new("karma", "Karma", BY_CIRCLE, "The Karma pool, from Novice to Master"),
    Note: NOTE,
}

// Vehicles have the first of these.
fields! {
    CREATURE_FIELDS by CreatureField:
    Name: NAME,
    Also: ALSO,
    Scale: Field::new("scale", "Scale", SCALE, "Its Scale"),
    Slots: Field::new("slots", "Wound slots", STOCK, "Its Wound slots"),
    Tags: Field::new("tags", "Tags", Domain::List, "Its tags, which give no dice by themselves"),
    Note: NOTE,
    Circle: Field::new("circle", "Circle", CIRCLE, "Its Threat Circle"),
    Powers: Field::new("powers", "Powers", Domain::Records(&power::POWER), "Its powers"),
    Mount: Field::new("mount", "Mount", Domain::Flag, "Whether it is listed as a mount"),
}

pub(super) static DISCIPLINE: Schema = Schema {
    name: "discipline",
    fields: DISCIPLINE_FIELDS,
    counted: None,
    bundled: include_str!("disciplines.toml"),
    example: "slots=2,3,4,5",
};

pub(super) static CREATURE: Schema = Schema {
    name: "creature",
    fields: CREATURE_FIELDS,
    counted: None,
    bundled: include_str!("creatures.toml"),
    example: "novice slots=2",
};

pub(super) static VEHICLE: Schema = Schema {
    name: "vehicle",
    fields: CREATURE_FIELDS.split_at(CreatureField::Circle as usize).0,
    counted: None,
    bundled: include_str!("vehicles.toml"),
    example: "scale=2",
};
