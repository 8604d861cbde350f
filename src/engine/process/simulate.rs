//! Plays a column of trials at a time, turn by turn, drawing each step from its exact row.
//!
//! The trials of a column are all at the same turn and do not depend on each other. A turn is a
//! few short loops over them, whose loads the processor overlaps and whose branches it can guess.

use super::column::{Column, LANES, Lanes};
use super::rows::cell;
use super::urns::{Outcome, Urns};
use super::{Costs, Failure, Optimum, Process, Rules, Turn};
use crate::engine::Stream;
use crate::engine::alias::{Urn, split};
use crate::engine::lanes;
use fearless_simd::Level;

/// A trial that takes longer is taken never to end.
pub const MAX_ROUNDS: u32 = 10_000;

pub struct Simulator<'a, R> {
    process: &'a Process,
    urns: Urns<'a, R>,
    column: Column<'a>,
    turn: Draws,
    /// Random words, of which those from `used` on are fresh.
    bits: Vec<u64>,
    used: usize,
    /// One lane's states.
    digits: Vec<u32>,
}

/// What one turn comes to in each lane.
struct Draws {
    targets: Lanes<u32>,
    /// Of the target's state.
    changes: Lanes<i32>,

    urns: Lanes<Urn>,
}

impl<'a, R: Rules<f64>> Simulator<'a, R> {
    pub fn new(process: &'a Process, rules: R, optimum: Option<&'a Optimum>) -> Self {
        Self {
            process,
            urns: Urns::new(process, rules, optimum),
            column: Column::new(process),
            turn: Draws { targets: [0; _], changes: [0; _], urns: [Urn::default(); _] },
            bits: vec![0; 8 * LANES],
            used: 0,
            digits: vec![0; process.sizes.len()],
        }
    }

    /// `start` sets the members' states for a trial and tells its costs so far, which `are_alike`
    /// if they are the same for all. `end` hears of the trial, its last states, the rounds begun
    /// and the costs.
    pub fn run(
        &mut self,
        (trials, are_alike): (usize, bool),
        stream: &mut Stream,
        mut start: impl FnMut(usize, &mut [u32]) -> Costs,
        mut end: impl FnMut(usize, &[u32], u32, [u32; 3]),
    ) -> Result<(), Failure> {
        self.used = self.bits.len();
        for first in (0..trials).step_by(LANES) {
            self.urns.forget_if_full();
            self.column.len = 0;
            for trial in first..trials.min(first + LANES) {
                self.digits.fill(0);
                let costs = start(trial, &mut self.digits);
                match self.process.is_over(&self.digits) {
                    true => end(trial, &self.digits, 0, costs.map(u32::from)),
                    false => self.column.push(trial, &self.digits, costs),
                }
                if are_alike && self.column.len == 1 {
                    self.column.repeat(LANES.min(trials - first));
                    break;
                }
            }
            for round in 1.. {
                if self.column.len == 0 {
                    break;
                } else if round > MAX_ROUNDS {
                    return Err(Failure::Endless);
                }
                for (index, turn) in self.process.turns.iter().enumerate() {
                    if self.used + LANES > self.bits.len() {
                        lanes::fill(Level::new(), &mut self.bits, stream);
                        self.used = 0;
                    }
                    self.aim(index, turn);
                    let falls = self.draw(turn);
                    self.settle(turn.actor, falls, |trial, digits, costs| {
                        end(trial, digits, round, costs)
                    });
                }
            }
        }
        Ok(())
    }

