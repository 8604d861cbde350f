//! The inputs of a roll.

use crate::legend::house::{self, HouseRules};
use crate::legend::outcome::RUNGS;
use crate::legend::roster::fighter::{FighterField, HERO, Sheet};
use crate::legend::roster::talent::TALENT;
use crate::legend::terms::{CIRCLE, EDGE, MAX_DICE, MODIFIER, POINTS, SCALE, SCALE_GAP};
use crate::question::{Choice, Domain, Field, Inputs, fields};

const DICE: Domain = Domain::Integer { min: 0, max: MAX_DICE };
const LADDER: Domain = Domain::Choice(&[
    Choice::new(0, "eight", "eight-rung"),
    Choice::new(1, "six", "six-rung"),
    Choice::new(2, "full", "full"),
]);
const ACTIVATION: Domain =
    Domain::Choice(&[Choice::new(0, "karma", "Karma"), Choice::new(1, "test", "a test")]);
const TURNS: Domain = Domain::Choice(&[
    Choice::new(0, "1", "1 turn"),
    Choice::new(1, "2", "2 turns"),
    Choice::new(2, "5", "5 turns"),
    Choice::new(3, "8", "8 turns"),
    Choice::new(4, "scene", "the scene"),
]);
const TARGETS: Domain = Domain::Choice(&[
    Choice::new(0, "1", "1 target"),
    Choice::new(1, "2", "2 targets"),
    Choice::new(2, "5", "5 targets"),
    Choice::new(3, "8", "8 targets"),
    Choice::new(4, "everyone", "everyone"),
]);

fields! {
    FIELDS by RollField:
    Bonus: Field::new("bonus", "Bonus", DICE,
        "Tags, Conditions, Details and equipment that help: a bonus die each").lever(0),
    Penalty: Field::new("penalty", "Penalty", DICE,
        "Those that hinder: a penalty die each").lever(0),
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
    Modifier: Field::new("modifier", "Modifier", MODIFIER,
        "Any other dice, of either sign"),
    AutoPlus: Field::new("auto_plus", "Automatic +", POINTS,
        "Automatic + results, from a talent or a charm").lever(0),
    Karma: Field::new("karma", "Karma", POINTS,
        "Karma Points to spend at most, in the way that meets the goal most often").lever(0),
    KarmaDice: Field::new("karma_dice", "Karma dice", DICE,
        "Bonus dice bought with Karma before the roll"),
    Reroll: Field::new("reroll", "Reroll", Domain::Flag,
        "Spend a Karma Point to roll again if the goal is missed"),
    Goal: Field::new("goal", "Goal", Domain::Choice(&RUNGS),
        "The least answer that will do; any Yes unless given").said("aiming for \"{}\""),
    LadderField: Field::new("ladder", "Ladder", LADDER,
        "How finely outcomes are told apart; eight unless given").said("the {} ladder"),
    RulesField: house::RULES,
    PairsField: house::PAIRS,
    PlusOn: house::PLUS_ON,
    MinusOn: house::MINUS_ON,
    CircleDice: house::CIRCLE_DICE,
    Hero: Field::new("hero", "Hero", Domain::Record(&HERO),
        "A hero, who gives the Circle, Scale and Wounds that are left out").said("for {}")
        .giving(&["circle", "scale", "wounds"]),
    Talents: Field::new("talents", "Talents", Domain::Records(&TALENT),
        "Talents, spells and charms that help, by name: 'True Shot, Infuse Blade 2'").said("with {}"),
    Activation: Field::new("activation", "Activation", ACTIVATION,
        "Whether a talent is paid for with Karma (the default), or tested for first").said("activated by {}"),
    DisciplineTalent: Field::new("discipline_talent", "Discipline Talent", Domain::Flag,
        "The tested talent is a Discipline Talent: a bonus die on the test"),
    ActivationDice: Field::new("activation_dice", "Dice on the test", EDGE,
        "Other dice on the Activation Test, of either sign"),
    Spell: Field::new("spell", "Spell", Domain::Record(&TALENT),
        "The spell that this roll casts").said("casting {}"),
    SpellTurns: Field::new("spell_turns", "Spell lasts", TURNS,
        "How long the spell is made to last, with more Karma").said("for {}"),
    SpellTargets: Field::new("spell_targets", "Spell reaches", TARGETS,
        "How many the spell is made to reach, with more Karma").said("on {}"),
    GroupTags: Field::new("group_tags", "Group tags", Domain::List,
        "For a group roll, the group's tags that help: a bonus die each").said("helped by the group's {}"),
    SharedKarma: Field::new("shared_karma", "Shared Karma", POINTS,
        "For a group roll, the pool that pays: it takes the place of `karma`"),
}

use RollField::*;

/// A roll's inputs, with what its hero fills in.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub inputs: Inputs<'a>,
    pub circle: Option<i32>,
    pub scale: i32,
    pub wounds: i32,
}

impl<'a> Situation<'a> {
    pub fn new(inputs: Inputs<'a>) -> Self {
        let hero = inputs.record(Hero).map(Sheet);
        Self {
            inputs,
            circle: inputs.get(Circle).or_else(|| hero?.circle()),
            scale: inputs.get(Scale).or(hero.map(Sheet::scale)).unwrap_or(0),
            wounds: inputs
                .get(Wounds)
                .or_else(|| hero?.0.inputs().get(FighterField::Wounds))
                .unwrap_or(0),
        }
    }

    fn scale_gap(self) -> i32 {
        self.scale - self.inputs.count(OpponentScale)
    }

    pub fn scales_can_meet(self) -> bool {
        self.scale_gap().abs() < SCALE_GAP
    }

    /// The dice that each source adds to the net, Karma and talents aside.
    pub fn dice_by_source(self, house: &HouseRules) -> [(RollField, i64); 10] {
        let count = |field| i64::from(self.inputs.count(field));
        let tags = |field| self.inputs.value(field).items().len() as i64;
        let circle_gap = self
            .circle
            .zip(self.inputs.get(OpponentCircle))
            .map_or(0, |(own, theirs)| own - theirs);
        [
            (BonusTags, tags(BonusTags)),
            (GroupTags, tags(GroupTags)),
            (Bonus, count(Bonus)),
            (PenaltyTags, -tags(PenaltyTags)),
            (Penalty, -count(Penalty)),
            (OpponentCircle, i64::from(circle_gap * house.circle_dice)),
            (Scale, i64::from(self.scale_gap())),
            (Wounds, -i64::from(self.wounds)),
            (OpponentWounds, count(OpponentWounds)),
            (Modifier, count(Modifier)),
        ]
    }
}
