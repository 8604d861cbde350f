//! The inputs of a fight.

use crate::legend::encounter::KARMA_POLICY;
use crate::legend::house;
use crate::legend::roster::fighter::{FOE, HERO};
use crate::legend::terms::STOCK;
use crate::question::{Choice, Domain, Field, Schema, fields};

const SIDE: Domain =
    Domain::Choice(&[Choice::new(0, "heroes", "heroes"), Choice::new(1, "foes", "foes")]);
const TARGET: Domain =
    Domain::Choice(&[Choice::new(0, "random", "random"), Choice::new(1, "first", "first")]);
const WOUND_DICE: Domain = Domain::Choice(&[
    Choice::new(0, "both", "both"),
    Choice::new(1, "own", "own"),
    Choice::new(2, "none", "none"),
]);

fields! {
    FIELDS by FightField:
    Hero: Field::new("hero", "Heroes", Domain::Party(&HERO), "The heroes, in the order in which they act").or("heroes").said("heroes: {}"),
    Foe: Field::new("foe", "Foes", Domain::Records(&FOE), "The foes, in the order in which they act and are attacked").or("foes").said("foes: {}"),
    First: Field::new("first", "First", SIDE, "The side that acts first; the heroes unless given").said("{} act first").lever(0),
    FoesTarget: Field::new("foes_target", "Foes' target", TARGET,
        "Whom foes attack: any standing hero (the default), or the first").said("foes attack the {} hero").lever(0),
    WoundDice: Field::new("wound_dice", "Wound dice", WOUND_DICE,
        "Whose Wounds give dice: both sides' (the default), the hero's own, or nobody's"),
    Stakes: Field::new("stakes", "Stakes", Domain::Group(&STAKES),
        "The Wounds for a hit, an \"and\" and a \"but\": light, standard (the default), gritty, or 'hit=1 and=2 but=0'").said("{} stakes"),
    KarmaPolicy: KARMA_POLICY,
    BloodMagic: Field::new("blood_magic", "Blood magic", Domain::Flag,
        "Let `optimal` pay for a die or a reroll with a Wound"),
    WeighTalents: Field::new("weigh_talents", "Talents weighed", Domain::Flag,
        "Also tell how much the heroes' talents add to the chance to win, for each Karma Point"),
    After: Field::new("after", "After", Domain::Earlier, "The fight that the heroes come from").said("after \"{}\""),
    Healing: Field::new("healing", "Healing", STOCK, "Wounds that each hero heals after the fight before").lever(0),
    KarmaGained: Field::new("karma_gained", "Karma gained", STOCK, "Karma that each hero gains after the fight before").lever(0),
    Rules: house::RULES,
    Pairs: house::PAIRS,
    PlusOn: house::PLUS_ON,
    MinusOn: house::MINUS_ON,
    CircleDice: house::CIRCLE_DICE,
}

const WOUNDS: Domain = Domain::Integer { min: 0, max: 9 };

fields! {
    STAKES_FIELDS by StakesField:
    Name: Field::new("name", "Name", Domain::Text, "What to call them"),
    Hit: Field::new("hit", "for a hit", WOUNDS, "Wounds that a winning attacker deals; 1 unless given"),
    And: Field::new("and", "for an \"and\"", WOUNDS, "Wounds to the loser for each \"and\"; 1 unless given"),
    But: Field::new("but", "for a \"but\"", WOUNDS, "Wounds to the winner for a \"but\"; 0 unless given"),
}

pub static STAKES: Schema = Schema {
    name: "stakes",
    fields: STAKES_FIELDS,
    counted: None,
    bundled: r#"stakes = [{ name = "light", and = 0 }, { name = "standard" }, { name = "gritty", but = 1 }]"#,
    example: "hit=1 and=2 but=0",
};
