//! Who acts when: a fight's round as the turns of a process.

use super::exchange::{Act, Exchange};
use super::hero::{BUSY, Boon, Hero, members};
use super::setup::Setup;
use crate::engine::process::{Gate, Process, Turn};
use crate::legend::roster::power::When;
use crate::legend::roster::talent::{Helps, Lasts, On};
use rustc_hash::FxHashMap;
use std::ops::Range;

struct Round<'a> {
    setup: &'a Setup,
    heroes: &'a [Hero],
    /// For each member, the first that plays just like it. They share their exchanges.
    alike: Vec<usize>,
    process: Process,
    exchanges: Vec<Exchange>,
    numbers: FxHashMap<Exchange, usize>,
}

/// `keys` tell the members apart.
pub fn round(setup: &Setup, heroes: &[Hero], keys: &[Vec<i32>]) -> (Process, Vec<Exchange>) {
    let foes = setup.foes.iter().map(|foe| (foe.slots - foe.wounds + 2) as u32);
    let sizes = heroes.iter().map(|hero| hero.out() as u32 + 1).chain(foes).collect();
    let first_alike = |member: usize| {
        let side = if member < heroes.len() { 0 } else { heroes.len() };
        (side..member).find(|&other| keys[other] == keys[member]).unwrap_or(member)
    };
    let mut round = Round {
        setup,
        heroes,
        alike: (0..keys.len()).map(first_alike).collect(),
        process: Process {
            sizes,
            second_side: heroes.len(),
            turns: Vec::new(),
            exchanges: Vec::new(),
        },
        exchanges: Vec::new(),
        numbers: FxHashMap::default(),
    };
    for is_foes_turn in [setup.foes_go_first, !setup.foes_go_first] {
        match is_foes_turn {
            true => (0..setup.foes.len()).for_each(|foe| round.add_foe(foe)),
            false => (0..heroes.len()).for_each(|hero| round.add_hero(hero)),
        }
    }
    (round.process, round.exchanges)
}

impl Round<'_> {
    fn add(&mut self, act: Act, actor: usize, targets: Range<usize>, gate: Option<Gate>) {
        let (heroes, is_defence) = (self.heroes.len(), matches!(act, Act::Defend { .. }));
        let number = |target: usize| {
            let (hero, other) = if is_defence { (target, actor) } else { (actor, target) };
            let exchange = match other.checked_sub(heroes) {
                Some(_) => {
                    Exchange { act, hero: self.alike[hero], other: self.alike[other] - heroes }
                }
                None => Exchange { act, hero, other },
            };
            *self.numbers.entry(exchange).or_insert_with(|| {
                self.process
                    .exchanges
                    .push([actor, target].map(|member| self.process.sizes[member]));
                self.exchanges.push(exchange);
                self.exchanges.len() - 1
            })
        };
        let exchanges = targets.clone().map(number).collect();
        let is_random = is_defence && !self.setup.foes_pick_first;
        let awaits_wound = act == (Act::Defend { needs_wound: true })
            && self.setup.foes[actor - heroes].wounds == 0;
        let least = awaits_wound.into();
        self.process.turns.push(Turn { actor, least, targets, is_random, exchanges, gate });
    }

    fn add_hero(&mut self, place: usize) {
        let (hero, foes) = (&self.heroes[place], self.heroes.len()..self.process.sizes.len());
        let passing = hero.tracked & !hero.those(|boon| boon.is_scene() || boon.is_counter());
        let of_this_turn = |boon: &Boon| {
            boon.adds_strikes() || (boon.talent.lasts, boon.talent.on) == (Lasts::Turn, On::Attack)
        };
        let at_end = passing & (hero.those(of_this_turn) | BUSY);
        let at_start = passing & !at_end & hero.those(|boon| boon.talent.lasts == Lasts::Turn);

        let mut acts = Vec::from_iter((at_start != 0).then_some(Act::Expire(at_start)));
        acts.extend(members(hero.those(Boon::is_prepared)).map(Act::Prepare));
        acts.extend((0..hero.fighter.attacks).map(|_| Act::Strike));
        for boon in members(hero.those(Boon::adds_strikes)) {
            acts.extend(
                (0..hero.boons[boon].talent.effect.attacks)
                    .map(|nth| Act::ExtraStrike(boon, nth == 0)),
            );
        }
        acts.extend((at_end != 0).then_some(Act::Expire(at_end)));
        for act in acts {
            let helps_ally =
                matches!(act, Act::Prepare(boon) if hero.boons[boon].talent.helps == Helps::Ally);
            self.add(
                act,
                place,
                if helps_ally { place + 1..place + 2 } else { foes.clone() },
                None,
            );
        }
    }

    fn add_foe(&mut self, place: usize) {
        let (foe, heroes) = (&self.setup.foes[place], self.heroes);
        let (member, (fury, when)) = (heroes.len() + place, foe.powers.fury);
        for nth in 0..foe.attacks.max(fury) {
            let when = if nth < foe.attacks { When::Always } else { when };
            let gate = |mark: fn(&Hero) -> u64, reached| Gate {
                marks: heroes.iter().map(|hero| mark(hero) as u32).collect(),
                reached,
            };
            let gate = match when {
                When::Outnumbered if heroes.len() == 1 => break,
                When::Outnumbered => Some(gate(Hero::out, 0..=heroes.len() - 2)),
                When::HeroWounded => Some(gate(
                    |hero| if hero.wounds[0] > 0 { 0 } else { hero.states_per_wound() },
                    1..=heroes.len(),
                )),
                When::Always | When::Wounded => None,
            };
            self.add(
                Act::Defend { needs_wound: when == When::Wounded },
                member,
                0..heroes.len(),
                gate,
            );
            for (place, hero) in heroes.iter().enumerate() {
                members(hero.those(Boon::is_counter))
                    .for_each(|boon| self.add(Act::Counter(boon), place, member..member + 1, None));
            }
        }
    }
}
