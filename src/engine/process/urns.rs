//! Each exchange's row as an urn to draw from, filled when it first comes up.

use super::column::Spent;
use super::rows::{Move, Tabulate, cell, layout};
use super::space::Space;
use super::{Decision, Optimum, Pair, Process, Rules, Turn};
use crate::engine::alias::{Aliases, Urn};
use rustc_hash::FxHashMap;

/// The urns are dropped and filled anew beyond this many entries.
const MAX_ENTRIES: usize = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub change: [i32; 2],
    pub costs: Spent,
}

pub struct Urns<'a, R> {
    process: &'a Process,
    optimum: Option<(&'a Optimum, Space<'a>)>,
    rules: R,
    layout: Vec<(usize, usize)>,
    /// For each turn and target, the first cell of their exchange.
    pub first_cells: Vec<Vec<u32>>,
    pub aliases: Aliases<Outcome>,
    /// The urn of an exchange in which one of the two is out.
    idle: Urn,
    /// Empty where it has yet to be filled, or turns on an optimum.
    pub by_cell: Vec<Urn>,
    /// An optimum's choices turn on the whole state, the turn and the target.
    by_state: FxHashMap<[usize; 3], Urn>,
    by_decision: FxHashMap<(usize, Decision), Urn>,
}

impl<'a, R: Rules<f64>> Urns<'a, R> {
    pub fn new(process: &'a Process, rules: R, optimum: Option<&'a Optimum>) -> Self {
        let (mut aliases, layout) = (Aliases::default(), layout(process));
        let first_cells = |turn: &Turn| {
            turn.exchanges.iter().map(|&exchange| layout[exchange].0 as u32).collect()
        };
        Self {
            process,
            optimum: optimum.map(|optimum| (optimum, Space::new(process))),
            rules,
            first_cells: process.turns.iter().map(first_cells).collect(),
            layout,
            idle: aliases.add(&[(1.0, Outcome::default())]),
            aliases,
            by_cell: vec![Urn::default(); process.cells() as usize],
            by_state: FxHashMap::default(),
            by_decision: FxHashMap::default(),
        }
    }

    pub fn find(&mut self, index: usize, target: usize, digits: &[u32]) -> Urn {
        let turn = &self.process.turns[index];
        let exchange = turn.exchanges[target - turn.targets.start];
        let at = [digits[turn.actor], digits[target]];
        let cell = cell(self.layout[exchange], at);
        let both_stand = [turn.actor, target].iter().all(|&one| self.process.stands(one, digits));
        let Some((optimum, space)) = self.optimum.as_ref().filter(|_| both_stand) else {
            if self.by_cell[cell].is_empty() {
                self.by_cell[cell] =
                    if both_stand { self.fill(exchange, at, None) } else { self.idle };
            }
            return self.by_cell[cell];
        };
        let state = space.state(digits);
        if let Some(&urn) = self.by_state.get(&[state, index, target]) {
            return urn;
        }
        let key = (cell, optimum.decide(state, index, &space.meeting(turn, target, digits)));
        let known = self.by_decision.get(&key).copied();
        let urn = known.unwrap_or_else(|| self.fill(exchange, at, Some(key.1.clone())));
        self.by_decision.insert(key, urn);
        self.by_state.insert([state, index, target], urn);
        urn
    }

    fn fill(&mut self, exchange: usize, at: Pair, decision: Option<Decision>) -> Urn {
        let row = self.rules.tabulate(exchange, at, decision);
        let sizes = self.process.exchanges[exchange];
        let moves = row.moves.iter().map(|&Move { chance, change, costs }| {
            let has_fall =
                (0..2).any(|side| at[side].wrapping_add_signed(change[side]) + 1 == sizes[side]);
            (
                chance,
                Outcome {
                    change,
                    costs: Spent(Spent::of(costs).0 | if has_fall { Spent::FALL } else { 0 }),
                },
            )
        });
        let stay = (row.stay > 0.0).then_some((row.stay, Outcome::default()));
        self.aliases.add(&moves.chain(stay).collect::<Vec<_>>())
    }

    pub fn forget_if_full(&mut self) {
        if self.aliases.len() + self.by_state.len() > MAX_ENTRIES {
            self.aliases = Aliases::default();
            self.idle = self.aliases.add(&[(1.0, Outcome::default())]);
            self.by_cell.fill(Urn::default());
            self.by_state.clear();
            self.by_decision.clear();
        }
    }
}
