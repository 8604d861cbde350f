//! The two kinds of number that exact algorithms are written over.

use super::Wide;
use dashu_ratio::RBig;

/// The weight behind `--fractions`.
pub type Whole = dashu_int::UBig;

/// A count of equally likely ways for the dice to fall. Only [`Weight::share_of`] divides by the
/// total, so whole numbers stay whole until the output.
pub trait Weight: Clone + PartialOrd {
    fn of(ways: u64) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, smaller: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// For a divisor that leaves no remainder.
    fn over(&self, divisor: u64) -> Self;
    fn to_the(&self, exponent: u32) -> Self;
    fn share_of(&self, total: &Self) -> Ratio;
}

pub enum Ratio {
    Float(Wide),
    Fraction(RBig),
}

impl Weight for Wide {
    fn of(ways: u64) -> Self {
        Self::new(ways as f64)
    }

    fn plus(&self, other: &Self) -> Self {
        *self + *other
    }

    fn minus(&self, smaller: &Self) -> Self {
        *self - *smaller
    }

    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    fn over(&self, divisor: u64) -> Self {
        *self / Self::of(divisor)
    }

    fn to_the(&self, exponent: u32) -> Self {
        self.pow(exponent)
    }

    fn share_of(&self, total: &Self) -> Ratio {
        Ratio::Float(*self / *total)
    }
}

impl Weight for Whole {
    fn of(ways: u64) -> Self {
        ways.into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, smaller: &Self) -> Self {
        self - smaller
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, divisor: u64) -> Self {
        self / divisor
    }

    fn to_the(&self, exponent: u32) -> Self {
        self.pow(exponent as usize)
    }

    fn share_of(&self, total: &Self) -> Ratio {
        Ratio::Fraction(RBig::from_parts(self.clone().into(), total.clone()))
    }
}
