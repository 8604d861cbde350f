//! Statistics of a distribution, in floats.

use crate::dice::odds::{Odds, Outcome};
use crate::engine::{Mass, Wide};

/// Sums that differ by less than this share of themselves differ only by rounding.
const ROUNDING: f64 = 1e-13;

pub struct Moments {
    pub mean: f64,
    pub variance: Wide,
    /// The mean of the fourth power of the distance from the mean.
    pub fourth: f64,
}

pub fn size([above, below]: Outcome) -> f64 {
    above as f64 / below as f64
}

impl Moments {
    pub fn of<W: Mass>(odds: &Odds<W>) -> Self {
        let total = odds.total.wide();
        let rows = odds
            .outcomes
            .iter()
            .chain(&odds.tails)
            .map(|(outcome, weight)| (size(*outcome), weight.wide() / total));
        let rows: Vec<_> = rows.collect();
        // Counted from the middle, so that a large offset costs no digits.
        let centre = middle(odds, 0.5).map_or(0.0, size);
        let [up, down] = [1.0, -1.0].map(|sign| {
            rows.iter()
                .map(|(size, chance)| (sign * (size - centre)).max(0.0) * chance.to_f64())
                .sum::<f64>()
        });
        let shift = if (up - down).abs() < ROUNDING * up { 0.0 } else { up - down };
        let square = |size: f64| (size - centre - shift) * (size - centre - shift);
        Self {
            mean: if (centre + shift).abs() < ROUNDING * up.max(down) {
                0.0
            } else {
                centre + shift
            },
            variance: rows
                .iter()
                .fold(Wide::ZERO, |sum, &(size, chance)| sum + Wide::new(square(size)) * chance),
            fourth: rows
                .iter()
                .map(|&(size, chance)| square(size) * square(size) * chance.to_f64())
                .sum(),
        }
    }
}

/// The least outcome that has at least this share of the weight at it or below.
pub fn middle<W: Mass>(odds: &Odds<W>, share: f64) -> Option<Outcome> {
    let (wanted, mut so_far) =
        (odds.total.wide() * Wide::new(share * (1.0 - ROUNDING)), odds.left_out[0].clone());
    let is_enough = |(_, weight): &&(Outcome, W)| {
        so_far.add(weight);
        match W::IS_WHOLE && share == 0.5 {
            true => so_far.plus(&so_far) >= odds.total,
            false => so_far.wide() >= wanted,
        }
    };
    odds.outcomes.iter().find(is_enough).map(|(outcome, _)| *outcome)
}
