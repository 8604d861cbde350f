//! Plays a column of trials at a time, turn by turn, drawing each step from its exact row.
//!
//! The trials of a column are all at the same turn and do not depend on each other. A turn is a
//! few short loops over them, whose loads the processor overlaps and whose branches it can guess.

use super::column::{Column, LANES, Lanes};
use super::urns::{Outcome, Urns};
use super::{Costs, Failure, Optimum, Process, Rules, Turn};
use crate::engine::Stream;
use crate::engine::alias::{Urn, split};
use crate::engine::lanes;
use fearless_simd::{Level, dispatch};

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
    cells: Lanes<u32>,
    urns: Lanes<Urn>,
    /// The numbers of the outcomes.
    drawn: Lanes<u32>,
    /// 1 where someone fell.
    falls: Lanes<u8>,
}

impl<'a, R: Rules<f64>> Simulator<'a, R> {
    pub fn new(process: &'a Process, rules: R, optimum: Option<&'a Optimum>) -> Self {
        Self {
            process,
            urns: Urns::new(process, rules, optimum),
            column: Column::new(process),
            turn: Draws {
                targets: [0; _],
                cells: [0; _],
                urns: [Urn::default(); _],
                drawn: [0; _],
                falls: [0; _],
            },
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
                    match self.column.acting(turn, &mut acting) {
                        Some([]) => {}
                        Some(lanes) => self.play(index, lanes.iter().map(|&lane| lane.into())),
                        None => self.play(index, 0..self.column.len.min(LANES)),
                    }
                    self.used += self.column.len;
                    self.settle(turn.actor, |trial, digits, costs| {
                        end(trial, digits, round, costs)
                    });
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, index: usize, lanes: impl Iterator<Item = usize> + Clone) {
        self.aim(index, lanes.clone());
        self.draw(index, lanes.clone());
        self.step(&self.process.turns[index], lanes);
    }

    /// Picks each lane's target, and finds the cell of their exchange.
    #[inline(never)]
    fn aim(&mut self, index: usize, lanes: impl Iterator<Item = usize> + Clone) {
        let Self { column, turn: Draws { targets, cells, .. }, urns, process, .. } = self;
        let turn = &process.turns[index];
        let (first, firsts) = (turn.targets.start, &urns.first_cells[index][..]);
        let (width, actors) = (process.sizes[turn.actor], &column.digits[turn.actor]);
        if let &[first_cell] = firsts {
            let states = &column.digits[first];
            *targets = [first as u32; _];
            return dispatch!(Level::new(), _ => {
                let (first_cell, width) = (first_cell, width);
                for (cell, (actor, target)) in cells.iter_mut().zip(actors.iter().zip(states)) {
                    *cell = first_cell + target * width + actor;
                }
            });
        }
        let (lineup, bits) = (&column.lineup[first..], &mut self.bits[self.used..][..LANES]);
        let standing = &column.standing[usize::from(first >= process.second_side)];
        *targets = lineup[0];
        for lane in lanes.clone().take_while(|_| turn.is_random) {
            let (place, rest) = split(bits[lane], standing[lane]);
            (targets[lane], bits[lane]) = (lineup[place][lane], rest);
        }
        let states = &column.digits[first..][..firsts.len()];
        for lane in lanes {
            let nth = targets[lane] as usize - first;
            cells[lane] = firsts[nth] + states[nth][lane] * width + actors[lane];
        }
    }

    /// Draws an outcome from the urn of each lane's cell.
    #[inline(never)]
    fn draw(&mut self, index: usize, lanes: impl Iterator<Item = usize> + Clone) {
        let Self { column, turn: draws, urns, digits, .. } = self;
        let (by_cell, mut least) = (&urns.by_cell[..], u32::MAX);
        for lane in lanes.clone() {
            let urn = by_cell[draws.cells[lane] as usize];
            (draws.urns[lane], least) = (urn, least.min(urn.len()));
        }
        for lane in lanes.clone().take_while(|_| least == 0) {
            if draws.urns[lane].is_empty() {
                column.read(lane, digits);
                draws.urns[lane] = urns.find(index, draws.targets[lane] as usize, digits);
            }
        }
        let (bits, aliases) = (&self.bits[self.used..][..LANES], urns.aliases.rack());
        lanes.for_each(|lane| draws.drawn[lane] = aliases.draw(draws.urns[lane], bits[lane]));
    }

    #[inline(never)]
    fn step(&mut self, turn: &Turn, lanes: impl Iterator<Item = usize> + Clone) {
        let Self { column, turn: Draws { targets, drawn, falls, .. }, urns, .. } = self;
        let (outcomes, actors) = (urns.aliases.items(), &mut column.digits[turn.actor]);
        for lane in lanes.clone() {
            let Outcome { change, costs } = outcomes[drawn[lane] as usize];
            actors[lane] = actors[lane].wrapping_add_signed(change[0]);
            column.costs[lane].0 = column.costs[lane].0.wrapping_add(costs.0);
            (drawn[lane], falls[lane]) = (change[1] as u32, (costs.0 >> 63) as u8);
        }
        let add = |digits: &mut Lanes<u32>, lane: usize| {
            digits[lane] = digits[lane].wrapping_add(drawn[lane])
        };
        match &mut column.digits[turn.targets.clone()] {
            [only] => lanes.for_each(|lane| add(only, lane)),
            all => lanes
                .for_each(|lane| add(&mut all[targets[lane] as usize - turn.targets.start], lane)),
        }
    }

    /// Takes out the trials that a fall has ended, last lane first so that the others stay put.
    fn settle(&mut self, actor: usize, mut end: impl FnMut(usize, &[u32], [u32; 3])) {
        let Self { column, turn: Draws { targets, falls, .. }, digits, .. } = self;
        let words = falls.as_chunks_mut::<64>().0.iter_mut().take(column.len.div_ceil(64));
        for (word, falls) in words.enumerate().rev() {
            let mut ended = 0;
            for place in from_the_top(take_bits(falls)) {
                let lane = (64 * word + place) % LANES;
                let is_over =
                    column.retire(actor, lane) | column.retire(targets[lane] as usize, lane);
                ended |= u64::from(is_over) << place;
            }
            for lane in from_the_top(ended).map(|place| (64 * word + place) % LANES) {
                column.read(lane, digits);
                end(column.trials[lane] as usize, digits, column.costs[lane].each());
                column.remove(lane);
            }
        }
    }
}

/// Packs bytes of 0 or 1 into bits, eight with each multiplication, and clears them.
fn take_bits(bytes: &mut [u8; 64]) -> u64 {
    let eights = bytes.as_chunks::<8>().0.iter().rev();
    let packed =
        eights.map(|eight| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    let bits = packed.fold(0, |bits, eight| bits << 8 | eight);
    *bytes = [0; _];
    bits
}

fn from_the_top(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || bits.checked_ilog2().inspect(|top| bits ^= 1 << top))
        .map(|top| top as usize)
}
