//! Dice that are rolled together, and all that is read from them.
//!
//! `N` is a [`Wire`] in a graph, and a number once the pool is about to be rolled.

use super::cell::Flaw;
use super::{Fold, Wire};
use crate::dice::syntax::{Explosion, Span};
use std::sync::Arc;

#[derive(Clone)]
pub struct Pool<N> {
    pub rolls: Vec<Roll<N>>,
    pub folds: Vec<Fold<N>>,
}

#[derive(Clone)]
pub struct Roll<N> {
    pub span: Span,
    pub count: N,
    pub die: Die<N>,
}

#[derive(Clone)]
pub struct Die<N> {
    pub faces: Faces<N>,
    pub reroll_always: Option<Test<N>>,
    pub reroll_once: Option<Test<N>>,
    pub explosion: Option<(Explosion, Test<N>)>,
}

#[derive(Clone)]
pub enum Faces<N> {
    Range([N; 2]),
    /// In order.
    List(Arc<[i64]>),
    /// In order. Rolls from one deck never get the same card.
    Cards {
        deck: usize,
        cards: Arc<[i64]>,
    },
    /// Each die is a new roll of an expression, which has a scope of its own.
    Rolled {
        scope: usize,
        result: Wire,
    },
}

/// The faces in a range that are also listed, if there is a list, or else all the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test<N> {
    pub range: [N; 2],
    pub listed: Option<Arc<[i64]>>,
    pub is_denied: bool,
}

impl<N: Copy> Test<N> {
    pub fn map<M>(&self, value: &mut impl FnMut(N) -> M) -> Test<M> {
        Test {
            range: self.range.map(value),
            listed: self.listed.clone(),
            is_denied: self.is_denied,
        }
    }

    pub fn denied(self) -> Self {
        Self { is_denied: !self.is_denied, ..self }
    }
}

impl Test<i64> {
    #[inline]
    pub fn passes(&self, face: i64) -> bool {
        let is_listed = || self.listed.as_ref().is_none_or(|all| all.binary_search(&face).is_ok());
        (self.range[0] <= face && face <= self.range[1] && is_listed()) != self.is_denied
    }
}

impl<N: Copy> Die<N> {
    pub fn plain(faces: Faces<N>) -> Self {
        Self { faces, reroll_always: None, reroll_once: None, explosion: None }
    }
}

impl<N: Copy> Roll<N> {
    fn map<M>(&self, value: &mut impl FnMut(N) -> M) -> Roll<M> {
        let Die { faces, reroll_always, reroll_once, explosion } = &self.die;
        let faces = match faces.clone() {
            Faces::Range(ends) => Faces::Range(ends.map(&mut *value)),
            Faces::List(faces) => Faces::List(faces),
            Faces::Cards { deck, cards } => Faces::Cards { deck, cards },
            Faces::Rolled { scope, result } => Faces::Rolled { scope, result },
        };
        let die = Die {
            faces,
            reroll_always: reroll_always.as_ref().map(|test| test.map(value)),
            reroll_once: reroll_once.as_ref().map(|test| test.map(value)),
            explosion: explosion.as_ref().map(|(style, test)| (*style, test.map(value))),
        };
        Roll { span: self.span, count: value(self.count), die }
    }

    pub fn wires(&self) -> Vec<N> {
        let mut wires = Vec::new();
        self.map(&mut |wire| wires.push(wire));
        wires
    }

    pub fn template(&self) -> Option<Wire> {
        if let Faces::Rolled { result, .. } = self.die.faces { Some(result) } else { None }
    }

    pub fn deck(&self) -> Option<usize> {
        if let Faces::Cards { deck, .. } = self.die.faces { Some(deck) } else { None }
    }

    pub fn explodes(&self, style: impl Fn(Explosion) -> bool) -> bool {
        self.die.explosion.as_ref().is_some_and(|&(own, _)| style(own))
    }
}

