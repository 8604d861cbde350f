//! The sum of many equal dice.

use super::{Line, zeros};
use crate::engine::{Budget, Mass, TooLarge, words_of_power};

impl<W: Mass> Line<W> {
    pub fn times(&self, count: u32, budget: &Budget) -> Result<Self, TooLarge> {
        match count {
            0 => Self::new([(0, &W::of(1))].into_iter(), W::of(1), budget),
            1 => Ok(self.clone()),
            _ if self.is_uniform() => self.fair_power(count, budget),
            _ if W::IS_WHOLE => self.whole_power(count, budget),
            _ => {
                let half = self.times(count / 2, budget)?;
                let even = half.plus(&half, budget)?;
                if count % 2 == 1 { even.plus(self, budget) } else { Ok(even) }
            }
        }
    }

    /// The derivative of ((1 - x^s) / (1 - x))^n gives each coefficient from three earlier ones.
    /// In floats that is stable up to the middle, and the rest is its mirror image.
    fn fair_power(&self, count: u32, budget: &Budget) -> Result<Self, TooLarge> {
        let (n, sides) = (count as usize, self.cells.len());
        let (last, ways) = (n * (sides - 1), W::of(sides as u64));
        let words = words_of_power(&ways, count.into());
        budget.multiply::<W>(3.0 * last as f64, [words, 1.0])?;
        let mut cells = zeros::<W>(last as f64 + 1.0, words, budget)?;
        (cells[0], cells[last]) = (W::of(1), W::of(1));
        for k in 1..=last / 2 {
            let term = |back: usize, factor: usize| cells[k - back].times(&W::of(factor as u64));
            let mut sum = term(1, n + k - 1);
            if k > sides {
                sum.add(&term(sides + 1, last + sides + 1 - k));
            }
            if k >= sides {
                sum = sum.minus(&term(sides, (n + 1) * sides - k));
            }
            cells[k] = sum.over(k as u64);
            cells[last - k] = cells[k].clone();
        }
        let first = self.first * i64::from(count);
        Ok(Self { first, cells, beyond: W::zero(), total: ways.to_the(count) })
    }

    /// J. C. P. Miller's recurrence for the power of a series, which subtracts.
    fn whole_power(&self, count: u32, budget: &Budget) -> Result<Self, TooLarge> {
        let (n, die) = (count as usize, &self.cells);
        let len = if self.is_cut() { die.len() } else { n * (die.len() - 1) + 1 };
        let faces: Vec<_> = (1..die.len()).filter(|&face| !die[face].is_zero()).collect();
        let words = words_of_power(&self.total, count.into());
        let products = len as f64 * (faces.len() + 2) as f64;
        budget.multiply::<W>(products, [words, self.total.words() + 1.0])?;
        let mut cells = zeros::<W>(len as f64, words, budget)?;
        cells[0] = die[0].to_the(count);
        for k in 1..len {
            let mut sums = [W::zero(), W::zero()];
            for &face in faces.iter().take_while(|&&face| face <= k) {
                let factor = die[face].times(&W::of(((n + 1) * face).abs_diff(k) as u64));
                sums[usize::from((n + 1) * face < k)].add_product(&factor, &cells[k - face]);
            }
            cells[k] = sums[0].minus(&sums[1]).divided(&die[0].times(&W::of(k as u64)));
        }
        let total = self.total.to_the(count);
        let beyond = total.minus(&W::sum(&cells));
        Ok(Self { first: self.first * i64::from(count), cells, beyond, total })
    }
}
