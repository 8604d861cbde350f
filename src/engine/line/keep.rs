//! The sum of the highest or lowest few of many equal dice.
//!
//! The rolls are sorted by the face of the last die that is kept. Fair dice have a closed form.

use super::{Best, Line};
use crate::engine::budget::product;
use crate::engine::{Budget, Mass, TooLarge, Weight, Whole, words_of_power};
use dashu_int::IBig;

impl<W: Mass> Line<W> {
    /// Some dice are kept, but not all.
    pub fn best(&self, count: u32, keep: Best, budget: &Budget) -> Result<Self, TooLarge> {
        let kept = keep.dice;
        let [n, k, faces] = [count as usize, kept as usize, self.cells.len()].map(|n| n as f64);
        let dice = [(self.clone(), count)];
        let whole_words = words_of_power(&Whole::of(faces as u64), n);
        let fairly = faces * k * (k / 2.0 + 8.0) * product::<Whole>([whole_words, k / 64.0 + 1.0]);
        if self.is_uniform() && fairly < Self::cost_of_best(&dice, keep).work {
            budget.spend(fairly)?;
            budget.hold(k * faces, whole_words, 0.0)?;
            let mut cells =
                Vec::from_iter(fair_highest(self.cells.len(), count, kept).map(W::from_whole));
            if !keep.is_highest {
                cells.reverse();
            }
            let total = W::from_whole(Whole::of(faces as u64).to_the(count));
            return Ok(Self {
                first: self.first * i64::from(kept),
                cells,
                beyond: W::zero(),
                total,
            });
        }
        Self::best_of(&dice, keep, budget)
    }
}

/// For each number of dice better than a face, below `kept`: the ways for the others to show that face,
/// of weight `at`, often enough to fill the kept places, and otherwise faces of weight `worse`.
pub(super) fn endings<W: Mass>(count: u32, kept: usize, at: &W, worse: &W) -> Vec<W> {
    let (either, dropped) = (at.plus(worse), count - kept as u32);
    let horner = |ways: &W, other: &W, terms: usize| {
        let (mut sum, mut last) = (W::zero(), W::zero());
        for term in W::binomials(count.into(), ways).take(terms) {
            (sum, last) = (sum.times(other).plus(&term), term);
        }
        (sum, last)
    };
    // `edge` is the ways in which just as many dice are worse as can be dropped.
    let (first, mut edge) = if W::IS_WHOLE && kept < dropped as usize {
        let ((enough, last), power) = (horner(at, worse, kept + 1), worse.to_the(dropped));
        (either.to_the(count).minus(&enough.minus(&last).times(&power)), last.times(&power))
    } else {
        let ((sum, last), power) =
            (horner(worse, at, dropped as usize + 1), at.to_the(kept as u32));
        (sum.times(&power), last.times(&power))
    };
    let mut endings = vec![first];
    for better in 1..kept {
        let dice = u64::from(count) + 1 - better as u64;
        edge = edge.times(&W::of(dice - u64::from(dropped))).divided(&at.times(&W::of(dice)));
        endings.push(endings[better - 1].plus(&edge.times(worse)).divided(&either));
    }
    endings
}

/// On a fair die, the j dice above a face sum like x^j (1 - x^m)^j / (1 - x)^j. The numerators
/// have few terms, and dividing by 1 - x is a running sum. Signs alternate, so floats would not do.
fn fair_highest(sides: usize, count: u32, kept: u32) -> impl Iterator<Item = Whole> {
    let (kept, one) = (kept as usize, Whole::ONE);
    let endings: Vec<_> =
        (0..sides).map(|face| endings(count, kept, &one, &Whole::from(face))).collect();
    let places: Vec<_> = Whole::binomials(count.into(), &one).take(kept).collect();
    let (mut sums, mut binomials) = (vec![IBig::ZERO; kept * (sides - 1) + 1], Vec::new());
    for higher in (0..kept).rev() {
        binomials.clear();
        binomials.extend(Whole::binomials(higher as u64, &one));
        for (face, endings) in endings.iter().enumerate().take(sides - higher.min(1)) {
            let ways = &endings[higher] * &places[higher];
            let cells = sums.iter_mut().skip(face * kept + higher);
            let terms = cells.step_by((sides - 1 - face).max(1)).zip(&binomials);
            for (term, (sum, binomial)) in terms.enumerate() {
                if term % 2 == 0 { *sum += &ways * binomial } else { *sum -= &ways * binomial }
            }
        }
        for place in (1..sums.len()).filter(|_| higher > 0) {
            let (before, after) = sums.split_at_mut(place);
            after[0] += &before[place - 1];
        }
    }
    sums.into_iter().map(|sum| sum.into_parts().1)
}
