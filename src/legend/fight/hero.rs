//! A hero with the talents compiled into boons, and every state that the hero can be in as a number.

use super::habit::Habit;
use super::setup::Setup;
use super::side::Fighter;
use crate::legend::encounter::Policy;
use crate::legend::roster::talent::{Effect, Helps, Kind, Lasts, On, Talent};

/// A set of a hero's boons.
pub type Boons = u64;
/// Among the active boons: this turn's attacks were given up.
pub const BUSY: Boons = 1 << 63;

#[derive(Clone)]
pub struct Boon {
    pub name: String,
    pub talent: Talent,
    /// Another hero, and that one's boon, if it is theirs to give.
    pub giver: Option<(usize, usize)>,
}

#[derive(Clone)]
pub struct Hero {
    pub fighter: Fighter,
    pub boons: Vec<Boon>,
    /// How Karma is spent in each situation, unless by an optimum.
    pub habits: [Habit; 4],
    /// Penalty dice for more charms than slots.
    pub depatterning: i32,
    /// The boons that are active throughout, and those that the state has to remember.
    pub always: Boons,
    pub tracked: Boons,
    pub once: Boons,
    pub wounds: [i32; 2],
    pub karma: [i32; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    pub wounds: i32,
    pub karma: i32,
    pub used: Boons,
    pub active: Boons,
}

impl Boon {
    pub fn is_scene(&self) -> bool {
        self.talent.lasts == Lasts::Scene
    }

    /// Whether it bears on the rolls of this side.
    pub fn is_on(&self, side: On) -> bool {
        self.talent.on == side || self.talent.on == On::All
    }

    /// Whether its user does not attack for the whole scene.
    pub fn holds_back(&self) -> bool {
        self.is_scene() && self.talent.forgoes_attack
    }

    pub fn is_counter(&self) -> bool {
        self.talent.is_counter()
    }

    /// Whether it adds attacks to the hero's own turn.
    pub fn adds_strikes(&self) -> bool {
        self.talent.effect.attacks > 0 && !self.is_counter()
    }

    pub fn is_prepared(&self) -> bool {
        !self.is_scene() && self.giver.is_none() && self.talent.is_prepared()
    }
}

pub fn members(mut boons: Boons) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (boons != 0).then(|| boons.trailing_zeros() as usize)?;
        boons &= boons - 1;
        Some(lowest)
    })
}

/// Each hero's own boons, and then those that others give.
pub fn boons(setup: &Setup) -> Vec<Vec<Boon>> {
    let mut boons = vec![Vec::new(); setup.heroes.len()];
    let mut gifts = boons.clone();
    for (giver, hero) in setup.heroes.iter().enumerate() {
        for (name, talent) in hero.talents.iter().filter(|(_, talent)| talent.on != On::Other) {
            let boon = |talent| Boon { name: name.clone(), talent, giver: None };
            let mut own = Talent {
                on: if talent.on == On::Either { On::Attack } else { talent.on },
                ..*talent
            };
            let takers = match talent.helps {
                Helps::User => 0..0,
                Helps::Ally => giver + 1..giver + 2,
                Helps::Companions => 0..setup.heroes.len(),
            };
            for taker in takers.filter(|&taker| taker != giver) {
                let gift = Talent {
                    cost: 0,
                    helps: Helps::User,
                    forgoes_attack: false,
                    is_once: false,
                    ..own
                };
                gifts[taker].push(Boon { giver: Some((giver, boons[giver].len())), ..boon(gift) });
            }
            if talent.helps != Helps::User {
                own.effect = Effect::default();
            }
            boons[giver].push(boon(own));
            let has_second_use =
                talent.lasts != Lasts::Scene && talent.helps == Helps::User && talent.cost > 0;
            if talent.on == On::Either
                && has_second_use
                && !talent.is_once
                && talent.effect.attacks == 0
                && setup.policy == Policy::Optimal
            {
                boons[giver].push(boon(Talent { on: On::Defence, ..own }));
            }
        }
    }
    boons.into_iter().zip(gifts).map(|(own, gifts)| [own, gifts].concat()).collect()
}

impl Hero {
    /// A hero who may start in any state with up to `karma`. `defences` is the most in one round.
    pub fn new(
        fighter: &Fighter,
        boons: Vec<Boon>,
        policy: Policy,
        karma: i32,
        defences: i32,
    ) -> Self {
        let charms =
            fighter.talents.iter().filter(|(_, talent)| talent.kind == Kind::Charm).count();
        let mut hero = Self {
            fighter: fighter.clone(),
            habits: [Habit::of(policy); 4],
            depatterning: (charms as i32 - fighter.slots).max(0),
            always: 0,
            tracked: 0,
            once: 0,
            wounds: [0; 2],
            karma: [0, karma],
            boons,
        };
        let strikers = hero.those(Boon::adds_strikes);
        let strikes = fighter.attacks + hero.sum(strikers, |effect| effect.attacks);
        let has_rivals =
            strikers.count_ones() > 1 && hero.those(|boon| boon.talent.is_exclusive) != 0;
        hero.tracked = hero.those(|boon| {
            let Talent { cost, is_once, lasts, on, effect, .. } = boon.talent;
            let outlasts_its_roll = match (lasts, on) {
                _ if boon.adds_strikes() => {
                    effect.attacks > 1 || has_rivals || lasts != Lasts::Roll
                }
                (Lasts::Roll, _) => false,
                (Lasts::Turn, On::Attack) => strikes > 1,
                (Lasts::Turn, On::Defence) => defences > 1,
                _ => true,
            };
            let is_held =
                boon.is_prepared() && boon.talent.helps == Helps::User || boon.is_counter();
            let is_given_away = !boon.is_scene() && boon.talent.helps != Helps::User;
            boon.giver.is_some()
                || is_held
                || outlasts_its_roll && (cost > 0 || is_once) && !is_given_away
        });
        hero.always = hero.those(Boon::is_scene) & !hero.tracked;
        if hero.those(|boon| boon.is_prepared() && boon.talent.forgoes_attack) != 0 {
            hero.tracked |= BUSY;
        }
        hero.once = hero.those(|boon| boon.talent.is_once);
        hero.wounds[1] = hero.slots(hero.those(Boon::is_scene));
        hero
    }

