//! Ways to spend Karma on one roll: all that there are, or the one that a fixed habit picks.

use super::hero::{Boons, members};
use crate::legend::encounter::Policy;
use crate::legend::outcome::ANY_YES;

/// What a roll is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Situation {
    Attack,
    FinishingBlow,
    Defence,
    LastStand,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spend {
    pub boons: Boons,
    pub dice: i32,
    pub blood: Blood,
}

/// Wounds taken to pay for dice, and for a reroll.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blood {
    pub dice: i32,
    pub reroll: bool,
}

/// What a hero can spend on, at one roll.
pub struct Offer {
    pub situation: Situation,
    pub karma: i32,
    /// The slots that blood magic may fill.
    pub blood: i32,
    /// The boons on sale, with their prices.
    pub boons: Vec<(usize, i32)>,
    /// Of these, one at most may be bought.
    pub spells: Boons,
    /// Without this one there is no roll.
    pub ticket: Boons,
    /// The net dice with nothing bought. None if there is no roll in any case.
    pub net: Option<i32>,
}

/// A rule that a player can keep in mind.
#[derive(Clone, Copy, PartialEq)]
pub struct Habit {
    /// The boons to buy while Karma lasts.
    pub boons: Boons,
    /// Dice are bought until the net, talents aside, is this.
    pub dice_to: Option<i32>,
    /// The Karma that is not spent on dice.
    pub reserve: i32,
    /// An answer below this rung is rerolled.
    pub least_rung: u8,
    /// What to do with no Karma left.
    pub blood: Blood,
}

impl Situation {
    pub const ALL: [Self; 4] = [Self::Attack, Self::FinishingBlow, Self::Defence, Self::LastStand];
}

impl Blood {
    /// As much as a habit ever takes.
    pub fn few() -> impl Iterator<Item = Self> {
        (0..3).flat_map(|dice| [false, true].map(|reroll| Self { dice, reroll }))
    }

    pub fn wounds(self) -> i32 {
        self.dice + i32::from(self.reroll)
    }
}

impl Habit {
    pub fn of(policy: Policy) -> Self {
        let least_rung = if policy == Policy::Never { 0 } else { ANY_YES };
        Self { boons: Boons::MAX, dice_to: None, reserve: 0, least_rung, blood: Blood::default() }
    }

    /// The two ways to buy dice up to a net: keeping a point, and not.
    pub fn buying(self, net: i32) -> [Self; 2] {
        [1, 0].map(|reserve| Self { dice_to: Some(net), reserve, ..self })
    }

    pub fn dice(&self, net: i32, karma: i32) -> i32 {
        self.dice_to.map_or(0, |wanted| (wanted - net).min(karma - self.reserve).max(0))
    }

    pub fn spend(&self, offer: &Offer) -> Spend {
        let mut boons = 0;
        for &(boon, _) in offer.boons.iter().filter(|(boon, _)| self.boons >> boon & 1 == 1) {
            boons |= Boons::from(offer.allows(boons | 1 << boon)) << boon;
        }
        let Some(net) = offer.net.filter(|_| offer.rolls(boons)) else {
            return Spend { boons, ..Spend::default() };
        };
        let karma = offer.karma - offer.price(boons);
        let blood = Some(self.blood)
            .filter(|blood| karma == 0 && blood.wounds() <= offer.blood)
            .unwrap_or_default();
        Spend { boons, dice: self.dice(net, karma) + blood.dice, blood }
    }
}

impl Offer {
    pub fn price(&self, boons: Boons) -> i32 {
        self.boons.iter().filter(|(boon, _)| boons >> boon & 1 == 1).map(|(_, price)| price).sum()
    }

    fn allows(&self, boons: Boons) -> bool {
        let has_ticket = boons == 0 || boons & self.ticket == self.ticket;
        has_ticket && self.price(boons) <= self.karma && (boons & self.spells).count_ones() <= 1
    }

    pub fn rolls(&self, boons: Boons) -> bool {
        self.net.is_some() && boons & self.ticket == self.ticket
    }

    /// Every way to spend, from the one that keeps most to the one that keeps least.
    pub fn spends(&self) -> Vec<Spend> {
        let mut baskets = vec![0];
        for &(boon, _) in &self.boons {
            let fuller: Vec<_> = baskets
                .iter()
                .map(|boons| boons | 1 << boon)
                .filter(|&boons| self.allows(boons))
                .collect();
            baskets.extend(fuller);
        }
        let mut spends = Vec::new();
        for boons in baskets {
            let (karma, slots) = if self.rolls(boons) {
                (self.karma - self.price(boons), self.blood)
            } else {
                (0, 0)
            };
            for (dice, reroll) in (0..=slots).flat_map(|dice| [(dice, false), (dice, true)]) {
                let blood = Blood { dice, reroll };
                let affordable = (0..=karma).filter(|_| blood.wounds() <= slots);
                spends.extend(affordable.map(|bought| Spend { boons, dice: bought + dice, blood }));
            }
        }
        spends.sort_by_key(|spend| {
            (
                spend.blood.wounds(),
                self.price(spend.boons) + spend.dice,
                members(spend.boons).count(),
            )
        });
        spends
    }
}
