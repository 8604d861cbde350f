//! Rows with weights. Where its columns are no nodes yet, they are numbered by their places.

use super::Solved;
use crate::dice::form::cell::{self, at_least};
use crate::dice::form::{Frame, Id};
use crate::engine::{Budget, Line, Mass, Rows, TooLarge};
use std::rc::Rc;

/// The work of finding a row in a hash table.
pub const LOOKUP: f64 = 20.0;

#[derive(Clone)]
pub struct Joint<W> {
    pub frame: Frame,
    pub weights: Vec<W>,
    /// What the weights are shares of. A branch has only part of it.
    pub total: W,
    may_repeat: bool,
}

impl<W: Mass> Joint<W> {
    pub fn new(columns: impl IntoIterator<Item = Vec<i64>>, weights: Vec<W>, total: W) -> Self {
        let frame = Frame { rows: weights.len(), columns: (0..).zip(columns).collect() };
        Self { frame, weights, total, may_repeat: true }
    }

    pub fn single(column: Vec<i64>, weights: Vec<W>, total: W) -> Self {
        Self::new([column], weights, total)
    }

    /// Each of its rows, which must differ, has the whole weight.
    pub fn certain(frame: Frame) -> Self {
        Self { weights: vec![W::of(1); frame.rows], total: W::of(1), frame, may_repeat: false }
    }

    pub fn marked(mark: i64, columns: usize) -> Self {
        Self::new(vec![vec![mark]; columns], vec![W::of(1)], W::of(1))
    }

    pub fn of_line(line: Line<W>) -> Self {
        let beyond = (at_least(line.end()), line.beyond);
        let rows = (line.first..).zip(line.cells).chain([beyond]);
        let (column, weights) = rows.filter(|(_, weight)| !weight.is_zero()).unzip();
        Self::single(column, weights, line.total)
    }

