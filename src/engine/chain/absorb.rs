//! Where a chain ends up, however long it takes. Nothing is subtracted, so floats keep their digits.

use super::{Chain, Spread};
use crate::engine::{Budget, Mass, TooLarge};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Steps that lead only forward.
type Row<W> = (Vec<u32>, Vec<W>);

impl<W: Mass> Chain<W> {
    /// The states in which it stops, and one state of each cycle that it never leaves.
    pub fn absorb(&self, states: usize, budget: &Budget) -> Result<Spread<W>, TooLarge> {
        let mut order = Vec::with_capacity(states);
        let mut sizes = Vec::new();
        self.components(states, |component| {
            order.extend(component.iter().rev());
            sizes.push(component.len());
        });
        order.reverse();
        let (mut masses, mut total) = (vec![W::zero(); states], W::of(1));
        masses[0] = W::of(1);
        let (mut stops, mut rest) = (Vec::new(), &order[..]);
        for &size in sizes.iter().rev() {
            let component = rest.split_off(..size).unwrap_or_default();
            let unwound = if size > 1 { self.unwind(component, budget)? } else { Vec::new() };
            for (place, &state) in component.iter().enumerate() {
                let (targets, weights) =
                    unwound.get(place).map_or(self.row(state), |row| (&row.0, &row.1));
                let exits = || targets.iter().zip(weights).filter(|(target, _)| **target != state);
                let leaving = W::sum(exits().map(|(_, weight)| weight));
                if leaving.is_zero() {
                    stops.push(state);
                    continue;
                }
                let sizes = [total.words(), leaving.words()];
                budget.multiply::<W>(targets.len() as f64 + 4.0, sizes)?;
                let share = match masses[state as usize].split(&leaving) {
                    Some(share) => share,
                    None => {
                        // A word's worth at once spares most later states this pass.
                        let factor = leaving.to_the(1 + (32.0 / leaving.wide().log2()) as u32);
                        let mut held = 0.0;
                        for mass in
                            masses.iter_mut().chain([&mut total]).filter(|mass| !mass.is_zero())
                        {
                            (*mass, held) = (mass.times(&factor), held + 1.0);
                        }
                        budget.spend(states as f64)?;
                        budget.multiply::<W>(held, sizes)?;
                        budget.hold(held, total.words(), 0.0)?;
                        masses[state as usize].divided(&leaving)
                    }
                };
                masses[state as usize] = W::zero();
                exits().for_each(|(&to, weight)| masses[to as usize].add_product(&share, weight));
            }
        }
        let take = |state: u32| (state, std::mem::replace(&mut masses[state as usize], W::zero()));
        Ok(Spread { weights: stops.into_iter().map(take).collect(), total })
    }

    /// Replaces each step back within a cycle by the steps that follow it: Gaussian elimination.
    fn unwind(&self, component: &[u32], budget: &Budget) -> Result<Vec<Row<W>>, TooLarge> {
        let places: FxHashMap<u32, usize> = component.iter().copied().zip(0..).collect();
        let key = |state: u32| (places.get(&state).copied().unwrap_or(usize::MAX), state);
        let (mut rows, mut held): (Vec<Row<W>>, _) = (Vec::new(), 0.0);
        for (place, &state) in component.iter().enumerate() {
            let mut steps = BTreeMap::new();
            let add = |steps: &mut BTreeMap<_, W>,
                       (targets, weights): (&[u32], &[W]),
                       share: &W| {
                for (&target, weight) in targets.iter().zip(weights).filter(|step| *step.0 != state)
                {
                    steps.entry(key(target)).or_insert_with(W::zero).add_product(share, weight);
                }
            };
            add(&mut steps, self.row(state), &W::of(1));
            while let Some(back) = steps.first_entry().filter(|step| step.key().0 < place) {
                let ((earlier, _), weight) = back.remove_entry();
                let (targets, weights) = &rows[earlier];
                let leaving = W::sum(weights);
                let count = (targets.len() + steps.len()) as f64;
                budget.spend(40.0 * count)?;
                budget.multiply::<W>(2.0 * count, [weight.words(), leaving.words()])?;
                let common = weight.common_divisor(&leaving);
                if W::IS_WHOLE {
                    let factor = leaving.divided(&common);
                    steps.values_mut().for_each(|weight| *weight = weight.times(&factor));
                }
                add(&mut steps, (targets, weights), &weight.divided(&common));
            }
            let common = steps.values().cloned().reduce(|a, b| a.common_divisor(&b));
            let words = common.as_ref().map_or(0.0, W::words);
            held += steps.len() as f64;
            budget.multiply::<W>(10.0 * steps.len() as f64, [words; 2])?;
            budget.hold(held, words, 4.0)?;
            let reduced =
                |((_, to), weight): ((usize, u32), W)| Some((to, weight.divided(common.as_ref()?)));
            rows.push(steps.into_iter().filter_map(reduced).unzip());
        }
        Ok(rows)
    }
}
