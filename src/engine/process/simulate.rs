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

/// A bit for each lane of a list. Gathering the lanes themselves would store to an address that the
/// draw decides, and on many processors the next lane's loads would wait for it.
type Marks = [u64; LANES / 64];

/// What one turn comes to in each lane.
struct Draws {
    targets: Lanes<u32>,
    urns: Lanes<Urn>,
}

impl<'a, R: Rules<f64>> Simulator<'a, R> {
    pub fn new(process: &'a Process, rules: R, optimum: Option<&'a Optimum>) -> Self {
        Self {
            process,
            urns: Urns::new(process, rules, optimum),
            column: Column::new(process),
            turn: Draws { targets: [0; _], urns: [Urn::default(); _] },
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
        let mut acting = [0; LANES];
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
                    let lanes = self.column.acting(turn, &mut acting);
                    self.aim(index, turn, lanes);
                    let falls = self.draw(turn, lanes);
                    self.settle(turn.actor, lanes, falls, |trial, digits, costs| {
                        end(trial, digits, round, costs)
                    });
                }
            }
        }
        Ok(())
    }

    /// Picks each lane's target, and the urn to draw from.
    #[inline(never)]
    fn aim(&mut self, index: usize, turn: &Turn, lanes: &[u8]) {
        let Self { column, turn: draws, urns, process, digits, .. } = self;
        let lanes = lanes.iter().map(|&lane| usize::from(lane));
        let (first, actors) = (turn.targets.start, &column.digits[turn.actor]);
        let (by_cell, layout, exchanges) =
            (&urns.by_cell[..], &urns.layout[..], &turn.exchanges[..]);
        let mut are_all_known = true;
        let mut pick = |lane: usize, target: u32, cell: usize| {
            (draws.targets[lane], draws.urns[lane]) = (target, by_cell[cell]);
            are_all_known &= !by_cell[cell].is_empty();
        };
        if let &[exchange] = exchanges {
            let (layout, targets) = (layout[exchange], &column.digits[first]);
            for lane in lanes.clone() {
                pick(lane, first as u32, cell(layout, [actors[lane], targets[lane]]));
            }
        } else {
            let standing = &column.standing[usize::from(first >= process.second_side)];
            let (lineup, bits) = (&column.lineup[first..], &mut self.bits[self.used..][..LANES]);
            let (targets, width) =
                (&column.digits[first..][..exchanges.len()], layout[exchanges[0]].1);
            let cells = &urns.first_cells[index][..exchanges.len()];
            for lane in lanes.clone() {
                let mut place = 0;
                if turn.is_random {
                    (place, bits[lane]) = split(bits[lane], standing[lane]);
                }
                let target = lineup[place][lane];
                let nth = target as usize - first;
                pick(lane, target, cell((cells[nth], width), [actors[lane], targets[nth][lane]]));
            }
        }
        for lane in lanes.take_while(|_| !are_all_known || turn.gate.is_some()) {
            let states = column.digits.iter().map(|digits| digits[lane]);
            if turn.gate.as_ref().is_some_and(|gate| !gate.is_open(states)) {
                draws.urns[lane] = urns.idle;
            } else if draws.urns[lane].is_empty() {
                column.read(lane, digits);
                draws.urns[lane] = urns.find(index, draws.targets[lane] as usize, digits);
            }
        }
    }

    /// Takes each lane's step. Tells the lanes in which someone fell.
    #[inline(never)]
    fn draw(&mut self, turn: &Turn, lanes: &[u8]) -> Marks {
        let Self { column, turn: draws, urns, .. } = self;
        let (bits, aliases) = (&self.bits[self.used..][..LANES], urns.aliases.rack());
        let (digits, actor, mut falls) = (&mut column.digits[..], turn.actor, Marks::default());
        for (falls, lanes) in falls.iter_mut().zip(lanes.chunks(64)) {
            let step = |fallen: u64, &lane: &u8| {
                let lane = usize::from(lane);
                let Outcome { change, costs } = *aliases.draw(draws.urns[lane], bits[lane]);
                for (one, change) in [actor, draws.targets[lane] as usize].into_iter().zip(change) {
                    digits[one][lane] = digits[one][lane].wrapping_add_signed(change);
                }
                column.costs[lane].0 = column.costs[lane].0.wrapping_add(costs.0);
                2 * fallen + (costs.0 >> 63)
            };
            *falls = lanes.iter().rev().fold(0, step);
        }
        self.used += column.len;
        falls
    }

    /// Takes out the trials that a fall has ended, last lane first so that the others stay put.
    fn settle(
        &mut self,
        actor: usize,
        lanes: &[u8],
        falls: Marks,
        mut end: impl FnMut(usize, &[u32], [u32; 3]),
    ) {
        for (fallen, lanes) in falls.into_iter().zip(lanes.chunks(64)).rev() {
            let mut ended = 0;
            for place in from_the_top(fallen) {
                let lane = usize::from(lanes[place]);
                let target = self.turn.targets[lane] as usize;
                let is_over = self.column.retire(actor, lane) | self.column.retire(target, lane);
                ended |= u64::from(is_over) << place;
            }
            for lane in from_the_top(ended).map(|place| usize::from(lanes[place])) {
                self.column.read(lane, &mut self.digits);
                end(
                    self.column.trials[lane] as usize,
                    &self.digits,
                    self.column.costs[lane].each(),
                );
                self.column.remove(lane);
            }
        }
    }
}

fn from_the_top(mut marks: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || marks.checked_ilog2().inspect(|top| marks ^= 1 << top))
        .map(|top| top as usize)
}
