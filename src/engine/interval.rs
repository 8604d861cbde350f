//! 95 % intervals for what was estimated by counting.

/// The standard deviations that hold 95 % of a normal distribution.
pub const Z: f64 = 1.959_963_984_540_054;

/// Wilson's score interval, as `[low, high]`.
pub fn wilson(hits: u64, trials: u64) -> [f64; 2] {
    // The lower root, rearranged so that nothing cancels and no hits give exactly 0.
    let low = |hits: u64| {
        let (hits, trials) = (hits as f64, trials as f64);
        let spread = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
        hits * hits / trials / (hits + Z * Z / 2.0 + spread)
    };
    let high = if hits == 0 { Z * Z / (trials as f64 + Z * Z) } else { 1.0 - low(trials - hits) };
    [low(hits), high]
}

/// The mean of a whole number, from how often it was 0, 1, 2 and so on, and its interval.
pub fn mean_interval(counts: &[f64]) -> (f64, [f64; 2]) {
    let trials: f64 = counts.iter().sum();
    let mean_of = |term: &dyn Fn(f64) -> f64| {
        counts.iter().zip(0..).map(|(count, value)| count * term(value.into())).sum::<f64>()
            / trials
    };
    let mean = mean_of(&|value| value);
    let variance = mean_of(&|value| (value - mean) * (value - mean));
    // The second term is for what is too rare to have come up, as in Wilson's interval.
    let reach = Z * (variance / trials).sqrt() + Z * Z / trials;
    (mean, [(mean - reach).max(0.0), mean + reach])
}

/// How far an interval reaches from its estimate, on the longer side.
pub fn margin(estimate: f64, [low, high]: [f64; 2]) -> f64 {
    (estimate - low).max(high - estimate)
}

/// A bound on the [`margin`] of any count of hits.
pub fn widest_margin(trials: u64) -> f64 {
    (Z / 2.0 / (trials as f64).sqrt()).min(1.0)
}

/// The trials after which [`widest_margin`] is at most `margin`.
pub fn trials_for(margin: f64) -> u64 {
    let root = Z / 2.0 / margin;
    (root * root) as u64 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_textbook_formula_within_the_widest_margin() {
        for trials in [1, 2, 7, 100, 2_500] {
            for hits in 0..=trials {
                let (p, n) = (hits as f64 / trials as f64, trials as f64);
                let centre = (p + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
                let half =
                    Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
                let [low, high] = wilson(hits, trials);
                assert!((low - (centre - half)).abs() < 1e-14, "{hits} of {trials}");
                assert!((high - (centre + half)).abs() < 1e-14, "{hits} of {trials}");
                assert!(margin(p, [low, high]) <= widest_margin(trials) + 1e-15);
            }
        }
    }
}
