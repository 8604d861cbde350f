//! Weights in bulk: what long distributions need of them, in place and at a known cost.

use super::{Weight, Whole, Wide};
use dashu_int::ops::{BitTest, DivRem, Gcd};

pub trait Mass: Weight + Send + Sync + 'static {
    /// Whether nothing is ever rounded, so that subtracting is safe.
    const IS_WHOLE: bool;

    fn from_whole(whole: Whole) -> Self;
    fn wide(&self) -> Wide;
    fn is_zero(&self) -> bool;
    fn add(&mut self, other: &Self);
    /// None if that leaves a remainder.
    fn split(&self, divisor: &Self) -> Option<Self>;
    /// A number that both can be split by, and that is as large as it can be.
    fn common_divisor(&self, other: &Self) -> Self;
    /// The machine words that it takes beyond a float's.
    fn words(&self) -> f64;
    /// Adds the product of two polynomials to `out`, as far as that reaches.
    fn convolve(a: &[Self], b: &[Self], out: &mut [Self]);

    fn zero() -> Self {
        Self::of(0)
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        self.add(&a.times(b));
    }

    /// For a divisor that leaves no remainder.
    fn divided(&self, divisor: &Self) -> Self {
        self.split(divisor).expect("the divisor is a factor")
    }

    fn common_multiple(&self, other: &Self) -> Self {
        self.times(&other.divided(&self.common_divisor(other)))
    }

    fn sum<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::zero();
        terms.into_iter().for_each(|term| sum.add(term));
        sum
    }

    /// The ways to choose 0, 1, 2 and so on of `count` things, each chosen one in `ways` ways.
    fn binomials(count: u64, ways: &Self) -> impl Iterator<Item = Self> {
        let next = move |(chosen, term): &(u64, Self)| {
            let term = (*chosen < count).then(|| term.times(&Self::of(count - chosen)))?;
            Some((chosen + 1, term.over(chosen + 1).times(ways)))
        };
        std::iter::successors(Some((0, Self::of(1))), next).map(|(_, term)| term)
    }
}

impl Mass for Wide {
    const IS_WHOLE: bool = false;

    fn from_whole(whole: Whole) -> Self {
        whole.wide()
    }

    fn wide(&self) -> Wide {
        *self
    }

    #[inline]
    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self = *self + *other;
    }

    fn split(&self, divisor: &Self) -> Option<Self> {
        Some(*self / *divisor)
    }

    fn common_divisor(&self, other: &Self) -> Self {
        *other
    }

    fn words(&self) -> f64 {
        0.0
    }

    fn convolve(a: &[Self], b: &[Self], out: &mut [Self]) {
        Self::convolve(a, b, out);
    }
}

impl Mass for Whole {
    const IS_WHOLE: bool = true;

    fn from_whole(whole: Whole) -> Self {
        whole
    }

    fn wide(&self) -> Wide {
        let shift = self.bit_len().saturating_sub(64);
        let top = u64::try_from(self >> shift).expect("these are 64 bits at most");
        Wide::of(top) * Wide::of(2).pow(shift as u32)
    }

    #[inline]
    fn is_zero(&self) -> bool {
        Self::is_zero(self)
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn split(&self, divisor: &Self) -> Option<Self> {
        let (quotient, remainder) = self.div_rem(divisor);
        remainder.is_zero().then_some(quotient)
    }

    fn common_divisor(&self, other: &Self) -> Self {
        self.gcd(other)
    }

    fn words(&self) -> f64 {
        self.as_words().len() as f64
    }

    fn convolve(a: &[Self], b: &[Self], out: &mut [Self]) {
        for (shift, a) in a.iter().enumerate().take(out.len()).filter(|(_, a)| !a.is_zero()) {
            out[shift..].iter_mut().zip(b).for_each(|(out, b)| out.add_product(a, b));
        }
    }
}
