//! Which units share nothing with the rest, from their dominators.

use super::units::{Site, Units, Work};
use crate::dice::form::Node;

#[derive(Clone, Copy, Default)]
pub struct Sharing {
    /// Whether all that it rests on is used by way of it alone.
    pub is_closed: bool,
    /// Whether a branch of it rolls dice that nothing else uses.
    pub is_lazy: bool,
}

/// Parents, with the depth of each node.
pub struct Tree(pub Vec<(usize, usize)>);

impl Tree {
    pub fn depth(&self, node: usize) -> usize {
        self.0[node].1
    }

    pub fn meet(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            let deeper = if self.depth(a) < self.depth(b) { &mut b } else { &mut a };
            *deeper = self.0[*deeper].0;
        }
        a
    }
}

pub fn analyse(units: &Units) -> Vec<Sharing> {
    let all = &units.all;
    let dominators = dominators(units);
    // The least depth from which something that a unit rests on is used, and whether it owns dice.
    let (mut reach, mut rolls, mut sharing) = (Vec::new(), Vec::new(), Vec::new());
    for (place, unit) in all.iter().enumerate() {
        let owned =
            || unit.uses.iter().filter(|(used, _)| dominators.0[*used].0 == place && rolls[*used]);
        let is_lazy = owned().any(|(_, site)| matches!(site, Site::Branch(_)));
        rolls.push(!matches!(unit.work, Work::Node) || owned().next().is_some());
        let from = |&(used, _): &(usize, Site)| (dominators.depth(used) - 1).min(reach[used]);
        reach.push(unit.uses.iter().map(from).min().unwrap_or(usize::MAX));
        let is_alone = unit.makes.len() == 1 && !matches!(units.node(place), Node::State { .. });
        sharing.push(Sharing {
            is_closed: is_alone && reach[place] >= dominators.depth(place),
            is_lazy,
        });
    }
    sharing
}

/// Above each unit, the nearest through which all its uses go. A round uses what it takes from
/// outside again and again, so that counts as a use by the whole process, as do its variables.
fn dominators(units: &Units) -> Tree {
    const UNUSED: usize = usize::MAX;
    let root = units.all.len() - 1;
    let mut tree = Tree(vec![(UNUSED, 0); root + 1]);
    for (place, unit) in units.all.iter().enumerate().rev() {
        if matches!(units.node(place), Node::State { .. }) {
            tree.0[place].0 = units.owners[&unit.scope];
        }
        if place < root {
            tree.0[place].1 = tree.depth(tree.0[place].0) + 1;
        }
        for &(used, site) in &unit.uses {
            let (mut user, mut scope) =
                (place, if let Site::Scope(scope) = site { scope } else { unit.scope });
            while scope > units.all[used].scope {
                (user, scope) = (units.owners[&scope], units.graph.scopes[scope]);
            }
            let known = tree.0[used].0;
            tree.0[used].0 = if known == UNUSED { user } else { tree.meet(known, user) };
        }
    }
    tree
}
