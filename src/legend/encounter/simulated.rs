//! Simulates stage after stage, each trial going on from where it stood.

use super::ledger::{Counts, Ledger, OWN_SERIES, Series};
use super::{Encounter, Scores, Stage};
use crate::engine::process::{Failure, Optimum, Rules, Simulator};
use crate::engine::{Sample, Spares, Stream};
use crate::question::{Sampling, Solver};

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Trials with a stream of their own.
const BLOCK: u64 = 1 << 13;

impl<S: Stage> Encounter<S> {
    pub(super) fn simulate(
        &self,
        optima: &[Option<Optimum>],
        sampling: Sampling,
        solver: &Solver,
        is_detailed: bool,
    ) -> Result<Box<dyn Scores>, Failure> {
        let (series, measured) = (self.series(is_detailed), self.series(false));
        let (spares, has_failed) = (Spares::default(), AtomicBool::new(false));
        let simulators = || {
            let stages = self.stages.iter().zip(optima);
            stages
                .map(|(stage, optimum)| {
                    Simulator::new(stage.process(), stage.rules(), optimum.as_ref())
                })
                .collect::<Vec<_>>()
        };
        let roll = |trials: u64, stream: &mut Stream| {
            if has_failed.load(Relaxed) {
                return Vec::new();
            }
            let mut simulators = spares.take().unwrap_or_else(simulators);
            let ledger = self.block(&mut simulators, trials as usize, stream, is_detailed);
            spares.put(simulators);
            has_failed.fetch_or(ledger.is_err(), Relaxed);
            ledger.map_or(Vec::new(), |ledger| Counts::flatten(&ledger, series))
        };
        let widest_margin = |sample: &Sample| {
            let counts = Counts::of(sample, series);
            let margins = (0..measured).filter_map(|series| counts.mean(series).margin());
            if has_failed.load(Relaxed) { 0.0 } else { margins.fold(0.0, f64::max) }
        };
        let sample = solver.simulation(sampling).run(&self.key, BLOCK, roll, widest_margin);

        if has_failed.into_inner() {
            return Err(Failure::Endless);
        }
        Ok(Box::new(Counts::of(&sample, series)))
    }

    /// How many series an end is scored in.
    fn series(&self, is_detailed: bool) -> usize {
        let (stage, mut count) = (self.last(), OWN_SERIES);
        let all_out: Vec<_> = stage.process().sizes.iter().map(|size| size - 1).collect();
        stage.score(&all_out, is_detailed, |series, _| count = count.max(series + 1));
        count
    }

    fn block(
        &self,
        simulators: &mut [Simulator<impl Rules<f64>>],
        trials: usize,
        stream: &mut Stream,
        is_detailed: bool,
    ) -> Result<Ledger<f64>, Failure> {
        let mut ledger = Ledger::new();
        let mut before = Vec::new();
        for (index, (stage, simulator)) in self.stages.iter().zip(simulators).enumerate() {
            let (earlier, is_last) = (self.stages[..index].last(), index + 1 == self.stages.len());
            let heroes = stage.process().second_side;
            let start = |trial: usize, digits: &mut [u32]| {
                let ended = earlier.map(|earlier| {
                    let width = earlier.process().second_side;
                    (earlier, &before[trial * width..][..width])
                });
                stage.enter(ended, digits)
            };
            let mut after = vec![0; if is_last { 0 } else { trials * heroes }];
            simulator.run(
                (trials, earlier.is_none()),
                stream,
                start,
                |trial, digits, rounds, costs| {
                    if !is_last {
                        return after[trial * heroes..][..heroes]
                            .copy_from_slice(&digits[..heroes]);
                    }
                    let mut note = |series, value| ledger.add(series, value, &1.0);
                    costs
                        .into_iter()
                        .enumerate()
                        .for_each(|(series, cost)| note(series, cost as usize));
                    note(Series::Rounds as usize, rounds as usize);
                    note(Series::Begun as usize, usize::from(rounds > 0));
                    stage.score(digits, is_detailed, note);
                },
            )?;
            before = after;
        }
        Ok(ledger)
    }
}
