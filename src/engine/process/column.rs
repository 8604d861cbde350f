//! The trials that are under way side by side, one in each lane.

use super::{Costs, Process, Turn};
use std::hint::select_unpredictable;

pub const LANES: usize = 256;
pub type Lanes<T> = [T; LANES];

pub struct Column<'a> {
    process: &'a Process,
    /// The lanes in use, from the first.
    pub len: usize,
    pub trials: Lanes<u32>,
    pub costs: Lanes<Spent>,
    /// Each member's state.
    pub digits: Vec<Lanes<u32>>,
    /// From each side's first member on, those of that side who stand, and how many they are.
    pub lineup: Vec<Lanes<u32>>,
    pub standing: [Lanes<u32>; 2],
    /// Whether any of a side may be the target. If not, only the head of its lineup is kept true.
    is_exposed: [bool; 2],
}

/// All the costs in one word, so that a step adds them at once. A step's top bit tells of a fall.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spent(pub u64);

impl Spent {
    const BITS: usize = 21;
    pub const FALL: u64 = 1 << 63;

    pub fn of(costs: Costs) -> Self {
        Self(costs.iter().rev().fold(0, |word, &cost| word << Self::BITS | u64::from(cost)))
    }

    pub fn each(self) -> [u32; 3] {
        [0, 1, 2].map(|kind| (self.0 >> (kind * Self::BITS)) as u32 % (1 << Self::BITS))
    }
}

impl<'a> Column<'a> {
    pub fn new(process: &'a Process) -> Self {
        let (digits, lineup) =
            (vec![[0; _]; process.sizes.len()], vec![[0; _]; process.sizes.len()]);
        Self {
            process,
            len: 0,
            trials: [0; _],
            costs: [Spent(0); _],
            digits,
            lineup,
            standing: [[0; _]; 2],
            is_exposed: process.sides().map(|side| {
                process.turns.iter().any(|turn| turn.is_random && turn.targets == side)
            }),
        }
    }

    pub fn push(&mut self, trial: usize, digits: &[u32], costs: Costs) {
        let lane = self.len;
        (self.trials[lane], self.costs[lane], self.len) =
            (trial as u32, Spent::of(costs), lane + 1);
        self.digits.iter_mut().zip(digits).for_each(|(lanes, &digit)| lanes[lane] = digit);
        for (members, standing) in self.process.sides().into_iter().zip(&mut self.standing) {
            let lineup = &mut self.lineup[members.clone()];
            standing[lane] = 0;
            for member in members.filter(|&member| self.process.stands(member, digits)) {
                lineup[standing[lane] as usize][lane] = member as u32;
                standing[lane] += 1;
            }
        }
    }

    /// Has `len` lanes start as the first does, each with the trial after the one before.
    pub fn repeat(&mut self, len: usize) {
        let words = self.digits.iter_mut().chain(&mut self.lineup).chain(&mut self.standing);
        words.for_each(|lanes| *lanes = [lanes[0]; _]);
        self.trials = std::array::from_fn(|lane| self.trials[0] + lane as u32);
        (self.costs, self.len) = ([self.costs[0]; _], len);
    }

    /// The lanes in which a turn happens. None if so few are idle that all may as well be played.
    pub fn acting<'l>(&self, turn: &Turn, lanes: &'l mut Lanes<u8>) -> Option<&'l [u8]> {
        let (least, out) = (turn.least, self.process.sizes[turn.actor] - 1);
        let acts = self.digits[turn.actor][..self.len].iter();
        let acts = acts.map(|&digit| u32::from((least <= digit) & (digit < out)));
        let is_open = |lane: usize| {
            let states = self.digits.iter().map(|digits| digits[lane]);
            turn.gate.as_ref().is_none_or(|gate| gate.is_open(states))
        };
        match acts.clone().sum::<u32>() as usize {
            0 => Some(&[]),
            count if 3 * count > 2 * self.len && turn.gate.is_none() => None,
            _ => {
                let mut count = 0;
                for (lane, acts) in acts.enumerate() {
                    lanes[count % LANES] = lane as u8;
                    count += acts as usize & usize::from(is_open(lane));
                }
                Some(&lanes[..count])
            }
        }
    }

    pub fn read(&self, lane: usize, digits: &mut [u32]) {
        digits.iter_mut().zip(&self.digits).for_each(|(digit, lanes)| *digit = lanes[lane]);
    }

    /// Takes a member out of the lineup if it has fallen. Tells whether that was its side's last.
    #[inline(always)]
    pub fn retire(&mut self, member: usize, lane: usize) -> bool {
        if self.digits[member][lane] + 1 < self.process.sizes[member] {
            return false;
        }
        let side = usize::from(member >= self.process.second_side);
        let members = self.process.sides()[side].clone();
        let lineup = &mut self.lineup[members.clone()];
        if self.is_exposed[side] {
            let mut behind = 0;
            for lineup in lineup.iter_mut().rev() {
                let here = lineup[lane];
                lineup[lane] = select_unpredictable(here < member as u32, here, behind);
                behind = here;
            }
        } else {
            let stands = |&one: &usize| self.digits[one][lane] + 1 < self.process.sizes[one];
            let head = (lineup[0][lane] as usize..members.end).find(stands);
            lineup[0][lane] = head.unwrap_or(members.start) as u32;
        }
        self.standing[side][lane] -= 1;
        self.standing[side][lane] == 0
    }

    /// The last lane takes this one's place.
    pub fn remove(&mut self, lane: usize) {
        self.len -= 1;
        let words = self.digits.iter_mut().chain(&mut self.lineup).chain(&mut self.standing);
        words.for_each(|lanes| lanes[lane] = lanes[self.len]);
        (self.trials[lane], self.costs[lane]) = (self.trials[self.len], self.costs[self.len]);
    }
}
