//! The roster in words, for `list` and `show`.

use super::talent::{self, Kind, TALENT, TalentField};
use super::{CREATURE, CreatureField, DISCIPLINE, DisciplineField, VEHICLE, power};
use crate::legend::terms::CIRCLES;
use crate::question::{Detail, Record, Role, Schema, Value};

/// A part of the roster that is listed as one table.
pub struct Shelf {
    pub name: &'static str,
    /// The kind of its table, and what one of its entries is.
    pub kind: &'static str,
    pub schema: &'static Schema,
    pub holds: fn(&Record) -> bool,
    heading: &'static str,
    columns: &'static [Column],
    remark: &'static str,
}

/// A name, a label and how to fill it.
type Column = (&'static str, &'static str, fn(&Record) -> Value);

fn cell(record: &Record, field: impl Into<usize>) -> Value {
    record.inputs().value(field).clone()
}

fn by_circle(record: &Record, field: DisciplineField) -> Value {
    Value::text_of(cell(record, field).spelled().replace("; ", " / "))
}

const CIRCLE: Column = ("circle", "Circle", |entry| cell(entry, CreatureField::Circle));
const SCALE: Column =
    ("scale", "Scale", |entry| Value::Integer(entry.inputs().count(CreatureField::Scale).into()));
const SLOTS: Column = ("slots", "Slots", |entry| cell(entry, CreatureField::Slots));
const TAGS: Column = ("tags", "Tags", |entry| cell(entry, CreatureField::Tags));
const POWERS: Column = ("powers", "Powers", |entry| {
    let powers = entry.inputs().records(CreatureField::Powers).iter();
    let marked = powers.map(|one| {
        format!("{}{}", one.name(), if power::effect(one).is_some() { " (applies)" } else { "" })
            .into()
    });
    Value::List(marked.collect())
});
const EFFECTS: &[Column] = &[
    ("cost", "Karma", |entry| Value::text_of(talent::cost(entry))),
    ("effect", "Effect", |entry| match cell(entry, TalentField::Note).text() {
        "" => Value::text_of(talent::effect(entry)),
        note => Value::text_of(format!("{}. {note}", talent::effect(entry))),
    }),
];

fn is_usable(entry: &Record, kinds: &[Kind]) -> bool {
    talent::is_modelled(entry) && kinds.contains(&talent::kind_of(entry))
}

pub static SHELVES: [Shelf; 7] = [
    Shelf {
        name: "disciplines",
        kind: "discipline",
        schema: &DISCIPLINE,
        holds: |_| true,
        heading: "Disciplines",
        columns: &[
            ("class", "Class", |entry| cell(entry, DisciplineField::Class)),
            ("slots", "Wound slots", |entry| by_circle(entry, DisciplineField::Slots)),
            ("karma", "Karma", |entry| by_circle(entry, DisciplineField::Karma)),
        ],
        remark: "The figures are for Novice / Journeyman / Warden / Master.",
    },
    Shelf {
        name: "creatures",
        kind: "creature",
        schema: &CREATURE,
        holds: |entry| !entry.inputs().flag(CreatureField::Mount),
        heading: "Creatures",
        columns: &[CIRCLE, SCALE, POWERS],
        remark: "The book gives no Wound slots for these, so a fight needs them from you, as in `cadaver man slots=2`. Only the powers marked so apply in a fight.",
    },
    Shelf {
        name: "mounts",
        kind: "mount",
        schema: &CREATURE,
        holds: |entry| entry.inputs().flag(CreatureField::Mount),
        heading: "Mounts",
        columns: &[CIRCLE, SCALE, SLOTS, TAGS],
        remark: "Tags give no dice by themselves: count those that apply as `attack` and `defence`.",
    },
    Shelf {
        name: "vehicles",
        kind: "vehicle",
        schema: &VEHICLE,
        holds: |_| true,
        heading: "Vehicles",
        columns: &[SCALE, SLOTS, TAGS],
        remark: "A vehicle needs its crew's Circle, and its Critical Hits as slots: `journeyman drakkar slots=3`.",
    },
    Shelf {
        name: "talents",
        kind: "talent",
        schema: &TALENT,
        holds: |entry| is_usable(entry, &[Kind::Talent]),
        heading: "Talents",
        columns: EFFECTS,
        remark: "K is the Karma put in, as in `Multi-Strike 2`. The book's other talents are not modelled; `yesand show NAME` says why.",
    },
    Shelf {
        name: "spells",
        kind: "spell",
        schema: &TALENT,
        holds: |entry| is_usable(entry, &[Kind::Spell]),
        heading: "Spells",
        columns: EFFECTS,
        remark: "These go in `talents` too. The casting roll of any spell in the book is `yesand odds --spell NAME`.",
    },
    Shelf {
        name: "charms",
        kind: "charm",
        schema: &TALENT,
        holds: |entry| is_usable(entry, &[Kind::Charm, Kind::Item]),
        heading: "Charms and items",
        columns: EFFECTS,
        remark: "These go in `talents` too.",
    },
];

