//! Talents and spells on one roll: what they add, what they cost, and the test that some need.

use super::fields::{RollField::*, Situation};
use crate::legend::roster::talent::{self, Kind, Talent};
use crate::question::spelling::quoted;
use crate::question::{Mistake, Objection, Record};

/// The Karma for each step of a spell's turns or targets.
const UPGRADES: [i32; 5] = [0, 1, 2, 3, 5];

/// What one talent, spell or charm does to the roll.
pub struct Aid {
    pub name: String,
    pub dice: i32,
    pub auto_plus: i32,
    pub cost: i32,
    /// Whether it works only after a Yes on an Activation Test.
    pub is_tested: bool,
}

#[derive(Default)]
pub struct Magic {
    pub aids: Vec<Aid>,
    /// The spell that this roll casts.
    pub cast: Option<String>,
    /// The net dice of the Activation Test, if there is one.
    pub test_net: Option<i32>,
}

impl Magic {
    /// None for a roll without talents or a spell.
    pub fn read(situation: Situation) -> Result<Option<Self>, Objection> {
        let inputs = situation.inputs;
        if !inputs.has(Talents) && !inputs.has(Spell) {
            return Ok(None);
        }
        let (mut magic, mut is_cast_free) = (Self::default(), false);
        let mut cast_aid = None;
        let talents = inputs
            .records(Talents)
            .iter()
            .enumerate()
            .map(|(item, talent)| (Talents, item, talent));
        for (field, item, record) in
            talents.chain(inputs.record(Spell).map(|spell| (Spell, 0, spell)))
        {
            let blame = |mistake| Objection::at(field, item, mistake);
            let is_tested = inputs.flag(Activation) && talent::kind_of(record) == Kind::Talent;
            let (aid, talent) = match field {
                Spell => casting(record, situation).map_err(blame)?,
                _ => aid(record, situation, is_tested)
                    .map(|(aid, talent)| (aid, Some(talent)))
                    .map_err(blame)?,
            };
            is_cast_free |= talent.is_some_and(|talent| talent.effect.frees_spells);
            let casts = field == Spell || talent.is_some_and(|talent| talent.is_attack_spell());
            if (casts || is_tested) && (cast_aid.is_some() || magic.test_net.is_some()) {
                let message = format!(
                    "{} would need a roll of its own, and so does another here",
                    quoted(&aid.name)
                );
                return Err(blame(Mistake::new(
                    message,
                    "a roll takes one spell to cast, or one talent to test; pay for other talents with Karma",
                )));
            } else if casts {
                (cast_aid, magic.cast) = (Some(magic.aids.len()), Some(aid.name.clone()));
            } else if is_tested {
                magic.test_net = Some(
                    inputs.count(DisciplineTalent) + inputs.count(ActivationDice)
                        - situation.wounds,
                );
            }
            magic.aids.push(aid);
        }
        if let Some(cast) = cast_aid.map(|place| &mut magic.aids[place]) {
            let upgrades =
                inputs.choice(SpellTurns, UPGRADES) + inputs.choice(SpellTargets, UPGRADES);
            cast.cost = upgrades + if is_cast_free { 0 } else { cast.cost };
        }
        Ok(Some(magic))
    }

    pub fn total(&self, part: impl Fn(&Aid) -> i32) -> i32 {
        self.aids.iter().map(part).sum()
    }
}

fn aid(record: &Record, situation: Situation, is_tested: bool) -> Result<(Aid, Talent), Mistake> {
    // A test puts no Karma into a talent, which counts as the least.
    let most_karma = if is_tested { 1 } else { i32::MAX };
    let talent = Talent::read(record, situation.circle, most_karma).map_err(|mut mistake| {
        if !talent::is_modelled(record) && talent::kind_of(record) == Kind::Spell {
            mistake.help = "for the odds, cost and Taint of casting it, give it as `spell`".into();
        }
        mistake
    })?;
    let (name, effect) = (record.spelled().into_string(), talent.effect);
    if effect.dice == 0 && effect.auto_plus == 0 && !effect.ignores_wounds && !effect.frees_spells {
        let message = format!("{} does not change the odds of one roll", quoted(&name));
        return Err(Mistake::new(
            message,
            "extra attacks, slots and Wounds count in a fight: see `yesand fight`",
        ));
    }
    let dice = effect.dice + if effect.ignores_wounds { situation.wounds } else { 0 };
    let cost = if is_tested { 0 } else { talent.cost };
    Ok((Aid { name, dice, auto_plus: effect.auto_plus, cost, is_tested }, talent))
}

/// Only an attack spell adds to its own casting roll.
fn casting(spell: &Record, situation: Situation) -> Result<(Aid, Option<Talent>), Mistake> {
    let name = spell.spelled().into_string();
    if talent::kind_of(spell) != Kind::Spell {
        return Err(Mistake::new(
            format!("{} is not a spell", quoted(&name)),
            "list it in `talents`",
        ));
    }
    let talent = Talent::read(spell, situation.circle.or(Some(1)), i32::MAX).ok();
    if talent.is_some_and(|talent| talent.is_attack_spell()) {
        return aid(spell, situation, false).map(|(aid, talent)| (aid, Some(talent)));
    }
    let cost = talent.map_or(1, |talent| talent.cost.max(1));
    Ok((Aid { name, dice: 0, auto_plus: 0, cost, is_tested: false }, None))
}
