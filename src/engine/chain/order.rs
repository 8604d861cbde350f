//! Sorts a chain's states so that steps lead forward, but for those within a cycle.

use super::Chain;
use crate::engine::Mass;

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

impl<W: Mass> Chain<W> {
    /// Tarjan's algorithm. Hands over each set of states that lead to one another, the last first.
    pub(super) fn components(&self, states: usize, mut found: impl FnMut(&[u32])) {
        // The earliest place on `open` that each state is known to reach, from 1.
        let mut earliest = vec![UNSEEN; states];
        earliest[0] = 1;
        let (mut open, mut path) = (vec![0], vec![(0, 1, self.row(0).0.iter())]);
        while let Some((state, place, targets)) = path.last_mut() {
            let mut reached = earliest[*state as usize];
            let unseen = targets.find(|&&target| {
                let theirs = earliest[target as usize];
                reached = if theirs == UNSEEN { reached } else { reached.min(theirs) };
                theirs == UNSEEN
            });
            earliest[*state as usize] = reached;
            if let Some(&next) = unseen {
                open.push(next);
                earliest[next as usize] = open.len() as u32;
                path.push((next, open.len() as u32, self.row(next).0.iter()));
                continue;
            }
            if reached == *place {
                let component = &mut open[reached as usize - 1..];
                component.iter().for_each(|&state| earliest[state as usize] = PLACED);
                component.sort_unstable();
                found(component);
                open.truncate(reached as usize - 1);
            }
            path.pop();
            if let Some(&(parent, ..)) = path.last().filter(|_| reached as usize <= open.len()) {
                earliest[parent as usize] = earliest[parent as usize].min(reached);
            }
        }
    }

    /// For each state whether the chain can stop from there, and whether any state can recur.
    pub fn survey(&self, states: usize) -> (Vec<bool>, bool) {
        let (mut can_stop, mut has_cycle) = (vec![false; states], false);
        self.components(states, |component| {
            let can = component.iter().map(|&state| self.row(state).0).any(|targets| {
                targets.is_empty() || targets.iter().any(|&target| can_stop[target as usize])
            });
            component.iter().for_each(|&state| can_stop[state as usize] = can);
            has_cycle |= component.len() > 1 || self.row(component[0]).0.contains(&component[0]);
        });
        (can_stop, has_cycle)
    }
}