impl Shelf {
    pub fn list<'a>(&self, entries: impl Iterator<Item = &'a Record>) -> Detail {
        let columns = self.columns.iter().map(|&(name, label, _)| (name, label, Role::Picked));
        let columns: Vec<_> = [("name", "Name", Role::Name)].into_iter().chain(columns).collect();
        let mut table = Detail::new(self.kind, self.heading, &columns);
        let mut entries: Vec<_> = entries.filter(|entry| (self.holds)(entry)).collect();
        entries.sort_by_key(|entry| entry.name());
        for entry in entries {
            let cells = self.columns.iter().map(|(_, _, cell)| cell(entry));
            table.row([Value::text_of(entry.name())].into_iter().chain(cells));
        }
        table.header.remarks.push(self.remark.into());
        table
    }
}

/// All that is known of one entry.
pub fn describe(entry: &Record) -> Detail {
    let (schema, inputs) = (entry.schema, entry.inputs());
    let mut facts: Vec<(String, Value)> = Vec::new();
    let mut add = |label: &str, value: Value| {
        facts.extend((!value.is_empty()).then(|| (label.into(), value)))
    };
    let power_effect =
        |one| Value::text_of(power::effect(one).as_deref().unwrap_or("not modelled"));

    match schema.name {
        "discipline" => {
            add("Class", cell(entry, DisciplineField::Class));
            let [slots, karma] = [DisciplineField::Slots, DisciplineField::Karma]
                .map(|field| inputs.value(field).numbers());
            for ((circle, slots), karma) in CIRCLES.iter().zip(slots).zip(karma) {
                add(circle.label, Value::text_of(format!("Wound slots {slots}, Karma {karma}")));
            }
        }
        "talent" => {
            add("Effect", Value::text_of(talent::effect(entry)));
            if talent::is_modelled(entry) {
                add("Karma", Value::text_of(talent::cost(entry)));
                add("As a [[talent]]", Value::text_of(as_toml(entry)));
            }
        }
        "power" => add("Effect", power_effect(entry)),
        _ => {
            [CIRCLE, SCALE].iter().for_each(|(_, label, cell)| add(label, cell(entry)));
            let slots = Some(cell(entry, CreatureField::Slots)).filter(|slots| !slots.is_empty());
            add("Wound slots", slots.unwrap_or(Value::text_of("not in the book: give `slots`")));
            add("Tags", cell(entry, CreatureField::Tags));
            inputs
                .records(CreatureField::Powers)
                .iter()
                .for_each(|one| add(one.name(), power_effect(one)));
        }
    }
    add("Note", schema.field("note").map(|note| cell(entry, note)).unwrap_or_default());
    let kind = schema.field("kind").map(|kind| inputs.value(kind).text());
    let kind = kind.filter(|kind| !kind.is_empty()).unwrap_or(schema.name);
    let columns = [("fact", "Fact", Role::Name), ("value", "Value", Role::Picked)];
    let mut table = Detail::new(schema.name, &format!("{} ({kind})", entry.name()), &columns);
    facts.into_iter().for_each(|(label, value)| table.row([Value::text_of(label), value]));
    table
}

/// The fields that make a talent what it is, for a user to start their own from.
fn as_toml(entry: &Record) -> String {
    let given =
        entry.schema.fields.iter().zip(&entry.values).filter(|(_, value)| !value.is_empty());
    let pairs = given.filter_map(|(field, value)| match value {
        Value::Text(_) => None,
        Value::Choice(word) => Some(format!("{} = \"{}\"", field.name, word.name)),
        _ => Some(format!("{} = {}", field.name, value.spelled())),
    });
    pairs.collect::<Vec<_>>().join(", ")
}
