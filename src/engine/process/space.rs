//! Numbers the states of a process in mixed radix, the first member most significant.

use super::{Pair, Process, Turn};

pub struct Space<'a> {
    pub process: &'a Process,
    strides: Vec<isize>,
}

/// A turn's actor with one of its targets.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub exchange: usize,
    pub at: Pair,
    pub strides: [isize; 2],
}

impl Meeting {
    /// The state that a change of the pair's states leads to.
    #[inline]
    pub fn after(&self, state: usize, change: [i32; 2]) -> usize {
        let [actor, target] = self.strides;
        state.wrapping_add_signed(change[0] as isize * actor + change[1] as isize * target)
    }
}

impl<'a> Space<'a> {
    pub fn new(process: &'a Process) -> Self {
        let mut strides = vec![1; process.sizes.len()];
        for member in (1..strides.len()).rev() {
            strides[member - 1] = strides[member] * process.sizes[member] as isize;
        }
        Self { process, strides }
    }

    pub fn len(&self) -> usize {
        self.process.states() as usize
    }

    pub fn state(&self, digits: &[u32]) -> usize {
        let places = digits.iter().zip(&self.strides);
        places.map(|(&digit, &stride)| digit as usize * stride as usize).sum()
    }

    pub fn read(&self, state: usize, digits: &mut [u32]) {
        let mut rest = state as u32;
        for (digit, &size) in digits.iter_mut().zip(&self.process.sizes).rev() {
            (rest, *digit) = (rest / size, rest % size);
        }
    }

    /// Like [`Self::read`], for digits that are those of the state before.
    #[inline]
    pub fn count_up(&self, digits: &mut [u32]) {
        for (digit, &size) in digits.iter_mut().zip(&self.process.sizes).rev() {
            *digit += 1;
            if *digit < size {
                break;
            }
            *digit = 0;
        }
    }

    #[inline]
    pub fn meeting(&self, turn: &Turn, target: usize, digits: &[u32]) -> Meeting {
        Meeting {
            exchange: turn.exchanges[target - turn.targets.start],
            at: [digits[turn.actor], digits[target]],
            strides: [self.strides[turn.actor], self.strides[target]],
        }
    }

    /// The meetings that a turn may be, all equally likely. There are none if it is passed over.
    #[inline(always)]
    pub fn meetings(&self, turn: &Turn, digits: &[u32], mut each: impl FnMut(Meeting)) {
        let is_open = turn.gate.as_ref().is_none_or(|gate| gate.is_open(digits.iter().copied()));
        if !is_open || digits[turn.actor] < turn.least || !self.process.stands(turn.actor, digits) {
            return;
        }
        for target in turn.targets.clone().filter(|&target| self.process.stands(target, digits)) {
            each(self.meeting(turn, target, digits));
            if !turn.is_random {
                break;
            }
        }
    }
}
