//! Plays a column of trials at a time, turn by turn, drawing each step from its exact row.
//!
//! The trials of a column do not depend on each other and are all at the same turn, so the
//! processor overlaps them, and has no branch to guess but a member's fall.

use super::rows::{Tabulate, cell, layout};
use super::space::Space;
use super::{Costs, Decision, Failure, Optimum, Pair, Process, Rules, Turn};
use crate::engine::Stream;
use crate::engine::alias::{Aliases, Urn, split};
use rand::Rng;
use rustc_hash::FxHashMap;

/// A trial that takes longer is taken never to end.
pub const MAX_ROUNDS: u32 = 10_000;
const COLUMN: usize = 128;
/// The tables are dropped and built anew beyond this many entries.
const MAX_ENTRIES: usize = 1 << 20;

// A trial's record: these words, then each member's state, then each side's standing members.
const TRIAL: usize = 0;
const COSTS: usize = 1;
const STANDING: usize = 4;
const DIGITS: usize = 6;

#[derive(Clone, Copy)]
struct Outcome {
    to: Pair,
    costs: Costs,
    has_fall: bool,
}

pub struct Simulator<'a, R> {
    process: &'a Process,
    optimum: Option<(&'a Optimum, Space<'a>)>,
    rules: R,
    layout: Vec<(usize, usize)>,
    aliases: Aliases<Outcome>,
    by_cell: Vec<Urn>,
    /// An optimum's choices turn on the whole state, the turn and the target.
    by_state: FxHashMap<[usize; 3], Urn>,
    by_decision: FxHashMap<(usize, Decision), Urn>,
}

impl<'a, R: Rules<f64>> Simulator<'a, R> {
    pub fn new(process: &'a Process, rules: R, optimum: Option<&'a Optimum>) -> Self {
        Self {
            process,
            optimum: optimum.map(|optimum| (optimum, Space::new(process))),
            rules,
            layout: layout(process),
            aliases: Aliases::default(),
            by_cell: vec![Urn::default(); process.cells() as usize],
            by_state: FxHashMap::default(),
            by_decision: FxHashMap::default(),
        }
    }

    /// `start` sets the members' states for a trial, and tells its costs so far. `end` hears of
    /// the trial, its last states, the rounds begun and the costs.
    pub fn run(
        &mut self,
        trials: usize,
        stream: &mut Stream,
        mut start: impl FnMut(usize, &mut [u32]) -> Costs,
        mut end: impl FnMut(usize, &[u32], u32, [u32; 3]),
    ) -> Result<(), Failure> {
        let members = self.process.sizes.len();
        let (width, mut column) = (DIGITS + 2 * members, Vec::new());
        let mut finish = |record: &[u32], rounds| {
            let costs = [0, 1, 2].map(|kind| record[COSTS + kind]);
            end(record[TRIAL] as usize, &record[DIGITS..][..members], rounds, costs);
        };
        for first in (0..trials).step_by(COLUMN) {
            self.forget_if_full();
            for trial in first..trials.min(first + COLUMN) {
                column.resize(column.len() + width, 0);
                let record = column.len() - width;
                column[record + TRIAL] = trial as u32;
                let costs = start(trial, &mut column[record + DIGITS..][..members]);
                column[record + COSTS..record + STANDING].copy_from_slice(&costs.map(u32::from));
                if !self.muster(&mut column[record..]) {
                    finish(&column[record..], 0);
                    column.truncate(record);
                }
            }
            for round in 1.. {
                if column.is_empty() {
                    break;
                } else if round > MAX_ROUNDS {
                    return Err(Failure::Endless);
                }
                for (index, turn) in self.process.turns.iter().enumerate() {
                    self.play(index, turn, &mut column, stream, |record| finish(record, round));
                }
            }
        }
        Ok(())
    }

