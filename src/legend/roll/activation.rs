//! A roll that follows an Activation Test: it is made with the talent or without.

use crate::engine::{Stream, Weight, Wide};
use crate::legend::check::Check;
use crate::legend::karma::{Attempt, Tally};
use crate::legend::outcome::Outcome;
use crate::question::Sense;

/// Enough to tell a "No, and".
const SIGNS_TOLD_APART: u32 = 2;

#[derive(Clone, Copy)]
pub struct Sequence {
    /// With every talent at work.
    pub attempt: Attempt,
    /// The test, and the attempt that is left if it fails.
    pub test: Option<(Check, Attempt)>,
}

/// The weights of a Yes and of a "No, and" on the test, out of a tally's total.
pub type Tested<W> = Option<[(W, Sense); 2]>;

const MARKS: [fn(Outcome) -> bool; 2] = [|outcome| outcome.yes, Outcome::is_no_and];

impl Sequence {
    /// The attempts that can be made, each with the test's answer that leads to it.
    pub fn attempts(&self) -> impl Iterator<Item = (bool, Attempt)> {
        let can_be = move |yes| {
            self.test.map_or(yes, |(test, _)| test.outcomes().any(|outcome| outcome.yes == yes))
        };
        let both = [Some((true, self.attempt)), self.test.map(|(_, without)| (false, without))];
        both.into_iter().flatten().filter(move |&(yes, _)| can_be(yes))
    }

    fn sense(test: Check, mark: fn(Outcome) -> bool) -> Sense {
        match (test.outcomes().any(mark), test.outcomes().all(mark)) {
            (false, _) => Sense::Impossible,
            (_, true) => Sense::Certain,
            _ => Sense::Uncertain,
        }
    }

    pub fn weigh<W: Weight>(&self, signs_told_apart: u32) -> (Tally<W>, Tested<W>) {
        let Some((test, _)) = self.test else {
            return (self.attempt.weigh(signs_told_apart), None);
        };
        let results = test.weigh::<W>(SIGNS_TOLD_APART);
        let ways = |mark: &dyn Fn(Outcome) -> bool| {
            results
                .iter()
                .filter(|(outcome, _)| mark(*outcome))
                .fold(W::of(0), |sum, (_, ways)| sum.plus(ways))
        };
        // Each attempt's weights are brought to the product of all the totals.
        let (mut all, mut scale) =
            (Tally { outcomes: Vec::new(), rerolled: W::of(0), total: W::of(0) }, W::of(1));
        for (yes, attempt) in self.attempts() {
            let tally = attempt.weigh::<W>(signs_told_apart);
            let share = ways(&|outcome| outcome.yes == yes).times(&scale);
            all.outcomes.iter_mut().for_each(|(_, ways)| *ways = ways.times(&tally.total));
            all.outcomes.extend(
                tally.outcomes.iter().map(|(outcome, ways)| (*outcome, ways.times(&share))),
            );
            all.rerolled = all.rerolled.times(&tally.total).plus(&tally.rerolled.times(&share));
            scale = scale.times(&tally.total);
        }
        all.total = ways(&|_| true).times(&scale);
        (all, Some(MARKS.map(|mark| (ways(&mark).times(&scale), Self::sense(test, mark)))))
    }

    /// The counts of each attempt's roll, after those of the test's marks.
    pub fn roll(&self, trials: u64, stream: &mut Stream) -> Vec<u64> {
        let Some((test, _)) = self.test else { return self.attempt.roll(trials, stream) };
        let results = test.throw().roll(trials, stream);
        let count = |mark: fn(Outcome) -> bool| {
            test.outcomes()
                .zip(&results)
                .filter(|(outcome, _)| mark(*outcome))
                .map(|(_, count)| count)
                .sum()
        };
        let mut counts: Vec<u64> = MARKS.map(count).into();
        for (yes, attempt) in self.attempts() {
            counts.extend(attempt.roll(if yes { counts[0] } else { trials - counts[0] }, stream));
        }
        counts
    }

    /// Reads the sum of what [`Self::roll`] gave.
    pub fn tally(&self, counts: &[u64], trials: u64) -> (Tally<Wide>, Tested<Wide>) {
        let mut counts = counts.iter().map(|&count| Wide::of(count));
        let mut next = || counts.next().unwrap_or(Wide::ZERO);
        let tested = self.test.map(|(test, _)| MARKS.map(|mark| (next(), Self::sense(test, mark))));
        let mut all = Tally { outcomes: Vec::new(), rerolled: Wide::ZERO, total: Wide::of(trials) };
        for (_, attempt) in self.attempts() {
            all.outcomes.extend(attempt.check.outcomes().map(|outcome| (outcome, next())));
            all.rerolled = all.rerolled + next();
        }
        (all, tested)
    }
}
