//! The first side's best chance from every state, found by walking the states backwards.

use super::rows::{cell, change, layout};
use super::space::{Meeting, Space};
use super::{Process, Rules, Step, TICK, Ticks};
use smallvec::SmallVec;

/// A dearer choice has to be better by more than this share.
const TIE: f64 = 1e-12;
/// The best play in a cycle is settled when a pass gains less than this share.
const SETTLED: f64 = 1e-14;

pub struct Optimum {
    turns: usize,
    layout: Vec<(usize, usize)>,
    /// The plays of each cell.
    cells: Vec<Box<[Choice]>>,
    /// The chance to win from each state, at each turn.
    values: Vec<f64>,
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
        let values = vec![0.0; space.len() * turns];
        let mut optimum = Self { turns, layout: layout(process), cells, values };
        optimum.solve(&space, ticks);
        optimum
    }

    fn solve(&mut self, space: &Space, ticks: Ticks) {
        let mut digits = vec![0; space.process.sizes.len()];
        let (mut meetings, mut worths) =
            (vec![Vec::new(); self.turns], vec![Worth::default(); self.turns]);
        let mut guess = 0.0;
        for state in (0..space.len()).rev() {
            if state % TICK == TICK - 1 {
                ticks(TICK as u64);
            }
            space.read(state, &mut digits);
            if space.process.is_over(&digits) {
                let value = f64::from(space.process.is_won(&digits));
                self.values[state * self.turns..][..self.turns].fill(value);
                continue;
            }
            // Plays that cost something always leave the state, so they are weighed only once.
            for (index, (turn, meetings)) in
                space.process.turns.iter().zip(&mut meetings).enumerate()
            {
                meetings.clear();
                space.meetings(turn, &digits, |meeting| {
                    meetings.push((meeting, self.best_paid(state, index, &meeting).1));
                });
            }
            // Policy iteration: the best plays for a guess give a true value, and a better guess.
            for pass in 0.. {
                let value = self.improve(state, &meetings, guess, &mut worths);
                let is_settled = pass > 0 && value <= guess * (1.0 + SETTLED);
                guess = value;
                if is_settled {
                    break;
                }
            }
            let mut next = guess;
            for (value, worth) in self.values[state * self.turns..].iter_mut().zip(&worths).rev() {
                next = worth.before(next);
                *value = next;
            }
        }
    }

    /// The value at the top of a round, under the plays that are best if it were `guess`.
    fn improve(
        &self,
        state: usize,
        turns: &[Vec<(Meeting, f64)>],
        guess: f64,
        worths: &mut [Worth],
    ) -> f64 {
        let mut round = Worth { gain: 0.0, stay: 1.0, leave: 0.0 };
        for (index, meetings) in turns.iter().enumerate().rev() {
            let next = round.before(guess);
            let mut turn = Worth { stay: f64::from(meetings.is_empty()), ..Worth::default() };
            let share = 1.0 / meetings.len() as f64;
            for &(meeting, paid) in meetings {
                let free = self.weigh(state, index, &meeting, 0, next, |_| ());
                let best = match beats(paid, free.before(next)) {
                    true => Worth { gain: paid, stay: 0.0, leave: 1.0 },
                    false => free,
                };
                turn.gain += share * best.gain;
                turn.stay += share * best.stay;
                turn.leave += share * best.leave;
            }
            worths[index] = turn;
            round = Worth {
                gain: turn.before(round.gain),
                stay: turn.stay * round.stay,
                leave: turn.leave + turn.stay * round.leave,
            };
        }
        if round.leave > 0.0 { round.gain / round.leave } else { 0.0 }
    }

    #[inline]
    fn choices(&self, meeting: &Meeting) -> &[Choice] {
        &self.cells[cell(self.layout[meeting.exchange], meeting.at)]
    }

    #[inline]
    fn next_turn(&self, turn: usize) -> usize {
        if turn + 1 == self.turns { 0 } else { turn + 1 }
    }

    /// The best of the plays after the first, and its value.
    fn best_paid(&self, state: usize, turn: usize, meeting: &Meeting) -> (usize, f64) {
        let paid = 1..self.choices(meeting).len();
        let values =
            paid.map(|play| (play, self.weigh(state, turn, meeting, play, 0.0, |_| ()).gain));
        values.fold((0, 0.0), |best, dearer| if beats(dearer.1, best.1) { dearer } else { best })
    }

    /// `idle` is the value of no change. `note` hears, for each step, whether it is best refused.
    #[inline]
    fn weigh(
        &self,
        state: usize,
        turn: usize,
        meeting: &Meeting,
        play: usize,
        idle: f64,
        mut note: impl FnMut(bool),
    ) -> Worth {
        let (choice, next) = (&self.choices(meeting)[play], self.next_turn(turn));
        let value = |change| self.values[meeting.after(state, change) * self.turns + next];
        let again: f64 = choice.retry.iter().map(|&(chance, change)| chance * value(change)).sum();
        let mut worth = Worth::default();
        for &(chance, change) in &choice.steps {
            let stays = change == [0, 0];
            let kept = if stays { idle } else { value(change) };
            let is_refused = beats(again, kept);
            note(is_refused);
            if stays && !is_refused {
                worth.stay += chance;
            } else {
                worth.gain += chance * if is_refused { again } else { kept };
                worth.leave += chance;
            }
        }
        worth
    }

    pub(super) fn decide(&self, state: usize, turn: usize, meeting: &Meeting) -> Decision {
        let idle = self.values[state * self.turns + self.next_turn(turn)];
        let (paid, value) = self.best_paid(state, turn, meeting);
        let free = self.weigh(state, turn, meeting, 0, idle, |_| ()).before(idle);
        let play = if beats(value, free) { paid } else { 0 };
        let mut refusals = SmallVec::new();
        self.weigh(state, turn, meeting, play, idle, |is_refused| refusals.push(is_refused));
        Decision { play, refusals }
    }
}
