//! One fight, compiled: how it starts from the fight before, and what is counted at its end.

use super::exchange::{Exchange, Referee};
use super::habit::{Habit, Situation};
use super::hero::{self, Boon, Boons, Hero, State, members};
use super::order;
use super::setup::Setup;
use crate::engine::Chance;
use crate::engine::process::{Costs, Process, Rules};
use crate::legend::encounter::{Dice, OWN_SERIES, Policy, Size, Stage};
use crate::question::Mistake;
use smallvec::SmallVec;

/// Pairs of a hero's and a foe's states, each of which takes a few bytes even in a simulation.
const MAX_CELLS: u64 = 30_000_000;
const MAX_TURNS: i32 = 20_000;

/// What is counted at a fight's end. Each hero has the last three.
#[derive(Clone, Copy)]
pub enum Score {
    Win,
    AllStanding,
    HeroesOut,
    KarmaLeft,
    SlotsLeft,
    Wounds,
    HeroOut,
    HeroWounds,
    HeroKarma,
}

impl Score {
    pub fn series(self) -> usize {
        OWN_SERIES + self as usize
    }

    pub fn of_hero(self, hero: usize) -> usize {
        self.series() + 3 * hero
    }
}

pub struct Bout {
    pub setup: Setup,
    pub heroes: Vec<Hero>,
    pub exchanges: Vec<Exchange>,
    pub key: Vec<i32>,
    process: Process,
    /// Each hero's place in the fight before, if the hero was in it.
    carried: Vec<Option<usize>>,
}

impl Bout {
    pub fn new(setup: Setup, earlier: Option<&Self>) -> Result<Self, Mistake> {
        let too_intricate = || {
            let help = "give the fighters fewer slots, Karma Points, attacks or talents, or make more of them alike";
            Mistake::new("this fight is too intricate even to simulate", help)
        };
        let place_before =
            |name: &str| earlier?.heroes.iter().position(|hero| hero.fighter.name == name);
        let carried: Vec<_> = setup.heroes.iter().map(|hero| place_before(&hero.name)).collect();
        let defences: i32 = setup.foes.iter().map(|foe| foe.attacks.max(foe.powers.fury.0)).sum();
        let boons = hero::boons(&setup);
        let counters = boons.iter().flatten().filter(|boon| boon.is_counter()).count() as i32;
        if boons.iter().any(|boons| boons.len() >= Boons::BITS as usize)
            || defences * counters > MAX_TURNS
        {
            return Err(too_intricate());
        }
        let heroes =
            setup.heroes.iter().zip(boons).zip(&carried).map(|((fighter, boons), before)| {
                let karma = earlier
                    .zip(*before)
                    .map(|(earlier, place)| earlier.heroes[place].karma[1] + setup.karma_gained);
                Hero::new(fighter, boons, setup.policy, karma.unwrap_or(fighter.karma), defences)
            });
        let mut heroes: Vec<_> = heroes.collect();
        if earlier.is_none() {
            let starts = prepare(&heroes, heroes.iter().map(rested).collect());
            heroes
                .iter_mut()
                .zip(starts)
                .for_each(|(hero, start)| hero.start_from(start.unwrap_or_default(), setup.policy));
        }
        let most_karma: i32 = heroes.iter().map(|hero| hero.karma[1]).sum();
        if heroes.iter().any(|hero| hero.out() > MAX_CELLS) || most_karma > u16::MAX.into() {
            return Err(too_intricate());
        }

        let casts =
            heroes.iter().flat_map(|hero| &hero.boons).any(|boon| boon.talent.is_attack_spell());
        let foe_keys = setup.foes.iter().enumerate().map(|(place, foe)| {
            let ((fury, when), drain) =
                (foe.powers.fury, if casts { drain_from(&setup, place) } else { 0 });
            [&foe.key()[..], &[fury, when as i32, foe.powers.corrupts_karma.into(), drain]].concat()
        });
        let keys: Vec<_> = heroes.iter().map(Hero::key).chain(foe_keys).collect();
        let (process, exchanges) = order::round(&setup, &heroes, &keys);
        if process.cells() > MAX_CELLS {
            return Err(too_intricate());
        }
        let mut key = vec![
            heroes.len() as i32,
            setup.foes.len() as i32,
            setup.wound_dice as i32,
            setup.policy as i32,
        ];
        key.extend([setup.foes_go_first, setup.foes_pick_first, setup.blood_magic].map(i32::from));
        key.extend([
            setup.stakes.hit,
            setup.stakes.and,
            setup.stakes.but,
            setup.healing,
            setup.karma_gained,
        ]);
        key.extend(carried.iter().map(|place| place.map_or(-1, |place| place as i32)));
        key.extend(setup.house.key().into_iter().chain(keys.into_iter().flatten()));
        let once = heroes
            .iter()
            .zip(&carried)
            .filter_map(|(hero, place)| Some((hero, &earlier?.heroes[(*place)?])));
        key.extend(once.flat_map(|(hero, before)| {
            members(before.once)
                .map(move |boon| same(hero, before, 1 << boon).trailing_zeros() as i32)
        }));
        Ok(Self { setup, heroes, exchanges, key, process, carried })
    }