    /// Leaves out the states that cannot follow from the one start there is.
    pub fn start_from(&mut self, start: State, policy: Policy) {
        let scene = self.those(Boon::is_scene);
        (self.always, self.tracked) = (start.active, self.tracked & !scene);
        self.wounds = [start.wounds, self.slots(start.active)];
        let may_spend =
            policy != Policy::Never || self.those(|boon| boon.talent.cost > 0) & !scene != 0;
        self.karma = [if may_spend { 0 } else { start.karma }, start.karma];
    }

    pub fn those(&self, is_one: impl Fn(&Boon) -> bool) -> Boons {
        self.boons.iter().enumerate().map(|(place, boon)| Boons::from(is_one(boon)) << place).sum()
    }

    pub fn sum(&self, boons: Boons, part: impl Fn(&Effect) -> i32) -> i32 {
        members(boons & !BUSY).map(|boon| part(&self.boons[boon].talent.effect)).sum()
    }

    pub fn slots(&self, active: Boons) -> i32 {
        self.fighter.slots + self.sum(active, |effect| effect.slots)
    }

    pub fn price(&self, boon: usize, active: Boons) -> i32 {
        let boon = &self.boons[boon];
        // A boon that is held has to cost something, or taking it up would be no step forward.
        let may_be_free =
            boon.talent.kind == Kind::Spell && !boon.is_prepared() && !boon.is_counter();
        if may_be_free && self.sum(active, |effect| effect.frees_spells.into()) > 0 {
            0
        } else {
            boon.talent.cost
        }
    }

    /// Pays for the scene's effects in the order listed, passing over those that are too dear.
    pub fn prepare(&self, mut state: State) -> State {
        let scene = self.those(|boon| boon.is_scene() && boon.giver.is_none());
        let discounts = self.those(|boon| boon.talent.effect.frees_spells);
        for boon in members(scene & discounts).chain(members(scene & !discounts)) {
            let price = self.price(boon, state.active);
            if price <= state.karma && state.used >> boon & 1 == 0 {
                state.karma -= price;
                state.active |= 1 << boon;
                state.used |= self.once & 1 << boon;
            }
        }
        state
    }

    fn flag_bits(&self) -> u32 {
        self.once.count_ones() + self.tracked.count_ones()
    }

    /// The states for each number of Wounds, or as many as a `u64` holds.
    pub fn states_per_wound(&self) -> u64 {
        ((self.karma[1] - self.karma[0] + 1) as u64).saturating_mul(1 << self.flag_bits().min(63))
    }

    /// The number of the last state, which is being out.
    pub fn out(&self) -> u64 {
        self.states_per_wound().saturating_mul((self.wounds[1] - self.wounds[0] + 1) as u64)
    }

    /// Wounds count most, then Karma spent, boons used up and boons over, so every change is a rise.
    pub fn number(&self, state: State) -> u32 {
        let mut number = (state.wounds - self.wounds[0]) * (self.karma[1] - self.karma[0] + 1)
            + self.karma[1]
            - state.karma;
        for (flags, among) in [(state.used, self.once), (!state.active, self.tracked)] {
            members(among).for_each(|flag| number = 2 * number + (flags >> flag & 1) as i32);
        }
        number as u32
    }

    /// None if the hero is out.
    pub fn state(&self, number: u32) -> Option<State> {
        if u64::from(number) == self.out() {
            return None;
        }
        let mut place = self.flag_bits();
        let (stock, span) = ((number >> place) as i32, self.karma[1] - self.karma[0] + 1);
        let [used, over] = [self.once, self.tracked].map(|among| {
            let flags = members(among).map(|flag| {
                place -= 1;
                Boons::from(number >> place & 1) << flag
            });
            flags.sum::<Boons>()
        });
        let active = self.always | self.tracked & !over;
        Some(State {
            wounds: self.wounds[0] + stock / span,
            karma: self.karma[1] - stock % span,
            used,
            active,
        })
    }

    /// Equal for heroes who play alike, if neither gives nor is given anything.
    pub fn key(&self) -> Vec<i32> {
        let mut key = [
            &self.fighter.key()[..],
            &self.wounds,
            &self.karma,
            &[self.depatterning, self.boons.len() as i32],
        ]
        .concat();
        for (place, boon) in self.boons.iter().enumerate() {
            key.extend(boon.talent.key());
            key.extend([self.always, self.tracked].map(|boons| (boons >> place & 1) as i32));
            key.push(boon.giver.map_or(-1, |(giver, _)| giver as i32));
        }
        key
    }
}
