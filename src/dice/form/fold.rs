//! All that can be read from a pool, as a fold over its faces in order: each step hears how many
//! dice show one face. Exact work weighs every way to go on, and a simulation takes the one it rolled.

use super::Test;
use super::cell::{UNKNOWN, at_least, is_number};
use crate::dice::syntax::Keeping;
use std::slice::IterMut;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fold<N> {
    pub reader: Reader<N>,
    /// Two for pairs, and else one.
    pub views: Vec<View<N>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Reader<N> {
    Sum(Score),
    LargestSet,
    SetFace,
    /// How many faces stand on this many dice or more.
    Sets(N),
    LongestRun,
    Wins,
    Ties,
}

/// What a die adds to a sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    Face,
    One,
    /// By the number of the face's word.
    Symbols(Arc<[i64]>),
}

/// Some of a pool's dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum View<N> {
    Roll(usize),
    Join(Vec<View<N>>),
    Only(Box<View<N>>, Test<N>),
    /// It picks from the low end only where no `Only` is inside, so that the dice can be counted ahead.
    Keep(Box<View<N>>, Keeping, N),
}

#[derive(Clone, Copy)]
pub struct Face {
    pub value: i64,
    /// Whether it stands for all from its value up.
    pub is_open: bool,
}

impl Score {
    #[inline]
    pub fn of(&self, face: i64) -> i64 {
        match self {
            Self::Face => face,
            Self::One => 1,
            Self::Symbols(counts) => counts.get(face as usize).copied().unwrap_or(0),
        }
    }
}

impl<N: Copy> View<N> {
    fn map<M>(&self, value: &mut impl FnMut(N) -> M, roll: &impl Fn(usize) -> usize) -> View<M> {
        match self {
            Self::Roll(index) => View::Roll(roll(*index)),
            Self::Join(views) => {
                View::Join(views.iter().map(|view| view.map(value, roll)).collect())
            }
            Self::Only(of, test) => View::Only(of.map(value, roll).into(), test.map(value)),
            Self::Keep(of, keeping, count) => {
                View::Keep(of.map(value, roll).into(), *keeping, value(*count))
            }
        }
    }

    /// Itself and every view inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let (mut parts, mut next) = (vec![self], 0);
        while let Some(&part) = parts.get(next) {
            match part {
                Self::Roll(_) => {}
                Self::Join(views) => parts.extend(views),
                Self::Only(of, _) | Self::Keep(of, ..) => parts.push(of),
            }
            next += 1;
        }
        parts
    }

    /// Whether it is whole rolls, with no dice left out.
    pub fn is_plain(&self) -> bool {
        self.parts().iter().all(|part| matches!(part, Self::Roll(_) | Self::Join(_)))
    }

    /// The tests on its outside, and what they pick from.
    pub fn filters(&self) -> (Vec<&Test<N>>, &Self) {
        let (mut tests, mut inner) = (Vec::new(), self);
        while let Self::Only(of, test) = inner {
            tests.push(test);
            inner = of;
        }
        (tests, inner)
    }
}

impl<N: Copy> Fold<N> {
    pub fn map<M>(
        &self,
        value: &mut impl FnMut(N) -> M,
        roll: &impl Fn(usize) -> usize,
    ) -> Fold<M> {
        let reader = match self.reader.clone() {
            Reader::Sum(score) => Reader::Sum(score),
            Reader::LargestSet => Reader::LargestSet,
            Reader::SetFace => Reader::SetFace,
            Reader::Sets(size) => Reader::Sets(value(size)),
            Reader::LongestRun => Reader::LongestRun,
            Reader::Wins => Reader::Wins,
            Reader::Ties => Reader::Ties,
        };
        Fold { reader, views: self.views.iter().map(|view| view.map(value, roll)).collect() }
    }

    pub fn wires(&self) -> Vec<N> {
        let mut wires = Vec::new();
        self.map(&mut |wire| wires.push(wire), &|roll| roll);
        wires
    }

    pub fn parts(&self) -> impl Iterator<Item = &View<N>> {
        self.views.iter().flat_map(View::parts)
    }

    pub fn rolls(&self) -> Vec<usize> {
        let roll = |part: &View<N>| if let View::Roll(roll) = part { Some(*roll) } else { None };
        self.parts().filter_map(roll).collect()
    }
}

/// Several folds that go through the faces together. Their state begins with their results.
pub struct Walk<'a> {
    folds: &'a [Fold<i64>],
    pub is_descending: bool,
}

impl<'a> Walk<'a> {
    /// Starts at the end from which dice are kept, so that it can stop early.
    pub fn new(folds: &'a [Fold<i64>]) -> Self {
        let ends = folds.iter().flat_map(Fold::parts).filter_map(|part| match part {
            View::Keep(_, keeping, _) => Some(keeping.is_highest),
            _ => None,
        });
        let has_pairs = folds.iter().any(|fold| fold.views.len() > 1);
        Self { folds, is_descending: has_pairs || ends.max().unwrap_or(true) }
    }

