//! The sum of the highest or lowest few dice, of one kind or of several. It goes through the faces
//! from the best, with a row of sums for each state: how many dice of each kind were better.

use super::keep::endings;
use super::{Line, zeros};
use crate::engine::budget::product;
use crate::engine::{Budget, Mass, TooLarge, words_of_power};

/// How many dice count, and from which end.
#[derive(Clone, Copy)]
pub struct Best {
    pub dice: u32,
    pub is_highest: bool,
}

pub struct Cost {
    pub work: f64,
    cells: f64,
    words: f64,
}

/// The dice of one kind at one face.
struct Kind<W> {
    count: u32,
    at: W,
    worse: W,
}

impl<W: Mass> Line<W> {
    /// Each die comes with its count, and not all are kept. Dice that are cut have to end
    /// together, and no other may end later.
    pub fn best_of(dice: &[(Self, u32)], keep: Best, budget: &Budget) -> Result<Self, TooLarge> {
        let Cost { work, cells, words } = Self::cost_of_best(dice, keep);
        budget.spend(work)?;
        budget.hold(cells, words, 0.0)?;
        let ((first, top, is_cut), kept) = (Self::faces(dice), keep.dice as usize);
        let reach = |dice: usize| if is_cut { top.min(dice * top) } else { dice * top };
        let row = |dice| zeros::<W>(reach(dice) as f64 + 1.0, 0.0, budget);
        let states = states(dice.iter().map(|(_, count)| *count), kept);
        let mut rows =
            states.iter().map(|state| row(size(state))).collect::<Result<Vec<_>, _>>()?;
        let mut sums = row(kept)?;
        rows[0][0] = W::of(1);

        let mut faces = Vec::from_iter(first..=first + top as i64);
        if !keep.is_highest {
            faces.reverse();
        }
        let mut by_kind = Vec::from_iter(dice.iter().map(|(die, count)| die.kinds(*count, &faces)));
        for face in faces.iter().rev().map(|face| (face - first) as usize) {
            let kinds = Vec::from_iter(by_kind.iter_mut().filter_map(Vec::pop));
            if kinds.iter().all(|kind| kind.at.is_zero()) {
                continue;
            }
            let add = |to: &mut [W], from: &[W], [better, dice]: [usize; 2], ways: &W| {
                // The sums of better dice are all on one side of this.
                let edge = reach(better).min(better * face);
                match keep.is_highest {
                    true => add_shifted(to, &from[edge..], edge + dice * face, ways),
                    false => add_shifted(to, &from[..=edge], dice * face, ways),
                }
            };
            for ((state, row), ways) in states.iter().zip(&rows).zip(ends(&kinds, &states, kept)) {
                add(&mut sums, row, [size(state), kept - size(state)], &ways);
            }
            for (place, kind) in kinds.iter().enumerate().filter(|(_, kind)| !kind.at.is_zero()) {
                for (number, state) in states.iter().enumerate().rev() {
                    let (before, after) = rows.split_at_mut(number + 1);
                    let (better, mut next) = (size(state), state.clone());
                    let ways = W::binomials((kind.count - state[place]).into(), &kind.at);
                    for (dice, ways) in (0..kept - better).zip(ways).skip(1) {
                        next[place] += 1;
                        let to = states[number + 1..].partition_point(|other| *other < next);
                        add(&mut after[to], &before[number], [better, dice], &ways);
                    }
                }
            }
        }
        let beyond = sums.pop_if(|_| is_cut).unwrap_or_else(W::zero);
        let totals = dice.iter().map(|(die, count)| die.total.to_the(*count));
        let total = totals.fold(W::of(1), |total, own| total.times(&own));
        Ok(Self { first: first * kept as i64, cells: sums, beyond, total })
    }

    pub fn cost_of_best(dice: &[(Self, u32)], Best { dice: kept, is_highest }: Best) -> Cost {
        let ((_, top, is_cut), k) = (Self::faces(dice), f64::from(kept));
        let words: f64 =
            dice.iter().map(|(die, count)| words_of_power(&die.total, (*count).into())).sum();
        // The states of each size.
        let mut sizes = vec![1.0];
        for (_, count) in dice {
            let within =
                |size: usize| size.saturating_sub(*count as usize)..sizes.len().min(size + 1);
            let longer = (0..(kept as usize).min(sizes.len() + *count as usize)).map(within);
            sizes = longer.map(|from| sizes[from].iter().sum()).collect();
        }
        let (faces, kinds) = (top as f64 + 1.0, dice.len() as f64);
        let (mut steps, mut cells) = (0.0, 0.0);
        for (states, size) in sizes.into_iter().zip((0..).map(f64::from)) {
            let row = if is_cut && size > 0.0 { faces } else { 1.0 + size * faces };
            let swept = match (is_cut, is_highest) {
                (true, true) => row / (2.0 * size + 2.0),
                (true, false) => row,
                (false, _) => row / 2.0,
            };
            let ending = 8.0 + 4.0 * (kinds - 1.0) * (k - size) * (k - size);
            steps += states * (kinds * (k - size) * (swept + 4.0 * kinds) + ending);
            cells += states * (row + kinds);
        }
        let count: f64 = dice.iter().map(|(_, count)| f64::from(*count)).sum();
        steps += 3.0 * count * if dice.len() > 1 { k } else { f64::from(!W::IS_WHOLE) };
        Cost { work: faces * steps * product::<W>([words / 2.0, words / 4.0]), cells, words }
    }

