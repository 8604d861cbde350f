//! The distribution of a whole number, as a weight for each number in a row.

mod best;
mod keep;
mod power;

pub use best::Best;

use super::{Budget, Mass, TooLarge};

#[derive(Clone)]
pub struct Line<W> {
    pub first: i64,
    pub cells: Vec<W>,
    /// The weight of all the numbers past the cells. The cells are exact even where it is not zero.
    pub beyond: W,
    pub total: W,
}

/// The work of one product in a convolution of floats, which runs in vector registers.
const FLOAT_PRODUCT: f64 = 0.2;

impl<W: Mass> Line<W> {
    /// `weights` come to `total` with `beyond`. There must be some.
    pub fn new<'a>(
        weights: impl Iterator<Item = (i64, &'a W)> + Clone,
        total: W,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let numbers = weights.clone().map(|(number, _)| number);
        let (first, last) = (numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0));
        let mut cells = zeros::<W>((last - first) as f64 + 1.0, total.words(), budget)?;
        weights.for_each(|(number, weight)| cells[(number - first) as usize].add(weight));
        Ok(Self { first, cells, beyond: W::zero(), total })
    }

    /// The first number past the cells.
    pub fn end(&self) -> i64 {
        self.first + self.cells.len() as i64
    }

    fn is_cut(&self) -> bool {
        !self.beyond.is_zero()
    }

    fn is_uniform(&self) -> bool {
        !self.is_cut() && self.cells.iter().all(|cell| *cell == self.cells[0])
    }

    /// The distribution of minus the number, for a line with nothing beyond.
    pub fn negated(mut self) -> Self {
        self.cells.reverse();
        Self { first: 1 - self.end(), ..self }
    }

    /// With all that lies beyond taken for the next number.
    pub fn closed(mut self) -> Self {
        self.cells.push(self.beyond);
        Self { beyond: W::zero(), ..self }
    }

    /// The sum of two independent numbers.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self, TooLarge> {
        let (a, b) = (&self.cells, &other.cells);
        let known = [self, other].into_iter().filter(|line| line.is_cut());
        let len = known.map(|line| line.cells.len()).min().unwrap_or(a.len() + b.len() - 1);
        let products = a.len().min(len) as f64 * b.len().min(len) as f64;
        match W::IS_WHOLE {
            true => budget.multiply::<W>(products, [self.total.words(), other.total.words()])?,
            false => budget.spend(products * FLOAT_PRODUCT)?,
        }
        let total = self.total.times(&other.total);
        let mut cells = zeros(len as f64, total.words(), budget)?;
        W::convolve(a, b, &mut cells);

        let mut beyond = self.beyond.times(&other.total);
        if self.is_cut() || other.is_cut() {
            let mut too_far = other.beyond.plus(&W::sum(b.iter().skip(len)));
            for (place, weight) in a.iter().enumerate() {
                beyond.add_product(weight, &too_far);
                let joins = len.checked_sub(place + 1).and_then(|place| b.get(place));
                joins.into_iter().for_each(|weight| too_far.add(weight));
            }
        }
        Ok(Self { first: self.first + other.first, cells, beyond, total })
    }

    /// The sum of any number of draws from `again` and a last one from `stop`, which share a
    /// total, with `len` cells. No number in `again` is below 1.
    pub fn chain(
        stop: &Self,
        again: &[(i64, W)],
        len: usize,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let least = again.iter().map(|&(step, _)| step as usize).min().unwrap_or(len);
        let depth = len.div_ceil(least);
        let words = super::words_of_power(&stop.total, depth as f64);
        budget.multiply::<W>(len as f64 * (again.len() + 2) as f64, [words, 1.0])?;
        let total = stop.total.to_the(depth as u32);
        // Each cell is the weight of passing through its number, and then of stopping there.
        let (mut cells, mut beyond) = (zeros::<W>(len as f64, words, budget)?, W::zero());
        cells[0] = total.clone();
        let stops = W::sum(&stop.cells);
        for place in 0..len {
            if !cells[place].is_zero() {
                let share = cells[place].divided(&stop.total);
                for (step, weight) in again {
                    let next = cells.get_mut(place + *step as usize);
                    next.unwrap_or(&mut beyond).add_product(&share, weight);
                }
                cells[place] = share.times(&stops);
            }
        }
        Self { first: 0, cells, beyond, total }.plus(&Self { total: stops, ..stop.clone() }, budget)
    }
}

fn zeros<W: Mass>(len: f64, words: f64, budget: &Budget) -> Result<Vec<W>, TooLarge> {
    budget.hold(len, words, 0.0)?;
    budget.spend(len * (10.0 + words))?;
    Ok(vec![W::zero(); len as usize])
}