    /// Picks each lane's target, and the urn to draw from.
    #[inline(never)]
    fn aim(&mut self, index: usize, turn: &Turn) {
        let Self { column, turn: draws, urns, process, digits, .. } = self;
        let (len, first, actors) =
            (column.len.min(LANES), turn.targets.start, &column.digits[turn.actor]);
        let (by_cell, layout, exchanges) =
            (&urns.by_cell[..], &urns.layout[..], &turn.exchanges[..]);
        if let &[exchange] = exchanges {
            let (layout, targets) = (layout[exchange], &column.digits[first]);
            draws.targets = [first as u32; _];
            (0..len).for_each(|lane| {
                draws.urns[lane] = by_cell[cell(layout, [actors[lane], targets[lane]])]
            });
        } else {
            let (standing, lineup) = (
                &column.standing[usize::from(first >= process.second_side)],
                &column.lineup[first..],
            );
            draws.targets = lineup[0];
            for (lane, bits) in
                self.bits[self.used..][..len].iter_mut().enumerate().filter(|_| turn.is_random)
            {
                let (place, rest) = split(*bits, standing[lane]);
                (draws.targets[lane], *bits) = (lineup[place][lane], rest);
            }
            let (targets, width) =
                (&column.digits[first..][..exchanges.len()], layout[exchanges[0]].1);
            let cells = &urns.first_cells[index][..exchanges.len()];
            for lane in 0..len {
                let target = draws.targets[lane] as usize - first;
                draws.urns[lane] =
                    by_cell[cell((cells[target], width), [actors[lane], targets[target][lane]])];
            }
        }
        let are_all_known = draws.urns[..len].iter().fold(true, |all, urn| all & !urn.is_empty());
        if are_all_known && turn.gate.is_none() {
            return;
        }
        for lane in 0..len {
            if turn
                .gate
                .as_ref()
                .is_some_and(|gate| !gate.is_open(column.digits.iter().map(|digits| digits[lane])))
            {
                draws.urns[lane] = urns.idle;
            } else if draws.urns[lane].is_empty() {
                column.read(lane, digits);
                draws.urns[lane] = urns.find(index, draws.targets[lane] as usize, digits);
            }
        }
    }

    /// Takes each lane's step. Tells, with a bit for each lane, where someone fell.
    #[inline(never)]
    fn draw(&mut self, turn: &Turn) -> [u64; LANES / 64] {
        let Self { column, turn: draws, urns, .. } = self;
        let (len, actors, mut falls) =
            (column.len.min(LANES), &mut column.digits[turn.actor], [0; _]);
        let (bits, aliases) = (&self.bits[self.used..][..len], urns.aliases.rack());
        for (word, (fall, bits)) in falls.iter_mut().zip(bits.chunks(64)).enumerate() {
            let lanes = 64 * word..64 * word + bits.len();
            let inputs = bits.iter().zip(&draws.urns[lanes.clone()]);
            let outputs = actors[lanes.clone()]
                .iter_mut()
                .zip(&mut draws.changes[lanes.clone()])
                .zip(&mut column.costs[lanes]);
            let mut fallen = 0;
            for ((&bits, &urn), ((actor, target), spent)) in inputs.zip(outputs).rev() {
                let Outcome { change, costs } = *aliases.draw(urn, bits);
                (*actor, *target) = (actor.wrapping_add_signed(change[0]), change[1]);
                spent.0 = spent.0.wrapping_add(costs.0);
                fallen = 2 * fallen + (costs.0 >> 63);
            }
            *fall = fallen;
        }
        self.used += len;
        let (digits, changes) = (&mut column.digits[..], draws.changes[..len].iter());
        let add = |digit: &mut u32, change: &i32| *digit = digit.wrapping_add_signed(*change);
        match turn.targets.len() {
            1 => digits[turn.targets.start]
                .iter_mut()
                .zip(changes)
                .for_each(|(digit, change)| add(digit, change)),
            _ => (0..len).zip(changes).for_each(|(lane, change)| {
                add(&mut digits[draws.targets[lane] as usize][lane], change)
            }),
        }
        falls
    }

    /// Takes out the trials that a fall has ended, last lane first so that the others stay put.
    fn settle(
        &mut self,
        actor: usize,
        falls: [u64; LANES / 64],
        mut end: impl FnMut(usize, &[u32], [u32; 3]),
    ) {
        let (mut ended, mut count) = ([0u8; LANES], 0);
        for (word, mut fallen) in falls.into_iter().enumerate() {
            while fallen != 0 {
                let lane = (64 * word + fallen.trailing_zeros() as usize) % LANES;
                ended[count % LANES] = lane as u8;
                let target = self.turn.targets[lane] as usize;
                count +=
                    usize::from(self.column.retire(actor, lane) | self.column.retire(target, lane));
                fallen &= fallen - 1;
            }
        }
        for lane in ended[..count].iter().rev().map(|&lane| usize::from(lane)) {
            self.column.read(lane, &mut self.digits);
            end(self.column.trials[lane] as usize, &self.digits, self.column.costs[lane].each());
            self.column.remove(lane);
        }
    }
}
