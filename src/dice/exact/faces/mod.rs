//! Any folds of any pool, by going through the faces and asking how many dice show each. Rolls
//! that leave the folds in the same state merge. The idea is that of Liu's paper on Icepool (2022).

mod start;
mod step;
mod tails;

pub use tails::last_tested;

use super::Solved;
use super::dice::{self, Weights};
use super::joint::{Joint, LOOKUP};
use crate::dice::form::{Face, Fold, Pool, Test, View, Walk};
use crate::engine::{Budget, Mass, Rows};
use rustc_hash::FxHashMap;
use start::Start;
use step::Step;
use tails::{compound, doubt};

/// Equal dice of one roll. A roll with `!` has two: the dice that stopped and those that exploded.
pub struct Group<W> {
    roll: usize,
    deck: Option<usize>,
    /// Those that are still to come, the next last.
    faces: Weights<W>,
    /// Their weight.
    rest: W,
}

/// A state is the dice left in each group, whether extra dice were cut off, and the folds' state.
pub struct States<W> {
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
    let parts = parts_played(pool);
    for value in faces {
        states = gather(&mut groups, &parts, states);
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
                + (width * width) as f64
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

/// Where a roll's dice go: each `Keep` or fold that they reach first, and the tests on the way.
type Part<'a> = Vec<(*const View<i64>, Vec<&'a Test<i64>>)>;

fn parts_played(pool: &Pool<i64>) -> Vec<Part<'_>> {
    let mut parts = vec![Vec::new(); pool.rolls.len()];
    let views = pool.folds.iter().flat_map(|fold| &fold.views);
    let mut open: Vec<_> = views.map(|view| (view, std::ptr::from_ref(view), Vec::new())).collect();
    while let Some((view, end, tests)) = open.pop() {
        match view {
            View::Roll(roll) => parts[*roll].push((end, tests)),
            View::Join(views) => open.extend(views.iter().map(|view| (view, end, tests.clone()))),
            View::Only(of, test) => open.push((of, end, [&tests[..], &[test]].concat())),
            View::Keep(of, ..) => open.push((of, &raw const **of, Vec::new())),
        }
    }
    parts
}

/// A d8 that shows no 7 or 8 is a d6, and joins the others if no fold can tell them apart.
fn gather<W: Mass>(groups: &mut [Group<W>], parts: &[Part], mut states: States<W>) -> States<W> {
    for later in 1..groups.len() {
        let own = &groups[later];
        let is_alike = |other: &Group<W>| {
            other.deck.is_none() && other.faces == own.faces && parts[other.roll] == parts[own.roll]
        };
        let earlier = groups[..later].iter().position(is_alike);
        let Some(earlier) = earlier.filter(|_| own.deck.is_none() && !own.faces.is_empty()) else {
            continue;
        };
        groups[later].faces.clear();
        let mut joined = States::new(states.rows.row(0).len());
        for (number, weight) in states.weights.into_iter().enumerate() {
            let mut state = states.rows.row(number).to_vec();
            state[earlier] += std::mem::take(&mut state[later]);
            joined.add(&state, weight);
        }
        states = joined;
    }
    states
}
