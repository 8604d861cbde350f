//! Weights into figures: exact ones, or estimates from counts of trials.

use super::summary::{Moments, middle};
use crate::dice::odds::{Odds, Outcome};
use crate::engine::{Mass, Ratio, Wide, Z, wilson};
use crate::question::{Figure, Sense};
use dashu_ratio::RBig;

pub trait Figures<W>: Sync {
    const IS_EXACT: bool;

    /// The chance of `part`. It is `is_whole` if nothing that was left out can belong to it.
    fn chance(&self, part: &W, odds: &Odds<W>, sense: Sense, is_whole: bool) -> Figure;
    /// The mean and the standard deviation.
    fn moments(&self, odds: &Odds<W>) -> [Figure; 2];
    /// The outcomes between which the median may lie.
    fn median_interval(&self, odds: &Odds<W>) -> Option<[Outcome; 2]>;
}

pub struct Exactly;
pub struct Counted;

impl<W: Mass> Figures<W> for Exactly {
    const IS_EXACT: bool = true;

    fn chance(&self, part: &W, odds: &Odds<W>, sense: Sense, is_whole: bool) -> Figure {
        let part = if sense == Sense::Certain { &odds.total } else { part };
        let ratio = if is_whole {
            part.share_of(&odds.total)
        } else {
            Ratio::Float(part.wide() / odds.total.wide())
        };
        Figure::new(ratio, sense)
    }

    fn moments(&self, odds: &Odds<W>) -> [Figure; 2] {
        let Moments { mean, variance, .. } = Moments::of(odds);
        let mut exact = None;
        if W::IS_WHOLE && odds.is_whole() {
            // Outcomes mostly share a denominator, and one reduction does for all those.
            let runs = odds.outcomes.chunk_by(|a, b| a.0[1] == b.0[1]).flat_map(|run| {
                [1, -1].map(|sign: i64| {
                    let mut sum = W::zero();
                    run.iter().for_each(|([above, _], weight)| {
                        sum.add_product(weight, &W::of((sign * above).max(0) as u64))
                    });
                    match sum.share_of(&odds.total.times(&W::of(run[0].0[1] as u64))) {
                        Ratio::Fraction(part) => part * RBig::from(sign),
                        Ratio::Float(_) => unreachable!("whole weights give fractions"),
                    }
                })
            });
            exact = Some(Figure::new(
                Ratio::Fraction(runs.fold(RBig::ZERO, |sum, part| sum + part)),
                Sense::Amount,
            ));
        }
        [
            exact.unwrap_or_else(|| Figure::float(mean, Sense::Amount)),
            Figure::new(Ratio::Float(variance.sqrt()), Sense::Amount),
        ]
    }

    fn median_interval(&self, _: &Odds<W>) -> Option<[Outcome; 2]> {
        None
    }
}

impl Figures<Wide> for Counted {
    const IS_EXACT: bool = false;

    fn chance(&self, part: &Wide, odds: &Odds<Wide>, sense: Sense, _: bool) -> Figure {
        let [hits, trials] = [part, &odds.total].map(|count| count.to_f64());
        Figure::estimate(hits / trials, wilson(hits as u64, trials as u64), sense)
    }

    fn moments(&self, odds: &Odds<Wide>) -> [Figure; 2] {
        let (Moments { mean, variance, fourth }, trials) = (Moments::of(odds), odds.total.to_f64());
        let variance = variance.to_f64();
        // The second terms are for what is too rare to have come up, as in Wilson's interval.
        let reach = Z * (variance / trials).sqrt() + Z * Z / trials;
        let spread = Z * ((fourth - variance * variance).max(0.0) / trials).sqrt()
            + Z * Z * variance.max(1.0) / trials;
        let deviations = [variance - spread, variance + spread].map(|end| end.max(0.0).sqrt());
        [
            Figure::estimate(mean, [mean - reach, mean + reach], Sense::Amount),
            Figure::estimate(variance.sqrt(), deviations, Sense::Amount),
        ]
    }

    fn median_interval(&self, odds: &Odds<Wide>) -> Option<[Outcome; 2]> {
        let reach = Z / 2.0 / odds.total.to_f64().sqrt();
        let [low, high] =
            [0.5 - reach, 0.5 + reach].map(|share| middle(odds, share.clamp(0.0, 1.0)));
        Some([low?, high?])
    }
}
