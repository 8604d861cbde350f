//! The `[[roll]]` kind of question.

mod explain;
mod fields;
mod measures;
mod question;

use super::check::{Check, HouseRules};
use super::karma::Spend;
use crate::question::spelling::grouped;
use crate::question::{Explanation, Field, Kind, Mistake, Objection, Question, Value};
use fields::{FIELDS, Inputs, MAX_DICE, RollField::*};
use question::{KarmaUse, Roll};

pub struct Rolls;

impl Kind for Rolls {
    fn name(&self) -> &'static str {
        "roll"
    }

    fn fields(&self) -> &[Field] {
        FIELDS
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        Ok(Box::new(roll(Inputs(inputs))?))
    }

    fn explain(&self, inputs: &[Value]) -> Option<Explanation> {
        Some(explain::explain(Inputs(inputs), &roll(Inputs(inputs)).ok()?))
    }
}

fn roll(inputs: Inputs) -> Result<Roll, Objection> {
    check_companions(inputs)?;
    let house = inputs.house_rules();
    let karma = karma_use(inputs);
    let net = checked_net(inputs, &house, karma)?;
    Ok(Roll {
        check: Check { net, auto_plus: inputs.count(AutoPlus), house },
        karma,
        goal: inputs.get(Goal).map(|goal| goal as u8),
        ladder: inputs.ladder(),
        is_possible: inputs.scales_can_meet(),
    })
}

fn check_companions(inputs: Inputs) -> Result<(), Objection> {
    if inputs.has(OpponentCircle) && !inputs.has(Circle) {
        let mistake = Mistake::new(
            "`opponent_circle` needs a `circle` to be compared with",
            "give the hero's `circle` too: novice, journeyman, warden or master",
        );
        return Err(Objection { fields: vec![OpponentCircle as usize], mistake });
    }
    match [KarmaDice, Reroll].into_iter().find(|&field| inputs.has(Karma) && inputs.has(field)) {
        None => Ok(()),
        Some(field) => {
            let name = &FIELDS[field as usize].name;
            let mistake = Mistake::new(
                format!("`{name}` cannot be given beside `karma`, which picks it for you"),
                format!(
                    "leave out `{name}` to see the best use of the Karma, or leave out `karma`"
                ),
            );
            Err(Objection { fields: vec![field as usize, Karma as usize], mistake })
        }
    }
}

fn karma_use(inputs: Inputs) -> KarmaUse {
    match inputs.get(Karma) {
        Some(points) => KarmaUse::Best(points),
        None if inputs.has(KarmaDice) || inputs.has(Reroll) => KarmaUse::Given(Spend {
            dice: inputs.count(KarmaDice),
            reroll: inputs.count(Reroll) == 1,
        }),
        None => KarmaUse::Unmentioned,
    }
}

/// The net dice before Karma, if they stay within the limit with any Karma.
fn checked_net(inputs: Inputs, house: &HouseRules, karma: KarmaUse) -> Result<i32, Objection> {
    let mut sources = inputs.dice_by_source(house);
    let net: i64 = sources.iter().map(|&(_, dice)| dice).sum();
    let ends = karma.dice().map(|bought| net + i64::from(bought));
    let Some(beyond) = ends.into_iter().find(|net| net.abs() > MAX_DICE) else {
        return Ok(net as i32);
    };
    sources.sort_by_key(|&(_, dice)| -dice * beyond.signum());
    let mistake = Mistake::new(
        format!("this roll comes to {} net dice", grouped(beyond)),
        format!("keep the net within {} dice of zero", grouped(MAX_DICE)),
    );
    Err(Objection { fields: sources.iter().map(|&(field, _)| field as usize).collect(), mistake })
}
