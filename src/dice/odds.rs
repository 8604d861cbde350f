//! The distribution of an output, with an account of what is not among its outcomes.

use super::form::cell::{self, Cell, NEVER, REJECTED};
use super::lower::{Target, Type};
use super::syntax::Result;
use crate::engine::{Mass, Wide};

/// No more than this is ever left out.
pub const REMAINDER: f64 = 1e-12;
/// Beside a remainder, a last outcome that is rarer than this is taken for part of an endless tail.
const FAINT: f64 = 1e-9;

/// A numerator and a denominator. For a word, its place in order and 1.
pub type Outcome = [i64; 2];

pub struct Odds<W> {
    /// In order.
    pub outcomes: Vec<(Outcome, W)>,
    /// The weight of all that meets the output's condition.
    pub total: W,
    /// The weight that is left out: below every outcome, somewhere, and above every outcome.
    pub left_out: [W; 3],
    /// The weight of a process that does not end.
    pub never: W,
    /// Whether the outcomes' weights are exact, whatever is left out.
    pub is_settled: bool,
    /// Whether the doubt is too slight to show in the digits of any outcome's chance.
    pub is_sharp: bool,
    /// Whether there is no least outcome, and whether there is no greatest.
    pub is_endless: [bool; 2],
    /// What was left out, as near as it is known. It makes a mean the closer.
    pub tails: Vec<(Outcome, W)>,
}

impl<W: Mass> Odds<W> {
    /// `rows` are cells in order, with their weights.
    pub fn new(rows: Vec<(i64, W)>, target: &Target) -> Result<Self> {
        let mut odds = Self {
            outcomes: Vec::with_capacity(rows.len()),
            total: W::sum(
                rows.iter().filter(|(cell, _)| *cell != REJECTED).map(|(_, weight)| weight),
            ),
            left_out: [(); 3].map(|()| W::zero()),
            never: W::zero(),
            is_settled: true,
            is_sharp: true,
            is_endless: [false; 2],
            tails: Vec::new(),
        };
        let is_ordered = matches!(target.kind, Type::Number(_));
        let mut settled = [i64::MIN, i64::MAX];
        for (cell, weight) in rows {
            let (bound, side) = match cell::read(cell) {
                Cell::Number(number) => {
                    odds.outcomes.push((target.kind.value(number), weight));
                    continue;
                }
                Cell::AtMost(bound) if is_ordered => {
                    settled[0] = bound.max(settled[0]);
                    (bound, 0)
                }
                Cell::AtLeast(bound) if is_ordered => {
                    settled[1] = bound.min(settled[1]);
                    (bound, 2)
                }
                Cell::Mark(REJECTED) => continue,
                Cell::Mark(NEVER) => {
                    odds.never = weight;
                    continue;
                }
                // A total that doubles without end outgrows any number, far out in its tail.
                _ if cell::is_overflow(cell) && odds.is_below(&weight, REMAINDER / 100.0) => (0, 1),
                _ if let Some(fault) = cell::fault(cell) => return Err(fault),
                _ => (0, 1),
            };
            odds.left_out[side].add(&weight);
            odds.tails.extend((side != 1).then(|| (target.kind.value(bound), weight)));
        }
        if odds.outcomes.is_empty() && odds.is_whole() && odds.is_met() {
            return Err(target.span.slip(
                "this rests on a process that never ends",
                "see that some roll leads to its `until` condition",
            ));
        } else if !is_ordered {
            let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
            odds.outcomes.sort_by(|(a, _), (b, _)| times(a[0], b[1]).cmp(&times(b[0], a[1])));
        }
        odds.is_sharp = odds.is_below(&odds.remainder(), REMAINDER * REMAINDER);
        if !odds.is_whole() {
            odds.trim(settled, target);
        }
        Ok(odds)
    }

    pub fn remainder(&self) -> W {
        W::sum(&self.left_out)
    }

    /// Whether the output's condition ever holds.
    pub fn is_met(&self) -> bool {
        !self.total.is_zero()
    }

    pub fn is_whole(&self) -> bool {
        self.left_out.iter().all(W::is_zero)
    }

    pub fn is_close(&self) -> bool {
        self.is_below(&self.remainder(), REMAINDER)
    }

    fn is_below(&self, weight: &W, chance: f64) -> bool {
        weight.wide() < self.total.wide() * Wide::new(chance)
    }

    /// Leaves out as much of each endless tail as may be, so that the outcomes do not depend on
    /// how far it was followed. Those between the `settled` bounds are exact.
    fn trim(&mut self, settled: [i64; 2], target: &Target) {
        let (bounds, is_in_doubt) = (target.facts.bounds, !self.left_out[1].is_zero());
        let ends = [(self.outcomes.first(), bounds.least()), (self.outcomes.last(), bounds.most())];
        let is_faint = ends.map(|(end, bound)| {
            let is_open = |[above, _]: &Outcome| match target.kind {
                Type::Number(_) => bound != Some(*above),
                Type::Fraction => true,
                Type::Truth | Type::Word(_) => false,
            };
            end.is_some_and(|(outcome, weight)| is_open(outcome) && self.is_below(weight, FAINT))
        });
        self.is_endless =
            [0, 1].map(|end| !self.left_out[2 * end].is_zero() || is_in_doubt && is_faint[end]);
        let share = REMAINDER / if self.is_endless == [true; 2] { 2.0 } else { 1.0 };
        for end in [0, 1].into_iter().filter(|&end| self.is_endless[end]) {
            let (mut cut, mut count) = (self.left_out[2 * end].plus(&self.left_out[1]), 0);
            let len = self.outcomes.len();
            while let Some((_, weight)) =
                self.outcomes.get(if end == 0 { count } else { (len - count).wrapping_sub(1) })
                && self.is_below(&cut.plus(weight), share)
            {
                self.left_out[2 * end].add(weight);
                (cut, count) = (cut.plus(weight), count + 1);
            }
            self.tails.extend(self.outcomes.drain(if end == 0 {
                0..count
            } else {
                len - count..len
            }));
        }
        let is_inside =
            |(outcome, _): &(Outcome, W)| settled[0] < outcome[0] && outcome[0] < settled[1];
        self.is_settled = !is_in_doubt && self.outcomes.iter().all(is_inside);
    }
}
