//! What chases and fights share: a run of rolls with a stock of Karma, played as a process.

mod budget;
mod compare;
mod dice;
mod exact;
mod ledger;
mod simulated;

pub use budget::{Route, Size};
pub use compare::{comparison, gain};
pub use dice::{Dice, Roll};
pub use ledger::{OWN_SERIES, Scores, Series};

use crate::engine::Chance;
use crate::engine::process::{Costs, Decision, Failure, Optimum, Pair, Process, Rules};
use crate::question::{
    Answer, Assumption, Choice, Domain, Field, Figure, Inputs, Sampling, Solver,
};

pub const KARMA_POLICY: Field = Field::new(
    "karma_policy",
    "Karma policy",
    Domain::Choice(&[
        Choice::new(0, "never", "never"),
        Choice::new(1, "reroll", "reroll"),
        Choice::new(2, "optimal", "optimal"),
    ]),
    "How Karma is spent on rolls: never, to reroll every No (the default), or to win most often",
)
.lever(Policy::Reroll as i64);

pub const TOO_LARGE_FOR_OPTIMAL: &str = "this is too large to solve for `optimal`, so use `reroll`";
pub const ENDLESS: &str = "it may never end, or may go on for over 10,000 rounds";

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    Never,
    Reroll,
    Optimal,
}

impl Policy {
    pub fn read(inputs: Inputs, field: impl Into<usize>) -> Self {
        let policies = [Self::Never, Self::Reroll, Self::Optimal];
        inputs.get(field).map_or(Self::Reroll, |number| policies[number as usize])
    }

    pub fn assumption(self) -> Assumption {
        let text = match self {
            Self::Never => "No Karma goes on dice or rerolls (karma_policy = never).",
            Self::Reroll => "Every No is rerolled while Karma lasts (karma_policy = reroll).",
            Self::Optimal => "Karma is spent to win most often (karma_policy = optimal).",
        };
        Assumption::new("karma_policy", text)
    }
}

/// One chase or one fight, compiled.
pub trait Stage: Sync {
    fn process(&self) -> &Process;
    fn is_optimal(&self) -> bool;
    fn size(&self) -> Size;
    fn rules<W: Chance>(&self) -> impl Rules<W> + Send;

    /// Sets the members' states at the start, from those that the stage before ended with.
    /// Tells what was paid beforehand.
    fn enter(&self, earlier: Option<(&Self, &[u32])>, digits: &mut [u32]) -> Costs;

    /// Notes the value of each of its own series at an end, and of more if `is_detailed`.
    fn score(&self, digits: &[u32], is_detailed: bool, note: impl FnMut(usize, usize));
}

/// Stages that follow one another. The last is the one asked about.
pub struct Encounter<S> {
    pub stages: Vec<S>,
    /// Equal for encounters that have the same answer.
    pub key: Vec<i32>,
}

pub struct Played {
    pub scores: Box<dyn Scores>,
    /// None if it is exact.
    pub sampling: Option<Sampling>,
    /// How often `optimal` makes each decision in the last stage, if that was worked out.
    pub decisions: Vec<(usize, Pair, Decision, f64)>,
    optima: Vec<Option<Optimum>>,
    /// The states that the last stage starts from, if it is exact.
    starts: Vec<(Vec<u32>, f64)>,
}

impl Played {
    /// A mean that, unless it `may_vary`, is known without any interval.
    pub fn mean(&self, series: usize, may_vary: bool) -> Figure {
        let mean = self.scores.mean(series);
        match mean.interval {
            Some(_) if !may_vary => Figure::estimate(mean.value, [mean.value; 2], mean.sense),
            _ => mean,
        }
    }

    /// Frees the memory of the best play, once nothing more is to be played by it.
    pub fn without_optima(self) -> Self {
        Self { optima: Vec::new(), ..self }
    }

    pub fn answer(&self) -> Answer {
        match self.sampling {
            Some(Sampling { seed, .. }) => Answer::Simulated { trials: self.scores.trials(), seed },
            None => Answer::Exact,
        }
    }
}

impl<S: Stage> Encounter<S> {
    pub fn last(&self) -> &S {
        self.stages.last().expect("an encounter has a stage")
    }

    /// The scores, or why there are none.
    pub fn play(&self, solver: &Solver, is_detailed: bool) -> Result<Played, &'static str> {
        let played = match self.route(solver.method, solver.is_aside) {
            Route::Exact(arithmetic) => self.solve(arithmetic, solver, is_detailed),
            Route::Simulated(sampling) => {
                let optima = self.optima(&|_| ());
                self.simulate(&optima, sampling, solver, is_detailed).map(|scores| Played {
                    scores,
                    sampling: Some(sampling),
                    decisions: Vec::new(),
                    optima,
                    starts: Vec::new(),
                })
            }
            Route::TooLargeForOptimal | Route::TooLarge => return Err(TOO_LARGE_FOR_OPTIMAL),
        };
        played.map_err(|_: Failure| ENDLESS)
    }

    /// Simulates what has been solved, without finding the best play again.
    pub fn replay(
        &self,
        played: &Played,
        sampling: Sampling,
        solver: &Solver,
    ) -> Option<Box<dyn Scores>> {
        self.simulate(&played.optima, sampling, solver, false).ok()
    }

    fn optima(&self, ticks: &(dyn Fn(u64) + Sync)) -> Vec<Option<Optimum>> {
        let optimum = |stage: &S| {
            stage.is_optimal().then(|| Optimum::new(stage.process(), stage.rules(), ticks))
        };
        self.stages.iter().map(optimum).collect()
    }
}
