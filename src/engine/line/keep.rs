//! The sum of the highest few of many equal dice.
//!
//! Both ways sort the rolls by the face of the last die that is kept.

use super::{Line, zeros};
use crate::engine::budget::product;
use crate::engine::{Budget, Mass, TooLarge, Weight, Whole, words_of_power};
use dashu_int::IBig;

impl<W: Mass> Line<W> {
    /// `kept` is from 1 to below `count`.
    pub fn highest(&self, count: u32, kept: u32, budget: &Budget) -> Result<Self, TooLarge> {
        let [n, k, faces] = [count as usize, kept as usize, self.cells.len()].map(|n| n as f64);
        let words = words_of_power(&self.total, n);
        let sums = if self.is_cut() { faces * k * k / 6.0 } else { faces * k * k * k / 12.0 };
        let ranks = if W::IS_WHOLE { 8.0 * k } else { 3.0 * n };
        let by_faces = faces * (sums + ranks) * product::<W>([words / 2.0, words / 4.0]);
        let whole_words = words_of_power(&Whole::of(faces as u64), n);
        let fairly = faces * k * (k / 2.0 + 8.0) * product::<Whole>([whole_words, k / 64.0 + 1.0]);
        if self.is_uniform() && fairly < by_faces {
            budget.spend(fairly)?;
            budget.hold(k * faces, whole_words, 0.0)?;
            let cells = fair_highest(self.cells.len(), count, kept).map(W::from_whole).collect();
            let total = W::from_whole(Whole::of(faces as u64).to_the(count));
            return Ok(Self {
                first: self.first * i64::from(kept),
                cells,
                beyond: W::zero(),
                total,
            });
        }
        budget.spend(by_faces)?;
        budget.hold(k * faces * if self.is_cut() { 1.0 } else { k / 2.0 }, words, 0.0)?;
        self.highest_by_faces(count, kept as usize, budget)
    }

    /// Goes down the faces, with a row of sums for each number of dice that were higher.
    fn highest_by_faces(&self, count: u32, kept: usize, budget: &Budget) -> Result<Self, TooLarge> {
        let mut die = self.cells.clone();
        die.extend(self.is_cut().then(|| self.beyond.clone()));
        let top = die.len() - 1;
        let reach = |dice: usize| if self.is_cut() { top.min(dice * top) } else { dice * top };
        let rows = (0..=kept).map(|dice| zeros::<W>(reach(dice) as f64 + 1.0, 0.0, budget));
        let mut rows = rows.collect::<Result<Vec<_>, _>>()?;
        rows[0][0] = W::of(1);
        let mut lower = vec![W::zero()];
        die.iter().for_each(|weight| lower.push(lower[lower.len() - 1].plus(weight)));
        for (face, weight) in die.iter().enumerate().rev().filter(|(_, weight)| !weight.is_zero()) {
            let endings = endings(count, kept, weight, &lower[face]);
            for higher in (0..kept).rev() {
                let (from, to) = rows.split_at_mut(higher + 1);
                let start = reach(higher).min(higher * (face + 1));
                let ways = W::binomials(u64::from(count) - higher as u64, weight).skip(1);
                let ways = ways.take(kept - higher - 1).chain([endings[higher].clone()]);
                for ((to, ways), dice) in to.iter_mut().zip(ways).zip(1..) {
                    add_shifted(to, &from[higher][start..], start + dice * face, &ways);
                }
            }
        }
        let mut cells = rows.pop().unwrap_or_default();
        let beyond = cells.pop_if(|_| self.is_cut()).unwrap_or_else(W::zero);
        let total = self.total.to_the(count);
        Ok(Self { first: self.first * kept as i64, cells, beyond, total })
    }
}

/// The last cell of `to` takes all that would fall on it or past it.
fn add_shifted<W: Mass>(to: &mut [W], from: &[W], shift: usize, factor: &W) {
    let Some((last, to)) = to.split_last_mut() else { return };
    let shift = shift.min(to.len());
    let (inside, past) = from.split_at(from.len().min(to.len() - shift));
    for (to, from) in to[shift..].iter_mut().zip(inside).filter(|(_, from)| !from.is_zero()) {
        to.add_product(from, factor);
    }
    last.add_product(&W::sum(past), factor);
}

/// For each number of dice above a face, below `kept`: the ways for the others to show that face,
/// of weight `at`, often enough to fill the kept places, and otherwise faces of weight `lower`.
fn endings<W: Mass>(count: u32, kept: usize, at: &W, lower: &W) -> Vec<W> {
    let (either, dropped) = (at.plus(lower), count - kept as u32);
    let horner = |ways: &W, other: &W, terms: usize| {
        let (mut sum, mut last) = (W::zero(), W::zero());
        for term in W::binomials(count.into(), ways).take(terms) {
            (sum, last) = (sum.times(other).plus(&term), term);
        }
        (sum, last)
    };
    // `edge` is the ways in which just as many dice are lower as can be dropped.
    let (first, mut edge) = if W::IS_WHOLE && kept < dropped as usize {
        let ((enough, last), power) = (horner(at, lower, kept + 1), lower.to_the(dropped));
        (either.to_the(count).minus(&enough.minus(&last).times(&power)), last.times(&power))
    } else {
        let ((sum, last), power) =
            (horner(lower, at, dropped as usize + 1), at.to_the(kept as u32));
        (sum.times(&power), last.times(&power))
    };
    let mut endings = vec![first];
    for higher in 1..kept {
        let dice = u64::from(count) + 1 - higher as u64;
        edge = edge.times(&W::of(dice - u64::from(dropped))).divided(&at.times(&W::of(dice)));
        endings.push(endings[higher - 1].plus(&edge.times(lower)).divided(&either));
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
