//! A computed number, as reports state it.

use super::Value;
use crate::engine::{Ratio, Wide, margin};
use compact_str::{CompactString, ToCompactString};

/// Few enough that the order of a sum does not show in a report.
const SIGNIFICANT_DIGITS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// The nearest `f64`, which for a very rare outcome is 0.
    pub value: f64,
    /// A decimal or a fraction. It is written once here, as many rows may share one answer.
    pub text: CompactString,
    pub is_fraction: bool,
    pub sense: Sense,
    /// The ends of the 95 % interval of a simulated figure.
    pub interval: Option<Box<[Value; 2]>>,
}

/// What the digits cannot tell: whether the figure is a chance, and if so whether 0 and 1 are true.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sense {
    Impossible,
    Uncertain,
    Certain,
    Amount,
    /// A difference of chances.
    Change,
    /// A difference of amounts.
    Shift,
}

impl Sense {
    /// For a chance of which only the digits are known.
    pub fn of_chance(value: f64) -> Self {
        match value {
            0.0 => Self::Impossible,
            1.0 => Self::Certain,
            0.0..1.0 => Self::Uncertain,
            _ => Self::Change,
        }
    }
}

impl Figure {
    pub fn new(ratio: Ratio, sense: Sense) -> Self {
        let (value, text, is_fraction) = match ratio {
            Ratio::Float(number) => (number.to_f64(), decimal(number), false),
            Ratio::Fraction(ratio) => (ratio.to_f64().value(), ratio.to_compact_string(), true),
        };
        Self { value, text, is_fraction, sense, interval: None }
    }

    /// A whole number that must keep all its digits.
    pub fn count(count: u64) -> Self {
        Self { text: count.to_compact_string(), ..Self::float(count as f64, Sense::Amount) }
    }

    pub fn estimate(value: f64, interval: [f64; 2], sense: Sense) -> Self {
        let ends = interval.map(|end| Value::Figure(Self::float(end, sense)));
        Self { interval: Some(Box::new(ends)), ..Self::float(value, sense) }
    }

    pub fn float(value: f64, sense: Sense) -> Self {
        let mut figure = Self::new(Ratio::Float(Wide::new(value.abs())), sense);
        if value < 0.0 {
            figure.value = -figure.value;
            figure.text.insert(0, '-');
        }
        figure
    }

    pub fn is_chance(&self) -> bool {
        !matches!(self.sense, Sense::Amount | Sense::Shift)
    }

    pub fn ends(&self) -> Option<[f64; 2]> {
        let [low, high] = self.interval.as_deref()?;
        Some([low.figure()?.value, high.figure()?.value])
    }

    /// How far the interval reaches from a simulated figure.
    pub fn margin(&self) -> Option<f64> {
        Some(margin(self.value, self.ends()?))
    }
}

/// Writes the number as C's `%.12g` would, but for any exponent.
fn decimal(number: Wide) -> CompactString {
    if number == Wide::ZERO {
        return "0".into();
    }
    let (digits, power) = number.decimal(SIGNIFICANT_DIGITS);
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(digits);
    let is_plain = (-4..SIGNIFICANT_DIGITS as i32).contains(&power);
    let whole_digits = if is_plain { power + 1 } else { 1 };
    let (whole, decimals) = digits.split_at(whole_digits.max(0) as usize);
    let decimals = decimals.trim_end_matches('0');

    let mut text = CompactString::new(whole);
    if whole.is_empty() {
        text.push_str(&"0.000"[..(2 - whole_digits) as usize]);
    } else if !decimals.is_empty() {
        text.push('.');
    }
    text.push_str(decimals);
    if !is_plain {
        text.push('e');
        text.push_str(buffer.format(power));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_have_twelve_digits_and_no_padding() {
        for (number, text) in [
            (0.0, "0"),
            (1.0, "1"),
            (1.0 - 1e-14, "1"),
            (0.5, "0.5"),
            (2.0 / 3.0, "0.666666666667"),
            (100.0, "100"),
            (100.0 / 3.0, "33.3333333333"),
            (0.000_125, "0.000125"),
            (0.000_012_5, "1.25e-5"),
            (1e-30, "1e-30"),
            (3e12, "3e12"),
        ] {
            assert_eq!(decimal(Wide::new(number)), text);
        }
    }
}
