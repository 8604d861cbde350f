//! Creatures' powers, as far as they change dice or attacks.

use super::{NAME, NOTE};
use crate::legend::terms::ATTACKS;
use crate::question::spelling::counted;
use crate::question::{Choice, Domain, Field, Record, Schema, Value, fields};
use PowerField::*;

const WHEN: Domain = Domain::Choice(&[
    Choice::new(0, "always", "always"),
    Choice::new(1, "wounded", "from its first Wound"),
    Choice::new(2, "hero_wounded", "once a hero is wounded"),
    Choice::new(3, "outnumbered", "while more than one hero stands"),
]);
const DRAIN: Domain =
    Domain::Amount { min: 0, max: 20, words: &[Choice::new(0, "circle", "its Circle in")] };

fields! {
    FIELDS by PowerField:
    Name: NAME,
    Attacks: Field::new("attacks", "Attacks", ATTACKS, "Its attacks each round, in all"),
    WhenField: Field::new("when", "When", WHEN, "When it has those attacks"),
    CorruptKarma: Field::new("corrupt_karma", "Corrupts Karma", Domain::Flag,
        "Each Karma Point spent on a roll against it is a penalty die, and buys no bonus die"),
    Drain: Field::new("drain", "Drain", DRAIN, "Penalty dice on casting rolls near it"),
    Note: NOTE,
}

pub static POWER: Schema = Schema {
    name: "power",
    fields: FIELDS,
    counted: None,
    bundled: include_str!("powers.toml"),
    example: "attacks=2",
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum When {
    #[default]
    Always,
    Wounded,
    HeroWounded,
    Outnumbered,
}

/// What all of a creature's powers come to.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Powers {
    /// Attacks in all, and when it has them.
    pub fury: (i32, When),
    pub corrupts_karma: bool,
    pub drain: i32,
}

impl Powers {
    pub fn of(powers: &[Record], circle: i32) -> Self {
        let mut all = Self::default();
        for power in powers.iter().map(Record::inputs) {
            if power.count(Attacks) > all.fury.0 {
                let whens = [When::Always, When::Wounded, When::HeroWounded, When::Outnumbered];
                all.fury = (power.count(Attacks), power.choice(WhenField, whens));
            }
            all.corrupts_karma |= power.flag(CorruptKarma);
            all.drain +=
                if let Value::Choice(_) = power.value(Drain) { circle } else { power.count(Drain) };
        }
        all
    }
}

/// What a power does in a fight, if it is modelled.
pub fn effect(power: &Record) -> Option<String> {
    let power = power.inputs();
    let attacks = power.get(Attacks).map(|attacks| {
        let when =
            if power.count(WhenField) > 0 { power.value(WhenField).text() } else { "a round" };
        format!("{} {when}", counted(attacks, "attack", "attacks"))
    });
    let corrupt = power
        .flag(CorruptKarma)
        .then(|| "each Karma Point spent on a roll against it is a penalty die".into());
    let drain = match power.value(Drain) {
        Value::Empty => None,
        Value::Choice(circle) => Some(format!("{} penalty dice on attack spells", circle.label)),
        _ => Some(format!(
            "{} on attack spells",
            counted(power.count(Drain), "penalty die", "penalty dice")
        )),
    };
    let effects: Vec<_> = [attacks, corrupt, drain].into_iter().flatten().collect();
    (!effects.is_empty()).then(|| effects.join(", "))
}