    /// Lists each side's standing members, and tells whether both sides have some.
    fn muster(&self, record: &mut [u32]) -> bool {
        let (head, rest) = record.split_at_mut(DIGITS);
        let (digits, lists) = rest.split_at_mut(self.process.sizes.len());
        for (side, members) in self.process.sides().into_iter().enumerate() {
            let mut count = 0;
            for member in members.clone() {
                lists[members.start + count] = member as u32;
                count += usize::from(self.process.stands(member, digits));
            }
            head[STANDING + side] = count as u32;
        }
        head[STANDING] > 0 && head[STANDING + 1] > 0
    }

    #[inline]
    fn play(
        &mut self,
        index: usize,
        turn: &Turn,
        column: &mut Vec<u32>,
        stream: &mut Stream,
        mut finish: impl FnMut(&[u32]),
    ) {
        let members = self.process.sizes.len();
        let width = DIGITS + 2 * members;
        let side = usize::from(turn.targets.start >= self.process.second_side);
        let mut fallen = Vec::new();
        let mut random = stream.clone();
        for (lane, record) in column.chunks_exact_mut(width).enumerate() {
            if turn.gate.as_ref().is_some_and(|gate| !gate.is_open(&record[DIGITS..])) {
                continue;
            }
            let choices = if turn.is_random { record[STANDING + side] } else { 1 };
            let (place, bits) = split(random.next_u64(), choices);
            let target = match turn.targets.len() {
                1 => turn.targets.start,
                _ => record[DIGITS + members + turn.targets.start + place] as usize,
            };
            let at = [record[DIGITS + turn.actor], record[DIGITS + target]];
            let exchange = turn.exchanges[target - turn.targets.start];
            let mut urn = self.by_cell[cell(self.layout[exchange], at)];
            if urn.is_empty() {
                urn = self.urn(index, target, &record[DIGITS..][..members]);
            }
            let outcome = self.aliases.draw(urn, bits);
            [record[DIGITS + turn.actor], record[DIGITS + target]] = outcome.to;
            for (total, cost) in record[COSTS..STANDING].iter_mut().zip(outcome.costs) {
                *total += u32::from(cost);
            }
            if outcome.has_fall {
                fallen.push(lane);
            }
        }
        *stream = random;
        for record in fallen.into_iter().rev().map(|lane| lane * width) {
            if !self.muster(&mut column[record..][..width]) {
                finish(&column[record..][..width]);
                let last = column.len() - width;
                column.copy_within(last.., record);
                column.truncate(last);
            }
        }
    }

    /// The urn of a meeting that `by_cell` does not have.
    #[inline(never)]
    fn urn(&mut self, index: usize, target: usize, digits: &[u32]) -> Urn {
        let turn = &self.process.turns[index];
        let exchange = turn.exchanges[target - turn.targets.start];
        let at = [digits[turn.actor], digits[target]];
        let cell = cell(self.layout[exchange], at);
        let both_stand = [turn.actor, target].iter().all(|&one| self.process.stands(one, digits));
        let Some((optimum, space)) = self.optimum.as_ref().filter(|_| both_stand) else {
            self.by_cell[cell] = match both_stand {
                true => self.fill(exchange, at, None),
                false => {
                    self.aliases.add(&[(1.0, Outcome { to: at, costs: [0; 3], has_fall: false })])
                }
            };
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
        let (row, sizes) =
            (self.rules.tabulate(exchange, at, decision), self.process.exchanges[exchange]);
        let moves = row.moves.iter().map(|step| {
            let to = [0, 1].map(|side| at[side].wrapping_add_signed(step.change[side]));
            (
                step.chance,
                Outcome {
                    to,
                    costs: step.costs,
                    has_fall: to[0] + 1 == sizes[0] || to[1] + 1 == sizes[1],
                },
            )
        });
        let stay = (row.stay > 0.0)
            .then_some((row.stay, Outcome { to: at, costs: [0; 3], has_fall: false }));
        self.aliases.add(&moves.chain(stay).collect::<Vec<_>>())
    }

    fn forget_if_full(&mut self) {
        if self.aliases.len() + self.by_state.len() > MAX_ENTRIES {
            self.aliases = Aliases::default();
            self.by_cell.fill(Urn::default());
            self.by_state.clear();
            self.by_decision.clear();
        }
    }
}
