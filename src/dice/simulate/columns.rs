//! Sums and counts of dice, in vector registers: a lane for each trial, a die at a time.

use super::cards::Decks;
use super::hands::Templates;
use super::ready::Ready;
use super::{Rolled, Roller, lanes};
use crate::dice::form::cell::MAX_FACE;
use crate::dice::form::{Die, Faces, Fold, Pool, Reader, Roll, Score, Test, View};
use crate::dice::syntax::Explosion;
use crate::engine::{Cup, Lane};

/// Each die is compared with all that are set aside, so with more it is quicker to count faces.
const MAX_ASIDE: i64 = 64;
/// All the cards of a column are held at once.
const MAX_CARDS: i64 = 64;

/// A sum over all the dice, over those set aside, or over the others.
struct Sum<'a> {
    rolls: Vec<usize>,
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
        Ready { pool, dice, .. }: &Ready,
        folds: &[Fold<i64>],
        templates: &Templates,
        trials: usize,
    ) -> Option<Rolled<Vec<Vec<i64>>>> {
        let sums =
            folds.iter().map(|fold| Sum::of(fold, &pool.rolls)).collect::<Option<Vec<_>>>()?;
        (card_count(&pool.rolls) <= MAX_CARDS).then(|| {
            let largest_symbol = sums
                .iter()
                .filter_map(|sum| {
                    if let Score::Symbols(counts) = sum.score { counts.iter().max() } else { None }
                })
                .max();
            let mut reach = 0.0;
            for (roll, [mean, most]) in pool.rolls.iter().zip(dice) {
                self.spend(mean * (trials + super::OVERHEAD) as f64, roll.span)?;
                let [low, high] =
                    roll.template().map_or(roll.die.faces.ends(), |_| [-MAX_FACE, MAX_FACE]);
                reach += most * (2 * high.max(-low).max(*largest_symbol.unwrap_or(&0)) + 1) as f64;
            }
            match reach {
                ..32e3 => self.in_lanes::<i16>(pool, templates, &sums, trials),
                ..2e9 => self.in_lanes::<i32>(pool, templates, &sums, trials),
                _ => self.in_lanes::<i64>(pool, templates, &sums, trials),
            }
        })
    }

    fn in_lanes<L: Lane>(
        &mut self,
        pool: &Pool<i64>,
        templates: &Templates,
        sums: &[Sum],
        trials: usize,
    ) -> Rolled<Vec<Vec<i64>>> {
        let mut totals = Totals::<L>::new(sums, trials);
        let mut cards = deal::<L>(&mut self.cup, &pool.rolls, trials).into_iter();
        for (place, roll) in pool.rolls.iter().enumerate() {
            totals.roll = place;
            if roll.deck().is_some() {
                let own = cards.by_ref().take(roll.count as usize);
                own.for_each(|mut faces| totals.add(&mut faces, None));
                continue;
            }
            let Some(block) = &templates.blocks[place] else {
                throw(&mut self.cup, &roll.die, roll.count, &mut totals);
                continue;
            };
            for _ in 0..roll.count {
                self.spend(0.0, roll.span)?;
                totals.add(
                    &mut Vec::from_iter(
                        templates.roll(self, block, trials)?.into_iter().map(L::of),
                    ),
                    None,
                );
            }
        }
        Ok(totals.finish())
    }
}

impl<'a> Sum<'a> {
    fn of(fold: &'a Fold<i64>, all: &[Roll<i64>]) -> Option<Self> {
        let (Reader::Sum(score), (tests, inner)) = (&fold.reader, fold.views[0].filters()) else {
            return None;
        };
        let (rolls, dice) = (fold.rolls(), if let View::Keep(of, ..) = inner { of } else { inner });
        let is_plain = dice.is_plain();
        let is_distinct =
            rolls.iter().enumerate().all(|(place, roll)| !rolls[..place].contains(roll));
        let is_loose =
            rolls.iter().any(|&roll| all[roll].explodes(|style| style == Explosion::Separate));
        let count = rolls.iter().map(|&roll| all[roll].count).sum();
        let (kept, is_highest) = match inner {
            _ if !is_plain || !is_distinct => return None,
            View::Keep(..) if is_loose => return None,
            View::Keep(_, keeping, picked) => keeping.kept(count, *picked),
            _ => (count, true),
        };
        let has_all = 2 * kept > count || kept == count;
        let (aside, is_highest) =
            if has_all { (count - kept, !is_highest) } else { (kept, is_highest) };
        let sum = Self {
            rolls,
            tests,
            score,
            has_all,
            aside: (aside > 0).then_some((aside as usize, is_highest)),
        };
        (aside <= MAX_ASIDE).then_some(sum)
    }

    /// Adds the score of each face, times its lane's factor.
    fn add<L: Lane>(&self, totals: &mut [L], faces: &[L], factors: &[L]) {
        match (&self.tests[..], self.score) {
            ([], Score::Face) => lanes::add(totals, faces, L::of(0), factors),
            ([test @ Test { listed: None, .. }], Score::One) => {
                lanes::count(totals, faces, test, factors)
            }
            (tests, score) => {
                let score = |face: i64| {
                    if tests.iter().all(|test| test.passes(face)) { score.of(face) } else { 0 }
                };
                let scores: Vec<_> = faces.iter().map(|&face| L::of(score(face.into()))).collect();
                lanes::add(totals, &scores, L::of(0), factors);
            }
        }
    }
}

struct Totals<'a, L> {
    sums: Vec<Running<'a, L>>,
    /// The roll that the next dice are of.
    roll: usize,
    ones: Vec<L>,
    spare: Vec<L>,
}

