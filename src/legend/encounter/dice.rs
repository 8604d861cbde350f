//! One roll, with its reroll, as a play of a process.

use crate::engine::process::{Costs, Pair, Play, Step};
use crate::engine::{Chance, Weight};
use crate::legend::check::Check;
use crate::legend::house::HouseRules;
use crate::legend::outcome::Outcome;
use rustc_hash::FxHashMap;

/// The odds of each roll that has come up.
pub struct Dice<W> {
    house: HouseRules,
    /// More "ands" than this change nothing.
    most_ands: u32,
    odds: FxHashMap<[i32; 2], Vec<(Outcome, W)>>,
}

pub struct Roll {
    pub net: i32,
    pub auto_plus: i32,
    /// The net dice of the reroll, if one can be had.
    pub retry_net: Option<i32>,
    /// Without an optimum, an answer below this rung is rerolled.
    pub least_rung: u8,
}

impl<W: Chance> Dice<W> {
    pub fn new(house: HouseRules, most_ands: u32) -> Self {
        // Two are needed to tell the rung of a "but".
        Self { house, most_ands: most_ands.max(2), odds: FxHashMap::default() }
    }

    pub fn odds(&mut self, net: i32, auto_plus: i32) -> &[(Outcome, W)] {
        self.odds.entry([net, auto_plus]).or_insert_with(|| {
            let check = Check { net, auto_plus, house: self.house };
            let mut ways: Vec<(Outcome, W::Ways)> = Vec::new();
            for (outcome, more) in check.weigh::<W::Ways>(2 * self.most_ands) {
                let outcome =
                    Outcome { pair: false, ands: outcome.ands.min(self.most_ands), ..outcome };
                match ways.iter_mut().rfind(|(known, _)| *known == outcome) {
                    Some((_, ways)) => *ways = ways.plus(&more),
                    None => ways.push((outcome, more)),
                }
            }
            let total = ways.iter().fold(W::Ways::of(0), |total, (_, ways)| total.plus(ways));
            ways.iter().map(|(outcome, ways)| (*outcome, W::share(ways, &total))).collect()
        })
    }

    /// `effect` tells what an outcome leads to, given whether it is that of the reroll.
    pub fn play(&mut self, roll: Roll, effect: impl Fn(Outcome, bool) -> (Pair, Costs)) -> Play<W> {
        let mut steps = |net: i32, is_retry: bool| {
            let odds = self.odds(net, roll.auto_plus);
            let mut steps: Vec<Step<W>> = Vec::with_capacity(odds.len());
            for (outcome, chance) in odds {
                let ((to, costs), grade) =
                    (effect(*outcome, is_retry), if is_retry { 0 } else { outcome.rung() });
                match steps
                    .iter_mut()
                    .rfind(|step| (step.to, step.costs, step.grade) == (to, costs, grade))
                {
                    Some(step) => step.chance.add(chance),
                    None => steps.push(Step { chance: chance.clone(), to, costs, grade }),
                }
            }
            steps
        };
        Play {
            steps: steps(roll.net, false),
            retry: roll.retry_net.map_or(Vec::new(), |net| steps(net, true)),
            least_grade: roll.least_rung,
        }
    }
}
