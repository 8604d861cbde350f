//! Rolls the dice, each step for a column of trials at a time.

mod cards;
mod code;
mod columns;
mod hands;
mod lanes;
mod ready;
mod tally;

pub use tally::{Counts, MAX_OUTCOMES, simulate};

use super::form::cell::{Flaw, MAX_EFFORT, is_void, mark_of};
use super::form::{
    Action, Block, Case, Faces, Frame, Loop, Pool, Reader, Roll, Step, Wire, branch_of, select,
};
use super::syntax::Span;
use crate::engine::{COLUMN, Cup};
use ready::Ready;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What a step costs beside its rows, in rows.
const OVERHEAD: usize = 50;
/// Pools that are kept ready, for that many different inputs.
const READY_POOLS: usize = 256;

/// The error is a mark: the trials took too long.
type Rolled<T> = Result<T, i64>;

struct Roller<'a> {
    cup: Cup<'a>,
    /// The dice and steps that the present column of trials may still take.
    effort: f64,
    ready: FxHashMap<Case, Rc<Result<Ready, i64>>>,
}

impl<'a> Roller<'a> {
    fn new(cup: Cup<'a>) -> Self {
        Self { cup, effort: 0.0, ready: FxHashMap::default() }
    }

    /// The results of up to a column of trials.
    fn trials(&mut self, block: &Block, trials: usize) -> Rolled<Vec<i64>> {
        self.effort = (MAX_EFFORT * COLUMN) as f64;
        self.result(block, Frame::new(trials))
    }

    fn spend(&mut self, effort: f64, span: Span) -> Rolled<()> {
        self.effort -= effort;
        if self.effort < 0.0 { Err(Flaw::Tiring.at(span)) } else { Ok(()) }
    }

    fn result(&mut self, block: &Block, mut frame: Frame) -> Rolled<Vec<i64>> {
        self.run(block, &mut frame)?;
        Ok(frame.take(block.results[0]))
    }

    fn run(&mut self, block: &Block, frame: &mut Frame) -> Rolled<()> {
        for step in &block.steps {
            self.effort -= (frame.rows + OVERHEAD) as f64;
            let columns = match &step.action {
                Action::Op(..) | Action::Select { .. } => vec![frame.calculated(step)],
                Action::Branch { key, cuts, branches } if are_cheap(branches) => {
                    let needed = |branch: &Block| frame.only(&branch.needs);
                    let results = branches.iter().map(|branch| self.result(branch, needed(branch)));
                    let results = results.collect::<Rolled<Vec<_>>>()?;
                    vec![select(&frame.get(*key), cuts, results.iter().map(Vec::as_slice))]
                }
                Action::Branch { key, cuts, branches } => {
                    vec![self.branch(frame, *key, cuts, branches)?]
                }
                Action::Apart(block) => vec![self.result(block, Frame::new(frame.rows))?],
                Action::Pool(pool, templates) => self.pools(frame, step, pool, templates)?,
                Action::Process(process) => self.process(frame, step, process)?,
            };
            frame.columns.retain(|(id, _)| !step.ends.contains(id));
            frame.columns.extend(step.makes.iter().copied().zip(columns));
        }
        Ok(())
    }

    fn branch(
        &mut self,
        frame: &Frame,
        key: Wire,
        cuts: &[i64],
        branches: &[Block],
    ) -> Rolled<Vec<i64>> {
        let mut column = frame.get(key).into_owned();
        for (place, rows) in
            frame.split(key, cuts).iter().enumerate().filter(|(_, rows)| !rows.is_empty())
        {
            let results = match branches.get(place) {
                Some(branch) => {
                    self.result(branch, frame.gather(rows, |id| branch.needs.contains(&id)))?
                }
                None => rows
                    .iter()
                    .filter_map(|&row| branch_of(column[row as usize], cuts).err())
                    .collect(),
            };
            scatter(&results, rows, &mut column);
        }
        Ok(column)
    }

