//! Solves stage after stage, each starting from the ends of the one before.

use super::ledger::{Ledger, Series};
use super::{Encounter, Played, Scores, Stage};
use crate::engine::process::{Failure, Optimum, Ticks, ends_by_round, flow};
use crate::engine::{Chance, Fraction, Wide};
use crate::question::{Arithmetic, Method, Solver};
use std::collections::BTreeMap;

/// The spread of rounds is followed until this much is left.
const LONG_TAIL: f64 = 1e-3;

impl<S: Stage> Encounter<S> {
    pub(super) fn solve(
        &self,
        arithmetic: Arithmetic,
        solver: &Solver,
        is_detailed: bool,
    ) -> Result<Played, Failure> {
        let walks = self
            .stages
            .iter()
            .map(|stage| stage.process().states() << u32::from(stage.is_optimal()));
        let work_of_state = solver.method.work() as f64 / walks.sum::<u64>() as f64;
        let ticks = |states| (solver.progress)((states as f64 * work_of_state) as u64);
        let optima = self.optima(&ticks);
        let played = match arithmetic {
            Arithmetic::Fractions => self.weigh::<Fraction>(&optima, &ticks, is_detailed),
            Arithmetic::Floats if self.needs_wide_floats() => {
                self.weigh::<Wide>(&optima, &ticks, is_detailed)
            }
            Arithmetic::Floats => match self.weigh::<f64>(&optima, &ticks, is_detailed) {
                Err(Failure::Underflow) => self.weigh::<Wide>(&optima, &|_| (), is_detailed),
                played => played,
            },
        };
        Ok(Played { optima, ..played? })
    }

    fn weigh<W: Chance + 'static>(
        &self,
        optima: &[Option<Optimum>],
        ticks: Ticks,
        is_detailed: bool,
    ) -> Result<Played, Failure> {
        let (last, earlier) = self.stages.split_last().expect("an encounter has a stage");
        let mut ends = BTreeMap::from([(Vec::new(), W::whole(1))]);
        for (index, stage) in earlier.iter().enumerate() {
            let starts = self.starts(index, std::mem::take(&mut ends), &mut Ledger::new());
            let heroes = stage.process().second_side;
            flow(
                stage.process(),
                stage.rules(),
                optima[index].as_ref(),
                &starts,
                ticks,
                |digits, chance| {
                    ends.entry(digits[..heroes].to_vec()).or_insert_with(W::zero).add(&chance);
                },
            )?;
        }

        let mut ledger = Ledger::new();
        let starts = self.starts(earlier.len(), ends, &mut ledger);
        let optimum = optima[earlier.len()].as_ref();
        let flow =
            flow(last.process(), last.rules(), optimum, &starts, ticks, |digits, chance| {
                last.score(digits, is_detailed, |series, value| ledger.add(series, value, &chance));
            })?;
        // A mean is kept as that much weight on the value 1.
        flow.costs.iter().enumerate().for_each(|(series, mean)| ledger.add(series, 1, mean));
        ledger.add(Series::Rounds as usize, 1, &flow.rounds);
        let decisions = flow.decisions.into_iter();
        Ok(Played {
            scores: Box::new(ledger),
            sampling: None,
            decisions: decisions
                .map(|(exchange, at, made, visits)| (exchange, at, made, visits.to_f64()))
                .collect(),
            optima: Vec::new(),
            starts: starts.into_iter().map(|(digits, chance)| (digits, chance.to_f64())).collect(),
        })
    }

    fn starts<W: Chance>(
        &self,
        index: usize,
        ends: BTreeMap<Vec<u32>, W>,
        ledger: &mut Ledger<W>,
    ) -> Vec<(Vec<u32>, W)> {
        let (stage, earlier) = (&self.stages[index], self.stages[..index].last());
        let start = |(end, chance): (Vec<u32>, W)| {
            let mut digits = vec![0; stage.process().sizes.len()];
            let costs = stage.enter(earlier.map(|earlier| (earlier, &end[..])), &mut digits);
            costs
                .iter()
                .enumerate()
                .for_each(|(series, &cost)| ledger.add(series, cost.into(), &chance));
            ledger.add(
                Series::Begun as usize,
                usize::from(!stage.process().is_over(&digits)),
                &chance,
            );
            (digits, chance)
        };
        ends.into_iter().map(start).collect()
    }

    /// The exact spread of the last stage's rounds, where that can be afforded. Its last value
    /// stands for all that are longer.
    pub fn rounds(&self, played: &Played, method: Method) -> Option<Box<dyn Scores>> {
        let most = 10.0 + 8.0 * played.scores.mean(Series::Rounds as usize).value;
        if played.sampling.is_some() || !self.affords(most / 2.0, method) {
            return None;
        }
        let (stage, optimum) = (self.last(), played.optima.last()?.as_ref());
        let ends = ends_by_round(
            stage.process(),
            stage.rules(),
            optimum,
            &played.starts,
            (LONG_TAIL, most as usize),
        );
        let mut ledger = Ledger::new();
        ends.iter()
            .enumerate()
            .for_each(|(round, chance)| ledger.add(Series::Rounds as usize, round, chance));
        Some(Box::new(ledger))
    }
}
