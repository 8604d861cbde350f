//! Exact odds. A table holds each way that the living nodes can stand, with its weight; dice
//! multiply its rows, and rows merge again as nodes are forgotten.

mod dice;
mod faces;
mod joint;
mod pair;
mod pool;
mod process;
mod shared;

pub use shared::Shared;

use super::form::{Action, Block, Case, Frame, Id, Step, Wire, branch_of};
use super::lower::Target;
use super::odds::Odds;
use super::syntax::Slip;
use crate::engine::{Budget, Mass, TooLarge};
use joint::Joint;
use rustc_hash::FxHashMap;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// An endless roll is first followed until this many halvings of its chance are left out.
const DEPTH: f64 = 46.0;
/// The same where a short look may leave no doubt.
const SHORT_DEPTH: f64 = 11.5;
/// The work that may go into bettering an answer that is good enough.
const POLISH: f64 = 1e8;

pub enum Failure {
    TooLarge,
    Slip(Slip),
}

impl From<TooLarge> for Failure {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// Follows endless rolls further and further, until what is left out does not show.
pub fn solve<W: Mass>(
    target: &Target,
    shared: &Shared<W>,
    budget: &Budget,
) -> Result<Odds<W>, Failure> {
    let mut depth = if target.may_settle() { SHORT_DEPTH } else { DEPTH };
    let mut good_enough = None;
    loop {
        let solver = Solver {
            budget,
            shared,
            depth,
            known: RefCell::default(),
            has_cut_process: Cell::new(false),
        };
        let odds = match solver.alone(&target.block, Frame::new(1)) {
            Ok(joint) => Odds::new(joint.into_rows(), target).map_err(Failure::Slip)?,
            Err(TooLarge) => return good_enough.ok_or(Failure::TooLarge),
        };
        let may_settle = target.may_settle() && depth < 1e5 && !solver.has_cut_process.get();
        if odds.is_whole()
            || odds.is_close() && !may_settle && (odds.is_settled || odds.is_sharp || depth > DEPTH)
        {
            return Ok(odds);
        } else if odds.is_close() {
            budget.cap(POLISH);
            good_enough = Some(odds);
        } else if depth > 4.0 * DEPTH && odds.outcomes.is_empty() && !may_settle {
            return Err(Failure::TooLarge);
        }
        budget.spend(1e6)?;
        depth *= 2.0;
    }
}

type Solved<W> = Result<Joint<W>, TooLarge>;

struct Solver<'a, W> {
    budget: &'a Budget,
    shared: &'a Shared<W>,
    depth: f64,
    known: RefCell<FxHashMap<Case, Rc<Joint<W>>>>,
    has_cut_process: Cell<bool>,
}

