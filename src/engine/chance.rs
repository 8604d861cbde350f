//! Probabilities, for the algorithms that have to divide on the way.

use super::{Ratio, Weight, Whole, Wide};
use dashu_int::ops::Gcd;
use dashu_ratio::{RBig, Relaxed};

/// A non-negative number: `f64` for speed, [`Wide`] where that would underflow, or a [`Fraction`].
pub trait Chance: Clone + Send + Sync {
    /// What the dice of a single step are counted in.
    type Ways: Weight;

    fn share(part: &Self::Ways, total: &Self::Ways) -> Self;
    fn whole(number: u64) -> Self;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    fn over(&self, divisor: &Self) -> Self;
    fn is_zero(&self) -> bool;
    fn ratio(&self) -> Ratio;
    fn to_f64(&self) -> f64;

    /// Whether a few more products could underflow.
    fn is_faint(&self) -> bool {
        false
    }

    fn zero() -> Self {
        Self::whole(0)
    }

    fn total<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        let mut total = Self::zero();
        terms.into_iter().for_each(|term| total.add(term));
        total
    }
}

impl Chance for f64 {
    type Ways = Wide;

    fn share(part: &Wide, total: &Wide) -> Self {
        (*part / *total).to_f64()
    }

    fn whole(number: u64) -> Self {
        number as f64
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    fn ratio(&self) -> Ratio {
        Ratio::Float(Wide::new(*self))
    }

    fn to_f64(&self) -> f64 {
        *self
    }

    fn is_faint(&self) -> bool {
        *self < 1e-150 && *self > 0.0
    }
}

impl Chance for Wide {
    type Ways = Self;

    fn share(part: &Self, total: &Self) -> Self {
        *part / *total
    }

    fn whole(number: u64) -> Self {
        Self::new(number as f64)
    }

    fn add(&mut self, other: &Self) {
        *self = *self + *other;
    }

    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    fn over(&self, divisor: &Self) -> Self {
        *self / *divisor
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    fn ratio(&self) -> Ratio {
        Ratio::Float(*self)
    }

    fn to_f64(&self) -> f64 {
        Wide::to_f64(*self)
    }
}

/// A fraction that is reduced only for output. The denominators in a process share most of their
/// factors, so their common multiple is quick to find; a full reduction at each step is not.
#[derive(Clone)]
pub struct Fraction {
    above: Whole,
    below: Whole,
}

impl Chance for Fraction {
    type Ways = Whole;

    fn share(part: &Whole, total: &Whole) -> Self {
        let common = part.gcd(total);
        Self { above: part / &common, below: total / common }
    }

    fn whole(number: u64) -> Self {
        Self { above: number.into(), below: Whole::ONE }
    }

    fn add(&mut self, other: &Self) {
        if self.is_zero() {
            self.clone_from(other);
        } else if !other.is_zero() {
            let common = (&self.below).gcd(&other.below);
            let (mine, theirs) = (&other.below / &common, &self.below / common);
            self.above = &self.above * &mine + &other.above * theirs;
            self.below *= mine;
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self { above: &self.above * &other.above, below: &self.below * &other.below }
    }

    fn over(&self, divisor: &Self) -> Self {
        self.times(&Self::share(&divisor.below, &divisor.above))
    }

    fn is_zero(&self) -> bool {
        self.above.is_zero()
    }

    fn ratio(&self) -> Ratio {
        Ratio::Fraction(RBig::from_parts(self.above.clone().into(), self.below.clone()))
    }

    fn to_f64(&self) -> f64 {
        Relaxed::from_parts(self.above.clone().into(), self.below.clone()).to_f64_fast()
    }
}
