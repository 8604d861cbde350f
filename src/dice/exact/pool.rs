//! Picks the way to solve a pool: sums of equal dice as series, and all else face by face.

use super::dice::{self, Chain};
use super::joint::Joint;
use super::pair::is_dense;
use super::{Solved, faces};
use crate::dice::form::cell::mark_of;
use crate::dice::form::{Fold, Pool, Reader, Roll, Score, View};
use crate::dice::syntax::Explosion;
use crate::engine::{Best, Budget, Line, Mass, TooLarge};

const SLIGHT_WORK: f64 = 1e8;

/// `rolled` has the distribution of each die that is an expression.
pub fn solve<W: Mass>(
    pool: &Pool<i64>,
    rolled: Vec<Option<Joint<W>>>,
    depth: f64,
    budget: &Budget,
) -> Solved<W> {
    let mut dice = Vec::new();
    let mut spoilt = Vec::new();
    for (roll, rolled) in pool.rolls.iter().zip(rolled) {
        let mut die = rolled.map_or_else(|| dice::weigh(&roll.die, budget), Ok)?;
        if let Some(mark) = mark_of(die.cells().iter().copied()) {
            let (faces, weights): (Vec<_>, Vec<_>) =
                die.numbers().map(|(face, weight)| (face, weight.clone())).unzip();
            let marks = die.rows().filter(|(cell, _)| mark_of([*cell]).is_some());
            let (good, bad) = (W::sum(&weights), W::sum(marks.map(|(_, weight)| weight)));
            if good.is_zero() && roll.count > 0 {
                return Ok(Joint::marked(mark, pool.folds.len()));
            }
            spoilt.push((mark, roll.count, good.clone(), bad));
            die = if good.is_zero() {
                Joint::marked(0, 1)
            } else {
                Joint::single(faces, weights, good)
            };
        }
        dice.push(die);
    }
    let series = match (&pool.rolls[..], &pool.folds[..]) {
        ([roll], [fold]) if roll.deck().is_none() && roll.count > 0 => {
            series(roll, &dice[0], fold, depth, budget)?
        }
        (_, [fold]) => best_of_mixed(&pool.rolls, &dice, fold, depth, budget)?,
        _ => None,
    };
    let joint = series
        .map_or_else(|| faces::solve(pool, dice, depth, budget), |line| Ok(Joint::of_line(line)))?;
    spoilt
        .into_iter()
        .filter(|(_, count, ..)| *count > 0)
        .try_fold(joint, |joint, spoilt| spoil(joint, spoilt, budget))
}

/// Adds the chance that one of `count` dice shows a mark, which then stands for the whole pool.
fn spoil<W: Mass>(
    mut joint: Joint<W>,
    (mark, count, good, bad): (i64, i64, W, W),
    budget: &Budget,
) -> Solved<W> {
    let (either, mut all_good, mut some_bad) = (good.plus(&bad), W::of(1), W::zero());
    for _ in 0..count {
        budget.multiply::<W>(3.0, [some_bad.words(), either.words()])?;
        (some_bad, all_good) =
            (some_bad.times(&either).plus(&all_good.times(&bad)), all_good.times(&good));
    }
    let mut marked = Joint::marked(mark, joint.frame.columns.len());
    (marked.total, marked.weights[0]) = (all_good.plus(&some_bad), some_bad);
    budget.multiply::<W>(joint.frame.rows as f64, [joint.total.words(), all_good.words()])?;
    joint.weights.iter_mut().for_each(|weight| *weight = weight.times(&all_good));
    joint.total = joint.total.times(&marked.total);
    Joint::mix(vec![joint, marked], budget)
}

