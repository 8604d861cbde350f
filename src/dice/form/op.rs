//! Arithmetic on whole numbers: on one cell, on bounds and on a column.

use super::Bounds;
use super::cell::{Flaw, is_number, is_void};
use crate::dice::syntax::Span;
use fearless_simd::{Level, dispatch};

/// A comparison gives 1 or 0. A divisor is above 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Modulo,
    Gcd,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// No result of two numbers of this many bits is too large.
const SMALL_BITS: u32 = 29;

impl Op {
    #[inline(always)]
    fn of_numbers(self, a: i64, b: i64) -> Option<i64> {
        Some(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.checked_mul(b)?,
            Self::Divide => a.checked_div_euclid(b)?,
            Self::Modulo => a.checked_rem_euclid(b)?,
            Self::Gcd => num_integer::gcd(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
        })
    }

    #[inline]
    pub fn apply(self, a: i64, b: i64, span: Span) -> i64 {
        if is_number(a) && is_number(b) {
            let result = self.of_numbers(a, b).filter(|&result| is_number(result));
            return result.unwrap_or_else(|| Flaw::Overflow.at(span));
        }
        let void = [a, b].into_iter().filter(|&cell| is_void(cell)).max();
        void.unwrap_or_else(|| self.bounds(Bounds::of(a), Bounds::of(b)).cell())
    }

    pub fn is_comparison(self) -> bool {
        matches!(self, Self::Less | Self::AtMost | Self::Equal | Self::Unequal)
    }

    pub fn bounds(self, a: Bounds, b: Bounds) -> Bounds {
        let corners = |b: [i128; 2], result: fn(i128, i128) -> i128| {
            Bounds::around([a.low, a.high].into_iter().flat_map(|a| b.map(|b| result(a, b))))
        };
        let truth = |must: bool, may: bool| Bounds::new(must, may);
        let may_meet = a.low <= b.high && b.low <= a.high;
        let must_meet = a.low == a.high && a == b;
        match self {
            Self::Add => Bounds::new(a.low + b.low, a.high + b.high),
            Self::Subtract => Bounds::new(a.low - b.high, a.high - b.low),
            Self::Multiply => corners([b.low, b.high], i128::saturating_mul),
            Self::Divide => corners([b.low.max(1), b.high.max(1)], i128::div_euclid),
            Self::Modulo => Bounds::new(0, b.high.max(1) - 1),
            Self::Gcd => Bounds::new(1, b.high.max(1)),
            Self::Min => Bounds::new(a.low.min(b.low), a.high.min(b.high)),
            Self::Max => Bounds::new(a.low.max(b.low), a.high.max(b.high)),
            Self::Less => truth(a.high < b.low, a.low < b.high),
            Self::AtMost => truth(a.high <= b.low, a.low <= b.high),
            Self::Equal => truth(must_meet, may_meet),
            Self::Unequal => truth(!may_meet, !must_meet),
        }
    }

    pub fn column(self, a: &[i64], b: &[i64], span: Span) -> Vec<i64> {
        let mut out = vec![0; a.len()];
        if !dispatch!(Level::new(), _ => self.small_column(a, b, &mut out)) {
            let pairs = a.iter().zip(b);
            out.iter_mut().zip(pairs).for_each(|(out, (&a, &b))| *out = self.apply(a, b, span));
        }
        out
    }

    /// A loop of its own for each operation, in vector registers. False if a cell was not small.
    #[inline(always)]
    fn small_column(self, a: &[i64], b: &[i64], out: &mut [i64]) -> bool {
        let mut bits = 0;
        macro_rules! each {
            ($result:expr) => {
                for (out, (&a, &b)) in out.iter_mut().zip(a.iter().zip(b)) {
                    bits |= a.wrapping_add(1 << SMALL_BITS) | b.wrapping_add(1 << SMALL_BITS);
                    *out = $result(i64::from(a as i32), i64::from(b as i32));
                }
            };
        }
        macro_rules! plainly {
            ($($op:ident),*) => {
                match self {
                    $(Self::$op => each!(|a, b| Self::$op.of_numbers(a, b).unwrap_or(0)),)*
                    Self::Multiply => each!(i64::wrapping_mul),
                    // A float holds such a quotient closely enough, and divides faster.
                    Self::Divide => each!(|a, b| (a as f64 / b as f64).floor() as i64),
                }
            };
        }
        plainly!(Add, Subtract, Modulo, Gcd, Min, Max, Less, AtMost, Equal, Unequal);
        bits >> (SMALL_BITS + 1) == 0
    }
}
