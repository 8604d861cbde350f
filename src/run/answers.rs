//! Answers a stretch of rows, working out equal questions once.

use super::columns::{AFTER_MEASURES, provenance};
use super::{Plan, Progress};
use crate::engine::Simulation;
use crate::question::{Answer, Arithmetic, Batch, Key, Method, Question, Solver, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

const CACHE_BYTES: u64 = 16 << 20;

type Cells = Arc<Vec<Value>>;

pub struct Answers<'a> {
    plan: &'a Plan,
    progress: Progress<'a>,
    /// Shared by the threads, and emptied when it is full.
    cache: RwLock<FxHashMap<Key, Cells>>,
}

impl<'a> Answers<'a> {
    pub fn new(plan: &'a Plan, progress: Progress<'a>) -> Self {
        Self { plan, progress, cache: RwLock::default() }
    }

    pub fn batch(&self, range: Range<u64>) -> Batch {
        let count = (range.end - range.start) as usize;
        let mut inputs = Vec::with_capacity(count * self.plan.varying.len());
        let mut answer_of_row = Vec::with_capacity(count);
        let mut places = FxHashMap::with_capacity_and_hasher(count, Default::default());
        let (mut answers, mut open) = (Vec::new(), Vec::new());

        let mut rows = self.plan.section.rows_from(range.start);
        let cache = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        for _ in 0..count {
            let question = rows.ask_next().expect("the plan has checked every row");
            inputs.extend(self.plan.varying.iter().map(|&slot| rows.values()[slot].clone()));
            answer_of_row.push(*places.entry(question.key()).or_insert_with_key(|key| {
                let known = cache.get(key).cloned();
                if known.is_none() {
                    open.push(question);
                }
                answers.push(known);
                answers.len() as u32 - 1
            }));
        }
        drop(cache);

        let mut fresh = self.solve(&open, count as u64).into_iter();
        let answers =
            answers.into_iter().filter_map(|known| known.or_else(|| fresh.next())).collect();
        Batch { first: range.start, inputs, answers, answer_of_row }
    }

    /// Answers new questions, and reports the work of the `rows` that wait for them.
    fn solve(&self, questions: &[Box<dyn Question>], rows: u64) -> Vec<Cells> {
        let reported = AtomicU64::new(0);
        let progress = |work| {
            reported.fetch_add(work, Relaxed);
            (self.progress)(work);
        };
        let method = self.plan.header.method;
        let solver = match method {
            Method::Exact(arithmetic) => Solver::Exact(arithmetic),
            Method::Simulated { effort, seed } => {
                Solver::Simulated(Simulation { seed, effort, progress: &progress })
            }
        };
        let answer =
            |question: &dyn Question| self.cells(question.answer(&self.plan.measures, &solver));
        // Floats are too quick to be worth a thread each; their batches run side by side.
        let answers: Vec<_> = if questions.len() > 1 && method != Method::Exact(Arithmetic::Floats)
        {
            questions.par_iter().map(|question| answer(question.as_ref())).collect()
        } else {
            questions.iter().map(|question| answer(question.as_ref())).collect()
        };
        self.remember(questions, &answers);
        (self.progress)(
            rows.saturating_mul(self.plan.work_per_row()).saturating_sub(reported.load(Relaxed)),
        );
        answers
    }

    fn cells(&self, answer: Answer) -> Cells {
        Arc::new(match answer {
            Answer::Measures { mut values, trials } => {
                values.extend(provenance(self.plan.header.method, trials));
                values
            }
            Answer::Unanswerable(reason) => {
                let mut values =
                    vec![Value::Empty; self.plan.measures.len() + AFTER_MEASURES.len() - 1];
                values.push(Value::Text(reason.into()));
                values
            }
        })
    }

    fn remember(&self, questions: &[Box<dyn Question>], answers: &[Cells]) {
        if questions.is_empty() {
            return;
        }
        let mut cache = self.cache.write().unwrap_or_else(PoisonError::into_inner);
        if cache.len() as u64 * self.plan.row_bytes > CACHE_BYTES {
            cache.clear();
        }
        cache.extend(questions.iter().map(|question| question.key()).zip(answers.iter().cloned()));
    }
}