/// A sum over all of a roll's dice, or over those at one end.
fn series<W: Mass>(
    roll: &Roll<i64>,
    die: &Joint<W>,
    fold: &Fold<i64>,
    depth: f64,
    budget: &Budget,
) -> Result<Option<Line<W>>, TooLarge> {
    let Reader::Sum(score) = &fold.reader else { return Ok(None) };
    let (count, (tests, inner)) = (roll.count, fold.views[0].filters());
    let scored = |face| if tests.iter().all(|test| test.passes(face)) { score.of(face) } else { 0 };
    let is_total = tests.is_empty() && *score == Score::Face;
    let line = |die: &Joint<W>| {
        is_dense(die).then(|| Line::new(die.rows(), die.total.clone(), budget)).transpose()
    };
    let scores = |die: &Joint<W>| {
        Joint::single(
            die.cells().iter().map(|&face| scored(face)).collect(),
            die.weights.clone(),
            die.total.clone(),
        )
        .in_order()
    };
    let (kept, is_highest) = match inner {
        View::Roll(_) => (count, true),
        View::Keep(of, keeping, picked)
            if is_total
                && matches!(**of, View::Roll(_))
                && !roll.explodes(|style| style == Explosion::Separate) =>
        {
            keeping.kept(count, *picked)
        }
        _ => return Ok(None),
    };
    let one = match &roll.die.explosion {
        _ if kept == 0 => return Ok(None),
        None if is_total => line(die)?,
        None => line(&scores(die))?,
        Some(explosion @ (style, _)) if is_total || *style == Explosion::Separate => {
            let chain = Chain::new(die, explosion, scored);
            Some(chain.line(chain.reach(kept, depth + choices(count, kept)), budget)?)
        }
        Some(explosion @ (Explosion::Compound | Explosion::Penetrating, _))
            if *score == Score::One =>
        {
            let chain = Chain::new(die, explosion, |face| face);
            let whole =
                chain.line((faces::last_tested(&tests) - chain.least()).max(0) as f64, budget)?;
            line(&scores(&Joint::of_line(whole.closed())).reduced())?
        }
        Some(_) => None,
    };
    let (count, keep) = (count as u32, Best { dice: kept as u32, is_highest });
    let sum = |one: Line<W>| match keep.dice == count {
        true => one.times(count, budget),
        false => one.best(count, keep, budget),
    };
    one.map(sum).transpose()
}

/// The total of the dice at one end of several rolls.
fn best_of_mixed<W: Mass>(
    rolls: &[Roll<i64>],
    dice: &[Joint<W>],
    fold: &Fold<i64>,
    depth: f64,
    budget: &Budget,
) -> Result<Option<Line<W>>, TooLarge> {
    let (Reader::Sum(Score::Face), View::Keep(of, keeping, picked)) =
        (&fold.reader, &fold.views[0])
    else {
        return Ok(None);
    };
    let count = rolls.iter().map(|roll| roll.count).sum();
    let (kept, is_highest) = keeping.kept(count, *picked);
    let mut named = fold.rolls();
    named.sort_unstable();
    let is_odd = |roll: &Roll<i64>| {
        roll.deck().is_some() || roll.explodes(|style| style == Explosion::Separate)
    };
    let faces = || dice.iter().flat_map(|die| die.cells().iter().copied());
    let [least, most] = [faces().min(), faces().max()].map(|face| face.unwrap_or(0));
    if !(1..count).contains(&kept)
        || !of.is_plain()
        || !named.into_iter().eq(0..rolls.len())
        || rolls.iter().any(is_odd)
        || !dice.iter().all(is_dense)
        || most - least > 100 + 10 * faces().count() as i64
    {
        return Ok(None);
    }
    let chain = |(roll, die): (&Roll<i64>, &Joint<W>)| {
        Some(Chain::new(die, roll.die.explosion.as_ref()?, |face| face))
    };
    let chains = Vec::from_iter(rolls.iter().zip(dice).map(chain));
    let reaches = chains.iter().flatten().map(|chain| {
        (kept * (chain.least() - least)) as f64 + chain.reach(kept, depth + choices(count, kept))
    });
    let last = least as f64 + reaches.fold((kept * (most - least)) as f64, f64::max).ceil();
    // Where dice that do not explode can fill the lowest places, no face above theirs is kept.
    let plain = rolls.iter().filter(|roll| roll.die.explosion.is_none()).map(|roll| roll.count);
    let is_bounded = !is_highest && plain.sum::<i64>() >= kept;
    let mut lines = Vec::new();
    for ((roll, die), chain) in rolls.iter().zip(dice).zip(chains) {
        let line = match chain {
            Some(chain) if is_bounded => {
                chain.line((most - chain.least()) as f64, budget)?.closed()
            }
            Some(chain) => chain.line(last - chain.least() as f64, budget)?,
            None => Line::new(die.rows(), die.total.clone(), budget)?,
        };
        lines.push((line, roll.count as u32));
    }
    let keep = Best { dice: kept as u32, is_highest };
    // Going face by face merges more states, and is slow only for the many faces of an explosion.
    // For the lowest of those it may still fit where this does not.
    let work = Line::cost_of_best(&lines, keep).work;
    if work > SLIGHT_WORK && rolls.iter().all(|roll| roll.die.explosion.is_none())
        || !is_highest && !budget.affords(work)
    {
        return Ok(None);
    }
    Line::best_of(&lines, keep, budget).map(Some)
}

/// The bits that it takes to tell which dice are kept.
fn choices(count: i64, kept: i64) -> f64 {
    ((count - kept).min(kept) as f64 * libm::log2(count as f64)).min(count as f64)
}
