//! A float that neither overflows nor underflows: 6^10000 and its reciprocal both fit.

use fearless_simd::{Level, dispatch};
use std::ops::{Add, Div, Mul, Sub};

/// The non-negative number `mantissa * STEP^scale`, with the precision of an `f64`.
///
/// The mantissa stays within `LOW..HIGH`, so each number has one form and the fields compare in
/// order. Only the four IEEE operations are used, which give the same bits on every CPU.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Wide {
    scale: i32,
    mantissa: f64,
}

const HIGH: f64 = f64::from_bits((1023 + 256) << 52);
const LOW: f64 = 1.0 / HIGH;
const STEP: f64 = HIGH * HIGH;

/// Floats this large have no fraction, so adding it rounds, ties to even, without a library call.
const WHOLE: f64 = (1u64 << 52) as f64;

/// The powers of ten that an `f64` holds exactly.
const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

impl Wide {
    pub const ZERO: Self = Self { scale: i32::MIN / 4, mantissa: 0.0 };

    pub fn new(value: f64) -> Self {
        Self::normalised(value, 0)
    }

    fn normalised(mantissa: f64, scale: i32) -> Self {
        if mantissa >= HIGH {
            Self { scale: scale + 1, mantissa: mantissa / STEP }
        } else if mantissa >= LOW {
            Self { scale, mantissa }
        } else if mantissa > 0.0 {
            Self { scale: scale - 1, mantissa: mantissa * STEP }
        } else {
            Self::ZERO
        }
    }

    /// The mantissa that this number would have at `scale`.
    fn at_scale(self, scale: i32) -> f64 {
        match self.scale - scale {
            0 => self.mantissa,
            -1 => self.mantissa / STEP,
            -2 => self.mantissa / STEP / STEP,
            ..0 => 0.0,
            1 => self.mantissa * STEP,
            _ => self.mantissa * STEP * STEP,
        }
    }

    pub fn to_f64(self) -> f64 {
        self.at_scale(0)
    }

    pub fn pow(self, exponent: u32) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return Self::new(1.0) };
        (0..top_bit).rev().fold(self, |power, bit| {
            if exponent >> bit & 1 == 1 { power * power * self } else { power * power }
        })
    }

    pub fn sqrt(self) -> Self {
        let odd = if self.scale % 2 == 0 { 1.0 } else { HIGH };
        Self::normalised(self.mantissa.sqrt() * odd, self.scale.div_euclid(2))
    }

    pub fn log2(self) -> f64 {
        libm::log2(self.mantissa) + 512.0 * f64::from(self.scale)
    }

    /// Adds the product of two polynomials to `out`, as far as that reaches. Coefficients of one
    /// scale multiply as plain floats.
    pub fn convolve(a: &[Self], b: &[Self], out: &mut [Self]) {
        let (a, b, mut sums) = (runs(a), runs(b), Vec::new());
        for (a, b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            let Some(out) = out.get_mut(a.start + b.start..) else { continue };
            let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
            sums.clear();
            sums.resize(out.len().min(a.len() + b.len() - 1), 0.0);
            dispatch!(Level::new(), _ => multiply(&short.mantissas, &long.mantissas, &mut sums));
            for (out, &sum) in out.iter_mut().zip(&sums) {
                let sum = Self::normalised(sum, a.scale + b.scale);
                *out = *out + Self::normalised(sum.mantissa, sum.scale);
            }
        }
    }

    /// The leading `places` decimal digits of a positive number, rounded, and the power of ten of
    /// the first: 0.0625 to two places is `(62, -2)`.
    pub fn decimal(self, places: usize) -> (u64, i32) {
        let power_of_two = (self.mantissa.to_bits() >> 52) as i64 - 1023 + 512 * self.scale as i64;
        // log10(2) in fixed point. The guess is right or one too low.
        let mut power = ((power_of_two * 1_292_913_986) >> 32) as i32;
        loop {
            let scaled = self.times_ten_to(places as i32 - 1 - power).to_f64();
            let digits = scaled + WHOLE - WHOLE;
            if digits < POWERS_OF_TEN[places] {
                return (digits as u64, power);
            }
            power += 1;
        }
    }

    fn times_ten_to(self, power: i32) -> Self {
        let size = power.unsigned_abs();
        let factor = Self::new(POWERS_OF_TEN[size as usize % 22]) * Self::new(1e22).pow(size / 22);
        if power < 0 { self / factor } else { self * factor }
    }
}

/// Neighbouring coefficients that share a scale.
struct Run {
    start: usize,
    scale: i32,
    mantissas: Vec<f64>,
}

impl Run {
    fn len(&self) -> usize {
        self.mantissas.len()
    }
}

fn runs(coefficients: &[Wide]) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (start, &Wide { scale, mantissa }) in coefficients.iter().enumerate() {
        match runs.last_mut() {
            Some(run) if run.scale == scale || mantissa == 0.0 => run.mantissas.push(mantissa),
            _ if mantissa == 0.0 => {}
            _ => runs.push(Run { start, scale, mantissas: vec![mantissa] }),
        }
    }
    runs
}

#[inline(always)]
fn multiply(short: &[f64], long: &[f64], sums: &mut [f64]) {
    for (shift, factor) in short.iter().enumerate().take(sums.len()) {
        if *factor != 0.0 {
            sums[shift..].iter_mut().zip(long).for_each(|(sum, other)| *sum += factor * other);
        }
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.scale == other.scale {
            return Self::normalised(self.mantissa + other.mantissa, self.scale);
        } else if self.mantissa == 0.0 || other.mantissa == 0.0 {
            return if self.mantissa == 0.0 { other } else { self };
        }
        let (larger, smaller) =
            if self.scale < other.scale { (other, self) } else { (self, other) };
        Self::normalised(larger.mantissa + smaller.at_scale(larger.scale), larger.scale)
    }
}

impl Sub for Wide {
    type Output = Self;

    /// Stops at zero.
    fn sub(self, other: Self) -> Self {
        Self::normalised(self.mantissa - other.at_scale(self.scale), self.scale)
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::normalised(self.mantissa * other.mantissa, self.scale + other.scale)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::normalised(self.mantissa / other.mantissa, self.scale - other.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    #[test]
    fn arithmetic_and_digits_match_plain_floats_where_those_reach() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut draw =
            || random.random_range(1.0..10.0) * 10f64.powi(random.random_range(-140..140));
        for _ in 0..5_000 {
            let (a, b) = (draw(), draw());
            let (x, y) = (Wide::new(a), Wide::new(b));
            assert_eq!((x + y).to_f64(), a + b);
            assert_eq!((x - y).to_f64(), (a - b).max(0.0));
            assert_eq!((x * y).to_f64(), a * b);
            assert_eq!((x / y).to_f64(), a / b);
            assert_eq!(x < y, a < b);
            let (digits, power) = x.decimal(9);
            assert_eq!(format!("{digits}e{power}"), format!("{a:.8e}").replace('.', ""));
        }
    }

    #[test]
    fn digits_survive_far_below_the_smallest_float() {
        let tiny = Wide::new(1.0) / Wide::new(6.0).pow(1000);
        assert_eq!(tiny.to_f64(), 0.0);
        assert_eq!(tiny.decimal(12), (705_910_458_617, -779));
    }

    #[test]
    fn rounding_up_carries_into_the_next_power() {
        assert_eq!(Wide::new(0.999_96).decimal(4), (1000, 0));
        assert_eq!(Wide::new(0.0625).decimal(2), (62, -2));
    }
}
