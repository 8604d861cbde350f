//! A single roll in words: where its dice come from, and what else is in play.

use super::fields::{Inputs, RollField, RollField::*};
use super::question::{KarmaUse, Roll};
use crate::legend::check::{Check, HouseRules, Rules};
use crate::legend::karma::Attempt;
use crate::legend::outcome::{ANY_YES, RUNGS};
use crate::question::spelling::grouped;
use crate::question::{Explanation, Value};

pub fn explain(inputs: Inputs, roll: &Roll) -> Explanation {
    if !roll.is_possible {
        return Explanation { remarks: vec![format!("{}.", scales(inputs))], ..Default::default() };
    }
    let (attempt, Check { auto_plus, house, .. }) = (roll.attempt(), roll.check);
    let sources = inputs.dice_by_source(&house);
    let mut terms: Vec<_> =
        sources.into_iter().flat_map(|(source, dice)| terms(inputs, source, dice)).collect();
    if attempt.spend.dice > 0 {
        terms.push((attempt.spend.dice.into(), "bought with Karma".into()));
    }
    let remarks = [
        (auto_plus > 0).then(|| format!("The roll has {auto_plus} automatic +.")),
        inputs.has(Goal).then(|| format!("The goal is {}.", goal(&attempt))),
        karma_remark(roll.karma, &attempt),
        (inputs.has(Circle) && !inputs.has(OpponentCircle)).then(|| {
            format!("{} Circle gives no dice without an opponent's.", label(inputs, Circle))
        }),
    ];
    let remarks = remarks.into_iter().flatten().chain(house_remarks(&house)).collect();
    Explanation { terms, total: thrown(&attempt.check), remarks }
}

fn terms(inputs: Inputs, source: RollField, dice: i64) -> Vec<(i64, String)> {
    let words = match source {
        BonusTags | PenaltyTags => {
            return inputs
                .value(source)
                .items()
                .iter()
                .map(|tag| (dice.signum(), tag.to_string()))
                .collect();
        }
        OpponentCircle if inputs.has(source) => {
            format!("{} against {}", label(inputs, Circle), label(inputs, source))
        }
        _ if dice == 0 => return Vec::new(),
        Bonus => plural(dice, "bonus", "bonuses").into(),
        Penalty => plural(dice, "penalty", "penalties").into(),
        Scale => scales(inputs),
        Wounds => plural(dice, "Wound", "Wounds").into(),
        OpponentWounds => plural(dice, "opponent's Wound", "opponent's Wounds").into(),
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
            "net: roll the main die and {} {kind} {}",
            grouped(dice),
            plural(dice, "die", "dice")
        ),
        Rules::Fu => format!("net: roll {} dice and keep the {kept} answer", grouped(dice + 1)),
    }
}

fn karma_remark(karma: KarmaUse, attempt: &Attempt) -> Option<String> {
    let miss = if attempt.goal == ANY_YES { "a No" } else { "a missed goal" };
    let KarmaUse::Best(points) = karma else {
        return attempt.spend.reroll.then(|| format!("A Karma Point rerolls {miss}, once."));
    };
    let dice = attempt.spend.dice;
    let buy = format!("buy {dice} {}", plural(dice.into(), "die", "dice"));
    let advice = match (dice, attempt.spend.reroll) {
        (0, false) if points == 0 => return None,
        (0, false) => "save it, as it would not help".into(),
        (0, true) => format!("reroll {miss}"),
        (_, false) => buy,
        (_, true) => format!("{buy}, and keep a point to reroll {miss}"),
    };
    Some(format!("Best use of {points} Karma: {advice}."))
}

fn house_remarks(house: &HouseRules) -> impl Iterator<Item = String> {
    let book = HouseRules::BOOK;
    let sign = |sign, kind, face| match house.rules {
        Rules::Legend if face == 6 => format!("House rule: a {kind} die is a {sign} only on a 6."),
        Rules::Legend => format!("House rule: a {kind} die is a {sign} on {face} or more."),
        Rules::Fu => format!("The house rule for {kind} dice does nothing here."),
    };
    let remarks = [
        (house.rules == Rules::Fu).then(|| "Original FU rules: dice give no signs.".into()),
        (house.plus_on != book.plus_on).then(|| sign('+', "bonus", house.plus_on)),
        (house.minus_on != book.minus_on).then(|| sign('-', "penalty", house.minus_on)),
        (house.circle_dice != book.circle_dice).then(|| {
            format!("House rule: {} dice for each step between Circles.", house.circle_dice)
        }),
    ];
    remarks.into_iter().flatten()
}

fn goal(attempt: &Attempt) -> String {
    let rung = usize::from(attempt.goal);
    format!("\"{}\"{}", RUNGS[rung].label, if rung + 1 < RUNGS.len() { " or better" } else { "" })
}

fn scales(inputs: Inputs) -> String {
    format!("Scale {} against Scale {}", inputs.count(Scale), inputs.count(OpponentScale))
}

fn label(inputs: Inputs, field: RollField) -> &'static str {
    match inputs.value(field) {
        Value::Choice(choice) => choice.label,
        _ => "",
    }
}

fn plural(count: i64, one: &'static str, many: &'static str) -> &'static str {
    if count.abs() == 1 { one } else { many }
}
