//! Answers a stretch of rows, working out equal questions once.

use super::columns::provenance;
use super::{Plan, Progress};
use crate::engine::Simulation;
use crate::question::{Batch, Key, Method, Question, Solver, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const CACHE_BYTES: u64 = 8 << 20;
/// Costly answers have one cache for all threads, and are dearer to lose.
const COSTLY_CACHE_BYTES: u64 = 128 << 20;

/// One thread's batch, and the answers that it remembers from earlier ones.
#[derive(Default)]
pub struct Answers {
    batch: Batch,
    places: FxHashMap<Key, u32>,
}

impl Answers {
    pub fn batch(&mut self, plan: &Plan, range: Range<u64>, progress: Progress) -> &Batch {
        let room = if plan.has_costly_answers() { COSTLY_CACHE_BYTES } else { CACHE_BYTES };
        if self.places.len() as u64 * plan.row_bytes > room {
            self.places.clear();
            self.batch.answers.clear();
        }
        let Self { batch, places } = self;
        (batch.first, batch.inputs_per_row, batch.answer_size) =
            (range.start, plan.varying.len(), plan.answer_size());
        batch.inputs.clear();
        batch.answer_of_row.clear();

        let mut open = Vec::new();
        let mut rows = plan.section.rows_from(range.start);
        for _ in range {
            let question = rows.ask_next().expect("the plan has checked every row");
            batch.inputs.extend(plan.varying.iter().map(|&slot| rows.values()[slot].clone()));
            let next_place = places.len() as u32;
            batch.answer_of_row.push(*places.entry(question.key()).or_insert_with(|| {
                open.push(question);
                next_place
            }));
        }
        let known = batch.answers.len();
        batch.answers.resize_with(known + open.len() * batch.answer_size, Value::default);
        let reported = solve(plan, &open, &mut batch.answers[known..], progress);
        progress(
            plan.work_per_row()
                .saturating_mul(batch.answer_of_row.len() as u64)
                .saturating_sub(reported),
        );
        batch
    }
}

/// Fills in an answer for each question, and tells how much progress that reported.
fn solve(
    plan: &Plan,
    questions: &[Box<dyn Question>],
    answers: &mut [Value],
    progress: Progress,
) -> u64 {
    let reported = AtomicU64::new(0);
    let progress = |work| {
        reported.fetch_add(work, Relaxed);
        progress(work);
    };
    let solver = match plan.header.method {
        Method::Exact(arithmetic) => Solver::Exact(arithmetic),
        Method::Simulated { effort, seed } => {
            Solver::Simulated(Simulation { seed, effort, progress: &progress })
        }
    };
    let answer = |question: &dyn Question, cells: &mut [Value]| {
        let (values, rest) = cells.split_at_mut(plan.measures.len());
        provenance(question.answer(&plan.measures, &solver, values), rest);
    };
    if plan.has_costly_answers() && questions.len() > 1 {
        let pairs = questions.par_iter().zip(answers.par_chunks_mut(plan.answer_size()));
        pairs.for_each(|(question, cells)| answer(question.as_ref(), cells));
    } else {
        let pairs = questions.iter().zip(answers.chunks_mut(plan.answer_size()));
        pairs.for_each(|(question, cells)| answer(question.as_ref(), cells));
    }
    reported.into_inner()
}
