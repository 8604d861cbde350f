//! Karma on one roll: dice bought beforehand, the reroll, and the best mix of the two.

use super::check::Check;
use super::ladder::Ladder;
use super::outcome::Outcome;
use crate::engine::{Stream, Weight, Wide};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spend {
    pub dice: i32,
    /// Whether a missed goal is rolled again, once.
    pub reroll: bool,
}

/// A check with its Karma settled.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// Includes the dice bought.
    pub check: Check,
    pub spend: Spend,
    pub goal: u8,
}

/// How an attempt ends, as weights or as counts of trials.
pub struct Tally<W> {
    /// Every outcome that can occur, even if no trial found it. Some stand more than once.
    pub outcomes: Vec<(Outcome, W)>,
    pub rerolled: W,
    pub total: W,
}

/// Chances that differ by less than this share of themselves are a tie.
const TIE: f64 = 1e-12;

/// Both sides of a chance, since one near 1 hides what its complement still shows.
#[derive(Clone, Copy)]
struct Odds {
    met: Wide,
    missed: Wide,
}

impl Odds {
    fn beat(self, other: Self) -> bool {
        let slack = Wide::new(1.0 + TIE);
        self.met > other.met * slack || self.missed * slack < other.missed
    }
}

impl Attempt {
    pub fn new(check: Check, spend: Spend, goal: u8) -> Self {
        Self { check: check.with_dice(spend.dice), spend, goal }
    }

    /// Spends at most `points` to meet the goal most often, and on a tie as little as it can.
    pub fn best(check: Check, points: i32, goal: u8) -> Self {
        // A reroll costs at most one point, so this runs from cheap to dear.
        let mut options = Vec::new();
        for dice in 0..=points {
            let outcomes = check.with_dice(dice).weigh::<Wide>(Ladder::Six.signs_told_apart());
            let (met, missed) = split(&outcomes, goal);
            let (met, missed) = (met / (met + missed), missed / (met + missed));
            options.push((Spend { dice, reroll: false }, Odds { met, missed }));
            if dice < points {
                let twice = Odds { met: met + missed * met, missed: missed * missed };
                options.push((Spend { dice, reroll: true }, twice));
            }
        }
        let best = options
            .into_iter()
            .reduce(|best, dearer| if dearer.1.beat(best.1) { dearer } else { best });
        Self::new(check, best.map_or(Spend::default(), |(spend, _)| spend), goal)
    }

    pub fn weigh<W: Weight>(&self, signs_told_apart: u32) -> Tally<W> {
        let mut outcomes = self.check.weigh::<W>(signs_told_apart);
        let (met, missed) = split(&outcomes, self.goal);
        let total = met.plus(&missed);
        if !self.spend.reroll {
            return Tally { outcomes, rerolled: W::of(0), total };
        }
        let first_or_second = total.plus(&missed);
        for (outcome, weight) in &mut outcomes {
            *weight =
                weight.times(if outcome.meets(self.goal) { &first_or_second } else { &missed });
        }
        Tally { outcomes, rerolled: missed.times(&total), total: total.times(&total) }
    }

    /// Counts each of the check's outcomes over `trials` attempts, and then the rerolls.
    pub fn roll(&self, trials: u64, stream: &mut Stream) -> Vec<u64> {
        let throw = self.check.throw();
        let mut counts = throw.roll(trials, stream);
        let mut missed = 0;
        if self.spend.reroll {
            for (count, outcome) in counts.iter_mut().zip(self.check.outcomes()) {
                if !outcome.meets(self.goal) {
                    missed += std::mem::take(count);
                }
            }
            counts
                .iter_mut()
                .zip(throw.roll(missed, stream))
                .for_each(|(count, more)| *count += more);
        }
        counts.push(missed);
        counts
    }
}

/// The weights that meet the goal and that miss it.
fn split<W: Weight>(outcomes: &[(Outcome, W)], goal: u8) -> (W, W) {
    outcomes.iter().fold((W::of(0), W::of(0)), |(met, missed), (outcome, weight)| {
        if outcome.meets(goal) { (met.plus(weight), missed) } else { (met, missed.plus(weight)) }
    })
}
