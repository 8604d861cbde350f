//! Counts work before it is done, so that what is too large is so on every machine.

use super::Mass;
use std::cell::{Cell, OnceCell};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Work that holds more bytes than this takes turns, so that memory does not grow with the threads.
const SHARED_BYTES: f64 = 50e6;
static TURN: Mutex<()> = Mutex::new(());

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge;

/// Work is in units of about a nanosecond.
pub struct Budget {
    work: Cell<f64>,
    bytes: f64,
    kept: Cell<f64>,
    turn: OnceCell<MutexGuard<'static, ()>>,
}

impl Budget {
    /// A thread may have only one at a time.
    pub fn new(work: f64, bytes: f64) -> Self {
        Self { work: Cell::new(work), bytes, kept: Cell::new(0.0), turn: OnceCell::new() }
    }

    pub fn spend(&self, work: f64) -> Result<(), TooLarge> {
        self.work.set(self.work.get() - work);
        if self.work.get() < 0.0 { Err(TooLarge) } else { Ok(()) }
    }

    pub fn affords(&self, work: f64) -> bool {
        work <= self.work.get()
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
        self.kept.set(self.kept.get() + bytes);
        self.hold(0.0, 0.0, 0.0)
    }

    /// Refuses `count` weights of so many words, each with `beside` bytes more.
    pub fn hold(&self, count: f64, words: f64, beside: f64) -> Result<(), TooLarge> {
        let bytes = self.kept.get() + count * (24.0 + 8.0 * words + beside);
        if bytes > self.bytes {
            return Err(TooLarge);
        } else if bytes > SHARED_BYTES {
            self.turn.get_or_init(|| TURN.lock().unwrap_or_else(PoisonError::into_inner));
        }
        Ok(())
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
