//! Talents, spells, charms and items: a small vocabulary of effects, and what it comes to in numbers.

use super::{NAME, NOTE};
use crate::question::spelling::{counted, listed, quoted};
use crate::question::{Choice, Domain, Field, Mistake, Record, Schema, Value, fields};
use TalentField::*;

const WORDS: &[Choice] = &[
    Choice::new(0, "circle", "Circle"),
    Choice::new(1, "karma", "K"),
    Choice::new(2, "karma_less_one", "K-1"),
];
const AMOUNT: Domain = Domain::Amount { min: 0, max: 20, words: WORDS };
const KIND: Domain = Domain::Choice(&[
    Choice::new(0, "talent", "talent"),
    Choice::new(1, "spell", "spell"),
    Choice::new(2, "charm", "charm"),
    Choice::new(3, "item", "item"),
]);
const ON: Domain = Domain::Choice(&[
    Choice::new(0, "all", "on all rolls"),
    Choice::new(1, "attack", "on attack"),
    Choice::new(2, "defence", "on defence"),
    Choice::new(3, "either", "on attack or on defence"),
    Choice::new(4, "casting", "on casting rolls"),
    Choice::new(5, "other", "outside fights"),
]);
const LASTS: Domain = Domain::Choice(&[
    Choice::new(0, "roll", "for one roll"),
    Choice::new(1, "turn", "for one turn"),
    Choice::new(2, "next_attack", "for the next attack unless hit first"),
    Choice::new(3, "scene", "for the scene"),
]);
const HELPS: Domain = Domain::Choice(&[
    Choice::new(0, "self", ""),
    Choice::new(1, "ally", "to the next hero listed"),
    Choice::new(2, "companions", "to the companions"),
]);

fields! {
    FIELDS by TalentField:
    Name: NAME,
    KindField: Field::new("kind", "Kind", KIND, "What it is; a talent unless given"),
    Cost: Field::new("cost", "Cost", AMOUNT, "Karma for each use; 1 unless given"),
    Karma: Field::new("karma", "K", Domain::Integer { min: 1, max: 20 },
        "The Karma put into it, for the amounts that are given as `karma`; 1 unless given"),
    OnField: Field::new("on", "On", ON, "The rolls that it works on; all unless given"),
    LastsField: Field::new("lasts", "Lasts", LASTS, "How long one use lasts; a roll unless given"),
    HelpsField: Field::new("helps", "Helps", HELPS, "Who gains by it; its user unless given"),
    Dice: Field::new("dice", "Dice", Domain::Amount { min: -20, max: 20, words: WORDS }, "Bonus dice"),
    AutoPlus: Field::new("auto_plus", "Automatic +", AMOUNT, "Automatic + results"),
    Attacks: Field::new("attacks", "Attacks", AMOUNT, "Extra attacks; on defence, one after a block"),
    Slots: Field::new("slots", "Slots", AMOUNT, "Extra Wound slots"),
    Multiply: Field::new("multiply", "Multiply", AMOUNT, "What an attack's Wounds are multiplied by"),
    IgnoreWounds: Field::new("ignore_wounds", "Ignores Wounds", Domain::Flag, "One's own Wounds give no penalty dice"),
    FreeSpells: Field::new("free_spells", "Free spells", Domain::Flag, "Spells cost no Karma"),
    ForgoesAttack: Field::new("forgoes_attack", "Forgoes attack", Domain::Flag, "Its user does not attack that turn or scene"),
    Exclusive: Field::new("exclusive", "Exclusive", Domain::Flag, "No other talent adds attacks in the same turn"),
    Once: Field::new("once", "Once a day", Domain::Flag, "It works once in an evening of fights"),
    FatalSurplus: Field::new("fatal_surplus", "Fatal surplus", Domain::Flag, "Wounds in its slots kill unless healed after the fight"),
    LeftOut: Field::new("left_out", "Left out", Domain::Text, "Its effect, if that is not modelled"),
    Note: NOTE,
}

