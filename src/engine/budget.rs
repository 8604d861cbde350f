//! Counts work before it is done, so that what is too large is so on every machine.

use super::Mass;
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge;

/// Work is in units of about a nanosecond.
pub struct Budget {
    work: Cell<f64>,
    bytes: Cell<f64>,
}

impl Budget {
    pub fn new(work: f64, bytes: f64) -> Self {
        Self { work: Cell::new(work), bytes: Cell::new(bytes) }
    }

    pub fn spend(&self, work: f64) -> Result<(), TooLarge> {
        self.work.set(self.work.get() - work);
        if self.work.get() < 0.0 { Err(TooLarge) } else { Ok(()) }
    }

    /// Allows no more than this from now on.
    pub fn cap(&self, work: f64) {
        self.work.set(self.work.get().min(work));
    }

    /// Pays for `count` products of weights, of so many words each, and for adding them up.
    pub fn multiply<W: Mass>(&self, count: f64, [a, b]: [f64; 2]) -> Result<(), TooLarge> {
        self.spend(count * product::<W>([a, b]))
    }

    /// Sets memory aside for good.
    pub fn keep(&self, bytes: f64) -> Result<(), TooLarge> {
        self.bytes.set(self.bytes.get() - bytes);
        self.hold(0.0, 0.0, 0.0)
    }

    /// Refuses `count` weights of so many words, each with `beside` bytes more.
    pub fn hold(&self, count: f64, words: f64, beside: f64) -> Result<(), TooLarge> {
        if count * (24.0 + 8.0 * words + beside) > self.bytes.get() {
            Err(TooLarge)
        } else {
            Ok(())
        }
    }
}

/// The work of one product of weights, and of adding it to another.
pub(super) fn product<W: Mass>([a, b]: [f64; 2]) -> f64 {
    if W::IS_WHOLE { 30.0 + 2.0 * (a + b) + a * b } else { 3.0 }
}

/// The words of a weight to some power.
pub fn words_of_power<W: Mass>(base: &W, exponent: f64) -> f64 {
    if W::IS_WHOLE { base.wide().log2() * exponent / 64.0 } else { 0.0 }
}
