//! Whether an encounter can be solved exactly, decided from its size and never by the clock.

use super::{Encounter, Stage, TOO_LARGE_FOR_OPTIMAL};
use crate::question::spelling::grouped;
use crate::question::{Arithmetic, Method, Mistake, Sampling, Survey};

/// Work is counted in steps of a pass, of which a core takes one or two billion a second.
const AUTO_WORK: f64 = 4e9;
const MOST_WORK: f64 = 4e10;
const AUTO_BYTES: f64 = (400 << 20) as f64;
const MOST_BYTES: f64 = (1200 << 20) as f64;
/// About what simulating a side table costs, for each turn of a round.
const ASIDE_WORK_PER_TURN: f64 = 1e7;
/// What asking the rules for one step costs, against taking it.
const RULE_WORK: f64 = 60.0;
/// Beyond this many dice, the odds of two rolls could underflow a float.
const FLOAT_DICE: u32 = 60;

/// Bounds on a stage, and on one exchange of it.
pub struct Size {
    /// The ways to play it.
    pub plays: f64,
    /// The steps of a play.
    pub steps: u32,
    /// The dice of a roll.
    pub dice: u32,
    /// The rounds that differ in their odds. Each brings a factor into the denominators.
    pub denominators: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Exact(Arithmetic),
    Simulated(Sampling),
    TooLargeForOptimal,
    TooLarge,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub work: f64,
    pub bytes: f64,
}

impl Cost {
    /// Whether it takes longer than starting the threads.
    pub fn is_worth_threads(self) -> bool {
        self.work > 1e6
    }

    fn fits(self, work: f64, bytes: f64) -> bool {
        self.work <= work && self.bytes <= bytes
    }
}

impl<S: Stage> Encounter<S> {
    pub(super) fn needs_wide_floats(&self) -> bool {
        self.stages.iter().any(|stage| stage.size().dice > FLOAT_DICE)
    }

    /// The cost of solving those stages that `counts`.
    fn cost_of(&self, arithmetic: Arithmetic, counts: impl Fn(&S) -> bool) -> Cost {
        let (mut total, mut words) = (Cost::default(), 0.0);
        for stage in self.stages.iter().filter(|stage| counts(stage)) {
            let (process, Size { plays, steps, dice, denominators }) =
                (stage.process(), stage.size());
            let (states, cells, steps) =
                (process.states() as f64, process.cells() as f64, f64::from(steps));
            let (weighings, stored) =
                if stage.is_optimal() { (8.0 * plays, 2.0 * plays) } else { (1.0, 0.0) };
            let (step_work, number_bytes) = match arithmetic {
                // Fitted to measured fights: a number's words, and what a step costs with those.
                Arithmetic::Fractions => {
                    words +=
                        denominators * process.turns.len() as f64 * f64::from(dice + 1) / 150.0;
                    total.bytes += cells * 16.0 * words;
                    (150.0 + 4.0 * words + words * words / 100.0, 64.0 + words / 2.0)
                }
                Arithmetic::Floats if dice > FLOAT_DICE => (5.0, 16.0),
                Arithmetic::Floats => (1.0, 8.0),
            };
            let pass = states * process.breadth() as f64 * steps;
            total.work +=
                pass * (weighings - 1.0 + step_work) + cells * (1.0 + stored) * steps * RULE_WORK;
            total.bytes +=
                states * process.turns.len() as f64 * (number_bytes + 8.0 * stored.min(1.0));
            total.bytes += cells * (100.0 + (1.0 + stored) * steps * 20.0);
        }
        total
    }

    pub fn cost(&self) -> Cost {
        self.cost_of(Arithmetic::Floats, |_| true)
    }

    fn aside_work(&self) -> f64 {
        ASIDE_WORK_PER_TURN
            * self.stages.iter().map(|stage| stage.process().turns.len() as f64).sum::<f64>()
    }

    /// Whether this many passes are quick enough for a side table.
    pub(super) fn affords(&self, passes: f64, method: Method) -> bool {
        self.cost().work * passes
            <= if method.sampling().is_some() { 2.0 * self.aside_work() } else { MOST_WORK }
    }

    pub fn route(&self, method: Method, is_aside: bool) -> Route {
        let optima = self.cost_of(Arithmetic::Floats, S::is_optimal);
        let fits_auto = || {
            let work = if is_aside { self.aside_work() } else { AUTO_WORK };
            // Simulating `optimal` means solving it first.
            self.cost().fits(work + optima.work, AUTO_BYTES.max(optima.bytes))
        };
        let is_hurried = is_aside && method.sampling().is_some();
        match method {
            _ if !optima.fits(if is_hurried { AUTO_WORK } else { MOST_WORK }, MOST_BYTES) => {
                Route::TooLargeForOptimal
            }
            Method::Exact(arithmetic)
                if self.cost_of(arithmetic, |_| true).fits(MOST_WORK, MOST_BYTES) =>
            {
                Route::Exact(arithmetic)
            }
            Method::Exact(_) => Route::TooLarge,
            Method::Auto(_) if fits_auto() => Route::Exact(Arithmetic::Floats),
            Method::Auto(sampling) | Method::Simulated(sampling) => Route::Simulated(sampling),
        }
    }

    /// Notes how it will be answered. `what` is "fight" or "chase".
    pub fn survey(
        &self,
        what: &str,
        method: Method,
        survey: &mut Survey,
    ) -> Result<Route, Mistake> {
        let route = self.route(method, false);
        let mut bytes = self.cost_of(Arithmetic::Floats, S::is_optimal).bytes;
        match route {
            Route::Exact(arithmetic) => {
                (survey.solves, bytes) = (true, self.cost_of(arithmetic, |_| true).bytes)
            }
            Route::Simulated(_) => survey.simulates = true,
            Route::TooLargeForOptimal => {
                (_, bytes) = (survey.reasons.insert(TOO_LARGE_FOR_OPTIMAL.into()), 0.0)
            }
            Route::TooLarge => return Err(self.refusal(what, method)),
        }
        survey.bytes = survey.bytes.max(bytes as u64 + 1);
        Ok(route)
    }

    fn refusal(&self, what: &str, method: Method) -> Mistake {
        let states = self.stages.iter().map(|stage| stage.process().states()).max().unwrap_or(0);
        let states =
            if states > 1 << 50 { "over a million billion".into() } else { grouped(states) };
        if method == Method::Exact(Arithmetic::Fractions) && self.cost().fits(MOST_WORK, MOST_BYTES)
        {
            let message =
                format!("this {what} has {states} states, and its fractions would be too long");
            return Mistake::new(
                message,
                "leave out --fractions to get exact decimals, or simulate it",
            );
        }
        Mistake::new(
            format!("this {what} is too large to solve exactly: it has {states} states"),
            "simulate it with `--method simulate`, or leave the method to `auto`, which simulates only what does not fit",
        )
    }
}
