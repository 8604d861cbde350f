//! The rules of one attack, as pure functions of the two fighters' states. Both methods call them.

use super::habit::{Offer, Situation, Spend};
use super::hero::{BUSY, Boons, Hero, State, members};
use super::side::Fighter;
use super::stage::Bout;
use crate::engine::Chance;
use crate::engine::process::{Pair, Play, Rules, Step};
use crate::legend::encounter::{Dice, Policy, Roll};
use crate::legend::outcome::Outcome;
use crate::legend::roster::talent::{Helps, Lasts, On};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Act {
    Strike,
    /// An attack that a boon adds, and whether the boon can be bought for it.
    ExtraStrike(usize, bool),
    /// A foe's attack. Some are made only by a wounded foe.
    Defend {
        needs_wound: bool,
    },
    Counter(usize),
    Prepare(usize),
    /// These boons run out.
    Expire(Boons),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Exchange {
    pub act: Act,
    pub hero: usize,
    /// A foe or, for a boon that helps one, an ally.
    pub other: usize,
}

/// An exchange between two fighters in given states.
pub struct Moment<'a> {
    bout: &'a Bout,
    exchange: Exchange,
    pub hero: &'a Hero,
    state: State,
    /// The other's state as the process numbers it.
    other: u32,
}

pub struct Referee<'a, W> {
    pub bout: &'a Bout,
    pub dice: Dice<W>,
}

impl<W: Chance> Rules<W> for Referee<'_, W> {
    fn plays(&mut self, exchange: usize, at: Pair) -> Vec<Play<W>> {
        let moment = Moment::new(self.bout, exchange, at);
        let offer = moment.offer();
        let spends = match self.bout.setup.policy {
            Policy::Optimal => offer.spends(),
            _ => vec![moment.hero.habits[offer.situation as usize].spend(&offer)],
        };
        spends.into_iter().map(|spend| moment.play(&offer, spend, &mut self.dice)).collect()
    }
}

impl<'a> Moment<'a> {
    pub fn new(bout: &'a Bout, exchange: usize, [actor, target]: Pair) -> Self {
        let exchange = bout.exchanges[exchange];
        let (mine, other) =
            if let Act::Defend { .. } = exchange.act { (target, actor) } else { (actor, target) };
        let hero = &bout.heroes[exchange.hero];
        Self {
            bout,
            exchange,
            hero,
            state: hero.state(mine).expect("only the standing act"),
            other,
        }
    }

    fn is_attack(&self) -> bool {
        !matches!(self.exchange.act, Act::Defend { .. })
    }

    fn foe(&self) -> (&'a Fighter, i32) {
        let foe = &self.bout.setup.foes[self.exchange.other];
        (foe, foe.wounds + self.other as i32)
    }

    fn has(&self, boon: usize) -> bool {
        self.state.active >> boon & 1 == 1
    }

    fn free_slots(&self) -> i32 {
        (self.hero.slots(self.state.active) - self.state.wounds).max(0)
    }

    fn is_held_back(&self) -> bool {
        let holds = self.hero.those(|boon| boon.holds_back());
        self.state.active & (BUSY | holds) != 0
    }

    fn can_buy(&self, boon: usize) -> bool {
        let own = self.hero.boons[boon].giver.is_none() && !self.hero.boons[boon].is_scene();
        own && !self.has(boon) && self.state.used >> boon & 1 == 0
    }

    /// The boons that change this roll if they are active.
    fn relevant(&self) -> Boons {
        let side = if self.is_attack() { On::Attack } else { On::Defence };
        self.hero.those(|boon| boon.is_on(side))
    }

    /// Whether there is a roll, and the boon that would have to be bought for it.
    fn ticket(&self) -> Option<Boons> {
        let rolls = match self.exchange.act {
            Act::Defend { needs_wound } => !needs_wound || self.foe().1 > 0,
            Act::Counter(boon) => self.has(boon),
            Act::Prepare(_) | Act::Expire(_) => false,
            _ if self.is_held_back() => false,
            Act::ExtraStrike(boon, is_on_sale) if !self.has(boon) => {
                let rivals = self.state.active & self.hero.those(|boon| boon.adds_strikes());
                let exclusive = self.hero.those(|boon| boon.talent.is_exclusive);
                let is_barred = rivals != 0 && (rivals | 1 << boon) & exclusive != 0;
                return match self.can_buy(boon) && !is_barred {
                    true if self.is_free(boon) => Some(0),
                    true if is_on_sale => Some(1 << boon),
                    _ => None,
                };
            }
            Act::Strike | Act::ExtraStrike(..) => true,
        };
        rolls.then_some(0)
    }