    /// Has the heroes follow habits in place of the optimum.
    pub fn follow(&mut self, habit: impl Fn(usize, Situation) -> Habit) {
        self.setup.policy = Policy::Reroll;
        for (place, hero) in self.heroes.iter_mut().enumerate() {
            hero.habits = Situation::ALL.map(|situation| habit(place, situation));
        }
    }

    /// The penalty dice on casting while this foe and those after it stand.
    pub fn drain_from(&self, foe: usize) -> i32 {
        drain_from(&self.setup, foe)
    }

    pub fn referee<W: Chance>(&self) -> Referee<'_, W> {
        let most_ands = if self.setup.stakes.and == 0 { 0 } else { self.most_slots() };
        Referee { bout: self, dice: Dice::new(self.setup.house, most_ands as u32) }
    }

    fn most_slots(&self) -> i32 {
        let heroes = self.heroes.iter().map(|hero| hero.wounds[1]);
        heroes.chain(self.setup.foes.iter().map(|foe| foe.slots)).max().unwrap_or(0)
    }

    /// A hero of the fight before, after the healing between the two.
    fn carry(&self, hero: &Hero, before: &Hero, number: u32) -> Option<State> {
        let state = before.state(number)?;
        let wounds = (state.wounds - self.setup.healing).max(0);
        let harmless = state.active & before.those(|boon| !boon.talent.has_fatal_surplus);
        (wounds <= before.slots(harmless)).then(|| State {
            wounds: wounds.min(hero.fighter.slots),
            karma: state.karma + self.setup.karma_gained,
            used: same(hero, before, state.used),
            active: 0,
        })
    }
}

fn drain_from(setup: &Setup, foe: usize) -> i32 {
    setup.foes[foe..].iter().map(|foe| foe.powers.drain).sum()
}

/// A hero's once-a-day boons that have the names of these from the fight before.
fn same(hero: &Hero, before: &Hero, boons: Boons) -> Boons {
    hero.once & hero.those(|boon| members(boons).any(|old| before.boons[old].name == boon.name))
}

type Party = SmallVec<Option<State>, 8>;

fn rested(hero: &Hero) -> Option<State> {
    Some(State { wounds: hero.fighter.wounds, karma: hero.fighter.karma, ..State::default() })
}

/// Has everyone pay for the scene's effects, and hands out those that are for others.
fn prepare(heroes: &[Hero], mut party: Party) -> Party {
    for (hero, state) in heroes.iter().zip(&mut party) {
        *state = state.map(|state| hero.prepare(state));
    }
    for (place, hero) in heroes.iter().enumerate() {
        let is_paid = |(giver, boon): (usize, usize)| {
            party[giver].is_some_and(|state| state.active >> boon & 1 == 1)
        };
        let gifts = hero.those(|boon| boon.is_scene() && boon.giver.is_some_and(is_paid));
        party[place].iter_mut().for_each(|state| state.active |= gifts);
    }
    party
}

impl Stage for Bout {
    fn process(&self) -> &Process {
        &self.process
    }

