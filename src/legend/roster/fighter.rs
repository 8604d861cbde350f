//! Heroes and foes: their fields, and what the roster fills in.

use super::talent::TALENT;
use super::{CREATURE, CreatureField, DISCIPLINE, DisciplineField, NAME, NOTE, VEHICLE};
use crate::legend::terms::{ATTACKS, CIRCLE, EDGE, SCALE, STOCK};
use crate::question::{Domain, Field, Record, Schema, fields};
use FighterField::*;

/// The fighters on one side.
pub const MAX_SIDE: i64 = 250;

// Foes never roll, so they have none of the last two.
fields! {
    FIELDS by FighterField:
    Name: NAME,
    Circle: Field::new("circle", "Circle", CIRCLE, "Circle, or Threat Circle").lever(2),
    Discipline: Field::new("discipline", "Discipline", Domain::Record(&DISCIPLINE),
        "Gives Wound slots and Karma"),
    Creature: Field::new("creature", "creature", Domain::Record(&CREATURE),
        "Gives Circle, Scale and powers").or("mount"),
    Vehicle: Field::new("vehicle", "vehicle", Domain::Record(&VEHICLE), "Gives Scale"),
    Count: Field::new("count", "count", Domain::Integer { min: 1, max: MAX_SIDE },
        "Identical copies; 1 unless given").lever(1),
    Slots: Field::new("slots", "slots", STOCK, "Wound slots; 0 falls to one Yes").lever(3),
    Wounds: Field::new("wounds", "Wounds", STOCK, "Wounds at the start").carried(),
    Attack: Field::new("attack", "attack", EDGE, "Net dice from tags when attacking").lever(0),
    Defence: Field::new("defence", "defence", EDGE, "Net dice from tags when attacked").lever(0),
    Attacks: Field::new("attacks", "attacks", ATTACKS, "Attacks each round; 1 unless given").lever(1),
    Scale: Field::new("scale", "Scale", SCALE, "Scale, 0 to 5 or by name"),
    Note: NOTE,
    Karma: Field::new("karma", "Karma", STOCK, "Karma Points at the start").lever(3).carried(),
    Talents: Field::new("talents", "talents", Domain::Records(&TALENT), "Talents, spells, charms and items"),
}

pub static HERO: Schema = Schema {
    name: "hero",
    fields: FIELDS,
    counted: Some(Count as usize),
    bundled: "",
    example: "novice slots=3 karma=2 name=Korag",
};

pub static FOE: Schema = Schema {
    name: "foe",
    fields: FIELDS.split_at(Karma as usize).0,
    counted: Some(Count as usize),
    bundled: "",
    example: "3 novice slots=2 name=ork",
};

/// A hero's or a foe's record, read together with the roster entries that it names.
#[derive(Clone, Copy)]
pub struct Sheet<'a>(pub &'a Record);

impl<'a> Sheet<'a> {
    /// Its creature and its vehicle.
    pub fn bodies(self) -> impl Iterator<Item = &'a Record> {
        [Vehicle, Creature].into_iter().filter_map(move |field| self.0.inputs().record(field))
    }

    fn own_or_body(self, own: FighterField, body: CreatureField) -> Option<i32> {
        self.0
            .inputs()
            .get(own)
            .or_else(|| self.bodies().find_map(|entry| entry.inputs().get(body)))
    }

    fn by_discipline(self, field: DisciplineField) -> Option<i32> {
        let by_circle = self.0.inputs().record(Discipline)?.inputs().value(field).numbers();
        by_circle.get(self.circle()? as usize - 1).map(|&number| number as i32)
    }

    pub fn circle(self) -> Option<i32> {
        self.own_or_body(Circle, CreatureField::Circle)
    }

    pub fn scale(self) -> i32 {
        self.own_or_body(Scale, CreatureField::Scale).unwrap_or(0)
    }

    pub fn slots(self) -> Option<i32> {
        let by_crew =
            || self.by_discipline(DisciplineField::Slots).filter(|_| !self.0.inputs().has(Vehicle));
        self.own_or_body(Slots, CreatureField::Slots).or_else(by_crew)
    }

    pub fn karma(self) -> i32 {
        self.0
            .inputs()
            .get(Karma)
            .or_else(|| self.by_discipline(DisciplineField::Karma))
            .unwrap_or(0)
    }

    pub fn count(self) -> i32 {
        self.0.inputs().get(Count).unwrap_or(1)
    }

    pub fn powers(self) -> &'a [Record] {
        self.0
            .inputs()
            .record(Creature)
            .map_or(&[], |creature| creature.inputs().records(CreatureField::Powers))
    }

    pub fn tags(self) -> impl Iterator<Item = &'a str> {
        let tags = self.bodies().flat_map(|body| body.inputs().value(CreatureField::Tags).items());
        tags.map(|tag| tag.as_str())
    }

    /// What the roster calls it.
    pub fn calling(self) -> Option<&'a str> {
        self.bodies()
            .chain(self.0.inputs().record(Discipline))
            .map(Record::name)
            .find(|name| !name.is_empty())
    }

    /// `number` is its place in its list, from 1.
    pub fn name(self, number: usize) -> String {
        let given = Some(self.0.name()).filter(|name| !name.is_empty());
        given
            .or(self.calling())
            .map_or_else(|| format!("{} {number}", self.0.schema.name), Into::into)
    }
}
