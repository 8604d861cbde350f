//! How much one way to play gains over another.

use super::Played;
use crate::engine::Ratio;
use crate::question::{Detail, Figure, Role, Sense, Value};
use dashu_ratio::RBig;

/// Below this, a difference of two floats is their rounding.
const NOISE: f64 = 1e-13;

/// The rise in a series' mean from `base` to `played`, over the mean of `per` if that is given.
/// It is empty if that mean is 0.
pub fn gain(played: &Played, base: &Played, series: usize, per: Option<usize>) -> Value {
    let fraction = |played: &Played, series| match played.scores.exact_mean(series)? {
        Ratio::Fraction(fraction) => Some(fraction),
        Ratio::Float(_) => None,
    };
    let divisor = per.map_or(Figure::count(1), |per| played.scores.mean(per));
    if divisor.value == 0.0 {
        return Value::Empty;
    }
    if let (Some(new), Some(old)) = (fraction(played, series), fraction(base, series)) {
        let gain = (new - old) / per.and_then(|per| fraction(played, per)).unwrap_or(RBig::ONE);
        return Value::Figure(Figure::new(Ratio::Fraction(gain), Sense::Change));
    }
    let [new, old] = [played, base].map(|played| played.scores.mean(series));
    let gain =
        Some(new.value - old.value).filter(|gain| gain.abs() > NOISE * old.value).unwrap_or(0.0);
    if new.interval.is_none() && old.interval.is_none() {
        return Value::Figure(Figure::float(gain / divisor.value, Sense::Change));
    }
    // The two samples are independent, and the divisor's relative error adds to theirs.
    let [new, old, per] = [&new, &old, &divisor].map(|figure| figure.margin().unwrap_or(0.0));
    let margin = (new * new + old * old).sqrt() + gain.abs() * per / divisor.value;
    let [gain, margin] = [gain, margin].map(|figure| figure / divisor.value);
    Value::Figure(Figure::estimate(gain, [gain - margin, gain + margin], Sense::Change))
}

/// A chance under several ways to spend Karma, and its gain over the first.
pub fn comparison((name, label): (&str, &str), series: usize, ways: &[(&str, &Played)]) -> Detail {
    let columns = [
        ("karma_policy", "Karma policy", Role::Name),
        (name, label, Role::Headline),
        ("gain", "Gain over reroll", Role::Measure),
    ];
    let mut table = Detail::new("gain", "What the best play gains", &columns);
    for (index, &(way, played)) in ways.iter().enumerate() {
        let gain = if index == 0 { Value::Empty } else { gain(played, ways[0].1, series, None) };
        table.row([Value::text_of(way), Value::Figure(played.scores.chance(series, 1..2)), gain]);
    }
    table.by(ways.iter().find_map(|(_, played)| played.sampling))
}
