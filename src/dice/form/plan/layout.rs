//! Puts each unit in the innermost block that has all its uses, and orders the steps of each block.

use super::sharing::{Sharing, Tree};
use super::units::{Site, Units, Work};
use super::{Action, Block, Loop, Step};
use crate::dice::form::{Faces, Node, Wire};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Running a block inside another takes stack. Deeper ones are laid out flat, which is only slower.
const MAX_DEPTH: usize = 100;

struct Layout<'a> {
    units: &'a Units<'a>,
    blocks: Tree,
    scopes: Vec<usize>,
    /// The units of each block, last first, each with whether it stands there for a block of its own.
    contents: Vec<Vec<(usize, bool)>>,
    /// The blocks inside each unit. [`Site::Here`] is the one in which it is set apart.
    inner: FxHashMap<(usize, Site), usize>,
    /// When each unit is due: after which roll, and then in which order.
    turns: Vec<(usize, usize)>,
}

pub fn lay_out(units: &Units, sharing: &[Sharing]) -> Block {
    let root = units.all.len() - 1;
    let mut layout = Layout {
        units,
        blocks: Tree(vec![(0, 0)]),
        scopes: vec![0],
        contents: vec![Vec::new()],
        inner: FxHashMap::default(),
        turns: Vec::new(),
    };
    let (mut homes, mut first_users) = (vec![None; root + 1], vec![root; root + 1]);
    for (place, unit) in units.all.iter().enumerate().rev() {
        let mut home = homes[place].unwrap_or(0);
        let has_room = layout.blocks.depth(home) < MAX_DEPTH;
        if sharing[place].is_closed && place < root && has_room {
            layout.contents[home].push((place, true));
            home = layout.open(place, Site::Here, home);
        }
        layout.contents[home].push((place, false));
        for &(used, site) in &unit.uses {
            let mut block = match site {
                Site::Branch(_) if sharing[place].is_lazy && has_room => {
                    layout.open(place, site, home)
                }
                Site::Scope(_) => layout.open(place, site, home),
                _ => home,
            };
            while layout.scopes[block] > units.all[used].scope {
                block = layout.blocks.0[block].0;
            }
            homes[used] = Some(homes[used].map_or(block, |known| layout.blocks.meet(known, block)));
            first_users[used] = place;
        }
    }
    // Dice come as late as they can, and calculations as early, so that rows merge soon.
    for (place, unit) in units.all.iter().enumerate() {
        let turn = if layout.inner.contains_key(&(place, Site::Here)) {
            (2 * first_users[place] + 1, place)
        } else if !matches!(unit.work, Work::Node) || sharing[place].is_lazy {
            (2 * place + 2, place)
        } else {
            (unit.uses.iter().map(|&(used, _)| layout.turns[used].0).max().unwrap_or(0), place)
        };
        layout.turns.push(turn);
    }
    layout.block(Some(0), vec![Wire::Node(units.all[root].makes[0])])
}

impl Layout<'_> {
    fn open(&mut self, unit: usize, site: Site, parent: usize) -> usize {
        *self.inner.entry((unit, site)).or_insert_with(|| {
            self.blocks.0.push((parent, self.blocks.depth(parent) + 1));
            self.scopes.push(if let Site::Scope(scope) = site {
                scope
            } else {
                self.scopes[parent]
            });
            self.contents.push(Vec::new());
            self.contents.len() - 1
        })
    }

    fn inside(&self, unit: usize, site: Site, results: Vec<Wire>) -> Block {
        self.block(self.inner.get(&(unit, site)).copied(), results)
    }

    fn block(&self, block: Option<usize>, results: Vec<Wire>) -> Block {
        let mut contents = block.map_or(Vec::new(), |block| self.contents[block].clone());
        contents.retain(|&(unit, _)| !matches!(self.units.node(unit), Node::State { .. }));
        contents.sort_by_key(|&(unit, _)| self.turns[unit]);
        let mut alive: BTreeSet<_> = results.iter().filter_map(|result| result.id()).collect();
        let mut steps = Vec::with_capacity(contents.len());
        for &(unit, is_apart) in contents.iter().rev() {
            let makes = self.units.all[unit].makes.clone();
            let action = match is_apart {
                true => Action::Apart(self.inside(unit, Site::Here, vec![Wire::Node(makes[0])])),
                false => self.action(unit),
            };
            let takes = action.takes();
            makes.iter().for_each(|id| _ = alive.remove(id));
            let ends = takes.iter().copied().filter(|&id| alive.insert(id)).collect();
            steps.push(Step { action, takes, makes, ends });
        }
        steps.reverse();
        Block { steps, results, needs: alive.into_iter().collect() }
    }

    fn action(&self, unit: usize) -> Action {
        let graph = self.units.graph;
        match (&self.units.all[unit].work, self.units.node(unit)) {
            (Work::Pool(pool), _) => {
                let templates = pool.rolls.iter().map(|roll| match roll.die.faces {
                    Faces::Rolled { scope, result } => {
                        Some(self.inside(unit, Site::Scope(scope), vec![result]))
                    }
                    _ => None,
                });
                Action::Pool(pool.clone(), templates.collect())
            }
            (Work::Process(process, places), _) => {
                let process = &graph.processes[*process];
                let variables = || places.iter().map(|&place| &process.variables[place]);
                let next = variables().map(|variable| variable.next).chain([process.is_done]);
                let reads =
                    self.units.all[unit].makes.iter().map(|&id| match graph.nodes[id as usize].0 {
                        Node::End { variable: Some(variable), .. } => {
                            places.binary_search(&variable).ok()
                        }
                        _ => None,
                    });
                Action::Process(Loop {
                    span: process.span,
                    states: variables().map(|variable| variable.state).collect(),
                    starts: variables().map(|variable| variable.start).collect(),
                    round: self.inside(unit, Site::Scope(process.scope), next.collect()),
                    reads: reads.collect(),
                })
            }
            (_, Node::Op(op, wires, span)) => Action::Op(*op, *wires, *span),
            (_, Node::Pick { key, cuts, branches }) => {
                let (key, cuts, sites) =
                    (*key, cuts.clone(), (0..branches.len()).map(Site::Branch));
                if !sites.clone().any(|site| self.inner.contains_key(&(unit, site))) {
                    return Action::Select { key, cuts, branches: branches.clone() };
                }
                let branches = sites
                    .zip(branches)
                    .map(|(site, &result)| self.inside(unit, site, vec![result]));
                Action::Branch { key, cuts, branches: branches.collect() }
            }
            _ => unreachable!("other nodes are part of a pool or a process"),
        }
    }
}
