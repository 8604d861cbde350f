//! The nodes that are alive, a column for each. A row is a trial, or one way that things can stand.

use super::cell::{UNKNOWN, is_number, is_void};
use super::{Action, Bounds, Id, Step, Wire};
use crate::engine::Rows;
use std::borrow::Cow;
use std::hint::select_unpredictable;

#[derive(Clone, Default)]
pub struct Frame {
    pub rows: usize,
    pub columns: Vec<(Id, Vec<i64>)>,
}

/// The branch that a key takes, or else the mark that takes the place of them all.
#[inline]
pub fn branch_of(key: i64, cuts: &[i64]) -> Result<usize, i64> {
    if is_number(key) {
        return Ok(cuts.partition_point(|&cut| cut <= key));
    } else if is_void(key) {
        return Err(key);
    }
    let Bounds { low, high } = Bounds::of(key);
    let [first, last] = [low, high].map(|end| cuts.partition_point(|&cut| i128::from(cut) <= end));
    if first == last { Ok(first) } else { Err(UNKNOWN) }
}

/// Each row's cell from the branch that its key takes. A branch of one cell has it in every row.
pub fn select<'a>(
    keys: &[i64],
    cuts: &[i64],
    branches: impl Iterator<Item = &'a [i64]>,
) -> Vec<i64> {
    let masked = |cells: &'a [i64]| (cells, if cells.len() == 1 { 0 } else { usize::MAX });
    let branches = Vec::from_iter(branches.map(masked));
    let rows = keys.iter().enumerate();
    if let (&[cut], &[no, yes]) = (cuts, &branches[..])
        && keys.iter().fold(true, |all, &key| all & is_number(key))
    {
        let either = |(row, &key): (usize, &i64)| {
            select_unpredictable(key >= cut, yes.0[row & yes.1], no.0[row & no.1])
        };
        return rows.map(either).collect();
    }
    let any = |(row, &key): (usize, &i64)| match branch_of(key, cuts) {
        Ok(branch) => branches[branch].0[row & branches[branch].1],
        Err(mark) => mark,
    };
    rows.map(any).collect()
}

impl Frame {
    pub fn new(rows: usize) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// Rows that are all alike.
    pub fn filled(rows: usize, ids: &[Id], cells: &[i64]) -> Self {
        Self {
            rows,
            columns: ids.iter().zip(cells).map(|(&id, &cell)| (id, vec![cell; rows])).collect(),
        }
    }

    fn place(&self, id: Id) -> usize {
        self.columns.iter().rposition(|(own, _)| *own == id).expect("the plan keeps it alive")
    }

    pub fn column(&self, id: Id) -> &[i64] {
        &self.columns[self.place(id)].1
    }

    pub fn get(&self, wire: Wire) -> Cow<'_, [i64]> {
        match wire {
            Wire::Constant(cell) => vec![cell; self.rows].into(),
            Wire::Node(id) => self.column(id).into(),
        }
    }

    pub fn take(&mut self, wire: Wire) -> Vec<i64> {
        match wire {
            Wire::Constant(cell) => vec![cell; self.rows],
            Wire::Node(id) => self.columns.swap_remove(self.place(id)).1,
        }
    }

    pub fn only(&self, ids: &[Id]) -> Self {
        let columns = ids.iter().map(|&id| (id, self.column(id).to_vec()));
        Self { rows: self.rows, columns: columns.collect() }
    }

    /// Some rows of the columns that are `wanted`.
    pub fn gather(&self, rows: &[u32], wanted: impl Fn(Id) -> bool) -> Self {
        let columns = self.columns.iter().filter(|(id, _)| wanted(*id));
        let gather = |column: &[i64]| rows.iter().map(|&row| column[row as usize]).collect();
        Self {
            rows: rows.len(),
            columns: columns.map(|(id, column)| (*id, gather(column))).collect(),
        }
    }

    /// The distinct rows of some columns, and which of those each row is.
    pub fn distinct(&self, ids: &[Id]) -> (Rows, Vec<u32>) {
        let (mut distinct, columns) =
            (Rows::new(ids.len()), Vec::from_iter(ids.iter().map(|&id| self.column(id))));
        let numbers = distinct.numbers(&columns, self.rows);
        (distinct, numbers)
    }

    /// The rows that take each branch. Last come those that take none.
    pub fn split(&self, key: Wire, cuts: &[i64]) -> Vec<Vec<u32>> {
        let mut parts = vec![Vec::new(); cuts.len() + 2];
        for (&key, row) in self.get(key).iter().zip(0..) {
            parts[branch_of(key, cuts).unwrap_or(cuts.len() + 1)].push(row);
        }
        parts
    }

    /// What a step makes in which no dice are rolled.
    pub fn calculated(&self, step: &Step) -> Vec<i64> {
        match &step.action {
            Action::Op(op, [a, b], span) => op.column(&self.get(*a), &self.get(*b), *span),
            Action::Select { key, cuts, branches } => {
                let branches = branches.iter().map(|branch| match branch {
                    Wire::Constant(cell) => std::slice::from_ref(cell),
                    Wire::Node(id) => self.column(*id),
                });
                select(&self.get(*key), cuts, branches)
            }
            _ => unreachable!("each method rolls dice in its own way"),
        }
    }
}