    /// The lowest face, the place of the highest, and whether that stands for all above it.
    fn faces(dice: &[(Self, u32)]) -> (i64, usize, bool) {
        let first = dice.iter().map(|(die, _)| die.first).min().unwrap_or(0);
        let end = dice.iter().map(|(die, _)| die.end()).max().unwrap_or(1);
        let is_cut = dice.iter().any(|(die, _)| die.is_cut());
        (first, (end - first) as usize - usize::from(!is_cut), is_cut)
    }

    /// `faces` run from the worst to the best.
    fn kinds(&self, count: u32, faces: &[i64]) -> Vec<Kind<W>> {
        let mut sum = W::zero();
        let kind = |&face: &i64| {
            let at = match face {
                _ if face == self.end() => self.beyond.clone(),
                _ if face < self.first || face > self.end() => W::zero(),
                _ => self.cells[(face - self.first) as usize].clone(),
            };
            let worse = sum.clone();
            sum.add(&at);
            Kind { count, at, worse }
        };
        faces.iter().map(kind).collect()
    }
}

fn size(state: &[u32]) -> usize {
    state.iter().sum::<u32>() as usize
}

/// Those of fewer than `kept` dice, in order.
fn states(counts: impl Iterator<Item = u32>, kept: usize) -> Vec<Vec<u32>> {
    counts.fold(vec![Vec::new()], |states, count| {
        let longer = |state: &Vec<u32>| {
            let dice = (0..=count).take(kept - size(state));
            Vec::from_iter(dice.map(|dice| [&state[..], &[dice]].concat()))
        };
        states.iter().flat_map(longer).collect()
    })
}

/// For each state: the ways for the other dice to fill the kept places with this face, and
/// otherwise to show it or a worse one.
fn ends<W: Mass>(kinds: &[Kind<W>], states: &[Vec<u32>], kept: usize) -> Vec<W> {
    if let [Kind { count, at, worse }] = kinds {
        return endings(*count, kept, at, worse);
    }
    let by_kind = kinds.iter().map(|kind| {
        let better = (0..=kind.count).take(kept);
        Vec::from_iter(better.map(|better| kind.showing(kind.count - better, kept)))
    });
    let by_kind = Vec::from_iter(by_kind);
    let ways = |state: &Vec<u32>| {
        let mut ways = vec![W::zero(); kept - size(state) + 1];
        ways[0] = W::of(1);
        for (showing, &better) in by_kind.iter().zip(state) {
            let before = ways.clone();
            ways.fill(W::zero());
            for (dice, factor) in showing[better as usize].iter().enumerate() {
                add_shifted(&mut ways, &before, dice, factor);
            }
        }
        ways.pop().unwrap_or_else(W::zero)
    };
    states.iter().map(ways).collect()
}

impl<W: Mass> Kind<W> {
    /// The ways for 0, 1, 2 and so on of `dice` to show the face, and the others to be worse. The
    /// last are for `most` or more.
    fn showing(&self, dice: u32, most: usize) -> Vec<W> {
        let (mut ways, mut worse) = (Vec::from_iter(W::binomials(dice.into(), &self.at)), W::of(1));
        for ways in ways.iter_mut().rev() {
            *ways = ways.times(&worse);
            worse = worse.times(&self.worse);
        }
        let more = W::sum(&ways.split_off(most.min(ways.len())));
        ways.into_iter().chain([more]).collect()
    }
}

/// The last cell of `to` takes all that would fall on it or past it.
fn add_shifted<W: Mass>(to: &mut [W], from: &[W], shift: usize, factor: &W) {
    let Some((last, to)) = to.split_last_mut().filter(|_| !factor.is_zero()) else { return };
    let shift = shift.min(to.len());
    let (inside, past) = from.split_at(from.len().min(to.len() - shift));
    for (to, from) in to[shift..].iter_mut().zip(inside).filter(|(_, from)| !from.is_zero()) {
        to.add_product(from, factor);
    }
    last.add_product(&W::sum(past), factor);
}
