//! Figures rounded for people, without making the possible look impossible or the likely certain.

use crate::engine::{Effort, widest_margin};
use crate::question::{Figure, Method, Sense};
use compact_str::{CompactString, format_compact};

/// From here on a mean is shown with an exponent.
const HUGE: f64 = 1e12;
const FEW_DIGITS: usize = 7;

pub struct Numbers {
    /// The decimals of a percentage.
    decimals: u32,
    margin: f64,
}

impl Numbers {
    pub fn new(method: Method) -> Self {
        let margin = match method.sampling().map(|sampling| sampling.effort) {
            None => return Self { decimals: 1, margin: 0.0 },
            Some(Effort::Trials(trials)) => widest_margin(trials),
            Some(Effort::Precision(precision)) => precision,
        };
        // A long simulation earns the digits that it has settled.
        let decimals = (1..4).find(|&decimals| margin * scale(decimals + 2) >= 0.5).unwrap_or(4);
        Self { decimals, margin }
    }

    pub fn rounded(&self, figure: &Figure) -> CompactString {
        let (decimals, unit) = self.style(figure);
        let full = scale(self.decimals + 1 + u32::from(figure.is_chance()));
        // A half rounds up, even where a sum of floats fell a hair short of it.
        let units = (figure.value.abs() * full + 0.500_000_001) as u64;
        match figure.sense {
            Sense::Impossible => "0%".into(),
            Sense::Certain => "100%".into(),
            _ if figure.value.is_infinite() => ">1e308".into(),
            _ if figure.value.abs() >= HUGE => format_compact!("{:.2e}", figure.value),
            Sense::Amount | Sense::Change if figure.text == "0" => "0".into(),
            // A change is never shown as none, unless it may be noise.
            Sense::Change | Sense::Shift if units == 0 && figure.interval.is_none() => {
                let size = figure.value * full / scale(decimals);
                match (decimals..9).find(|&more| size.abs() * scale(more) >= 1.0) {
                    Some(decimals) => format_compact!("{size:+.*}{unit}", decimals as usize),
                    None => format_compact!("{size:+.0e}{unit}"),
                }
            }
            _ if figure.value < 0.0 => fixed("-", units, decimals, unit),
            Sense::Change | Sense::Shift => fixed("+", units, decimals, unit),
            _ if units == 0 => fixed("<", 1, decimals, unit),
            Sense::Uncertain if units >= full as u64 => fixed(">", full as u64 - 1, decimals, unit),
            _ => fixed("", units, decimals, unit),
        }
    }

    /// An outcome: all its digits if they are few, and else three or more that count.
    pub fn plain(&self, figure: &Figure) -> CompactString {
        let zeros = (0..9).find(|&zeros| figure.value.abs() * scale(zeros) >= 1.0);
        match zeros.filter(|_| figure.text.len() > FEW_DIGITS && figure.value.abs() < HUGE) {
            Some(zeros) => format_compact!("{:.*}", zeros as usize + 2, figure.value),
            None => figure.text.clone(),
        }
    }

    /// `±0.10%` for a simulated figure that chance has a part in.
    pub fn margin(&self, figure: &Figure) -> Option<CompactString> {
        let margin = figure.margin().filter(|&margin| {
            margin > 0.0 && matches!(figure.sense, Sense::Uncertain | Sense::Amount | Sense::Change)
        })?;
        let (decimals, unit) = self.style(figure);
        Some(self.plus_or_minus(margin, decimals, unit))
    }

    pub fn widest_margin(&self) -> CompactString {
        self.plus_or_minus(self.margin, self.decimals, "%")
    }

    fn style(&self, figure: &Figure) -> (u32, &'static str) {
        match figure.sense {
            Sense::Amount | Sense::Shift => (self.decimals + 1, ""),
            Sense::Change => (self.decimals, " pts"),
            _ => (self.decimals, "%"),
        }
    }

    /// Rounds up, so as not to claim more than is known.
    fn plus_or_minus(&self, margin: f64, decimals: u32, unit: &str) -> CompactString {
        let units = margin * scale(decimals + if unit.is_empty() { 1 } else { 3 });
        fixed("±", (units - 1e-9).ceil().max(1.0) as u64, decimals + 1, unit)
    }
}

fn scale(decimals: u32) -> f64 {
    10u64.pow(decimals) as f64
}

/// `units` of the last decimal place. Done by hand, as `format!` would take most of a long table's time.
fn fixed(sign: &str, units: u64, decimals: u32, unit: &str) -> CompactString {
    let one = 10u64.pow(decimals);
    let (mut whole, mut rest) = (itoa::Buffer::new(), itoa::Buffer::new());
    let mut text = CompactString::new(sign);
    text.extend([whole.format(units / one), ".", &rest.format(one + units % one)[1..], unit]);
    text
}
