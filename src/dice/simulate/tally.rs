//! Runs trials in blocks, and counts how often each cell comes up.

use super::Roller;
use crate::dice::form::cell::{self, Flaw};
use crate::dice::lower::Target;
use crate::engine::{COLUMN, Cup, Sample, Simulation, Stream, Tally};
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

/// Trials with a stream of their own.
const BLOCK: u64 = 1 << 16;
pub const MAX_OUTCOMES: usize = 2_000_000;
/// Cells near those of the first column are counted in an array, of a length in this range.
const WINDOW: [i64; 2] = [1 << 7, 1 << 13];
/// Neighbouring trials count in different copies of it, so that none waits for the one before.
const COPIES: usize = 4;

#[derive(Default)]
pub struct Counts(FxHashMap<i64, u64>);

impl Tally for Counts {
    fn merge(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        if self.0.len() <= MAX_OUTCOMES {
            other.0.into_iter().for_each(|(cell, count)| *self.0.entry(cell).or_default() += count);
        }
    }
}

impl Counts {
    /// In order.
    pub fn rows(&self) -> Vec<(i64, u64)> {
        let mut rows: Vec<_> = self.0.iter().map(|(&cell, &count)| (cell, count)).collect();
        rows.sort_unstable();
        rows
    }
}

/// Fails with the mark of a mistake that a trial ran into.
pub fn simulate(
    target: &Target,
    key: &[i32],
    simulation: &Simulation,
    margin: impl Fn(&Counts) -> f64,
) -> Result<Sample<Counts>, i64> {
    let failure = AtomicI64::new(0);
    let roll = |trials, stream: &mut Stream| {
        let counts = (failure.load(Relaxed) == 0).then(|| block(target, trials, stream));
        counts
            .unwrap_or(Err(0))
            .inspect_err(|&mark| _ = failure.fetch_max(mark, Relaxed))
            .unwrap_or_default()
    };
    let is_over = |sample: &Sample<Counts>| {
        failure.load(Relaxed) != 0 || sample.counts.0.len() > MAX_OUTCOMES
    };
    let sample = simulation
        .run(key, BLOCK, roll, |sample| if is_over(sample) { 0.0 } else { margin(&sample.counts) });
    match failure.into_inner() {
        0 if sample.counts.0.len() > MAX_OUTCOMES => Err(Flaw::Scattered.at(target.span)),
        0 => Ok(sample),
        mark => Err(mark),
    }
}

fn block(target: &Target, trials: u64, stream: &mut Stream) -> Result<Counts, i64> {
    let (mut roller, mut counts) = (Roller::new(Cup::new(stream)), Counts::default());
    let (mut window, mut first) = (Vec::<[u32; COPIES]>::new(), 0);
    for done in (0..trials).step_by(COLUMN) {
        let column = roller.trials(&target.block, COLUMN.min((trials - done) as usize))?;
        if done == 0 {
            let numbers = column.iter().copied().filter(|&cell| cell::is_number(cell));
            let [least, most] = [numbers.clone().min(), numbers.max()].map(|end| end.unwrap_or(0));
            let length = (2 * (most - least)).clamp(WINDOW[0], WINDOW[1]);
            (window, first) = (vec![[0; _]; length as usize], least - length / 4);
        }
        let window = &mut window[..];
        let mut count = |(copy, &cell): (usize, &i64)| match window
            .get_mut(cell.wrapping_sub(first) as usize)
        {
            Some(copies) => copies[copy] += 1,
            None => stray(&mut counts, cell),
        };
        let (fours, rest) = column.as_chunks::<COPIES>();
        for cells in fours {
            cells.iter().enumerate().for_each(&mut count);
        }
        rest.iter().enumerate().for_each(count);
    }
    for (cell, copies) in (first..).zip(window) {
        let count: u32 = copies.iter().sum();
        counts.0.extend((count > 0).then_some((cell, count.into())));
    }
    counts
        .0
        .keys()
        .copied()
        .filter(|&cell| cell::fault(cell).is_some())
        .max()
        .map_or(Ok(counts), Err)
}

#[cold]
fn stray(counts: &mut Counts, cell: i64) {
    *counts.0.entry(cell).or_default() += 1;
}
