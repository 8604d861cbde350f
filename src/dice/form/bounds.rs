//! What is known of a number: ahead of any roll, or of a roll that was cut.

use super::cell::{self, Cell, LIMIT, UNKNOWN};

/// Stays beyond [`LIMIT`] whatever number it is divided by.
const INFINITE: i128 = 1 << 124;

/// Either end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: i128,
    pub high: i128,
}

impl Bounds {
    pub const ANY: Self = Self { low: -INFINITE, high: INFINITE };
    /// Of a mark that stands for no number.
    pub const NONE: Self = Self { low: INFINITE, high: -INFINITE };

    pub fn new(low: impl Into<i128>, high: impl Into<i128>) -> Self {
        let (low, high, limit) = (low.into(), high.into(), i128::from(LIMIT));
        Self {
            low: if low < -limit { -INFINITE } else { low.min(limit) },
            high: if high > limit { INFINITE } else { high.max(-limit) },
        }
    }

    pub fn from(low: impl Into<i128>) -> Self {
        Self::new(low, INFINITE)
    }

    pub fn around(ends: impl IntoIterator<Item = i128>) -> Self {
        let point = |end| Self { low: end, high: end };
        let Self { low, high } = ends.into_iter().map(point).fold(Self::NONE, Self::or);
        Self::new(low, high)
    }

    pub fn of(cell: i64) -> Self {
        match cell::read(cell) {
            Cell::Number(number) => Self::new(number, number),
            Cell::AtLeast(low) => Self::from(low),
            Cell::AtMost(high) => Self::new(-INFINITE, high),
            Cell::Mark(UNKNOWN) => Self::ANY,
            Cell::Mark(_) => Self::NONE,
        }
    }

    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn least(self) -> Option<i64> {
        self.low.try_into().ok()
    }

    pub fn most(self) -> Option<i64> {
        self.high.try_into().ok()
    }

    pub fn is_finite(self) -> bool {
        self.least().and(self.most()).is_some()
    }

    /// As much of it as a cell can tell.
    pub fn cell(self) -> i64 {
        match (self.least(), self.most()) {
            (Some(low), Some(high)) if low == high => low,
            (Some(low), _) => cell::at_least(low),
            (None, Some(high)) => cell::at_most(high),
            (None, None) => UNKNOWN,
        }
    }
}
