//! Two sides take turns, round after round, until every member of one is out.
//!
//! Each member's state is a number that only rises, and whose last value is "out". A turn changes
//! two members at most. So the states of the whole process can be numbered in mixed radix with
//! every change leading upwards, and the only cycles are rounds in which nothing happens.

mod column;
mod forward;
mod masses;
mod optimum;
mod rounds;
mod rows;
mod simulate;
mod space;
mod urns;

pub use forward::{Failure, Flow, flow};
pub use optimum::{Decision, Optimum};
pub use rounds::ends_by_round;
use rows::Rows;
pub use simulate::{MAX_ROUNDS, Simulator};

use std::ops::{Range, RangeInclusive};

pub struct Process {
    /// How many states each member has. An earlier member's rise may pay for a later one's fall.
    pub sizes: Vec<u32>,
    /// The members before this one are the first side, which the optimiser plays for.
    pub second_side: usize,
    pub turns: Vec<Turn>,
    /// The kinds of turn that the rules tell apart, each as the sizes of its actor and its target.
    pub exchanges: Vec<[u32; 2]>,
}

pub struct Turn {
    pub actor: usize,
    /// In a lower state than this, the actor passes.
    pub least: u32,
    /// One member, or a whole side.
    pub targets: Range<usize>,
    /// Whether the target is any of those that stand, and not the first.
    pub is_random: bool,
    /// The exchange with each of the targets.
    pub exchanges: Vec<usize>,
    pub gate: Option<Gate>,
}

/// Lets a turn happen only while the number of members that have reached their mark is in a range.
pub struct Gate {
    /// A state for each member of the first side.
    pub marks: Vec<u32>,
    pub reached: RangeInclusive<usize>,
}

/// The states of a turn's actor and target.
pub type Pair = [u32; 2];

/// Amounts that steps add up, such as a resource spent.
pub type Costs = [u16; 3];

/// One way to play a turn.
pub struct Play<W> {
    pub steps: Vec<Step<W>>,
    /// What follows instead if a step is refused after seeing it. Empty if none may be.
    pub retry: Vec<Step<W>>,
    /// Without an optimum, steps of a lower grade are refused.
    pub least_grade: u8,
}

#[derive(Clone)]
pub struct Step<W> {
    pub chance: W,
    pub to: Pair,
    pub costs: Costs,
    pub grade: u8,
}

pub trait Rules<W> {
    /// The ways to play an exchange between two standing members, cheapest first. Without an
    /// optimum the first is played; with one, only the first may leave both states as they are.
    fn plays(&mut self, exchange: usize, at: Pair) -> Vec<Play<W>>;
}

/// Hears of each few thousand states that a pass has walked.
pub type Ticks<'a> = &'a (dyn Fn(u64) + Sync);
const TICK: usize = 1 << 14;

impl Process {
    /// The states of all members together, or `u64::MAX` if they are more.
    pub fn states(&self) -> u64 {
        self.sizes.iter().fold(1, |states, &size| states.saturating_mul(size.into()))
    }

    /// The pairs of states in all the exchanges.
    pub fn cells(&self) -> u64 {
        self.exchanges.iter().map(|&[actor, target]| u64::from(actor) * u64::from(target)).sum()
    }

    /// The most exchanges that one state has to weigh in a round.
    pub fn breadth(&self) -> u64 {
        let width = |turn: &Turn| if turn.is_random { turn.targets.len() as u64 } else { 1 };
        self.turns.iter().map(width).sum()
    }

    fn sides(&self) -> [Range<usize>; 2] {
        [0..self.second_side, self.second_side..self.sizes.len()]
    }

    fn stands(&self, member: usize, digits: &[u32]) -> bool {
        digits[member] + 1 < self.sizes[member]
    }

    fn is_beaten(&self, side: usize, digits: &[u32]) -> bool {
        !self.sides()[side].clone().any(|member| self.stands(member, digits))
    }

    /// Whether the second side is out and the first is not.
    pub fn is_won(&self, digits: &[u32]) -> bool {
        self.is_beaten(1, digits) && !self.is_beaten(0, digits)
    }

    pub fn is_over(&self, digits: &[u32]) -> bool {
        self.is_beaten(0, digits) || self.is_beaten(1, digits)
    }
}

impl Gate {
    fn is_open(&self, digits: impl Iterator<Item = u32>) -> bool {
        let reached = self.marks.iter().zip(digits).filter(|(mark, digit)| digit >= *mark);
        self.reached.contains(&reached.count())
    }
}