    /// A boon that costs nothing and does not run out is always in use.
    fn is_free(&self, boon: usize) -> bool {
        self.hero.price(boon, self.state.active) == 0 && !self.hero.boons[boon].talent.is_once
    }

    /// The boons that can be taken up for this roll alone, or from it on.
    fn wares(&self) -> impl Iterator<Item = usize> {
        let is_counter = matches!(self.exchange.act, Act::Counter(_));
        members(self.relevant()).filter(move |&place| {
            let boon = &self.hero.boons[place];
            let outlasts = is_counter && boon.talent.lasts == Lasts::Turn;
            self.can_buy(place) && !boon.adds_strikes() && !boon.is_prepared() && !outlasts
        })
    }

    pub fn offer(&self) -> Offer {
        let (hero, setup) = (self.hero, &self.bout.setup);
        let ticket = self.ticket();
        let spells = hero.those(|boon| boon.talent.is_attack_spell());
        let has_free_spell = self.wares().any(|boon| self.is_free(boon) && spells >> boon & 1 == 1);
        let on_sale: Vec<_> = match (self.exchange.act, ticket) {
            (Act::Prepare(boon), _) if self.can_buy(boon) && !self.is_held_back() => vec![boon],
            (_, None) => Vec::new(),
            (_, Some(ticket)) => {
                let paid = self.wares().filter(|&boon| !self.is_free(boon));
                members(ticket)
                    .chain(paid.filter(|boon| !has_free_spell || spells >> boon & 1 == 0))
                    .collect()
            }
        };
        let situation = match self.exchange.act {
            Act::Defend { .. } if self.free_slots() == 0 => Situation::LastStand,
            Act::Defend { .. } => Situation::Defence,
            _ if ticket.is_some() && self.foe().0.slots == self.foe().1 => Situation::FinishingBlow,
            _ => Situation::Attack,
        };
        Offer {
            situation,
            karma: self.state.karma,
            blood: if setup.blood_magic { self.free_slots() } else { 0 },
            boons: on_sale
                .into_iter()
                .map(|boon| (boon, hero.price(boon, self.state.active)))
                .collect(),
            spells,
            ticket: ticket.unwrap_or(0),
            net: ticket.map(|_| {
                self.net(self.state.active & self.relevant() & hero.those(|boon| boon.is_scene()))
            }),
        }
    }

    /// The net dice with these boons, before Karma.
    fn net(&self, boons: Boons) -> i32 {
        let (hero, setup, (foe, foe_wounds)) = (self.hero, &self.bout.setup, self.foe());
        let felt = if hero.sum(boons, |effect| effect.ignores_wounds.into()) > 0 {
            0
        } else {
            self.state.wounds
        };
        let base = setup.net(&hero.fighter, foe, self.is_attack())
            + setup.dice_for_wounds(felt, foe_wounds);
        base + hero.sum(boons, |effect| effect.dice) - hero.depatterning
    }

    /// The boons that bear on the roll, and the penalty dice if it is a casting roll.
    fn in_play(&self, bought: Boons) -> (Boons, i32) {
        let hero = self.hero;
        let spells = hero.those(|boon| boon.talent.is_attack_spell());
        let mut boons = self.state.active & self.relevant() | bought;
        for free in self.wares().filter(|&boon| self.is_free(boon)) {
            boons |= Boons::from(spells >> free & 1 == 0 || boons & spells == 0) << free;
        }
        if let Act::ExtraStrike(boon, _) = self.exchange.act {
            boons |= 1 << boon;
        }
        if boons & spells == 0 {
            return (boons, 0);
        }
        let casting = self.state.active & hero.those(|boon| boon.talent.on == On::Casting);
        (boons | casting, self.bout.drain_from(self.exchange.other))
    }

