//! A fight as it was asked, and the fights that lead up to it.

use super::fields::{FightField, FightField::*, StakesField};
use super::side::{Fighter, side};
use crate::legend::encounter::Policy;
use crate::legend::house::HouseRules;
use crate::legend::roster::talent::Helps;
use crate::legend::terms::SCALE_GAP;
use crate::question::spelling::quoted;
use crate::question::{Inputs, Mistake, Objection, Record, Value};

#[derive(Clone)]
pub struct Setup {
    /// The name of the fight before.
    pub after: Option<String>,
    pub heroes: Vec<Fighter>,
    pub foes: Vec<Fighter>,
    pub foes_go_first: bool,
    pub foes_pick_first: bool,
    pub wound_dice: WoundDice,
    pub stakes: Stakes,
    pub policy: Policy,
    pub blood_magic: bool,
    pub healing: i32,
    pub karma_gained: i32,
    pub house: HouseRules,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WoundDice {
    Both,
    Own,
    None,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stakes {
    pub hit: i32,
    pub and: i32,
    pub but: i32,
}

impl WoundDice {
    pub const NAMED: [(&str, Self); 3] =
        [("both", Self::Both), ("own", Self::Own), ("none", Self::None)];
}

impl Stakes {
    pub const NAMED: [(&str, Self); 3] = [
        ("light", Self { hit: 1, and: 0, but: 0 }),
        ("standard", Self { hit: 1, and: 1, but: 0 }),
        ("gritty", Self { hit: 1, and: 1, but: 1 }),
    ];

    fn read(record: Option<&Record>) -> Self {
        let (inputs, standard) = (record.map_or(Inputs(&[]), Record::inputs), Self::NAMED[1].1);
        Self {
            hit: inputs.get(StakesField::Hit).unwrap_or(standard.hit),
            and: inputs.get(StakesField::And).unwrap_or(standard.and),
            but: inputs.get(StakesField::But).unwrap_or(standard.but),
        }
    }

    pub fn name(self) -> String {
        let Self { hit, and, but } = self;
        let named = Self::NAMED.iter().find(|(_, stakes)| *stakes == self);
        named.map_or_else(|| format!("hit={hit} and={and} but={but}"), |(name, _)| (*name).into())
    }
}

impl Setup {
    /// The fights of the evening so far, and last this one.
    pub fn evening(inputs: Inputs) -> Result<Vec<Self>, Objection> {
        let mut setups = vec![Self::read(inputs)?];
        let mut later = inputs;
        while let Value::Earlier(earlier) = later.value(After) {
            later = Inputs(&earlier.inputs);
            let setup = Self::read(later).map_err(|Objection { mut mistake, .. }| {
                mistake.message = format!("in {}, {}", quoted(&earlier.name), mistake.message);
                Objection::new([After], mistake)
            });
            setups.push(setup?);
        }
        setups.reverse();
        refuse_returns(&setups)?;
        Ok(setups)
    }

    fn read(inputs: Inputs) -> Result<Self, Objection> {
        let setup = Self {
            after: inputs.has(After).then(|| inputs.value(After).spelled().into()),
            heroes: side(inputs, Hero)?,
            foes: side(inputs, Foe)?,
            foes_go_first: inputs.flag(First),
            foes_pick_first: inputs.flag(FoesTarget),
            wound_dice: inputs.choice(FightField::WoundDice, self::WoundDice::NAMED).1,
            stakes: self::Stakes::read(inputs.record(FightField::Stakes)),
            policy: Policy::read(inputs, KarmaPolicy),
            blood_magic: inputs.flag(BloodMagic),
            healing: inputs.count(Healing),
            karma_gained: inputs.count(KarmaGained),
            house: HouseRules::read(inputs, Rules),
        };
        let last = &setup.heroes[setup.heroes.len() - 1];
        if let Some((name, _)) = last.talents.iter().find(|(_, talent)| talent.helps == Helps::Ally)
        {
            let message = format!(
                "{} helps the next hero listed, but {} is the last",
                quoted(name),
                last.name
            );
            return Err(Objection::at(
                Hero,
                last.item,
                Mistake::new(message, "list this hero just before the ally"),
            ));
        }
        Ok(setup)
    }

    pub fn scales_can_meet(&self) -> bool {
        self.heroes
            .iter()
            .all(|hero| self.foes.iter().all(|foe| (hero.scale - foe.scale).abs() < SCALE_GAP))
    }

    /// The hero's net dice against a foe before Wounds, talents and Karma.
    pub fn net(&self, hero: &Fighter, foe: &Fighter, is_attack: bool) -> i32 {
        let tags = if is_attack { hero.attack - foe.defence } else { hero.defence - foe.attack };
        tags + (hero.circle - foe.circle) * self.house.circle_dice + hero.scale - foe.scale
    }

    /// The dice that the hero's own Wounds and the foe's give the hero.
    pub fn dice_for_wounds(&self, own: i32, theirs: i32) -> i32 {
        match self.wound_dice {
            self::WoundDice::Both => theirs - own,
            self::WoundDice::Own => -own,
            self::WoundDice::None => 0,
        }
    }
}

/// A fight knows the Wounds and Karma of its own heroes only.
fn refuse_returns(setups: &[Setup]) -> Result<(), Objection> {
    let fights =
        |setup: &Setup, hero: &Fighter| setup.heroes.iter().any(|other| other.name == hero.name);
    for (index, pair) in setups.windows(2).enumerate() {
        let before = pair[1].after.as_deref().unwrap_or_default();
        let mut joiners = pair[1].heroes.iter().filter(|hero| !fights(&pair[0], hero));
        let mistake = if joiners.clone().count() == pair[1].heroes.len() {
            Mistake::new(
                format!("none of these heroes is in {}", quoted(before)),
                "leave out `hero` to go on with the same heroes, or give them the same names",
            )
        } else if let Some(hero) =
            joiners.find(|hero| setups[..index].iter().any(|setup| fights(setup, hero)))
        {
            Mistake::new(
                format!("{} sits out {} and then comes back", hero.name, quoted(before)),
                "list the hero in every fight between, or under a new name with the Wounds and Karma to start from",
            )
        } else {
            continue;
        };
        return Err(Objection::new([Hero, After], mistake));
    }
    Ok(())
}
