//! Any folds of any pool, by going through the faces and asking how many dice show each. Rolls
//! that leave the folds in the same state merge. The idea is that of Liu's paper on Icepool (2022).

use super::Solved;
use super::dice::{self, Chain, Weights};
use super::joint::{Joint, LOOKUP};
use crate::dice::form::cell::{LIMIT, UNKNOWN, at_least, is_number};
use crate::dice::form::{Face, Fold, Pool, Reader, Score, Test, View, Walk};
use crate::dice::syntax::Explosion;
use crate::engine::{Budget, Mass, Rows, TooLarge, extra_dice, words_of_power};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Equal dice of one roll. A roll with `!` has two: the dice that stopped and those that exploded.
struct Group<W> {
    roll: usize,
    deck: Option<usize>,
    /// Those that are still to come, the next last.
    faces: Weights<W>,
    /// Their weight.
    rest: W,
}

/// A state is the dice left in each group, whether extra dice were cut off, and the folds' state.
struct States<W> {
    rows: Rows,
    weights: Vec<W>,
}

impl<W: Mass> States<W> {
    fn new(width: usize) -> Self {
        Self { rows: Rows::new(width), weights: Vec::new() }
    }

    #[inline]
    fn add(&mut self, state: &[i64], weight: W) {
        match self.weights.get_mut(self.rows.number(state)) {
            Some(known) => known.add(&weight),
            None => self.weights.push(weight),
        }
    }
}

/// Above this, each of the tests treats all faces alike.
pub fn last_tested(tests: &[&Test<i64>]) -> i64 {
    let ends = tests
        .iter()
        .flat_map(|test| test.range.iter().chain(test.listed.iter().flat_map(|all| all.last())));
    ends.copied().filter(|end| end.abs() < LIMIT).max().unwrap_or(0)
}

pub fn solve<W: Mass>(
    pool: &Pool<i64>,
    mut dice: Vec<Joint<W>>,
    depth: f64,
    budget: &Budget,
) -> Solved<W> {
    let open_face = compound(pool, &mut dice, depth, budget)?;
    let walk = Walk::new(&pool.folds);
    let Start { mut groups, sizes, total, cut } = Start::new(pool, &dice, depth, budget)?;
    let (width, mut state) = (groups.len(), Vec::new());
    let mut states = None;
    for (counts, weight) in sizes {
        let mut of_rolls = vec![0; pool.rolls.len()];
        groups.iter().zip(&counts).for_each(|(group, count)| of_rolls[group.roll] += count);
        state.clone_from(&counts);
        walk.start(&of_rolls, &mut state);
        states.get_or_insert_with(|| States::new(state.len())).add(&state, weight);
    }
    let mut states = states.expect("a pool has some size");
    let mut faces: Vec<_> =
        groups.iter().flat_map(|group| &group.faces).map(|(face, _)| *face).collect();
    faces.sort_unstable();
    faces.dedup();
    if walk.is_descending {
        faces.reverse();
    } else {
        groups.iter_mut().for_each(|group| group.faces.reverse());
    }
    for value in faces {
        let mut step = Step {
            walk: &walk,
            face: Face { value, is_open: Some(value) == open_face },
            showing: Vec::new(),
            ways: FxHashMap::default(),
            kept: 0,
            counts: vec![0; pool.rolls.len()],
            state: state.clone(),
            next: States::new(state.len()),
        };
        for (place, group) in groups.iter_mut().enumerate() {
            if let Some((_, weight)) = group.faces.pop_if(|(face, _)| *face == value) {
                group.rest =
                    if W::IS_WHOLE { group.rest.minus(&weight) } else { dice::total(&group.faces) };
                step.showing.push((place, weight));
            }
        }
        budget.spend(
            500.0
                + if W::IS_WHOLE {
                    0.0
                } else {
                    3.0 * groups.iter().map(|group| group.faces.len() as f64).sum::<f64>()
                },
        )?;
        for (number, weight) in states.weights.iter().enumerate() {
            let before = states.rows.row(number);
            let ways =
                step.showing.iter().map(|&(group, _)| match groups[group].faces.is_empty() {
                    true => 1.0,
                    false => before[group] as f64 + 1.0,
                });
            let ways = ways.product::<f64>();
            budget.spend(ways * (2.0 * LOOKUP + 4.0 * state.len() as f64))?;
            budget.multiply::<W>(ways, [total.words() / 2.0; 2])?;
            budget.hold(
                (step.next.weights.len() + step.kept) as f64,
                total.words(),
                16.0 * state.len() as f64,
            )?;
            step.choose(&groups, before, 0, weight, &mut before[..width].to_vec());
        }
        states = step.next;
    }
    let column = |(place, fold): (usize, &Fold<i64>)| {
        let (results, flags) = (states.rows.column(width + 1 + place), states.rows.column(width));
        let doubt = doubt(fold, pool, &cut);
        results
            .into_iter()
            .zip(flags)
            .map(|(result, is_cut)| if is_cut == 1 { doubt(result) } else { result })
            .collect()
    };
    let columns: Vec<_> = pool.folds.iter().enumerate().map(column).collect();
    let mut joint = Joint::new(columns, states.weights, total);
    joint.merge(budget)?;
    Ok(joint)
}

