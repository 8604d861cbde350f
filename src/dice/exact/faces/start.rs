//! A pool before its first face: its groups of dice, and each number of extra dice that it may have.

use super::Group;
use super::tails::Cut;
use crate::dice::exact::dice;
use crate::dice::exact::joint::Joint;
use crate::dice::form::Pool;
use crate::dice::syntax::Explosion;
use crate::engine::{Budget, Mass, TooLarge, extra_dice, words_of_power};
use rustc_hash::FxHashMap;

pub struct Start<W> {
    pub groups: Vec<Group<W>>,
    /// Each way that the groups can be filled, with a flag after the counts, and its weight.
    pub sizes: Vec<(Vec<i64>, W)>,
    pub total: W,
    pub cut: Vec<Cut>,
}

impl<W: Mass> Start<W> {
    pub fn new(
        pool: &Pool<i64>,
        dice: &[Joint<W>],
        depth: f64,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let mut start = Self {
            groups: Vec::new(),
            sizes: vec![(Vec::new(), W::of(1))],
            total: W::of(1),
            cut: Vec::new(),
        };
        let (mut flags, mut cards_left) = (vec![0], FxHashMap::default());
        for (place, (roll, die)) in pool.rolls.iter().zip(dice).enumerate() {
            let (count, deck) = (roll.count, roll.deck());
            let words = words_of_power(&die.total, count as f64);
            budget.multiply::<W>(4.0, [start.total.words() + words, words])?;
            let (stops, steps) = match &roll.die.explosion {
                Some((Explosion::Separate, trigger)) if count > 0 => dice::part(die, trigger),
                _ => {
                    (die.rows().map(|(face, weight)| (face, weight.clone())).collect(), Vec::new())
                }
            };
            let [stop, step] = [&stops, &steps].map(|faces| dice::total(faces));
            start.sizes.iter_mut().for_each(|(counts, _)| counts.push(count));
            let ways = match deck {
                Some(deck) => {
                    let left = cards_left.entry(deck).or_insert(roll.die.faces.sides());
                    *left -= count;
                    W::binomials((*left + count) as u64, &W::of(1))
                        .nth(count as usize)
                        .unwrap_or_else(W::zero)
                }
                None => stop.to_the(count as u32),
            };
            start.total = start.total.times(&ways);
            let highest_stop = stops.last().map_or(0, |(face, _)| *face);
            start.groups.push(Group { roll: place, deck, faces: stops, rest: stop.clone() });
            if steps.is_empty() {
                continue;
            }
            let chance = (step.wide() / die.total.wide()).to_f64();
            let extra = extra_dice(count as f64, chance, depth);
            let words = words_of_power(&die.total, count as f64 + extra) + start.total.words();
            budget.hold(extra * start.sizes.len() as f64, words, 100.0)?;
            budget.multiply::<W>(
                extra * (start.sizes.len() as f64 + 10.0) + count as f64,
                [words; 2],
            )?;
            let (extra, mut sizes, mut flagged) = (extra as i64, Vec::new(), Vec::new());
            for (more, weight) in (0..).zip(extra_weights(count, extra, &stop, &step)) {
                sizes.extend(start.sizes.iter().map(|(counts, known)| {
                    ([&counts[..], &[more]].concat(), known.times(&weight))
                }));
                flagged.extend(flags.iter().map(|flag| flag | i64::from(more == extra)));
            }
            (start.sizes, flags) = (sizes, flagged);
            start.total = start.total.times(&die.total.to_the((count + extra - 1) as u32));
            start.cut.push(Cut {
                roll: place,
                extra,
                exploding: steps.iter().map(|(face, _)| *face).collect(),
                highest_stop,
            });
            start.groups.push(Group { roll: place, deck, faces: steps, rest: step });
        }
        start.sizes.iter_mut().zip(flags).for_each(|((counts, _), flag)| counts.push(flag));
        Ok(start)
    }
}

/// The weights of 0 extra dice, 1 and so on, and last of `extra` or more, over the first
/// `count + extra - 1` rolls. Each lacks the weight of its extra dice's faces, which the walk brings.
fn extra_weights<W: Mass>(count: i64, extra: i64, stop: &W, step: &W) -> Vec<W> {
    let (either, mut orders, mut weights) =
        (stop.plus(step), stop.to_the(count as u32), Vec::new());
    for more in 0..extra {
        weights.push(orders.times(&either.to_the((extra - 1 - more) as u32)));
        orders = orders.times(&W::of((count + more) as u64)).over(more as u64 + 1);
    }
    let too_few_stops = W::binomials((count + extra - 1) as u64, stop).take(count as usize);
    weights.push(too_few_stops.fold(W::zero(), |sum, term| sum.times(step).plus(&term)));
    weights
}
