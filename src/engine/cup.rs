//! Fair dice with any number of sides, a column at a time.

use super::alias::split;
use super::{Stream, lanes};
use fearless_simd::{Level, dispatch};
use rand::Rng;
use std::ops::{Add, Mul, Sub};

/// Random words that are drawn at once.
const STOCK: usize = 2048;
/// A column may be this long.
pub const COLUMN: usize = 2048;
/// An unfair draw has this many looked over.
const STRETCH: usize = 256;
/// Up to this many sides, 16 bits make a roll, and fewer than one in 256 has to be made again.
const FEW_SIDES: u32 = 256;

/// The integers that a column of dice is kept in. Narrow ones go further in a vector register.
pub trait Lane:
    Copy + Ord + Into<i64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// For a number that fits.
    fn of(number: i64) -> Self;
    fn nearest(number: i64) -> Self;
}

macro_rules! lanes {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            #[inline(always)]
            fn of(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn nearest(number: i64) -> Self {
                number.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}
lanes!(i16, i32, i64);

pub struct Cup<'a> {
    stream: &'a mut Stream,
    stock: Vec<u64>,
    used: usize,
}

impl<'a> Cup<'a> {
    pub fn new(stream: &'a mut Stream) -> Self {
        Self { stream, stock: vec![0; STOCK], used: STOCK }
    }

    pub fn below(&mut self, sides: u32) -> usize {
        below(self.stream, sides)
    }

    /// Fills `column` with numbers from `first` on, each of `sides` equally likely. It uses
    /// Lemire's method: a draw times the sides, unless that falls in the few that would bias it.
    pub fn roll<L: Lane>(&mut self, first: i64, sides: u32, column: &mut [L]) {
        macro_rules! roll {
            ($draw:ty, $product:ty) => {{
                let words = (column.len() * size_of::<$draw>()).div_ceil(8);
                if self.used + words > STOCK {
                    lanes::fill(Level::new(), &mut self.stock, self.stream);
                    self.stock.iter_mut().for_each(|word| *word = word.to_le());
                    self.used = 0;
                }
                let draws: &[$draw] = bytemuck::cast_slice(&self.stock[self.used..][..words]);
                self.used += words;
                let narrow = sides as $draw;
                let unfair = narrow.wrapping_neg() % narrow;
                let stream = &mut *self.stream;
                dispatch!(Level::new(), _ => {
                    let (first, narrow) = (L::of(first), narrow);
                    for (faces, draws) in column.chunks_mut(STRETCH).zip(draws.chunks(STRETCH)) {
                        let mut least = <$draw>::MAX;
                        let draws = draws.iter().map(|&draw| <$draw>::from_le(draw));
                        for (face, draw) in faces.iter_mut().zip(draws.clone()) {
                            let product = draw as $product * narrow as $product;
                            *face = first + L::of((product >> <$draw>::BITS) as $draw as i64);
                            least = least.min(draw.wrapping_mul(narrow));
                        }
                        for (face, draw) in faces.iter_mut().zip(draws).take_while(|_| least < unfair) {
                            if draw.wrapping_mul(narrow) < unfair {
                                *face = first + L::of(below(stream, sides) as i64);
                            }
                        }
                    }
                })
            }};
        }
        if sides <= FEW_SIDES { roll!(u16, u32) } else { roll!(u32, u64) }
    }
}

/// Fair to one part in 2⁴⁴. `rand` may change what its ranges give, with a version or a feature.
fn below(stream: &mut Stream, sides: u32) -> usize {
    split(stream.next_u64(), sides).0
}