    /// Trials in which the pool has the same inputs are rolled together.
    fn pools(
        &mut self,
        frame: &Frame,
        step: &Step,
        pool: &Pool<Wire>,
        templates: &[Option<Block>],
    ) -> Rolled<Vec<Vec<i64>>> {
        let mut roll = |cells: &[i64], trials: usize| {
            if self.ready.len() > READY_POOLS {
                self.ready.clear();
            }
            let ready = self.ready.entry((step, cells.into()));
            let ready = ready
                .or_insert_with(|| pool.with(|wire| step.value(wire, cells)).map(Ready::new).into())
                .clone();
            let pool = match &*ready {
                Ok(pool) => pool,
                Err(mark) => return Ok(vec![vec![*mark; trials]; step.makes.len()]),
            };
            let templates = hands::Templates { blocks: templates, ids: &step.takes, cells };
            let coded = |roller: &mut Self| {
                let code = pool.code()?;
                let parts = roller.columns(pool, &code.parts, &templates, trials)?;
                Some(parts.map(|parts| code.read(&parts, &pool.pool)))
            };
            self.columns(pool, &pool.pool.folds, &templates, trials)
                .or_else(|| coded(self))
                .unwrap_or_else(|| self.hands(pool, &templates, trials))
        };
        if step.takes.is_empty() {
            return roll(&[], frame.rows);
        }
        let (cases, case_of_row) = frame.distinct(&step.takes);
        let mut rows_of_case = vec![Vec::new(); cases.count()];
        case_of_row.iter().zip(0..).for_each(|(&case, row)| rows_of_case[case as usize].push(row));
        let mut columns = vec![vec![0; frame.rows]; step.makes.len()];
        for (case, rows) in rows_of_case.iter().enumerate() {
            let results = roll(cases.row(case), rows.len())?;
            results
                .iter()
                .zip(&mut columns)
                .for_each(|(results, column)| scatter(results, rows, column));
        }
        Ok(columns)
    }

    fn process(&mut self, outer: &Frame, step: &Step, process: &Loop) -> Rolled<Vec<Vec<i64>>> {
        let mut columns = vec![vec![0; outer.rows]; step.makes.len()];
        let mut rows: Vec<_> = (0..outer.rows as u32).collect();
        let mut variables: Vec<_> =
            process.starts.iter().map(|&start| outer.get(start).into_owned()).collect();
        let mut round = 0;
        loop {
            let is_done =
                if round == 0 { vec![0; rows.len()] } else { variables.pop().unwrap_or_default() };
            let mut going_on = Vec::with_capacity(rows.len());
            for (place, &row) in rows.iter().enumerate() {
                let mark = variables
                    .iter()
                    .map(|variable| variable[place])
                    .chain([is_done[place]])
                    .filter(|&cell| is_void(cell))
                    .max();
                if mark.is_none() && is_done[place] == 0 {
                    going_on.push(place);
                    continue;
                }
                for (column, read) in columns.iter_mut().zip(&process.reads) {
                    column[row as usize] =
                        mark.unwrap_or(read.map_or(round, |variable| variables[variable][place]));
                }
            }
            if going_on.is_empty() {
                return Ok(columns);
            } else if going_on.len() < rows.len() {
                rows = going_on.iter().map(|&place| rows[place]).collect();
                variables.iter_mut().for_each(|variable| {
                    *variable = going_on.iter().map(|&place| variable[place]).collect()
                });
            }
            self.spend((rows.len() + OVERHEAD) as f64, process.span)?;
            let mut frame = outer.gather(&rows, |id| process.round.needs.contains(&id));
            frame.columns.extend(process.states.iter().copied().zip(variables));
            self.run(&process.round, &mut frame)?;
            variables =
                process.round.results.iter().map(|&wire| frame.get(wire).into_owned()).collect();
            round += 1;
        }
    }
}

/// Whether rolling both branches in every trial is quicker than parting the trials.
fn are_cheap(branches: &[Block]) -> bool {
    const MOST_DICE: i64 = 12;
    fn dice(block: &Block) -> i64 {
        let of_roll = |roll: &Roll<Wire>| match (roll.count, &roll.die.faces) {
            (Wire::Constant(count @ 0..=MOST_DICE), Faces::Range(_))
                if roll.die.explosion.is_none() =>
            {
                count
            }
            _ => MOST_DICE + 1,
        };
        let of_step = |step: &Step| match &step.action {
            Action::Op(..) | Action::Select { .. } => 1,
            Action::Apart(block) => dice(block),
            Action::Branch { branches, .. } => branches.iter().map(dice).sum(),
            Action::Pool(pool, _)
                if step.takes.is_empty()
                    && pool.folds.iter().all(|fold| matches!(fold.reader, Reader::Sum(_))) =>
            {
                pool.rolls.iter().map(of_roll).sum()
            }
            _ => MOST_DICE + 1,
        };
        block.steps.iter().take(MOST_DICE as usize + 1).map(of_step).sum()
    }
    branches.len() == 2 && branches.iter().map(dice).sum::<i64>() <= MOST_DICE
}

fn scatter(cells: &[i64], rows: &[u32], column: &mut [i64]) {
    rows.iter().zip(cells).for_each(|(&row, &cell)| column[row as usize] = cell);
}

/// Fails with the worst of a column's marks.
fn unmarked(column: Vec<i64>) -> Rolled<Vec<i64>> {
    mark_of(column.iter().copied()).map_or(Ok(column), Err)
}