    /// Appends the state before any face, for rolls of these sizes.
    pub fn start(&self, sizes: &[i64], state: &mut Vec<i64>) {
        state.extend(self.folds.iter().map(|_| 0));
        for fold in self.folds {
            fold.views.iter().for_each(|view| _ = self.prepare(view, sizes, state));
            let memory = match fold.reader {
                Reader::Sum(_) | Reader::LargestSet | Reader::Sets(_) => 0,
                Reader::SetFace | Reader::Wins | Reader::Ties => 1,
                Reader::LongestRun => 2,
            };
            state.resize(state.len() + memory, 0);
        }
    }

    /// A `Keep` counts down to the die at which it starts or stops taking. Tells the view's size.
    fn prepare(&self, view: &View<i64>, sizes: &[i64], state: &mut Vec<i64>) -> i64 {
        match view {
            View::Roll(roll) => sizes[*roll],
            View::Join(views) => views.iter().map(|view| self.prepare(view, sizes, state)).sum(),
            View::Only(of, _) => self.prepare(of, sizes, state),
            View::Keep(of, keeping, count) => {
                let size = self.prepare(of, sizes, state);
                let picked = size.min(*count);
                state.push(if keeping.is_highest == self.is_descending {
                    picked
                } else {
                    size - picked
                });
                if keeping.is_dropped { size - picked } else { picked }
            }
        }
    }

    /// How many of the dice that show a face are in a view, and whether it may take any later.
    fn flow(
        &self,
        view: &View<i64>,
        face: i64,
        counts: &[i64],
        slots: &mut IterMut<i64>,
    ) -> (i64, bool) {
        match view {
            View::Roll(roll) => (counts[*roll], true),
            View::Join(views) => {
                let each = views.iter().map(|view| self.flow(view, face, counts, slots));
                each.fold((0, false), |all, one| (all.0 + one.0, all.1 || one.1))
            }
            View::Only(of, test) => {
                let (count, goes_on) = self.flow(of, face, counts, slots);
                (if test.passes(face) { count } else { 0 }, goes_on)
            }
            View::Keep(of, keeping, _) => {
                let (count, goes_on) = self.flow(of, face, counts, slots);
                let left = slots.next().expect("each has a slot");
                let first = count.min(*left);
                *left -= first;
                match (keeping.is_highest == self.is_descending) != keeping.is_dropped {
                    true => (first, goes_on && *left > 0),
                    false => (count - first, goes_on),
                }
            }
        }
    }

    /// `counts` has the dice of each roll that show the face. Tells whether later ones can matter.
    #[inline]
    pub fn step(
        &self,
        Face { value: face, is_open }: Face,
        counts: &[i64],
        state: &mut [i64],
    ) -> bool {
        let (results, slots) = state.split_at_mut(self.folds.len());
        let (mut slots, mut goes_on) = (slots.iter_mut(), false);
        for (fold, result) in self.folds.iter().zip(results) {
            let mut shown = [0; 2];
            for (view, shown) in fold.views.iter().zip(&mut shown) {
                let flow = self.flow(view, face, counts, &mut slots);
                (*shown, goes_on) = (flow.0, goes_on || flow.1);
            }
            let ([count, others], before) = (shown, *result);
            let mut memory = || slots.next().expect("each has its slots");
            // How many open faces it takes to leave the result in doubt.
            let doubt = match &fold.reader {
                Reader::Sum(score) => {
                    *result += count * score.of(face);
                    if is_open && count > 0 && *score == Score::Face {
                        *result = at_least(*result);
                    }
                    continue;
                }
                Reader::LargestSet => {
                    *result = count.max(*result);
                    2
                }
                Reader::Sets(size) => {
                    *result += i64::from(count >= *size && count > 0);
                    2
                }
                Reader::SetFace => {
                    let largest = memory();
                    if count > 0 && (count, face) > (*largest, *result) {
                        (*largest, *result) = (count, face);
                    }
                    1
                }
                Reader::LongestRun => {
                    let (run, last) = (memory(), memory());
                    let length = if (face - *last).abs() == 1 { *run + 1 } else { 1 };
                    (*run, *last) = if count > 0 { (length, face) } else { (0, 0) };
                    *result = (*run).max(*result);
                    1
                }
                Reader::Wins | Reader::Ties => {
                    // The dice by which the first side is ahead are waiting for their partners.
                    let lead = memory();
                    let wins = others.min(*lead).max(0);
                    let ties = (others - wins).min(count + (*lead).min(0)).max(0);
                    *result += if fold.reader == Reader::Wins { wins } else { ties };
                    *lead += count - others;
                    if others > 0 { 1 } else { i64::MAX }
                }
            };
            if !is_number(before) || is_open && count >= doubt {
                *result = UNKNOWN;
            }
        }
        goes_on
    }
}