pub static TALENT: Schema = Schema {
    name: "talent",
    fields: FIELDS,
    counted: Some(Karma as usize),
    bundled: include_str!("talents.toml"),
    example: "dice=2 on=attack",
};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Talent,
    Spell,
    Charm,
    Item,
}

#[derive(Clone, Copy, PartialEq)]
pub enum On {
    All,
    Attack,
    Defence,
    Either,
    Casting,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lasts {
    Roll,
    Turn,
    NextAttack,
    Scene,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Helps {
    User,
    Ally,
    Companions,
}

/// A talent in numbers, for one user.
#[derive(Clone, Copy, PartialEq)]
pub struct Talent {
    pub kind: Kind,
    pub cost: i32,
    pub on: On,
    pub lasts: Lasts,
    pub helps: Helps,
    pub effect: Effect,
    pub forgoes_attack: bool,
    pub is_exclusive: bool,
    pub is_once: bool,
    pub has_fatal_surplus: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effect {
    pub dice: i32,
    pub auto_plus: i32,
    pub attacks: i32,
    pub slots: i32,
    /// The times over that an attack deals its Wounds, beyond once.
    pub more_wounds: i32,
    pub ignores_wounds: bool,
    pub frees_spells: bool,
}

pub fn kind_of(talent: &Record) -> Kind {
    talent.inputs().choice(KindField, [Kind::Talent, Kind::Spell, Kind::Charm, Kind::Item])
}

pub fn is_modelled(talent: &Record) -> bool {
    !talent.inputs().has(LeftOut)
}

impl Talent {
    /// `most_karma` caps what can be put into it.
    pub fn read(record: &Record, circle: Option<i32>, most_karma: i32) -> Result<Self, Mistake> {
        let (inputs, name) = (record.inputs(), quoted(&record.spelled()));
        if !is_modelled(record) {
            return Err(Mistake::new(
                format!("{name} is not modelled: its effect is {}", inputs.value(LeftOut).text()),
                "take it out, or write a `[[talent]]` with the effect that your table gives it; `yesand list talents` shows those that are modelled",
            ));
        }
        let karma = inputs.get(Karma).unwrap_or(1).min(most_karma);
        let amount = |field: TalentField, unless_given| match inputs.value(field) {
            Value::Choice(word) => [circle, Some(karma), Some(karma - 1)][word.number as usize]
                .ok_or_else(|| {
                    Mistake::new(
                        format!("{name} depends on its user's Circle"),
                        "give the hero's `circle`",
                    )
                }),
            _ => Ok(inputs.get(field).unwrap_or(unless_given)),
        };
        let effects = [Dice, AutoPlus, Attacks, Slots, Multiply, IgnoreWounds, FreeSpells];
        if !effects.into_iter().any(|field| inputs.has(field)) {
            let names = effects.map(|field| &*FIELDS[field as usize].name).join(", ");
            return Err(Mistake::new(
                format!("{name} is not in the book, and has no effect of its own"),
                format!("check its name, or give it one of {names}"),
            ));
        }
        let scales = |field| matches!(inputs.value(field), Value::Choice(word) if word.number > 0);
        if inputs.has(Karma) && !effects.into_iter().chain([Cost]).any(scales) {
            let message = format!("{name} does not grow with the Karma put into it");
            return Err(Mistake::new(message, "leave out the number"));
        }
        Ok(Self {
            kind: kind_of(record),
            cost: amount(Cost, 1)?,
            on: inputs.choice(
                OnField,
                [On::All, On::Attack, On::Defence, On::Either, On::Casting, On::Other],
            ),
            lasts: inputs
                .choice(LastsField, [Lasts::Roll, Lasts::Turn, Lasts::NextAttack, Lasts::Scene]),
            helps: inputs.choice(HelpsField, [Helps::User, Helps::Ally, Helps::Companions]),
            effect: Effect {
                dice: amount(Dice, 0)?,
                auto_plus: amount(AutoPlus, 0)?,
                attacks: amount(Attacks, 0)?,
                slots: amount(Slots, 0)?,
                more_wounds: amount(Multiply, 1)? - 1,
                ignores_wounds: inputs.flag(IgnoreWounds),
                frees_spells: inputs.flag(FreeSpells),
            },
            forgoes_attack: inputs.flag(ForgoesAttack),
            is_exclusive: inputs.flag(Exclusive),
            is_once: inputs.flag(Once),
            has_fatal_surplus: inputs.flag(FatalSurplus),
        })
    }

    /// Whether the roll that it helps is its own casting roll.
    pub fn is_attack_spell(&self) -> bool {
        (self.kind, self.on, self.lasts) == (Kind::Spell, On::Attack, Lasts::Roll)
    }

    /// Whether it turns a block into an attack.
    pub fn is_counter(&self) -> bool {
        self.on == On::Defence && self.effect.attacks > 0
    }

    /// Whether it is taken up before its user's attacks, and not for a roll.
    pub fn is_prepared(&self) -> bool {
        self.forgoes_attack || self.lasts == Lasts::NextAttack || self.helps == Helps::Ally
    }

    pub fn key(&self) -> [i32; 9] {
        let Effect { dice, auto_plus, attacks, slots, more_wounds, ignores_wounds, frees_spells } =
            self.effect;
        let words = [
            [self.kind as u8, self.on as u8, self.lasts as u8, self.helps as u8],
            [self.forgoes_attack, self.is_exclusive, self.is_once, self.has_fatal_surplus]
                .map(u8::from),
            [ignores_wounds, frees_spells, false, false].map(u8::from),
        ];
        let [shape, limits, flags] = words.map(i32::from_le_bytes);
        [self.cost, dice, auto_plus, attacks, slots, more_wounds, shape, limits, flags]
    }
}

/// The Karma that one use costs, in words.
pub fn cost(talent: &Record) -> String {
    match talent.inputs().value(Cost) {
        Value::Empty => "1".into(),
        Value::Choice(word) => word.label.into(),
        number => number.spelled().into(),
    }
}

/// What it does, in words. K is the Karma put into it.
pub fn effect(talent: &Record) -> String {
    let inputs = talent.inputs();
    if !is_modelled(talent) {
        return format!("not modelled: its effect is {}", inputs.value(LeftOut).text());
    }
    let amount = |field: TalentField, one: &str, many: &str| match inputs.value(field) {
        Value::Empty => None,
        Value::Choice(word) => Some(format!("{} {many}", word.label)),
        _ => Some(counted(inputs.count(field), one, many)),
    };
    let flag = |field: TalentField, words: &str| inputs.flag(field).then(|| words.to_owned());
    let label = |field: TalentField| {
        let value = FIELDS[field as usize].numbered(inputs.count(field).into());
        value.map(|value| value.text().to_owned()).filter(|label| !label.is_empty())
    };
    let is_counter = inputs.has(Attacks) && label(OnField).as_deref() == Some("on defence");
    let on_rolls = [
        amount(Dice, "die", "dice"),
        amount(AutoPlus, "automatic +", "automatic +"),
        amount(Multiply, "times the Wounds", "times the Wounds"),
    ];
    let changes_rolls = on_rolls.iter().any(Option::is_some);
    let on_rolls: Vec<_> = on_rolls.into_iter().flatten().collect();
    let effects = [
        changes_rolls
            .then(|| format!("{} {}", listed(&on_rolls), label(OnField).unwrap_or_default())),
        amount(Attacks, "extra attack", "extra attacks").map(|attacks| {
            if is_counter { "a counterattack after a block".into() } else { attacks }
        }),
        amount(Slots, "extra slot", "extra slots"),
        flag(IgnoreWounds, "no penalty for Wounds"),
        flag(FreeSpells, "spells at no cost"),
    ];
    let effects: Vec<_> = effects.into_iter().flatten().collect();
    let parts = [
        Some(listed(&effects)),
        label(HelpsField),
        label(LastsField).filter(|_| changes_rolls || inputs.has(LastsField)),
        flag(ForgoesAttack, "in place of attacking"),
        flag(Exclusive, "with no other extra attack"),
        flag(Once, "once a day"),
        flag(FatalSurplus, "fatal if still filled afterwards"),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
