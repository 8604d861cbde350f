//! Sums and counts of one roll's dice, in vector registers: a lane for each trial, a die at a time.

use super::hands::Templates;
use super::{Rolled, Roller};
use crate::dice::form::{Die, Faces, Fold, Pool, Reader, Score, Test, View};
use crate::dice::syntax::Explosion;
use crate::engine::{Cup, Lane, extra_dice};
use fearless_simd::{Level, dispatch};

/// Each die is compared with all that are set aside, so with more it is quicker to count faces.
const MAX_ASIDE: i64 = 64;
/// Lanes are wide enough but for a chance of 2 to the minus this.
const CERTAINTY: f64 = 100.0;

/// A sum over all the dice, over those set aside, or over the others.
struct Sum<'a> {
    tests: Vec<&'a Test<i64>>,
    score: &'a Score,
    has_all: bool,
    /// How many dice it sets aside, and whether those are the highest.
    aside: Option<(usize, bool)>,
}

impl Roller<'_> {
    /// None for a pool that has to be read hand by hand.
    pub(super) fn columns(
        &mut self,
        pool: &Pool<i64>,
        templates: &Templates,
        trials: usize,
    ) -> Option<Rolled<Vec<Vec<i64>>>> {
        let ([roll], None) = (&pool.rolls[..], pool.rolls[0].deck()) else { return None };
        let is_loose = roll.explodes(|style| style == Explosion::Separate);
        let sums = pool
            .folds
            .iter()
            .map(|fold| Sum::of(fold, roll.count, is_loose))
            .collect::<Option<Vec<_>>>()?;
        if let Some(block) = &templates.blocks[0] {
            let mut totals = Totals::<i64>::new(&sums, trials);
            let rolled = (0..roll.count).try_for_each(|_| {
                self.spend(0.0, roll.span)?;
                totals.add(&mut templates.roll(self, block, trials)?, None);
                Ok(())
            });
            return Some(rolled.map(|()| totals.finish()));
        }
        let rolls = match roll.die.explosion_chance() {
            0.0 => roll.count as f64,
            chance => roll.count as f64 + extra_dice(roll.count.max(1) as f64, chance, CERTAINTY),
        };
        let effort = roll.count as f64 / (1.0 - roll.die.explosion_chance());
        if let Err(mark) = self.spend(effort * (trials + super::OVERHEAD) as f64, roll.span) {
            return Some(Err(mark));
        }
        let symbols = sums.iter().filter_map(|sum| {
            if let Score::Symbols(counts) = sum.score { counts.iter().max() } else { None }
        });
        let largest = roll
            .die
            .faces
            .ends()
            .map(i64::abs)
            .into_iter()
            .chain(symbols.copied())
            .max()
            .unwrap_or(0);
        let (cup, reach) = (&mut self.cup, rolls.max(1.0) * (largest + 1) as f64);
        Some(Ok(dispatch!(Level::new(), _ => match reach {
            ..32e3 => throw::<i16>(cup, &roll.die, roll.count, &sums, trials),
            ..2e9 => throw::<i32>(cup, &roll.die, roll.count, &sums, trials),
            _ => throw::<i64>(cup, &roll.die, roll.count, &sums, trials),
        })))
    }
}

impl<'a> Sum<'a> {
    fn of(fold: &'a Fold<i64>, count: i64, is_loose: bool) -> Option<Self> {
        let (Reader::Sum(score), (tests, inner)) = (&fold.reader, fold.views[0].filters()) else {
            return None;
        };
        let (kept, is_highest) = match inner {
            View::Roll(_) => (count, true),
            View::Keep(of, keeping, picked) if matches!(**of, View::Roll(_)) && !is_loose => {
                keeping.kept(count, *picked)
            }
            _ => return None,
        };
        let has_all = 2 * kept > count || kept == count;
        let (aside, is_highest) =
            if has_all { (count - kept, !is_highest) } else { (kept, is_highest) };
        let sum = Self {
            tests,
            score,
            has_all,
            aside: (aside > 0).then_some((aside as usize, is_highest)),
        };
        (aside <= MAX_ASIDE).then_some(sum)
    }

    /// Adds `sign` times the score of each face, in the lanes that are `live`, or else in all.
    #[inline(always)]
    fn add<L: Lane>(&self, faces: &[L], live: Option<&[L]>, sign: i64, totals: &mut [L]) {
        macro_rules! add {
            ($score:expr) => {
                match live {
                    None if sign > 0 => totals
                        .iter_mut()
                        .zip(faces)
                        .for_each(|(total, &face)| *total = *total + $score(face)),
                    None => totals
                        .iter_mut()
                        .zip(faces)
                        .for_each(|(total, &face)| *total = *total - $score(face)),
                    Some(live) => {
                        for (total, (&face, &live)) in totals.iter_mut().zip(faces.iter().zip(live))
                        {
                            *total = *total + $score(face) * live;
                        }
                    }
                }
            };
        }
        match (&self.tests[..], self.score) {
            ([], Score::Face) => add!(|face: L| face),
            ([test @ Test { listed: None, .. }], Score::One) => add!(passing::<L>(test)),
            (tests, score) => add!(|face: L| {
                let face: i64 = face.into();
                L::of(if tests.iter().all(|test| test.passes(face)) { score.of(face) } else { 0 })
            }),
        }
    }
}

/// 1 for a face that passes a test without a list, and else 0.
#[inline(always)]
fn passing<L: Lane>(test: &Test<i64>) -> impl Fn(L) -> L + Copy {
    let ([low, high], is_denied) = (test.range.map(L::nearest), test.is_denied);
    move |face| L::of((((low <= face) & (face <= high)) != is_denied).into())
}

