//! The first side's best chance from every state, found by walking the states backwards.

use super::rows::{cell, change, layout};
use super::space::{Meeting, Space};
use super::{Process, Rules, Step, TICK, Ticks};
use rayon::prelude::*;
use smallvec::SmallVec;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A dearer choice has to be better by more than this share.
const TIE: f64 = 1e-12;
/// The best play in a cycle is settled when a pass gains less than this share.
const SETTLED: f64 = 1e-14;
/// A thread takes at least this many states at a time, and fewer than `TICK` are not shared out.
const LEAST_BLOCK: usize = 128;

pub struct Optimum {
    turns: usize,
    states: usize,
    layout: Vec<(usize, usize)>,
    /// The plays of each cell.
    cells: Vec<Box<[Choice]>>,
    /// The chance to win, as the bits of a float: turn by turn, so that a cache line is all of use.
    values: Vec<AtomicU64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Decision {
    pub play: usize,
    /// For each of the play's steps, whether to try again.
    pub refusals: SmallVec<bool, 16>,
}

struct Choice {
    steps: Box<[(f64, [i32; 2])]>,
    retry: Box<[(f64, [i32; 2])]>,
}

/// The value of a turn, as what its changes gain plus the chance of none times what follows.
#[derive(Clone, Copy, Default)]
struct Worth {
    gain: f64,
    stay: f64,
    leave: f64,
}

/// All that a meeting offers, but for the value of no change.
struct Prospect {
    /// The first play, where no change is never refused, and the value of trying again.
    free: (Worth, f64),
    paid: f64,
}

impl Prospect {
    fn best(&self, idle: f64) -> Worth {
        let (mut free @ Worth { gain, stay, leave }, again) = self.free;
        if beats(again, idle) {
            free = Worth { gain: gain + stay * again, stay: 0.0, leave: leave + stay };
        }
        match beats(self.paid, free.before(idle)) {
            true => Worth { gain: self.paid, stay: 0.0, leave: 1.0 },
            false => free,
        }
    }
}

impl Worth {
    fn before(self, next: f64) -> f64 {
        self.gain + self.stay * next
    }
}

fn beats(dearer: f64, cheaper: f64) -> bool {
    dearer > cheaper * (1.0 + TIE)
}

impl Optimum {
    pub fn new(process: &Process, mut rules: impl Rules<f64>, ticks: Ticks) -> Self {
        let mut cells = Vec::new();
        for (exchange, &[actor, target]) in process.exchanges.iter().enumerate() {
            for at in (0..target).flat_map(|target| (0..actor).map(move |actor| [actor, target])) {
                let stands = at[0] + 1 < actor && at[1] + 1 < target;
                let flat = |steps: &[Step<f64>]| {
                    steps.iter().map(|step| (step.chance, change(at, step.to))).collect()
                };
                let plays = if stands { rules.plays(exchange, at) } else { Vec::new() };
                let choices = plays.iter();
                let choices = choices
                    .map(|play| Choice { steps: flat(&play.steps), retry: flat(&play.retry) });
                cells.push(choices.collect());
            }
        }
        let (space, turns) = (Space::new(process), process.turns.len());
        let values = (0..space.len() * turns).map(|_| AtomicU64::new(0)).collect();
        let optimum = Self { turns, states: space.len(), layout: layout(process), cells, values };
        for wave in optimum.waves(&space) {
            match &wave[..] {
                [block] => optimum.solve(&space, block.clone(), ticks),
                _ => wave.into_par_iter().for_each(|block| optimum.solve(&space, block, ticks)),
            }
        }
        optimum
    }

    /// Blocks of states that share their leading digits. Where no member's state can fall, a block
    /// leads only to those with a greater sum of these, which come in earlier waves.
    fn waves(&self, space: &Space) -> Vec<Vec<Range<usize>>> {
        let steps = self.cells.iter().flatten().flat_map(|own| own.steps.iter().chain(&own.retry));
        let only_rises = steps.flat_map(|(_, change)| change).all(|&change| change >= 0);
        let (sizes, mut block, mut leading) = (&space.process.sizes, space.len(), 0);
        while only_rises && block >= TICK && block / sizes[leading] as usize >= LEAST_BLOCK {
            (block, leading) = (block / sizes[leading] as usize, leading + 1);
        }
        let mut waves = vec![Vec::new(); 1 + sizes[..leading].iter().sum::<u32>() as usize];
        let mut digits = vec![0; sizes.len()];
        for first in (0..space.len()).step_by(block) {
            space.read(first, &mut digits);
            waves[digits.iter().sum::<u32>() as usize].push(first..first + block);
        }
        waves.into_iter().rev().filter(|wave| !wave.is_empty()).collect()
    }

