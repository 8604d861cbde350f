//! A process as a Markov chain: the states that it can reach, and where it ends.

use super::joint::{Joint, LOOKUP};
use super::{Solved, Solver};
use crate::dice::form::cell::{NEVER, UNKNOWN, at_least, is_void, mark_of};
use crate::dice::form::{Frame, Id, Loop, Step, Wire};
use crate::engine::{Chain, Mass, Rows, Spread, TooLarge, Wide};
use std::rc::Rc;

/// The column that tells which state a row started the round in.
const ORIGIN: Id = Id::MAX;
/// States are followed this many steps at a time, which the cache holds.
const BATCH_STEPS: usize = 4_096;
/// After this many states, or batches, and each doubling, it is asked whether the rest can matter.
const FIRST_LOOK: [usize; 2] = [50_000, 2_048];

/// A state is the variables, and then whether the process is done.
pub struct Explored<W> {
    states: Rows,
    chain: Chain<W>,
    /// The variables that its ends tell apart.
    reads: Vec<Option<usize>>,
}

/// A variable that was cut may end a process, but cannot go on in it.
fn goes_on(state: &[i64]) -> bool {
    state.last() == Some(&0) && mark_of(state.iter().copied()).is_none()
}

impl<W: Mass> Solver<'_, W> {
    pub(super) fn process(&self, process: &Loop, step: &Step, cells: &[i64]) -> Solved<W> {
        let states = process.states.iter().map(|&id| Wire::Node(id));
        let key = (states.chain(process.round.results.iter().copied()).collect(), cells.into());
        let is_enough = |known: &Rc<Explored<W>>| {
            process.reads.iter().all(|read| read.is_none() || known.reads.contains(read))
        };
        let explored = match self.shared.processes.get(&key, self.depth).filter(is_enough) {
            Some(known) => known,
            None => {
                let explored = Rc::new(self.explored(process, step, cells)?);
                if !self.has_cut_process.get() {
                    self.shared
                        .processes
                        .offer(key, self.depth, explored.bytes(), || explored.clone());
                }
                explored
            }
        };
        if process.reads.contains(&None) {
            return self.round_by_round(&explored, process);
        }
        let ends = explored.chain.absorb(explored.states.count(), self.budget)?;
        let mut joint = explored.read(process, ends, None);
        joint.merge(self.budget)?;
        Ok(joint)
    }

    /// Every state that can be reached, or all that can matter.
    fn explored(
        &self,
        process: &Loop,
        step: &Step,
        cells: &[i64],
    ) -> Result<Explored<W>, TooLarge> {
        let start: Vec<_> =
            process.starts.iter().map(|&wire| step.value(wire, cells)).chain([0]).collect();
        let (states, reads) = (Rows::new(start.len()), process.reads.clone());
        let mut explored = Explored { states, chain: Chain::default(), reads };
        explored.states.number(&start);
        let (mut batches, mut look) = (0, FIRST_LOOK);
        while explored.chain.known() < explored.states.count() {
            self.explore(&mut explored, process, step, cells)?;
            batches += 1;
            if explored.chain.known() >= look[0] || batches >= look[1] {
                look = [explored.chain.known(), batches].map(|size| 2 * size);
                let ends = explored.chain.absorb(explored.states.count(), self.budget)?;
                let unexplored =
                    ends.weights.iter().filter(|(state, _)| explored.is_unexplored(*state));
                if self.is_negligible(&W::sum(unexplored.map(|(_, weight)| weight)), &ends.total) {
                    self.has_cut_process.set(true);
                    break;
                }
            }
        }
        Ok(explored)
    }

    fn is_negligible(&self, part: &W, total: &W) -> bool {
        part.wide() * Wide::new(2.0).pow(self.depth as u32) < total.wide()
    }

    /// Plays one round from each of the next few states.
    fn explore(
        &self,
        Explored { states, chain, .. }: &mut Explored<W>,
        process: &Loop,
        step: &Step,
        cells: &[i64],
    ) -> Result<(), TooLarge> {
        let size =
            (BATCH_STEPS * chain.known() / chain.steps().max(1)).clamp(1, chain.known().max(1));
        let batch = chain.known()..states.count().min(chain.known() + size);
        let origins: Vec<_> = batch.clone().filter(|&state| goes_on(states.row(state))).collect();
        let mut frame = Frame::filled(origins.len(), &step.takes, cells);
        frame.columns.extend(process.states.iter().enumerate().map(|(place, &id)| {
            (id, origins.iter().map(|&state| states.row(state)[place]).collect())
        }));
        frame.columns.retain(|(id, _)| process.round.needs.contains(id));
        frame.columns.push((ORIGIN, origins.iter().map(|&state| state as i64).collect()));
        let mut joint = Joint::certain(frame);
        if !origins.is_empty() {
            self.run(&process.round, &mut joint, &[])?;
        }
        let (frame, rows) = (&joint.frame, joint.frame.rows);
        self.budget.spend(3_000.0 + rows as f64 * 2.0 * LOOKUP)?;
        self.budget.hold(
            (chain.steps() + rows + 2 * states.count()) as f64,
            joint.total.words(),
            4.0,
        )?;
        let mut results: Vec<_> = process
            .round
            .results
            .iter()
            .filter(|_| rows > 0)
            .map(|&wire| frame.get(wire))
            .collect();
        // Ends that differ only in what nothing reads are one.
        if let Some((is_done, variables)) = results.split_last_mut() {
            for (_, column) in variables
                .iter_mut()
                .enumerate()
                .filter(|(place, _)| !process.reads.contains(&Some(*place)))
            {
                let ended = column
                    .to_mut()
                    .iter_mut()
                    .zip(is_done.iter())
                    .filter(|(cell, is_done)| **is_done == 1 && !is_void(**cell));
                ended.for_each(|(cell, _)| *cell = 0);
            }
        }
        let (targets, origins) = (states.numbers(&results, rows), frame.column(ORIGIN));
        let mut order: Vec<_> = (0..rows).collect();
        order.sort_by_key(|&row| origins[row]);
        let mut rest = &order[..];
        for state in batch {
            let own = rest
                .split_off(..rest.partition_point(|&row| origins[row] == state as i64))
                .unwrap_or_default();
            chain.push(own.iter().map(|&row| (targets[row], &joint.weights[row])));
        }
        Ok(())
    }

    /// Stops early only where the rounds have no end.
    fn round_by_round(&self, explored: &Explored<W>, process: &Loop) -> Solved<W> {
        let Explored { states, chain, .. } = explored;
        let ((can_stop, has_cycle), totals) = (chain.survey(states.count()), chain.totals());
        let moves = |state: u32| {
            totals.get(state as usize).is_some_and(|total| !total.is_zero())
                && can_stop[state as usize]
        };
        let (mut scratch, mut parts, mut held) = (vec![W::zero(); states.count()], Vec::new(), 0.0);
        let mut spread = Spread { weights: vec![(0, W::of(1))], total: W::of(1) };
        for round in 0.. {
            let (moving, stopped) =
                spread.weights.into_iter().partition(|(state, _)| moves(*state));
            spread.weights = moving;
            let mut part = explored.read(
                process,
                Spread { weights: stopped, total: spread.total.clone() },
                Some(round),
            );
            part.merge(self.budget)?;
            held += part.bytes();
            self.budget.hold(1.0, 0.0, held)?;
            self.budget.spend(1_000.0)?;
            parts.push(part);
            let left = W::sum(spread.weights.iter().map(|(_, weight)| weight));
            if left.is_zero() {
                break;
            } else if has_cycle && self.is_negligible(&left, &spread.total) {
                let cells = process
                    .reads
                    .iter()
                    .map(|read| vec![read.map_or(at_least(round + 1), |_| UNKNOWN)]);
                parts.push(Joint::new(cells, vec![left], spread.total));
                break;
            }
            spread = chain.step(&spread, &totals, &mut scratch, self.budget)?;
        }
        Joint::mix(parts, self.budget)
    }
}