struct Running<'a, L> {
    sum: &'a Sum<'a>,
    totals: Vec<L>,
    /// The dice that are set aside so far, best first.
    aside: Vec<Vec<L>>,
}

impl<'a, L: Lane> Totals<'a, L> {
    fn new(sums: &'a [Sum], trials: usize) -> Self {
        Self {
            sums: sums
                .iter()
                .map(|sum| Running { sum, totals: vec![L::of(0); trials], aside: Vec::new() })
                .collect(),
            roll: 0,
            ones: vec![L::of(1); trials],
            spare: Vec::new(),
        }
    }

    /// Takes one more die in the lanes that are `live`, or else in all. Leaves `faces` in any state.
    fn add(&mut self, faces: &mut [L], live: Option<&[L]>) {
        let last = self.sums.len() - 1;
        for (place, Running { sum, totals, aside }) in self.sums.iter_mut().enumerate() {
            if !sum.rolls.contains(&self.roll) {
                continue;
            } else if sum.has_all {
                sum.add(totals, faces, live.unwrap_or(&self.ones));
            }
            let Some((room, is_highest)) = sum.aside else { continue };
            let passed_on = if place == last {
                &mut *faces
            } else {
                faces.clone_into(&mut self.spare);
                &mut self.spare[..]
            };
            // Any die beats a new place. Copying the die there stalls on some processors.
            if aside.len() < room {
                let worst = L::nearest(if is_highest { i64::MIN } else { i64::MAX });
                aside.push(vec![worst; passed_on.len()]);
            }
            for best in aside.iter_mut() {
                if is_highest {
                    lanes::order(best, passed_on)
                } else {
                    lanes::order(passed_on, best)
                }
            }
        }
    }

    fn finish(self) -> Vec<Vec<i64>> {
        let column = |Running { sum, mut totals, aside }: Running<L>| {
            let factors = vec![L::of(if sum.has_all { -1 } else { 1 }); totals.len()];
            aside.iter().for_each(|faces| sum.add(&mut totals, faces, &factors));
            lanes::widen(&totals)
        };
        self.sums.into_iter().map(column).collect()
    }
}

fn card_count(rolls: &[Roll<i64>]) -> i64 {
    rolls.iter().filter(|roll| roll.deck().is_some()).map(|roll| roll.count).sum()
}

/// A column for each card that the rolls draw.
fn deal<L: Lane>(cup: &mut Cup, rolls: &[Roll<i64>], trials: usize) -> Vec<Vec<L>> {
    let count = card_count(rolls);
    if count == 0 {
        return Vec::new();
    }
    let (mut decks, mut columns) =
        (Decks::new(rolls), vec![vec![L::of(0); trials]; count as usize]);
    for trial in 0..trials {
        let mut cells = columns.iter_mut().map(|column| &mut column[trial]);
        for (place, roll) in rolls.iter().enumerate() {
            decks.draw(place, roll.count, cup, |card| {
                cells.next().into_iter().for_each(|cell| *cell = L::of(card))
            });
        }
        decks.gather();
    }
    columns
}

fn throw<L: Lane>(cup: &mut Cup, die: &Die<i64>, count: i64, totals: &mut Totals<L>) {
    let mut faces = vec![L::of(0); totals.ones.len()];
    let Some((style, trigger)) = &die.explosion else {
        for _ in 0..count {
            roll(cup, die, &mut faces);
            totals.add(&mut faces, None);
        }
        return;
    };
    // Where only the total counts, it makes no difference which die an extra roll belongs to.
    let is_total = totals
        .sums
        .iter()
        .map(|running| running.sum)
        .all(|sum| sum.tests.is_empty() && *sum.score == Score::Face && sum.aside.is_none());
    let is_loose = *style == Explosion::Separate || *style == Explosion::Compound && is_total;
    let (chains, dice) = if is_loose { (1, count) } else { (count, 1) };
    let toll = L::of((*style == Explosion::Penetrating).into());
    let [mut left, mut live, mut whole] = [(); 3].map(|()| vec![L::of(0); faces.len()]);
    for _ in 0..chains {
        left.fill(L::of(dice));
        whole.fill(toll);
        let mut goes_on = true;
        while goes_on {
            roll(cup, die, &mut faces);
            goes_on = lanes::explode(&mut left, &mut live, &faces, trigger);
            if is_loose {
                totals.add(&mut faces, Some(&live))
            } else {
                lanes::add(&mut whole, &faces, toll, &live)
            }
        }
        if !is_loose {
            totals.add(&mut whole, None);
        }
    }
}

/// One roll in each lane, with any single reroll.
pub fn roll<L: Lane>(cup: &mut Cup, die: &Die<i64>, faces: &mut [L]) {
    fair(cup, &die.faces, faces);
    if let Some(test) = &die.reroll_once {
        let mut seconds = vec![L::of(0); faces.len()];
        fair(cup, &die.faces, &mut seconds);
        if test.listed.is_none() {
            return lanes::replace(faces, test, &seconds);
        }
        let pairs = faces.iter_mut().zip(seconds).filter(|(face, _)| test.passes((**face).into()));
        pairs.for_each(|(face, second)| *face = second);
    }
}

fn fair<L: Lane>(cup: &mut Cup, die: &Faces<i64>, faces: &mut [L]) {
    if let Faces::List(list) = die {
        let mut places = vec![0i32; faces.len()];
        cup.roll(0, list.len() as u32, &mut places);
        faces.iter_mut().zip(places).for_each(|(face, place)| *face = L::of(list[place as usize]));
    } else {
        cup.roll(die.ends()[0], die.sides() as u32, faces);
    }
}
