//! A single roll in words: where its dice come from, and what else is in play.

use super::fields::{RollField, RollField::*, Situation};
use super::magic::Magic;
use super::question::{KarmaUse, Roll};
use crate::legend::check::Check;
use crate::legend::house::Rules;
use crate::legend::karma::Attempt;
use crate::legend::outcome::{ANY_YES, RUNGS};
use crate::legend::roster::fighter::FighterField;
use crate::legend::terms::circle_label;
use crate::question::Explanation;
use crate::question::spelling::counted;

pub fn explain(situation: Situation, roll: &Roll) -> Explanation {
    let magic = || roll.magic.iter().flat_map(|magic| magic_remarks(magic));
    if !situation.scales_can_meet() {
        return Explanation {
            remarks: vec![format!("{}.", scales(situation))],
            ..Default::default()
        };
    } else if roll.obstacle.is_some() {
        return Explanation { remarks: magic().collect(), ..Default::default() };
    }
    let (inputs, attempt) = (situation.inputs, roll.sequence().attempt);
    let Check { auto_plus, house, .. } = roll.check;
    let sources = situation.dice_by_source(&house);
    let mut terms: Vec<_> =
        sources.into_iter().flat_map(|(source, dice)| terms(situation, source, dice)).collect();
    let aids = roll.magic.iter().flat_map(|magic| &magic.aids).filter(|aid| aid.dice != 0);
    terms.extend(aids.map(|aid| (aid.dice.into(), aid.name.clone())));
    if attempt.spend.dice > 0 {
        terms.push((attempt.spend.dice.into(), "bought with Karma".into()));
    }
    let is_unopposed = inputs.has(Circle) && !inputs.has(OpponentCircle) && roll.magic.is_none();
    let has_talents = inputs.value(Hero).records().iter().any(|hero| {
        let talents = hero.fills(FighterField::Talents.into());
        talents.is_some_and(|talents| !talents.records().is_empty())
    });
    let remarks = [
        (auto_plus > 0).then(|| format!("The roll has {auto_plus} automatic +.")),
        inputs.has(Goal).then(|| format!("The goal is {}.", goal(&attempt))),
        inputs.has(SharedKarma).then(|| {
            format!("The group pays, from its {} shared Karma.", inputs.count(SharedKarma))
        }),
        karma_remark(roll.karma, &attempt),
        (has_talents && !inputs.has(Talents)).then(|| {
            "The hero's talents count only where the roll names them in `talents`.".into()
        }),
        is_unopposed.then(|| {
            format!("{} Circle gives no dice without an opponent's.", inputs.value(Circle).text())
        }),
    ];
    let remarks = magic()
        .chain(remarks.into_iter().flatten())
        .chain(unused(situation, roll))
        .chain(house.remarks());
    Explanation {
        terms,
        total: thrown(&attempt.check),
        remarks: remarks.collect(),
        lists: Vec::new(),
    }
}

fn magic_remarks(magic: &Magic) -> impl Iterator<Item = String> {
    magic.aids.iter().map(|aid| match magic.test_net {
        Some(net) if aid.is_tested => format!(
            "{} works after a Yes on an Activation Test at net {net:+}, and the dice above are for that case. A \"No, and\" on the test brings Taint.",
            aid.name
        ),
        _ if magic.cast.as_ref() == Some(&aid.name) => {
            format!("This roll casts {}, for {} Karma. A \"No, and\" brings Taint.", aid.name, aid.cost)
        }
        _ => format!("{} costs {} Karma.", aid.name, aid.cost),
    })
}

/// Fields that wait for a test or a spell. They may come from defaults, so they are no mistake.
fn unused(situation: Situation, roll: &Roll) -> impl Iterator<Item = String> {
    let has = |fields: &[RollField]| fields.iter().any(|&field| situation.inputs.count(field) != 0);
    let (tests, casts) = roll
        .magic
        .as_ref()
        .map_or((false, false), |magic| (magic.test_net.is_some(), magic.cast.is_some()));
    let remarks = [
        (
            !tests && has(&[Activation, DisciplineTalent, ActivationDice]),
            "No talent is tested here, so what is given for a test does nothing.",
        ),
        (
            !casts && has(&[SpellTurns, SpellTargets]),
            "No spell is cast here, so its turns and targets cost nothing.",
        ),
    ];
    remarks.into_iter().filter(|(holds, _)| *holds).map(|(_, remark)| remark.into())
}

fn terms(situation: Situation, source: RollField, dice: i64) -> Vec<(i64, String)> {
    let inputs = situation.inputs;
    let plural = |one: &str, many: &str| if dice.abs() == 1 { one.into() } else { many.into() };
    let words = match (source, situation.circle) {
        (BonusTags | GroupTags | PenaltyTags, _) => {
            return inputs
                .value(source)
                .items()
                .iter()
                .map(|tag| (dice.signum(), tag.to_string()))
                .collect();
        }
        (OpponentCircle, Some(circle)) if inputs.has(source) => {
            format!("{} against {}", circle_label(circle), inputs.value(source).text())
        }
        _ if dice == 0 => return Vec::new(),
        (Bonus, _) => plural("bonus", "bonuses"),
        (Penalty, _) => plural("penalty", "penalties"),
        (Scale, _) => scales(situation),
        (Wounds, _) => plural("Wound", "Wounds"),
        (OpponentWounds, _) => plural("opponent's Wound", "opponent's Wounds"),
        _ => "modifier".into(),
    };
    vec![(dice, words)]
}

fn thrown(check: &Check) -> String {
    let dice = i64::from(check.net.abs());
    let (kind, kept) = if check.net > 0 { ("bonus", "best") } else { ("penalty", "worst") };
    match check.house.rules {
        _ if dice == 0 => "net: roll the main die alone".into(),
        Rules::Legend => format!(
            "net: roll the main die and {}",
            counted(dice, &format!("{kind} die"), &format!("{kind} dice"))
        ),
        Rules::Fu => {
            format!("net: roll {} and keep the {kept} answer", counted(dice + 1, "die", "dice"))
        }
    }
}

fn karma_remark(karma: KarmaUse, attempt: &Attempt) -> Option<String> {
    let miss = if attempt.goal == ANY_YES { "a No" } else { "a missed goal" };
    let KarmaUse::Best(points) = karma else {
        return attempt.spend.reroll.then(|| format!("A Karma Point rerolls {miss}, once."));
    };
    let dice = attempt.spend.dice;
    let buy = format!("buy {}", counted(dice, "die", "dice"));
    let advice = match (dice, attempt.spend.reroll) {
        (0, false) if points == 0 => return None,
        (0, false) => "save it, as it would not help".into(),
        (0, true) => format!("reroll {miss}"),
        (_, false) => buy,
        (_, true) => format!("{buy}, and keep a point to reroll {miss}"),
    };
    Some(format!("Best use of {points} Karma: {advice}."))
}

fn goal(attempt: &Attempt) -> String {
    let rung = usize::from(attempt.goal);
    format!("\"{}\"{}", RUNGS[rung].label, if rung + 1 < RUNGS.len() { " or better" } else { "" })
}

fn scales(situation: Situation) -> String {
    format!("Scale {} against Scale {}", situation.scale, situation.inputs.count(OpponentScale))
}
