//! The inputs of a roll.

use crate::legend::check::{HouseRules, Rules};
use crate::legend::ladder::Ladder;
use crate::legend::outcome::{Pairs, RUNGS};
use crate::question::{Choice, Domain, Field, Value};

pub const MAX_DICE: i64 = 10_000;
/// At this gap the smaller side cannot harm the larger, nor the larger aim at the smaller.
const SCALE_GAP: i32 = 3;

const DICE: Domain = Domain::Integer { min: 0, max: MAX_DICE };
const POINTS: Domain = Domain::Integer { min: 0, max: 1_000 };
const FACE: Domain = Domain::Integer { min: 1, max: 6 };
const SCALE: Domain =
    Domain::Steps(&["personal", "boat", "drakkar", "vedette", "kila", "behemoth"]);
const CIRCLE: Domain = Domain::Rank(&[
    Choice { name: "novice", label: "Novice", number: 1 },
    Choice { name: "journeyman", label: "Journeyman", number: 2 },
    Choice { name: "warden", label: "Warden", number: 3 },
    Choice { name: "master", label: "Master", number: 4 },
]);
const RULES: Domain = Domain::Choice(&[
    Choice { name: "legend", label: "Age of Legend", number: Rules::Legend as i64 },
    Choice { name: "fu", label: "Original FU", number: Rules::Fu as i64 },
]);
const PAIRS: Domain = Domain::Choice(&[
    Choice { name: "each", label: "each", number: Pairs::Each as i64 },
    Choice { name: "one", label: "one", number: Pairs::One as i64 },
]);
const LADDER: Domain = Domain::Choice(&[
    Choice { name: "eight", label: "eight-rung", number: Ladder::Eight as i64 },
    Choice { name: "six", label: "six-rung", number: Ladder::Six as i64 },
    Choice { name: "full", label: "full", number: Ladder::Full as i64 },
]);

/// Declares the table of fields together with the names that index it.
macro_rules! fields {
    ($($index:ident: $field:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum RollField { $($index),* }
        pub const FIELDS: &[Field] = &[$($field),*];
    };
}

fields! {
    Bonus: Field::new("bonus", "Bonus", DICE,
        "Tags, Conditions, Details and equipment that help: a bonus die each"),
    Penalty: Field::new("penalty", "Penalty", DICE,
        "Those that hinder: a penalty die each"),
    BonusTags: Field::new("bonus_tags", "Bonus tags", Domain::List,
        "Helpful tags by name, on top of the count: 'Strong, Grappling Hook'").said("helped by {}"),
    PenaltyTags: Field::new("penalty_tags", "Penalty tags", Domain::List,
        "Hindering tags by name, on top of the count").said("hindered by {}"),
    Circle: Field::new("circle", "Circle", CIRCLE,
        "The hero's Circle").said("{}"),
    OpponentCircle: Field::new("opponent_circle", "Opponent's Circle", CIRCLE,
        "The opponent's Circle: a die for each step between the two").said("against a {}").or("vs"),
    Scale: Field::new("scale", "Scale", SCALE,
        "The hero's Scale, 0 to 5 or by name"),
    OpponentScale: Field::new("opponent_scale", "Opponent's Scale", SCALE,
        "The opponent's Scale: a die for each step, and no roll at a gap of 3"),
    Wounds: Field::new("wounds", "Wounds", DICE,
        "The hero's Wounds: a penalty die each"),
    OpponentWounds: Field::new("opponent_wounds", "Opponent's Wounds", DICE,
        "The opponent's Wounds: a bonus die each"),
    Modifier: Field::new("modifier", "Modifier", Domain::Integer { min: -MAX_DICE, max: MAX_DICE },
        "Any other dice, of either sign"),
    AutoPlus: Field::new("auto_plus", "Automatic +", POINTS,
        "Automatic + results, from a talent or a charm"),
    Karma: Field::new("karma", "Karma", POINTS,
        "Karma Points to spend at most, in the way that meets the goal most often"),
    KarmaDice: Field::new("karma_dice", "Karma dice", DICE,
        "Bonus dice bought with Karma before the roll"),
    Reroll: Field::new("reroll", "Reroll", Domain::Flag,
        "Spend a Karma Point to roll again if the goal is missed"),
    Goal: Field::new("goal", "Goal", Domain::Choice(&RUNGS),
        "The least answer that will do; any Yes unless given").said("aiming for \"{}\""),
    LadderField: Field::new("ladder", "Ladder", LADDER,
        "How finely outcomes are told apart; eight unless given").said("the {} ladder"),
    RulesField: Field::new("rules", "Rules", RULES,
        "This game's dice, or the original FU's: keep the best or the worst die").said("{} rules"),
    PairsField: Field::new("pairs", "Pairs", PAIRS,
        "Whether each pair of signs adds an \"and\" (the default), or only one").said("an \"and\" for {} pair"),
    PlusOn: Field::new("plus_on", "Plus on", FACE,
        "House rule: the lowest face that is a + on a bonus die; 5 in the book").said("+ on {} or more"),
    MinusOn: Field::new("minus_on", "Minus on", FACE,
        "House rule: the lowest face that is a - on a penalty die; 5 in the book").said("- on {} or more"),
    CircleDice: Field::new("circle_dice", "Dice per Circle", POINTS,
        "House rule: the dice for each step between Circles; 1 in the book"),
}

use RollField::*;

/// A value for each of [`FIELDS`].
#[derive(Clone, Copy)]
pub struct Inputs<'a>(pub &'a [Value]);