    fn solve(&self, space: &Space, states: Range<usize>, ticks: Ticks) {
        let mut digits = vec![0; space.process.sizes.len()];
        let mut prospects = Vec::from_iter((0..self.turns).map(|_| Vec::new()));
        let (mut worths, mut guess) = (vec![Worth::default(); self.turns], 0.0);
        for state in states.rev() {
            if state % TICK == TICK - 1 {
                ticks(TICK as u64);
            }
            space.read(state, &mut digits);
            let values = self.values[state..].iter().step_by(self.states);
            if space.process.is_over(&digits) {
                let value = f64::from(space.process.is_won(&digits));
                values.for_each(|own| own.store(value.to_bits(), Relaxed));
                continue;
            }
            for (index, (turn, prospects)) in
                space.process.turns.iter().zip(&mut prospects).enumerate()
            {
                prospects.clear();
                space.meetings(turn, &digits, |meeting| {
                    prospects.push(Prospect {
                        free: self.weigh(state, index, &meeting, 0, f64::INFINITY, |_| ()),
                        paid: self.best_paid(state, index, &meeting).1,
                    })
                });
            }
            // Policy iteration: the best plays for a guess give a true value, and a better guess.
            for pass in 0.. {
                let value = improve(&prospects, guess, &mut worths);
                let is_settled = pass > 0 && value <= guess * (1.0 + SETTLED);
                guess = value;
                if is_settled {
                    break;
                }
            }
            let mut next = guess;
            for (value, worth) in values.zip(&worths).rev() {
                next = worth.before(next);
                value.store(next.to_bits(), Relaxed);
            }
        }
    }

    /// The value of a state, at the turn after this one.
    #[inline]
    fn after(&self, state: usize, turn: usize) -> f64 {
        let next = if turn + 1 == self.turns { 0 } else { turn + 1 };
        f64::from_bits(self.values[next * self.states + state].load(Relaxed))
    }

    #[inline]
    fn choices(&self, meeting: &Meeting) -> &[Choice] {
        &self.cells[cell(self.layout[meeting.exchange], meeting.at)]
    }

    /// The best of the plays after the first, which always leave the state, and its value.
    #[inline]
    fn best_paid(&self, state: usize, turn: usize, meeting: &Meeting) -> (usize, f64) {
        let paid = 1..self.choices(meeting).len();
        let values =
            paid.map(|play| (play, self.weigh(state, turn, meeting, play, 0.0, |_| ()).0.gain));
        values.fold((0, 0.0), |best, dearer| if beats(dearer.1, best.1) { dearer } else { best })
    }

    /// `idle` is the value of no change. `note` hears, for each step, whether it is best refused.
    /// Also tells the value of trying again.
    #[inline(always)]
    fn weigh(
        &self,
        state: usize,
        turn: usize,
        meeting: &Meeting,
        play: usize,
        idle: f64,
        mut note: impl FnMut(bool),
    ) -> (Worth, f64) {
        let choice = &self.choices(meeting)[play];
        let value = |change| self.after(meeting.after(state, change), turn);
        let again: f64 = choice.retry.iter().map(|&(chance, change)| chance * value(change)).sum();
        let mut worth = Worth::default();
        for &(chance, change) in &choice.steps {
            let stays = play == 0 && change == [0, 0];
            let kept = if stays { idle } else { value(change) };
            let is_refused = beats(again, kept);
            note(is_refused);
            if stays && !is_refused {
                worth.stay += chance;
            } else {
                worth.gain += chance * select_unpredictable(is_refused, again, kept);
                worth.leave += chance;
            }
        }
        (worth, again)
    }

    pub(super) fn decide(&self, state: usize, turn: usize, meeting: &Meeting) -> Decision {
        let idle = self.after(state, turn);
        let (paid, value) = self.best_paid(state, turn, meeting);
        let free = self.weigh(state, turn, meeting, 0, idle, |_| ()).0.before(idle);
        let play = if beats(value, free) { paid } else { 0 };
        let mut refusals = SmallVec::new();
        self.weigh(state, turn, meeting, play, idle, |is_refused| refusals.push(is_refused));
        Decision { play, refusals }
    }
}

/// The value at the top of a round, under the plays that are best if it were `guess`.
fn improve(turns: &[Vec<Prospect>], guess: f64, worths: &mut [Worth]) -> f64 {
    let mut round = Worth { gain: 0.0, stay: 1.0, leave: 0.0 };
    for (prospects, turn) in turns.iter().zip(worths).rev() {
        let (next, share) = (round.before(guess), 1.0 / prospects.len() as f64);
        *turn = Worth { stay: f64::from(prospects.is_empty()), ..Worth::default() };
        for best in prospects.iter().map(|prospect| prospect.best(next)) {
            turn.gain += share * best.gain;
            turn.stay += share * best.stay;
            turn.leave += share * best.leave;
        }
        round = Worth {
            gain: turn.before(round.gain),
            stay: turn.stay * round.stay,
            leave: turn.leave + turn.stay * round.leave,
        };
    }
    if round.leave > 0.0 { round.gain / round.leave } else { 0.0 }
}