    pub fn play<W: Chance>(&self, offer: &Offer, spend: Spend, dice: &mut Dice<W>) -> Play<W> {
        let (hero, on_boons) = (self.hero, offer.price(spend.boons));
        let paid = on_boons + spend.dice - spend.blood.dice;
        let state = State {
            karma: self.state.karma - paid,
            used: self.state.used | spend.boons & hero.once,
            active: self.state.active | spend.boons & hero.tracked,
            ..self.state
        };
        if !offer.rolls(spend.boons) {
            let (to, costs) =
                (self.without_roll(state, spend.boons), [paid as u16, paid as u16, 0]);
            let steps = vec![Step { chance: W::whole(1), to, costs, grade: 0 }];
            return Play { steps, retry: Vec::new(), least_grade: 0 };
        }

        let (boons, drain) = self.in_play(spend.boons);
        let corrupts = self.foe().0.powers.corrupts_karma;
        let net =
            self.net(boons) - drain + if corrupts { -on_boons - spend.dice } else { spend.dice };
        let may_reroll =
            self.bout.setup.policy != Policy::Never && (spend.blood.reroll || state.karma > 0);
        let roll = Roll {
            net,
            auto_plus: hero.sum(boons, |effect| effect.auto_plus),
            retry_net: may_reroll.then_some(net - i32::from(corrupts)),
            least_rung: hero.habits[offer.situation as usize].least_rung,
        };
        let times = 1 + hero.sum(boons, |effect| effect.more_wounds);
        let [if_lost, if_won] =
            [false, true].map(|has_won| state.active & !self.ended(boons, has_won));
        dice.play(roll, |outcome, is_retry| {
            let reroll = i32::from(is_retry && !spend.blood.reroll);
            let (mine, theirs) = self.blows(outcome, times);
            let gained = mine.map_or(self.free_slots(), |mine| {
                (mine + spend.blood.wounds()).min(self.free_slots())
            });
            let after = State {
                wounds: state.wounds + gained,
                karma: state.karma - reroll,
                active: if outcome.yes { if_won } else { if_lost },
                ..state
            };
            let (foe, foe_wounds) = self.foe();
            let foe_wounds =
                theirs.map_or(foe.slots + 1, |theirs| (foe_wounds + theirs).min(foe.slots));
            let mine = if mine.is_some() { hero.number(after) } else { hero.out() as u32 };
            let theirs = (foe_wounds - foe.wounds) as u32;
            let to = if self.is_attack() { [mine, theirs] } else { [theirs, mine] };
            (to, [paid + reroll, on_boons, gained].map(|cost| cost as u16))
        })
    }

    /// The Wounds dealt to the hero and to the foe. None takes that one out.
    fn blows(&self, outcome: Outcome, times: i32) -> (Option<i32>, Option<i32>) {
        let (stakes, (foe, foe_wounds)) = (self.bout.setup.stakes, self.foe());
        let attacker_wins = outcome.yes == self.is_attack();
        let loser_is_full =
            if outcome.yes { foe_wounds == foe.slots } else { self.free_slots() == 0 };
        let wounds = i32::from(attacker_wins) * stakes.hit + outcome.ands as i32 * stakes.and;
        let wounds = if attacker_wins && outcome.yes { wounds * times.max(0) } else { wounds };
        let to_loser = (!(attacker_wins && loser_is_full)).then_some(wounds);
        let to_winner = Some(i32::from(outcome.but) * stakes.but);
        if outcome.yes { (to_winner, to_loser) } else { (to_loser, to_winner) }
    }

    /// The boons that this roll uses up.
    fn ended(&self, in_play: Boons, has_won: bool) -> Boons {
        let for_one_roll = self.hero.those(|boon| {
            matches!(boon.talent.lasts, Lasts::Roll | Lasts::NextAttack)
                && boon.talent.effect.attacks == 0
        });
        let besides = match self.exchange.act {
            Act::Counter(boon) => 1 << boon,
            Act::Defend { .. } if !has_won => {
                self.hero.those(|boon| boon.is_counter() || boon.talent.lasts == Lasts::NextAttack)
            }
            _ => 0,
        };
        in_play & for_one_roll | besides
    }

    fn without_roll(&self, mut state: State, bought: Boons) -> Pair {
        let mut other = self.other;
        match self.exchange.act {
            Act::Expire(boons) => state.active &= !boons,
            Act::Prepare(boon) if bought != 0 => {
                let talent = self.hero.boons[boon].talent;
                state.active |= if talent.forgoes_attack { BUSY } else { 0 };
                if talent.helps == Helps::Ally {
                    let ally = &self.bout.heroes[self.exchange.other];
                    let mut theirs = ally.state(other).expect("only the standing are helped");
                    theirs.active |=
                        ally.those(|gift| gift.giver == Some((self.exchange.hero, boon)));
                    other = ally.number(theirs);
                }
            }
            _ => {}
        }
        let mine = self.hero.number(state);
        if self.is_attack() { [mine, other] } else { [other, mine] }
    }
}