impl<'a> Inputs<'a> {
    pub fn value(self, field: RollField) -> &'a Value {
        &self.0[field as usize]
    }

    pub fn has(self, field: RollField) -> bool {
        !self.value(field).is_empty()
    }

    pub fn get(self, field: RollField) -> Option<i32> {
        self.value(field).number().map(|number| number as i32)
    }

    pub fn count(self, field: RollField) -> i32 {
        self.get(field).unwrap_or(0)
    }

    pub fn ladder(self) -> Ladder {
        [Ladder::Eight, Ladder::Six, Ladder::Full][self.count(LadderField) as usize]
    }

    pub fn house_rules(self) -> HouseRules {
        let book = HouseRules::BOOK;
        HouseRules {
            rules: [Rules::Legend, Rules::Fu][self.count(RulesField) as usize],
            pairs: [Pairs::Each, Pairs::One][self.count(PairsField) as usize],
            plus_on: self.get(PlusOn).map_or(book.plus_on, |face| face as u8),
            minus_on: self.get(MinusOn).map_or(book.minus_on, |face| face as u8),
            circle_dice: self.get(CircleDice).unwrap_or(book.circle_dice),
        }
    }

    fn scale_gap(self) -> i32 {
        self.count(Scale) - self.count(OpponentScale)
    }

    pub fn scales_can_meet(self) -> bool {
        self.scale_gap().abs() < SCALE_GAP
    }

    /// The dice that each source adds to the net, Karma aside.
    pub fn dice_by_source(self, house: &HouseRules) -> [(RollField, i64); 9] {
        let count = |field| i64::from(self.count(field));
        let tags = |field| self.value(field).items().len() as i64;
        let circle_gap = self.get(OpponentCircle).map_or(0, |theirs| self.count(Circle) - theirs);
        [
            (BonusTags, tags(BonusTags)),
            (Bonus, count(Bonus)),
            (PenaltyTags, -tags(PenaltyTags)),
            (Penalty, -count(Penalty)),
            (OpponentCircle, i64::from(circle_gap * house.circle_dice)),
            (Scale, i64::from(self.scale_gap())),
            (Wounds, -count(Wounds)),
            (OpponentWounds, count(OpponentWounds)),
            (Modifier, count(Modifier)),
        ]
    }
}