    /// The first column.
    pub fn cells(&self) -> &[i64] {
        &self.frame.columns[0].1
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = (i64, &W)> + Clone {
        self.cells().iter().copied().zip(&self.weights)
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = (i64, &W)> + Clone {
        self.rows().filter(|(cell, _)| cell::is_number(*cell))
    }

    pub fn into_rows(mut self) -> Vec<(i64, W)> {
        self.frame.columns.swap_remove(0).1.into_iter().zip(self.weights).collect()
    }

    pub fn bytes(&self) -> f64 {
        let words = self.total.words() + self.frame.columns.len() as f64;
        300.0 + self.frame.rows as f64 * (24.0 + 8.0 * words)
    }

    /// Sorts a single column, and merges its equal cells.
    pub fn in_order(self) -> Self {
        if self.cells().is_sorted_by(|a, b| a < b) {
            return self;
        }
        let (total, mut distinct) = (self.total.clone(), Rows::new(1));
        let mut rows: Vec<(i64, W)> = Vec::new();
        for (cell, weight) in self.into_rows() {
            match rows.get_mut(distinct.number(&[cell])) {
                Some((_, known)) => known.add(&weight),
                None => rows.push((cell, weight)),
            }
        }
        rows.sort_unstable_by_key(|(cell, _)| *cell);
        let (column, weights) = rows.into_iter().unzip();
        Self::single(column, weights, total)
    }

    /// Cancels what all weights have in common, to keep later numbers short.
    pub fn reduced(mut self) -> Self {
        let is_useful = |common: &W| *common != W::of(1);
        let common = self.weights.iter().try_fold(self.total.clone(), |common, weight| {
            Some(weight.common_divisor(&common)).filter(is_useful)
        });
        if let Some(common) = common.filter(|_| W::IS_WHOLE) {
            self.weights
                .iter_mut()
                .chain([&mut self.total])
                .for_each(|weight| *weight = weight.divided(&common));
        }
        self
    }

    pub fn forget(&mut self, is_kept: impl Fn(Id) -> bool) {
        let before = self.frame.columns.len();
        self.frame.columns.retain(|(id, _)| is_kept(*id));
        self.may_repeat |= self.frame.columns.len() < before;
    }

    pub fn gather(&self, rows: &[u32], wanted: impl Fn(Id) -> bool) -> Self {
        let (frame, total) = (self.frame.gather(rows, wanted), self.total.clone());
        let weights = rows.iter().map(|&row| self.weights[row as usize].clone()).collect();
        Self { may_repeat: frame.columns.len() < self.frame.columns.len(), frame, weights, total }
    }

    pub fn merge(&mut self, budget: &Budget) -> Result<(), TooLarge> {
        if !std::mem::take(&mut self.may_repeat) || self.frame.rows < 2 {
            return Ok(());
        }
        let Frame { rows, columns } = &mut self.frame;
        budget.spend(*rows as f64 * (LOOKUP + 3.0 * columns.len() as f64 + self.total.words()))?;
        let mut distinct = Rows::new(columns.len());
        let numbers =
            distinct.numbers(&Vec::from_iter(columns.iter().map(|(_, column)| column)), *rows);
        if distinct.count() < *rows {
            let mut sums = vec![W::zero(); distinct.count()];
            numbers
                .iter()
                .zip(&self.weights)
                .for_each(|(&row, weight)| sums[row as usize].add(weight));
            columns
                .iter_mut()
                .enumerate()
                .for_each(|(place, (_, column))| *column = distinct.column(place));
            (*rows, self.weights) = (sums.len(), sums);
        }
        Ok(())
    }

    /// Pairs each row with every row of its own table, whose columns become the nodes `makes`.
    pub fn expand(
        &mut self,
        table_of_row: &[u32],
        tables: &[Rc<Self>],
        makes: &[Id],
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        let (common, factors) = common_total(tables.iter().map(|table| &table.total), budget)?;
        let table = |place: &u32| &*tables[*place as usize];
        let rows: usize = table_of_row.iter().map(|place| table(place).frame.rows).sum();
        let width = (self.frame.columns.len() + makes.len()) as f64;
        budget.hold(rows as f64, self.total.words() + common.words(), 16.0 * width + 16.0)?;
        budget.multiply::<W>(rows as f64, [self.total.words(), common.words()])?;
        budget.spend(rows as f64 * (10.0 + 5.0 * width))?;

        let mut weights = Vec::with_capacity(rows);
        for (weight, place) in self.weights.iter().zip(table_of_row) {
            let share = weight.times(&factors[*place as usize]);
            weights.extend(table(place).weights.iter().map(|weight| share.times(weight)));
        }
        for (_, column) in &mut self.frame.columns {
            let mut repeated = Vec::with_capacity(rows);
            column.iter().zip(table_of_row).for_each(|(&cell, place)| {
                repeated.resize(repeated.len() + table(place).frame.rows, cell)
            });
            *column = repeated;
        }
        for (index, &id) in makes.iter().enumerate() {
            let mut column = Vec::with_capacity(rows);
            table_of_row
                .iter()
                .for_each(|place| column.extend_from_slice(&table(place).frame.columns[index].1));
            self.frame.columns.push((id, column));
        }
        (self.frame.rows, self.weights, self.total) = (rows, weights, self.total.times(&common));
        Ok(())
    }

    /// The rows of some parts of one whole, which have the same columns. There must be some.
    pub fn mix(parts: Vec<Self>, budget: &Budget) -> Solved<W> {
        let (total, factors) = common_total(parts.iter().map(|part| &part.total), budget)?;
        let columns = parts[0].frame.columns.iter().map(|(id, _)| (*id, Vec::new())).collect();
        let mut all = Self {
            frame: Frame { rows: 0, columns },
            weights: Vec::new(),
            total,
            may_repeat: true,
        };
        for (part, factor) in parts.into_iter().zip(factors) {
            all.frame.rows += part.frame.rows;
            budget.multiply::<W>(part.frame.rows as f64, [part.total.words(), factor.words()])?;
            budget.hold(
                all.frame.rows as f64,
                all.total.words(),
                16.0 * all.frame.columns.len() as f64,
            )?;
            all.frame
                .columns
                .iter_mut()
                .for_each(|(id, column)| column.extend(part.frame.column(*id)));
            all.weights.extend(part.weights.iter().map(|weight| weight.times(&factor)));
        }
        Ok(all)
    }
}

/// A multiple of some totals, and what each has to be multiplied by to give it.
fn common_total<'a, W: Mass>(
    totals: impl Iterator<Item = &'a W> + Clone,
    budget: &Budget,
) -> Result<(W, Vec<W>), TooLarge> {
    let mut common = W::of(1);
    for total in totals.clone() {
        budget.multiply::<W>(5.0, [common.words(), total.words()])?;
        common = common.common_multiple(total);
    }
    let factors = totals.map(|total| common.divided(total)).collect();
    Ok((common, factors))
}
