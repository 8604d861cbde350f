//! The `[[roll]]` kind of question.

mod activation;
mod explain;
mod fields;
mod magic;
mod measures;
mod question;

use super::check::Check;
use super::house::HouseRules;
use super::karma::Spend;
use super::ladder::Ladder;
use super::terms::MAX_DICE;
use crate::question::spelling::grouped;
use crate::question::{Explanation, Field, Inputs, Kind, Mistake, Objection, Question, Value};
use fields::{FIELDS, RollField, RollField::*, Situation};
use magic::Magic;
use question::{KarmaUse, Obstacle, Roll};

pub struct Rolls;

impl Kind for Rolls {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn fields(&self) -> &[Field] {
        FIELDS
    }

    fn amounts(&self) -> &'static [&'static str] {
        &["karma_spent"]
    }

    fn derived(&self) -> &'static [&'static str] {
        &["karma_dice", "reroll", "net"]
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        Ok(Box::new(roll(Situation::new(Inputs(inputs)))?))
    }

    fn explain(&self, inputs: &[Value]) -> Option<Explanation> {
        let situation = Situation::new(Inputs(inputs));
        Some(explain::explain(situation, &roll(situation).ok()?))
    }
}

fn roll(situation: Situation) -> Result<Roll, Objection> {
    let inputs = situation.inputs;
    let magic = Magic::read(situation)?.map(Box::new);
    check_companions(situation, magic.as_deref())?;
    let total = |part: fn(&magic::Aid) -> i32| magic.as_ref().map_or(0, |magic| magic.total(part));
    let house = HouseRules::read(inputs, RulesField);
    let (karma, is_paid) = karma_use(inputs, total(|aid| aid.cost));
    let net = checked_net(situation, &house, total(|aid| aid.dice), karma)?;
    Ok(Roll {
        check: Check { net, auto_plus: inputs.count(AutoPlus) + total(|aid| aid.auto_plus), house },
        karma,
        goal: inputs.get(Goal).map(|goal| goal as u8),
        ladder: inputs.choice(LadderField, [Ladder::Eight, Ladder::Six, Ladder::Full]),
        obstacle: if situation.scales_can_meet() {
            (!is_paid).then_some(Obstacle::TooDear)
        } else {
            Some(Obstacle::ScaleGap)
        },
        magic,
    })
}

fn check_companions(situation: Situation, magic: Option<&Magic>) -> Result<(), Objection> {
    let has = |field: &RollField| situation.inputs.has(*field);
    let name = |field: RollField| &FIELDS[field as usize].name;
    let refuse = |fields: [RollField; 2], message: String, help: &str| {
        Err(Objection::new(fields, Mistake::new(message, help)))
    };
    if has(&OpponentCircle) && situation.circle.is_none() {
        let help = "give the hero's `circle` too: novice, journeyman, warden or master";
        return refuse(
            [OpponentCircle; 2],
            "`opponent_circle` needs a `circle` to be compared with".into(),
            help,
        );
    }
    if has(&Karma) {
        if let Some(field) = [KarmaDice, Reroll].into_iter().find(has) {
            let message =
                format!("`{}` cannot be given beside `karma`, which picks it for you", name(field));
            let help = format!(
                "leave out `{}` to see the best use of the Karma, or leave out `karma`",
                name(field)
            );
            return refuse([field, Karma], message, &help);
        } else if let Some(field) = [SharedKarma, GroupTags].into_iter().find(has) {
            let message = "a group roll is paid from shared Karma, not from a hero's own `karma`";
            return refuse(
                [Karma, field],
                message.into(),
                "give the group's pool as `shared_karma`",
            );
        }
    }
    let is_picked = has(&Karma) || has(&SharedKarma) && !has(&KarmaDice) && !has(&Reroll);
    if is_picked && magic.is_some_and(|magic| magic.test_net.is_some()) {
        let message = "the best use of Karma would turn on how the Activation Test goes";
        return refuse(
            [Karma, SharedKarma],
            message.into(),
            "give `karma_dice` and `reroll` instead",
        );
    }
    Ok(())
}

/// What is spent on the dice once `magic` has been paid, and whether the Karma stretches so far.
fn karma_use(inputs: Inputs, magic: i32) -> (KarmaUse, bool) {
    let left = inputs.get(Karma).or(inputs.get(SharedKarma)).map(|points| points - magic);
    let spend = Spend { dice: inputs.count(KarmaDice), reroll: inputs.flag(Reroll) };
    let karma = match left {
        _ if inputs.has(KarmaDice) || inputs.has(Reroll) => KarmaUse::Given(spend),
        Some(left) => KarmaUse::Best(left.max(0)),
        None => KarmaUse::Unmentioned,
    };
    (karma, left.is_none_or(|left| left >= spend.dice + i32::from(spend.reroll)))
}

/// The net dice before Karma, if they stay within the limit with any Karma.
fn checked_net(
    situation: Situation,
    house: &HouseRules,
    magic: i32,
    karma: KarmaUse,
) -> Result<i32, Objection> {
    let mut sources = situation.dice_by_source(house);
    let net = sources.iter().map(|&(_, dice)| dice).sum::<i64>() + i64::from(magic);
    let ends = karma.dice().map(|bought| net + i64::from(bought));
    let Some(beyond) = ends.into_iter().find(|net| net.abs() > MAX_DICE) else {
        return Ok(net as i32);
    };
    sources.sort_by_key(|&(_, dice)| -dice * beyond.signum());
    let mistake = Mistake::new(
        format!("this roll comes to {} net dice", grouped(beyond)),
        format!("keep the net within {} dice of zero", grouped(MAX_DICE)),
    );
    Err(Objection::new(sources.map(|(field, _)| field), mistake))
}
