//! Answers a stretch of rows, working out equal questions once.

use super::columns::provenance;
use super::{Plan, Progress};
use crate::engine::Effort;
use crate::question::{
    Batch, DEFAULT_SEED, Detail, Key, Method, Question, Reply, Sampling, Solver, Value,
};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const CACHE_BYTES: u64 = 8 << 20;
/// Costly answers have one cache for all threads, and are dearer to lose.
const COSTLY_CACHE_BYTES: u64 = 128 << 20;

/// Large answers are worked out side by side only as far as they fit in this.
const SOLVER_BYTES: u64 = 1 << 30;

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
        let (cells, size) = (&mut batch.answers[known..], batch.answer_size);
        if plan.has_costly_answers() && open.len() > 1 {
            let at_once = plan.answers_at_once().min(open.len());
            for (open, cells) in open.chunks(at_once).zip(cells.chunks_mut(at_once * size)) {
                let pairs = open.par_iter().zip(cells.par_chunks_mut(size)).with_max_len(1);
                pairs.for_each(|(question, cells)| {
                    plan.answer(&**question, plan.method, cells, None, progress)
                });
            }
        } else {
            for (question, cells) in open.iter().zip(cells.chunks_mut(size)) {
                plan.answer(
                    &**question,
                    plan.method,
                    cells,
                    plan.is_detailed.then_some(&mut batch.details),
                    progress,
                );
            }
        }
        let told = if plan.has_costly_answers() { open.len() } else { 0 };
        progress(plan.work_per_row().saturating_mul((batch.answer_of_row.len() - told) as u64));
        if let Some(ranking) = &plan.ranking {
            ranking.arrange(plan, batch);
        }
        batch
    }
}

impl Plan {
    pub(super) fn answers_at_once(&self) -> usize {
        (SOLVER_BYTES / self.solver_bytes.max(1)).max(1) as usize
    }

    /// The cells of one row's answer, from another number of trials.
    pub fn simulate(&self, row: u64, trials: u64) -> Vec<Value> {
        let seed = self.method.sampling().map_or(DEFAULT_SEED, |sampling| sampling.seed);
        let method = Method::Simulated(Sampling { effort: Effort::Trials(trials), seed });
        let question =
            self.section.rows_from(row).ask_next().expect("the plan has checked every row");
        let mut cells = vec![Value::Empty; self.answer_size()];
        self.answer(&*question, method, &mut cells, None, &|_| ());
        cells
    }

    /// Fills in an answer's cells. A costly one reports a row's work as it goes.
    fn answer(
        &self,
        question: &dyn Question,
        method: Method,
        cells: &mut [Value],
        details: Option<&mut Vec<Detail>>,
        progress: Progress,
    ) {
        let (work, done) = (method.work(), AtomicU64::new(0));
        let progress =
            |more: u64| progress(more.min(work.saturating_sub(done.fetch_add(more, Relaxed))));
        let solver = Solver { method, is_aside: false, progress: &progress };
        let (values, rest) = cells.split_at_mut(self.measures.len());
        provenance(
            question.answer(
                &solver,
                Reply {
                    measures: &self.measures,
                    values,
                    details,
                    lists_outcomes: self.lists_outcomes,
                },
            ),
            rest,
        );
        if self.has_costly_answers() {
            progress(work);
        }
    }
}
