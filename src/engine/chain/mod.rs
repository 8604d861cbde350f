//! A Markov chain over numbered states, which starts in state 0 and may return to any.

mod absorb;
mod order;

use super::{Budget, Mass, TooLarge};

/// Weights of states, and their total.
pub struct Spread<W> {
    pub weights: Vec<(u32, W)>,
    pub total: W,
}

pub struct Chain<W> {
    /// Where each state's steps begin, and where the last one's end.
    starts: Vec<u32>,
    targets: Vec<u32>,
    weights: Vec<W>,
    /// For each state, the last step that leads to it, from 1.
    latest: Vec<u32>,
}

impl<W: Mass> Default for Chain<W> {
    fn default() -> Self {
        Self { starts: vec![0], targets: Vec::new(), weights: Vec::new(), latest: Vec::new() }
    }
}

impl<W: Mass> Chain<W> {
    /// The states whose steps are known. The chain stops in any other, and in one that has none.
    pub fn known(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn steps(&self) -> usize {
        self.targets.len()
    }

    pub fn bytes(&self) -> f64 {
        self.weights.iter().map(|weight| 28.0 + 8.0 * weight.words()).sum()
    }

    /// Gives the next state its steps. A step's chance is its share of their weights.
    pub fn push<'a>(&mut self, steps: impl Iterator<Item = (u32, &'a W)>) {
        let start = self.targets.len() as u32;
        for (target, weight) in steps {
            if self.latest.len() <= target as usize {
                self.latest.resize(2 * target as usize + 1, 0);
            }
            let latest = &mut self.latest[target as usize];
            if *latest > start {
                self.weights[*latest as usize - 1].add(weight);
            } else {
                self.targets.push(target);
                self.weights.push(weight.clone());
                *latest = self.targets.len() as u32;
            }
        }
        self.starts.push(self.targets.len() as u32);
    }

    fn row(&self, state: u32) -> (&[u32], &[W]) {
        match self.starts.get(state as usize..state as usize + 2) {
            Some(&[start, end]) => {
                let steps = start as usize..end as usize;
                (&self.targets[steps.clone()], &self.weights[steps])
            }
            _ => (&[], &[]),
        }
    }

    /// The total weight of each state's steps.
    pub fn totals(&self) -> Vec<W> {
        (0..self.known() as u32).map(|state| W::sum(self.row(state).1)).collect()
    }

    /// Takes one step from states that have some. `scratch` has a zero for every state.
    pub fn step(
        &self,
        from: &Spread<W>,
        totals: &[W],
        scratch: &mut [W],
        budget: &Budget,
    ) -> Result<Spread<W>, TooLarge> {
        let totals = from.weights.iter().map(|(state, _)| &totals[*state as usize]);
        let common = totals.clone().fold(W::of(1), |common, total| common.common_multiple(total));
        let mut reached = Vec::new();
        for ((state, weight), total) in from.weights.iter().zip(totals) {
            let (share, (targets, weights)) =
                (weight.times(&common.divided(total)), self.row(*state));
            budget.multiply::<W>(targets.len() as f64 + 4.0, [share.words(), total.words()])?;
            for (&target, weight) in targets.iter().zip(weights) {
                let sum = &mut scratch[target as usize];
                reached.extend(sum.is_zero().then_some(target));
                sum.add_product(&share, weight);
            }
        }
        let take = |state: u32| (state, std::mem::replace(&mut scratch[state as usize], W::zero()));
        Ok(Spread {
            weights: reached.into_iter().map(take).collect(),
            total: from.total.times(&common),
        })
    }
}
