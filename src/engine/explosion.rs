//! How far exploding dice have to be followed.

/// So many extra dice, from `count` that explode by `chance`, have a chance below 2^-depth. This
/// is Chernoff's bound for the negative binomial.
pub fn extra_dice(count: f64, chance: f64, depth: f64) -> f64 {
    let halvings = |extra: f64| {
        let rolls = count + extra;
        -count * libm::log2(rolls * (1.0 - chance) / count)
            - extra * libm::log2(rolls * chance / extra)
    };
    let mut extra = (count * chance / (1.0 - chance)).floor() + 1.0;
    while halvings(extra) < depth {
        extra = (extra * 1.01).floor() + 1.0;
    }
    extra
}