impl<W: Mass> Explored<W> {
    fn bytes(&self) -> f64 {
        let state = 8.0 * (2 + self.states.row(0).len()) as f64;
        300.0 + self.chain.bytes() + self.states.count() as f64 * state
    }

    fn is_unexplored(&self, state: u32) -> bool {
        state as usize >= self.chain.known() && goes_on(self.states.row(state as usize))
    }

    /// What is read of states that the chain does not leave.
    fn read(&self, process: &Loop, ends: Spread<W>, rounds: Option<i64>) -> Joint<W> {
        let cell = |state: u32, read: Option<usize>| {
            let row = self.states.row(state as usize);
            let void = row.iter().copied().filter(|&cell| is_void(cell)).max();
            match read {
                _ if let Some(void) = void => void,
                Some(variable) if row.last() == Some(&1) => row[variable],
                None if row.last() == Some(&1) => rounds.unwrap_or(0),
                _ if goes_on(row) && !self.is_unexplored(state) => NEVER,
                Some(_) => UNKNOWN,
                None => at_least(rounds.unwrap_or(0)),
            }
        };
        let column = |read: &Option<usize>| {
            ends.weights.iter().map(|(state, _)| cell(*state, *read)).collect()
        };
        let columns: Vec<_> = process.reads.iter().map(column).collect();
        Joint::new(
            columns,
            ends.weights.into_iter().map(|(_, weight)| weight).collect(),
            ends.total,
        )
    }
}