    fn is_optimal(&self) -> bool {
        self.setup.policy == Policy::Optimal
    }

    fn size(&self) -> Size {
        let fighters = self.setup.heroes.iter().chain(&self.setup.foes);
        let denominators = fighters.map(|fighter| f64::from(fighter.slots + 1)).product();
        let mut size = Size { plays: 1.0, steps: 0, dice: 0, denominators };
        for hero in &self.heroes {
            let blood = if self.setup.blood_magic { hero.wounds[1] } else { 0 };
            let choices = hero.those(|boon| !boon.is_scene()).count_ones();
            let plays =
                f64::from((hero.karma[1] / 2 + 1) * (blood + 1)) * f64::from(1 << choices.min(20));
            let nets = self.setup.foes.iter().flat_map(|foe| {
                [true, false].map(|attacks| self.setup.net(&hero.fighter, foe, attacks))
            });
            let bought = if self.is_optimal() { hero.karma[1] + blood } else { 0 };
            let boons = hero
                .sum(hero.those(|_: &Boon| true), |effect| effect.dice.abs() + effect.auto_plus);
            let dice = nets.map(i32::abs).max().unwrap_or(0)
                + self.most_slots()
                + bought
                + boons
                + self.drain_from(0);
            (size.plays, size.dice) = (size.plays.max(plays), size.dice.max(dice as u32));
        }
        let ands = if self.setup.stakes.and == 0 {
            0
        } else {
            (self.most_slots() as u32).min(size.dice / 2)
        };
        Size { steps: (4 + ands) << u32::from(self.setup.stakes.but > 0), ..size }
    }

    fn rules<W: Chance>(&self) -> impl Rules<W> + Send {
        self.referee()
    }

    fn enter(&self, earlier: Option<(&Self, &[u32])>, digits: &mut [u32]) -> Costs {
        let arrive = |(hero, before): (&Hero, &Option<usize>)| match earlier.zip(*before) {
            Some(((earlier, digits), place)) => {
                self.carry(hero, &earlier.heroes[place], digits[place])
            }
            None => rested(hero),
        };
        let karma = |party: &Party| party.iter().flatten().map(|state| state.karma).sum::<i32>();
        let party: Party = self.heroes.iter().zip(&self.carried).map(arrive).collect();
        let (before, party) = (karma(&party), prepare(&self.heroes, party));
        for ((digit, hero), state) in digits.iter_mut().zip(&self.heroes).zip(&party) {
            *digit = state.map_or(hero.out() as u32, |state| hero.number(state));
        }
        let paid = (before - karma(&party)) as u16;
        [paid, paid, 0]
    }

    fn score(&self, digits: &[u32], is_detailed: bool, mut note: impl FnMut(usize, usize)) {
        let sizes = &self.process.sizes[..self.heroes.len()];
        let out = sizes.iter().zip(digits).filter(|(size, digit)| **digit + 1 == **size).count();
        let is_won = out < self.heroes.len();
        note(Score::Win.series(), is_won.into());
        note(Score::AllStanding.series(), (out == 0).into());
        note(Score::HeroesOut.series(), out);
        if !is_detailed && self.setup.after.is_none() {
            return;
        }
        let mut party = [0; 3];
        for (place, (hero, &digit)) in self.heroes.iter().zip(digits).enumerate() {
            let state = hero.state(digit);
            let wounds = state.map_or(hero.slots(hero.always), |state| state.wounds);
            let (karma, free) =
                state.map_or((0, 0), |state| (state.karma, (hero.fighter.slots - wounds).max(0)));
            party = [party[0] + karma, party[1] + free, party[2] + wounds];
            if is_detailed {
                note(Score::HeroOut.of_hero(place), state.is_none().into());
                note(Score::HeroWounds.of_hero(place), wounds as usize);
                note(Score::HeroKarma.of_hero(place), karma as usize);
            }
        }
        note(Score::KarmaLeft.series(), party[0] as usize);
        note(Score::SlotsLeft.series(), party[1] as usize);
        if is_detailed {
            note(Score::Wounds.series(), party[2] as usize);
        }
    }
}
