//! Where exploding dice in a pool are cut off, and what that leaves in doubt.

use crate::dice::exact::dice::Chain;
use crate::dice::exact::joint::Joint;
use crate::dice::form::cell::{LIMIT, UNKNOWN, at_least, is_number};
use crate::dice::form::{Fold, Pool, Reader, Score, Test, View};
use crate::dice::syntax::Explosion;
use crate::engine::{Budget, Mass, TooLarge};

/// A roll whose extra dice are followed only so far.
pub struct Cut {
    pub roll: usize,
    pub extra: i64,
    pub exploding: Vec<i64>,
    pub highest_stop: i64,
}

/// Above this, each of the tests treats all faces alike.
pub fn last_tested(tests: &[&Test<i64>]) -> i64 {
    let ends = tests
        .iter()
        .flat_map(|test| test.range.iter().chain(test.listed.iter().flat_map(|all| all.last())));
    ends.copied().filter(|end| end.abs() < LIMIT).max().unwrap_or(0)
}

/// Turns each die that adds its extra rolls to itself into one with many faces, the last of which
/// stands for all the rest. Tells that face.
pub fn compound<W: Mass>(
    pool: &Pool<i64>,
    dice: &mut [Joint<W>],
    depth: f64,
    budget: &Budget,
) -> Result<Option<i64>, TooLarge> {
    let chains = pool.rolls.iter().zip(&*dice).enumerate().filter_map(|(place, (roll, die))| {
        let explosion =
            roll.die.explosion.as_ref().filter(|(style, _)| *style != Explosion::Separate)?;
        Some((place, Chain::new(die, explosion, |face| face)))
    });
    let chains: Vec<_> = chains.collect();
    if chains.is_empty() {
        return Ok(None);
    }
    let tests = pool
        .folds
        .iter()
        .flat_map(Fold::parts)
        .filter_map(|part| if let View::Only(_, test) = part { Some(test) } else { None });
    let others = dice.iter().flat_map(|die| die.cells().last()).copied();
    let mut last = others.chain([last_tested(&Vec::from_iter(tests))]).max().unwrap_or(0) as f64;
    if pool.folds.iter().any(|fold| fold.reader != Reader::Sum(Score::One)) {
        let spare = libm::log2(pool.rolls.iter().map(|roll| roll.count).sum::<i64>() as f64 + 1.0);
        last = chains
            .iter()
            .map(|(_, chain)| chain.least() as f64 + chain.reach(1, depth + spare))
            .fold(last, f64::max);
    }
    for (place, chain) in chains {
        let line = chain.line(last - chain.least() as f64, budget)?;
        dice[place] = Joint::of_line(line.closed());
    }
    Ok(Some(last as i64 + 1))
}

/// What a fold's result comes to where more dice exploded than were followed.
pub fn doubt(fold: &Fold<i64>, pool: &Pool<i64>, cuts: &[Cut]) -> fn(i64) -> i64 {
    fn is_blind(view: &View<i64>, cut: &Cut, count: i64) -> bool {
        match view {
            View::Roll(roll) => *roll != cut.roll,
            View::Join(views) => views.iter().all(|view| is_blind(view, cut, count)),
            View::Only(of, test) => {
                is_blind(of, cut, count)
                    || matches!(**of, View::Roll(_))
                        && !cut.exploding.iter().any(|&face| test.passes(face))
            }
            View::Keep(of, keeping, kept) => {
                let is_full = match keeping.is_highest {
                    true => cut.exploding.len() == 1 && *kept <= cut.extra,
                    false => *kept <= count && cut.highest_stop < cut.exploding[0],
                };
                is_blind(of, cut, count) || is_full && of.is_plain() && !keeping.is_dropped
            }
        }
    }
    let has_keep = fold.parts().any(|part| matches!(part, View::Keep(..)));
    let is_blind = |cut: &Cut| {
        let has_enough = matches!(fold.reader, Reader::LongestRun)
            || matches!(fold.reader, Reader::Sets(size) if size <= cut.extra);
        has_enough && !has_keep && cut.exploding.len() == 1
            || fold.views.iter().all(|view| is_blind(view, cut, pool.rolls[cut.roll].count))
    };
    let only_grows = matches!(fold.reader, Reader::Sum(_) | Reader::LargestSet) && !has_keep;
    match cuts.iter().all(is_blind) {
        true => |result| result,
        false if only_grows => |result| if is_number(result) { at_least(result) } else { result },
        false => |_| UNKNOWN,
    }
}
