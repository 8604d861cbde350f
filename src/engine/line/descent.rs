//! The sum of the highest few dice, of one kind or of several. It goes down the faces, with a row
//! of sums for each state: how many dice of each kind were higher.

use super::keep::endings;
use super::{Line, zeros};
use crate::engine::budget::product;
use crate::engine::{Budget, Mass, TooLarge, words_of_power};

pub struct Cost {
    pub work: f64,
    cells: f64,
    words: f64,
}

/// The dice of one kind at one face.
struct Kind<W> {
    count: u32,
    at: W,
    lower: W,
}

impl<W: Mass> Line<W> {
    /// Each die comes with its count, and `kept` is below their sum. Dice that are cut have to end
    /// together, and no other may end later.
    pub fn highest_of(dice: &[(Self, u32)], kept: u32, budget: &Budget) -> Result<Self, TooLarge> {
        let Cost { work, cells, words } = Self::cost_of_highest(dice, kept);
        budget.spend(work)?;
        budget.hold(cells, words, 0.0)?;
        let ((first, top, is_cut), kept) = (Self::faces(dice), kept as usize);
        let reach = |dice: usize| if is_cut { top.min(dice * top) } else { dice * top };
        let row = |dice| zeros::<W>(reach(dice) as f64 + 1.0, 0.0, budget);
        let states = states(dice.iter().map(|(_, count)| *count), kept);
        let mut rows =
            states.iter().map(|state| row(size(state))).collect::<Result<Vec<_>, _>>()?;
        let mut sums = row(kept)?;
        rows[0][0] = W::of(1);

        let mut faces =
            Vec::from_iter(dice.iter().map(|(die, count)| die.kinds(*count, first, top)));
        for face in (0..=top).rev() {
            let kinds = Vec::from_iter(faces.iter_mut().filter_map(Vec::pop));
            if kinds.iter().all(|kind| kind.at.is_zero()) {
                continue;
            }
            let add = |to: &mut [W], from: &[W], [higher, dice]: [usize; 2], ways: &W| {
                let start = reach(higher).min(higher * face);
                add_shifted(to, &from[start..], start + dice * face, ways);
            };
            for ((state, row), ways) in states.iter().zip(&rows).zip(ends(&kinds, &states, kept)) {
                add(&mut sums, row, [size(state), kept - size(state)], &ways);
            }
            for (place, kind) in kinds.iter().enumerate().filter(|(_, kind)| !kind.at.is_zero()) {
                for (number, state) in states.iter().enumerate().rev() {
                    let (before, after) = rows.split_at_mut(number + 1);
                    let (higher, mut next) = (size(state), state.clone());
                    let ways = W::binomials((kind.count - state[place]).into(), &kind.at);
                    for (dice, ways) in (0..kept - higher).zip(ways).skip(1) {
                        next[place] += 1;
                        let to = states[number + 1..].partition_point(|other| *other < next);
                        add(&mut after[to], &before[number], [higher, dice], &ways);
                    }
                }
            }
        }
        let beyond = sums.pop_if(|_| is_cut).unwrap_or_else(W::zero);
        let totals = dice.iter().map(|(die, count)| die.total.to_the(*count));
        let total = totals.fold(W::of(1), |total, own| total.times(&own));
        Ok(Self { first: first * kept as i64, cells: sums, beyond, total })
    }

    pub fn cost_of_highest(dice: &[(Self, u32)], kept: u32) -> Cost {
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
            let row = if is_cut { faces } else { 1.0 + size * faces };
            let swept = if is_cut { row / (2.0 * size + 2.0) } else { row / 2.0 };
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

    /// From the face `first` up.
    fn kinds(&self, count: u32, first: i64, top: usize) -> Vec<Kind<W>> {
        let below = std::iter::repeat_n(W::zero(), (self.first - first) as usize);
        let own = self.cells.iter().chain([&self.beyond]).cloned();
        let (weights, mut sum) = (below.chain(own).chain(std::iter::repeat(W::zero())), W::zero());
        let kind = |at: W| {
            let lower = sum.clone();
            sum.add(&at);
            Kind { count, at, lower }
        };
        weights.take(top + 1).map(kind).collect()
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
/// otherwise to show it or a lower one.
fn ends<W: Mass>(kinds: &[Kind<W>], states: &[Vec<u32>], kept: usize) -> Vec<W> {
    if let [Kind { count, at, lower }] = kinds {
        return endings(*count, kept, at, lower);
    }
    let by_kind = kinds.iter().map(|kind| {
        let higher = (0..=kind.count).take(kept);
        Vec::from_iter(higher.map(|higher| kind.showing(kind.count - higher, kept)))
    });
    let by_kind = Vec::from_iter(by_kind);
    let ways = |state: &Vec<u32>| {
        let mut ways = vec![W::zero(); kept - size(state) + 1];
        ways[0] = W::of(1);
        for (showing, &higher) in by_kind.iter().zip(state) {
            let before = ways.clone();
            ways.fill(W::zero());
            for (dice, factor) in showing[higher as usize].iter().enumerate() {
                add_shifted(&mut ways, &before, dice, factor);
            }
        }
        ways.pop().unwrap_or_else(W::zero)
    };
    states.iter().map(ways).collect()
}

impl<W: Mass> Kind<W> {
    /// The ways for 0, 1, 2 and so on of `dice` to show the face, and the others to be lower. The
    /// last are for `most` or more.
    fn showing(&self, dice: u32, most: usize) -> Vec<W> {
        let (mut ways, mut lower) = (Vec::from_iter(W::binomials(dice.into(), &self.at)), W::of(1));
        for ways in ways.iter_mut().rev() {
            *ways = ways.times(&lower);
            lower = lower.times(&self.lower);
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