impl<W: Mass> Solver<'_, W> {
    /// The distribution of a block's result, in order. `frame` has one row, with what it needs.
    fn alone(&self, block: &Block, frame: Frame) -> Solved<W> {
        let Some(node) = block.results[0].id().filter(|_| block.needs.is_empty()) else {
            return self.afresh(block, frame);
        };
        if let Some(known) = self.shared.nodes.get(&node, self.depth) {
            return Ok(Joint::clone(&known));
        }
        let joint = self.afresh(block, frame)?;
        if !self.has_cut_process.get() {
            self.shared.nodes.offer(node, self.depth, joint.bytes(), || joint.clone().into());
        }
        Ok(joint)
    }

    fn afresh(&self, block: &Block, frame: Frame) -> Solved<W> {
        if let [a, b, Step { action: Action::Op(op, [first, _], span), takes, .. }] =
            &block.steps[..]
            && let (Action::Apart(x), Action::Apart(y), 2) = (&a.action, &b.action, takes.len())
        {
            let [x, y] = if *first == Wire::Node(a.makes[0]) { [x, y] } else { [y, x] };
            let [x, y] = [self.alone(x, Frame::new(1))?, self.alone(y, Frame::new(1))?];
            return pair::combine(*op, *span, x, y, self.budget);
        } else if let [only] = &block.steps[..]
            && matches!(only.action, Action::Pool(..) | Action::Process(_))
            && only.takes.is_empty()
        {
            return Ok(self.source(only, &[])?.in_order());
        }
        let mut joint = Joint::certain(frame);
        self.run(block, &mut joint, &[])?;
        let column = joint.frame.take(block.results[0]);
        Ok(Joint::single(column, joint.weights, joint.total).in_order())
    }

    /// The `pinned` columns are kept for later, whatever the block has no more use for.
    fn run(&self, block: &Block, joint: &mut Joint<W>, pinned: &[Id]) -> Result<(), TooLarge> {
        for step in &block.steps {
            let is_kept = |id: Id| pinned.contains(&id) || !step.ends.contains(&id);
            self.budget
                .spend(300.0 + 3.0 * (joint.frame.rows + joint.frame.columns.len()) as f64)?;
            match &step.action {
                Action::Op(..) | Action::Select { .. } => {
                    self.budget.hold(
                        joint.frame.rows as f64,
                        0.0,
                        8.0 * joint.frame.columns.len() as f64,
                    )?;
                    joint.frame.columns.push((step.makes[0], joint.frame.calculated(step)));
                }
                Action::Branch { key, cuts, branches } => {
                    joint.merge(self.budget)?;
                    *joint = self.branch(joint, (*key, cuts), branches, step.makes[0], &is_kept)?;
                }
                Action::Apart(_) | Action::Pool(..) | Action::Process(_) => {
                    joint.merge(self.budget)?;
                    let (cases, case_of_row) = joint.frame.distinct(&step.takes);
                    let tables =
                        (0..cases.count()).map(|case| self.remembered(step, cases.row(case)));
                    let tables = tables.collect::<Result<Vec<_>, _>>()?;
                    joint.forget(is_kept);
                    joint.expand(&case_of_row, &tables, &step.makes, self.budget)?;
                }
            }
            joint.forget(is_kept);
        }
        Ok(())
    }

    fn branch(
        &self,
        joint: &Joint<W>,
        (key, cuts): (Wire, &[i64]),
        branches: &[Block],
        makes: Id,
        is_kept: &dyn Fn(Id) -> bool,
    ) -> Solved<W> {
        let kept: Vec<_> =
            joint.frame.columns.iter().map(|(id, _)| *id).filter(|&id| is_kept(id)).collect();
        let mut parts = Vec::new();
        for (place, rows) in
            joint.frame.split(key, cuts).iter().enumerate().filter(|(_, rows)| !rows.is_empty())
        {
            let (mut part, column);
            if let Some(branch) = branches.get(place) {
                part = joint.gather(rows, |id| is_kept(id) || branch.needs.contains(&id));
                self.run(branch, &mut part, &kept)?;
                column = part.frame.get(branch.results[0]).into_owned();
            } else {
                let keys = joint.frame.get(key);
                column = rows
                    .iter()
                    .filter_map(|&row| branch_of(keys[row as usize], cuts).err())
                    .collect();
                part = joint.gather(rows, is_kept);
            }
            part.forget(|id| kept.contains(&id));
            part.frame.columns.push((makes, column));
            parts.push(part);
        }
        Joint::mix(parts, self.budget)
    }

    fn remembered(&self, step: &Step, cells: &[i64]) -> Result<Rc<Joint<W>>, TooLarge> {
        let case = (std::ptr::from_ref(step), cells.into());
        if let Some(known) = self.known.borrow().get(&case) {
            return Ok(known.clone());
        }
        let table = Rc::new(self.source(step, cells)?.reduced());
        self.budget.spend(2_000.0)?;
        self.budget.keep(table.bytes())?;
        self.known.borrow_mut().insert(case, table.clone());
        Ok(table)
    }

    /// The distribution of what a step makes, where the nodes that it takes have these `cells`.
    fn source(&self, step: &Step, cells: &[i64]) -> Solved<W> {
        match &step.action {
            Action::Apart(block) => self.alone(block, Frame::new(1)),
            Action::Process(process) => self.process(process, step, cells),
            Action::Pool(pool, templates) => match pool.with(|wire| step.value(wire, cells)) {
                Ok(pool) => {
                    let die = |block| self.alone(block, Frame::filled(1, &step.takes, cells));
                    let dice = templates.iter().map(|block| block.as_ref().map(die).transpose());
                    pool::solve(&pool, dice.collect::<Result<_, _>>()?, self.depth, self.budget)
                }
                Err(mark) => Ok(Joint::marked(mark, step.makes.len())),
            },
            _ => unreachable!("other steps roll no dice"),
        }
    }
}