/// Turns each die that adds its extra rolls to itself into one with many faces, the last of which
/// stands for all the rest. Tells that face.
fn compound<W: Mass>(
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
        let rows = (line.first..).zip(line.cells.into_iter().chain([line.beyond]));
        let (faces, weights) = rows.filter(|(_, weight)| !weight.is_zero()).unzip();
        dice[place] = Joint::single(faces, weights, line.total);
    }
    Ok(Some(last as i64 + 1))
}

struct Start<W> {
    groups: Vec<Group<W>>,
    /// Each way that the groups can be filled, with a flag after the counts, and its weight.
    sizes: Vec<(Vec<i64>, W)>,
    total: W,
    cut: Vec<Cut>,
}

/// A roll whose extra dice are followed only so far.
struct Cut {
    roll: usize,
    extra: i64,
    exploding: Vec<i64>,
    highest_stop: i64,
}

impl<W: Mass> Start<W> {
    fn new(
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

/// What a fold's result comes to where more dice exploded than were followed.
fn doubt(fold: &Fold<i64>, pool: &Pool<i64>, cuts: &[Cut]) -> fn(i64) -> i64 {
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
                let is_plain =
                    !of.parts().iter().any(|part| matches!(part, View::Keep(..) | View::Only(..)));
                is_blind(of, cut, count) || is_full && is_plain && !keeping.is_dropped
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

/// One face.
struct Step<'a, W> {
    walk: &'a Walk<'a>,
    face: Face,
    /// The groups that have it, with its weight in each.
    showing: Vec<(usize, W)>,
    /// For a group, its dice left and what they are chosen from, the ways for each number to show it.
    ways: FxHashMap<(usize, [i64; 2]), Rc<[W]>>,
    /// The weights in `ways`.
    kept: usize,
    counts: Vec<i64>,
    state: Vec<i64>,
    next: States<W>,
}

impl<W: Mass> Step<'_, W> {
    /// Tries each count for the groups from the `place`th that has this face, taking them off `left`.
    fn choose(
        &mut self,
        groups: &[Group<W>],
        before: &[i64],
        place: usize,
        weight: &W,
        left: &mut [i64],
    ) {
        let Some((index, of_face)) = self.showing.get(place) else {
            return self.finish(groups, before, weight.clone(), left);
        };
        let (index, group, dice) = (*index, &groups[*index], before[*index]);
        // Cards are chosen from the copies that other hands have left, and dice from the hand.
        let choices = match group.deck {
            None => dice,
            Some(_) => {
                let hands = (0..index).filter(|&other| groups[other].deck == group.deck);
                of_face.wide().to_f64().round() as i64
                    - hands.map(|other| before[other] - left[other]).sum::<i64>()
            }
        };
        // On its last face, all the dice that a group has left must show it.
        let fewest = if group.faces.is_empty() { dice } else { 0 };
        let ways = self.ways.entry((index, [dice, choices])).or_insert_with(|| {
            self.kept += (dice - fewest) as usize + 1;
            match group.deck {
                None if fewest > 0 => [of_face.to_the(dice as u32)].into(),
                None => W::binomials(dice as u64, of_face).collect(),
                Some(_) => W::binomials(choices as u64, &W::of(1))
                    .take(dice as usize + 1)
                    .skip(fewest as usize)
                    .collect(),
            }
        });
        for (count, ways) in (fewest..).zip(ways.clone().iter()) {
            left[index] = dice - count;
            self.counts[group.roll] += count;
            let weight = weight.times(ways);
            match place + 1 == self.showing.len() {
                true => self.finish(groups, before, weight, left),
                false => self.choose(groups, before, place + 1, &weight, left),
            }
            self.counts[group.roll] -= count;
        }
        left[index] = dice;
    }

    #[inline]
    fn finish(&mut self, groups: &[Group<W>], before: &[i64], mut weight: W, left: &[i64]) {
        self.state
            .iter_mut()
            .zip(left.iter().chain(&before[left.len()..]))
            .for_each(|(cell, new)| *cell = *new);
        if !self.walk.step(self.face, &self.counts, &mut self.state[left.len() + 1..]) {
            // Nothing looks at the other dice, so all their ways count alike.
            for (group, left) in groups
                .iter()
                .zip(&mut self.state)
                .filter(|(group, left)| group.deck.is_none() && **left > 0)
            {
                weight = weight.times(&group.rest.to_the(std::mem::take(left) as u32));
            }
        }
        self.next.add(&self.state, weight);
    }
}