impl Pool<Wire> {
    pub fn wires(&self) -> Vec<Wire> {
        let of_rolls = self.rolls.iter().flat_map(Roll::wires);
        of_rolls.chain(self.folds.iter().flat_map(Fold::wires)).collect()
    }

    /// The pool for some numbers on its wires, with no `reroll_always` left, or else the mark that
    /// each of its folds comes to.
    pub fn with(&self, value: impl Fn(Wire) -> i64) -> Result<Pool<i64>, i64> {
        let mut mark = None;
        let mut value = |wire| {
            let cell = value(wire);
            mark = mark.max(super::cell::mark_of([cell]));
            cell
        };
        let rolls = self.rolls.iter().map(|roll| roll.map(&mut value)).collect();
        let folds = self.folds.iter().map(|fold| fold.map(&mut value, &|roll| roll)).collect();
        let mut pool = Pool { rolls, folds };
        mark.map_or(Ok(()), Err)?;
        for place in 0..pool.rolls.len() {
            let (earlier, [roll, ..]) = pool.rolls.split_at_mut(place) else { continue };
            let drawn = earlier.iter().filter(|other| other.deck() == roll.deck());
            let drawn = drawn.map(|other| other.count).sum::<i64>() + roll.count;
            roll.die.settle(drawn).map_err(|flaw| flaw.at(roll.span))?;
        }
        Ok(pool)
    }
}

impl Faces<i64> {
    /// Those of a fair die, in order. A die that is an expression has none.
    pub fn each(&self) -> impl Iterator<Item = i64> + Clone {
        let (range, listed) = match self {
            Self::Range([low, high]) => (Some(*low..=*high), &[][..]),
            Self::List(faces) | Self::Cards { cards: faces, .. } => (None, &faces[..]),
            Self::Rolled { .. } => (None, &[][..]),
        };
        range.into_iter().flatten().chain(listed.iter().copied())
    }

    /// The lowest and the highest.
    pub fn ends(&self) -> [i64; 2] {
        match self {
            Self::Range(ends) => *ends,
            Self::List(faces) | Self::Cards { cards: faces, .. } => {
                [faces[0], faces[faces.len() - 1]]
            }
            Self::Rolled { .. } => [0; 2],
        }
    }

    pub fn sides(&self) -> i64 {
        match self {
            Self::Range([low, high]) => high - low + 1,
            Self::List(faces) | Self::Cards { cards: faces, .. } => faces.len() as i64,
            Self::Rolled { .. } => 0,
        }
    }
}

impl Die<i64> {
    /// The chance that one roll of it, with any single reroll, explodes.
    pub fn explosion_chance(&self) -> f64 {
        let Some((_, trigger)) = &self.explosion else { return 0.0 };
        let share = |test: &dyn Fn(i64) -> bool| {
            self.faces.each().filter(|&face| test(face)).count() as f64 / self.faces.sides() as f64
        };
        let is_rerolled = |face| self.reroll_once.as_ref().is_some_and(|test| test.passes(face));
        share(&|face| trigger.passes(face) && !is_rerolled(face))
            + share(&is_rerolled) * share(&|face| trigger.passes(face))
    }

    fn settle(&mut self, drawn: i64) -> Result<(), Flaw> {
        if let Some(test) = self.reroll_always.take() {
            let kept: Vec<_> = self.faces.each().filter(|&face| !test.passes(face)).collect();
            self.faces = match kept[..] {
                [] => return Err(Flaw::Endless),
                [low, .., high] if kept.iter().copied().eq(low..=high) => Faces::Range([low, high]),
                _ => Faces::List(kept.into()),
            };
        }
        if let Some((style, test)) = &self.explosion {
            let least = i64::from(*style == Explosion::Penetrating);
            if self.faces.each().all(|face| test.passes(face)) {
                return Err(Flaw::Endless);
            } else if self.faces.each().any(|face| face < least && test.passes(face)) {
                return Err(Flaw::Sinking);
            }
        }
        match self.faces {
            Faces::Cards { .. } if drawn > self.faces.sides() => Err(Flaw::NoCards),
            _ => Ok(()),
        }
    }
}
