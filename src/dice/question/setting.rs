//! One program with a value for each parameter. Whether it can be solved shows only by solving it,
//! so the survey does that, and remembers the result for the answer.

use super::figures::{Counted, Exactly};
use super::pilot::pilot;
use super::{GAME, measures, output};
use crate::dice::exact::{self, Failure, Shared};
use crate::dice::lower::{Premises, Refusal, Target, lower};
use crate::dice::odds::Odds;
use crate::dice::simulate::{Counts, MAX_OUTCOMES, simulate};
use crate::dice::syntax::{self, Program, Slip};
use crate::engine::{Budget, Mass, Simulation, Whole, Wide};
use crate::question::{
    Answer, Arithmetic, Assumption, Domain, Key, Method, Mistake, Objection, Question, Reply,
    Sampling, Solver, Source, Survey, Value,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Work in about nanoseconds, and bytes: what `auto` allows an exact answer, and what any may take.
const AUTO: [f64; 2] = [3e9, 400e6];
const MOST: [f64; 2] = [2e10, 1e9];
/// A look for mistakes that are too rare for a simulation to meet.
const GLANCE: [f64; 2] = [2e7, 50e6];
const OUTCOME_BYTES: f64 = 40.0;
const MEMORY_BYTES: usize = 200 << 20;
const FAILED: &str = "a rare roll ran into a mistake in the rule, or did not end";

pub struct Setting {
    pub program: Arc<Program>,
    pub inputs: Vec<Value>,
    pub key: Key,
    pub memory: Arc<Memory>,
}

#[derive(Default)]
pub struct Memory(Mutex<Solutions>);

#[derive(Default)]
struct Solutions {
    /// By their key and their kind of method.
    known: FxHashMap<(Key, u8), Arc<Solution>>,
    bytes: usize,
}

struct Solution {
    targets: Vec<Target>,
    premises: Premises,
    route: Route,
}

/// All outputs go the same way.
enum Route {
    Floats(Vec<Arc<Odds<Wide>>>),
    Fractions(Vec<Arc<Odds<Whole>>>),
    /// With about how many outcomes will come up.
    Simulated(usize),
}

fn solve_all<W: Mass>(
    targets: &[Target],
    [work, bytes]: [f64; 2],
) -> Result<Vec<Arc<Odds<W>>>, (Failure, &Target)> {
    let (shared, mut room) = (Shared::among(targets.len()), bytes);
    let solve = |target| {
        let solved = exact::solve::<W>(target, &shared, &Budget::new(work, room));
        let odds = solved.map_err(|failure| (failure, target))?;
        room -= odds.outcomes.len() as f64 * (OUTCOME_BYTES + 8.0 * odds.total.words());
        Ok(odds.into())
    };
    targets.iter().map(solve).collect()
}

impl Setting {
    fn solution(&self, method: Method) -> Result<Arc<Solution>, Mistake> {
        let key = (
            self.key.clone(),
            match method {
                Method::Exact(arithmetic) => arithmetic as u8,
                Method::Auto(_) => 2,
                Method::Simulated(_) => 3,
            },
        );
        let memory = || self.memory.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = memory().known.get(&key) {
            return Ok(known.clone());
        }
        let program = self.with_given_dice()?;
        let solution =
            Arc::new(self.solve(&program, method).map_err(|slip| program.mistake(slip))?);
        let Solutions { known, bytes } = &mut *memory();
        if *bytes < MEMORY_BYTES {
            *bytes += solution.bytes();
            known.insert(key, solution.clone());
        }
        Ok(solution)
    }

    /// The program, read again if a parameter has other dice than its default.
    fn with_given_dice(&self) -> Result<Arc<Program>, Mistake> {
        let Program { params, sources, .. } = &*self.program;
        let mut given =
            params.iter().zip(&self.inputs).filter(|(param, value)| param.default != **value);
        if !given.any(|(param, _)| matches!(param.field.domain, Domain::Expression)) {
            return Ok(self.program.clone());
        }
        let load = |path: &_| {
            let known =
                sources.iter().find(|source| source.path == path).expect("it was read before");
            Ok(Source::new(path, &known.text))
        };
        syntax::read(sources[0].clone(), &load, &self.inputs).map(Arc::new)
    }

    fn solve(&self, program: &Program, method: Method) -> Result<Solution, Slip> {
        let (targets, premises) = lower(program, &self.inputs)?;
        let exact = match method {
            Method::Exact(Arithmetic::Fractions) => {
                solve_all(&targets, MOST).map(Route::Fractions).map(Some)
            }
            Method::Exact(Arithmetic::Floats) => {
                solve_all(&targets, MOST).map(Route::Floats).map(Some)
            }
            Method::Auto(_) => solve_all(&targets, AUTO).map(Route::Floats).map(Some),
            Method::Simulated(_) if targets.iter().any(Target::may_fail) => {
                solve_all::<Wide>(&targets, GLANCE).map(|_| None)
            }
            Method::Simulated(_) => Ok(None),
        };
        let too_large = match exact {
            Ok(None) => None,
            Ok(Some(route)) => return Ok(Solution { targets, premises, route }),
            Err((Failure::Slip(slip), _)) => return Err(slip),
            Err((Failure::TooLarge, target)) => method.sampling().is_none().then_some(target.span),
        };
        let outcomes = pilot(&targets)?;
        let help = match method {
            Method::Exact(Arithmetic::Fractions) => {
                "leave out --fractions, to get exact decimals or else a simulation"
            }
            _ => "simulate it with `--method simulate`, or leave the method to `auto`",
        };
        too_large
            .map_or(Ok(()), |span| Err(span.slip("this is too large to solve exactly", help)))?;
        Ok(Solution { targets, premises, route: Route::Simulated(outcomes) })
    }

    fn simulate(
        &self,
        targets: &[Target],
        sampling: Sampling,
        solver: &Solver,
        reply: &mut Reply,
    ) -> Answer {
        let (mut sampled, mut trials) = (Vec::new(), u64::MAX);
        let progress = |done: u64| (solver.progress)(done / targets.len() as u64);
        let simulation = Simulation { progress: &progress, ..solver.simulation(sampling) };
        for target in targets {
            let odds = |counts: &Counts| {
                Odds::new(
                    counts
                        .rows()
                        .into_iter()
                        .map(|(cell, count)| (cell, Wide::new(count as f64)))
                        .collect(),
                    target,
                )
            };
            let margin = |counts: &Counts| {
                odds(counts).ok().filter(Odds::is_met).map_or(0.0, |odds| {
                    measures::widest_margin(&odds, target, reply.lists_outcomes)
                })
            };
            // Spaces make no difference to the trials.
            let key = self
                .key
                .iter()
                .copied()
                .filter(|&byte| byte != i32::from(b' '))
                .chain([target.place as i32]);
            let Ok(sample) = simulate(target, &Vec::from_iter(key), &simulation, margin) else {
                return Answer::Unanswerable(FAILED.into());
            };
            let Ok(odds) = odds(&sample.counts) else { return Answer::Unanswerable(FAILED.into()) };
            trials = trials.min(sample.trials);
            sampled.push(Arc::new(odds));
        }
        measures::reply(&self.program, targets, &sampled, &Counted, reply);
        Answer::Simulated { trials, seed: sampling.seed }
    }
}

impl Premises {
    /// Tells whether the setting has an answer.
    fn survey(&self, survey: &mut Survey) -> bool {
        if let Some(Refusal { rule, params }) = &self.refusal {
            let mistake = Mistake::new(
                rule.as_str(),
                "change this value, or one that the rule compares it with",
            );
            survey.reasons.insert(rule.to_string().into());
            survey.refusal.get_or_insert_with(|| {
                Objection::new(params.iter().map(|param| GAME.len() + param), mistake)
            });
            return false;
        }
        let used = self.values.iter().zip(GAME.len()..).filter(|(value, _)| !value.is_empty());
        used.for_each(|(value, field)| survey.rest_on(field, value));
        survey.assumptions.extend(
            self.assumptions.iter().map(|words| Assumption::worded("game", words.to_string())),
        );
        true
    }
}

impl Solution {
    fn outcomes(&self) -> usize {
        match &self.route {
            Route::Floats(all) => all.iter().map(|odds| odds.outcomes.len()).sum(),
            Route::Fractions(all) => all
                .iter()
                .map(|odds| odds.outcomes.len() * (1 + odds.total.words() as usize / 4))
                .sum(),
            Route::Simulated(outcomes) => *outcomes,
        }
    }

    fn bytes(&self) -> usize {
        let steps: usize =
            self.targets.iter().map(|target| 1 + target.block.all_steps().len()).sum();
        400 * steps
            + size_of_val(&self.premises.values[..])
            + if matches!(self.route, Route::Simulated(_)) {
                0
            } else {
                OUTCOME_BYTES as usize * self.outcomes()
            }
    }
}

impl Question for Setting {
    fn key(&self) -> Key {
        self.key.clone()
    }

    fn shape(&self) -> Key {
        self.key()
    }

    fn survey(&self, method: Method, survey: &mut Survey) -> Result<(), Mistake> {
        let solution = self.solution(method)?;
        let Solution { targets, premises, route } = &*solution;
        if !premises.survey(survey) {
            return Ok(());
        }
        match route {
            Route::Floats(all) => output::survey(&self.program, targets, all, survey),
            Route::Fractions(all) => output::survey(&self.program, targets, all, survey),
            Route::Simulated(_) => {
                output::survey::<Wide>(&self.program, targets, &[], survey);
                let is_wide = |target: &Target| {
                    target.facts.bounds.is_finite()
                        && target.facts.bounds.high - target.facts.bounds.low > MAX_OUTCOMES as i128
                };
                survey.reasons.extend(
                    targets
                        .iter()
                        .any(|target| target.may_fail() || is_wide(target))
                        .then_some(FAILED.into()),
                );
                if targets.iter().any(|target| target.is_conditional) {
                    survey.assumptions.insert(Assumption::new("given", "A chance with a condition rests on the trials that met it, and has a wider interval."));
                }
            }
        }
        let is_simulated = matches!(route, Route::Simulated(_));
        (survey.solves, survey.simulates) =
            (survey.solves || !is_simulated, survey.simulates || is_simulated);
        survey.outcomes = survey.outcomes.max(solution.outcomes() as u64);
        survey.bytes = survey.bytes.max(solution.bytes() as u64);
        Ok(())
    }

    fn cost(&self) -> u64 {
        0
    }

    fn answer(&self, solver: &Solver, mut reply: Reply) -> Answer {
        let Ok(solution) = self.solution(solver.method) else {
            return Answer::Unanswerable(FAILED.into());
        };
        let Solution { targets, premises, route } = &*solution;
        if let Some(Refusal { rule, .. }) = &premises.refusal {
            return Answer::Unanswerable(rule.to_string().into());
        }
        match (route, solver.method.sampling()) {
            (Route::Floats(all), _) => {
                measures::reply(&self.program, targets, all, &Exactly, &mut reply)
            }
            (Route::Fractions(all), _) => {
                measures::reply(&self.program, targets, all, &Exactly, &mut reply)
            }
            (Route::Simulated(_), sampling) => {
                return self.simulate(
                    targets,
                    sampling.expect("only a method that samples goes this way"),
                    solver,
                    &mut reply,
                );
            }
        }
        Answer::Exact
    }
}