struct Totals<'a, L> {
    sums: Vec<Running<'a, L>>,
    spare: Vec<L>,
}

struct Running<'a, L> {
    sum: &'a Sum<'a>,
    totals: Vec<L>,
    /// The dice that are set aside so far, best first.
    aside: Vec<Vec<L>>,
}

impl<'a, L: Lane> Totals<'a, L> {
    #[inline(always)]
    fn new(sums: &'a [Sum], trials: usize) -> Self {
        Self {
            sums: sums
                .iter()
                .map(|sum| Running { sum, totals: vec![L::of(0); trials], aside: Vec::new() })
                .collect(),
            spare: Vec::new(),
        }
    }

    /// Takes one more die, and leaves `faces` in any state.
    #[inline(always)]
    fn add(&mut self, faces: &mut [L], live: Option<&[L]>) {
        let last = self.sums.len() - 1;
        for (place, Running { sum, totals, aside }) in self.sums.iter_mut().enumerate() {
            if sum.has_all {
                sum.add(faces, live, 1, totals);
            }
            let Some((room, is_highest)) = sum.aside else { continue };
            let passed_on = if place == last {
                &mut *faces
            } else {
                faces.clone_into(&mut self.spare);
                &mut self.spare[..]
            };
            for best in aside.iter_mut() {
                let pairs = best.iter_mut().zip(passed_on.iter_mut());
                if is_highest {
                    pairs.for_each(|(best, face)| {
                        (*best, *face) = ((*best).max(*face), (*best).min(*face))
                    });
                } else {
                    pairs.for_each(|(best, face)| {
                        (*best, *face) = ((*best).min(*face), (*best).max(*face))
                    });
                }
            }
            aside.extend((aside.len() < room).then(|| passed_on.to_vec()));
        }
    }

    #[inline(always)]
    fn finish(self) -> Vec<Vec<i64>> {
        let mut columns = Vec::new();
        for Running { sum, mut totals, aside } in self.sums {
            for faces in &aside {
                sum.add(faces, None, if sum.has_all { -1 } else { 1 }, &mut totals);
            }
            let mut column = Vec::with_capacity(totals.len());
            column.extend(totals.iter().map(|&total| total.into()));
            columns.push(column);
        }
        columns
    }
}

#[inline(always)]
fn throw<L: Lane>(
    cup: &mut Cup,
    die: &Die<i64>,
    count: i64,
    sums: &[Sum],
    trials: usize,
) -> Vec<Vec<i64>> {
    let (mut totals, mut faces) = (Totals::new(sums, trials), vec![L::of(0); trials]);
    let Some((style, trigger)) = &die.explosion else {
        for _ in 0..count {
            roll(cup, die, &mut faces);
            totals.add(&mut faces, None);
        }
        return totals.finish();
    };
    // Where only the total counts, it makes no difference which die an extra roll belongs to.
    let is_total = sums
        .iter()
        .all(|sum| sum.tests.is_empty() && *sum.score == Score::Face && sum.aside.is_none());
    let is_loose = *style == Explosion::Separate || *style == Explosion::Compound && is_total;
    let (chains, dice) = if is_loose { (1, count) } else { (count, 1) };
    let (explodes, toll) =
        (passing::<L>(trigger), L::of((*style == Explosion::Penetrating).into()));
    let [mut left, mut live, mut whole] = [(); 3].map(|()| faces.clone());
    for _ in 0..chains {
        left.fill(L::of(dice));
        whole.fill(toll);
        let mut most_left = L::of(dice);
        while most_left > L::of(0) {
            roll(cup, die, &mut faces);
            most_left = L::of(0);
            for (left, (live, &face)) in left.iter_mut().zip(live.iter_mut().zip(&faces)) {
                *live = (*left).min(L::of(1));
                *left = *left - *live + explodes(face) * *live;
                most_left = most_left.max(*left);
            }
            if is_loose {
                totals.add(&mut faces, Some(&live));
                continue;
            }
            for (whole, (&face, &live)) in whole.iter_mut().zip(faces.iter().zip(&live)) {
                *whole = *whole + (face - toll) * live;
            }
        }
        if !is_loose {
            totals.add(&mut whole, None);
        }
    }
    totals.finish()
}

/// One roll in each lane, with any single reroll.
#[inline(always)]
pub fn roll<L: Lane>(cup: &mut Cup, die: &Die<i64>, faces: &mut [L]) {
    fair(cup, &die.faces, faces);
    if let Some(test) = &die.reroll_once {
        let mut seconds = faces.to_vec();
        fair(cup, &die.faces, &mut seconds);
        let (pairs, is_rerolled) = (faces.iter_mut().zip(seconds), passing::<L>(test));
        match test.listed {
            None => pairs.for_each(|(face, second)| {
                *face = if is_rerolled(*face) > L::of(0) { second } else { *face }
            }),
            Some(_) => pairs
                .filter(|(face, _)| test.passes((**face).into()))
                .for_each(|(face, second)| *face = second),
        }
    }
}

#[inline(always)]
fn fair<L: Lane>(cup: &mut Cup, die: &Faces<i64>, faces: &mut [L]) {
    if let Faces::List(list) = die {
        let mut places = vec![0i32; faces.len()];
        cup.roll(0, list.len() as u32, &mut places);
        faces.iter_mut().zip(places).for_each(|(face, place)| *face = L::of(list[place as usize]));
    } else {
        cup.roll(die.ends()[0], die.sides() as u32, faces);
    }
}
