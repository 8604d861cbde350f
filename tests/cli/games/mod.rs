//! The bundled games against figures that were worked out from their rules, and the ways to reach them.

mod aeranos;
mod commands;
mod lone_wolf;
mod name;
mod savage_worlds;

use crate::support::{Row, number, yesand};
use dashu_ratio::RBig;

/// The outcomes of a game's outputs, in fractions.
struct Odds(Vec<Row>);

#[track_caller]
fn odds(arguments: &str) -> Odds {
    Odds(yesand(&format!("game {arguments} --fractions --format csv")).rows())
}

fn is_of(row: &Row, output: &str) -> bool {
    row.get("output").is_none_or(|own| own == output)
}

impl Odds {
    /// A column for one outcome, in each setting that has it.
    fn all(&self, output: &str, outcome: &str, column: &str) -> Vec<&str> {
        let rows = self.0.iter().filter(|row| is_of(row, output) && row["outcome"] == outcome);
        rows.map(|row| row[column].as_str()).collect()
    }

    fn chances(&self, output: &str, outcome: &str) -> Vec<&str> {
        self.all(output, outcome, "probability")
    }

    fn column(&self, output: &str, column: &str) -> Vec<&str> {
        self.0.iter().filter(|row| is_of(row, output)).map(|row| row[column].as_str()).collect()
    }

    /// The values of a formula.
    fn values(&self, output: &str) -> Vec<&str> {
        self.column(output, "outcome")
    }
}

/// An output's mean in each setting, as a fraction where it is one.
#[track_caller]
fn means(arguments: &str, output: &str) -> Vec<String> {
    odds(&format!("{arguments} --summary"))
        .column(output, "mean")
        .into_iter()
        .map(Into::into)
        .collect()
}

fn size(fraction: &str) -> f64 {
    fraction
        .parse::<RBig>()
        .map_or_else(|_| fraction.parse().unwrap(), |ratio| ratio.to_f64().value())
}

#[track_caller]
fn assert_near(found: &[impl AsRef<str>], expected: &[f64]) {
    let found: Vec<_> = found.iter().map(|text| size(text.as_ref())).collect();
    let is_near = found.len() == expected.len()
        && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// Holds a game's exact odds against those of `trial`, which plays it by hand and names the outcome.
#[track_caller]
fn assert_plays_like(
    arguments: &str,
    output: &str,
    trial: impl Fn(&mut dyn FnMut(i64) -> i64) -> String,
) {
    use rand::{RngExt, SeedableRng};
    const TRIALS: usize = 100_000;
    let mut random = rand::rngs::SmallRng::seed_from_u64(1);
    let mut counts = std::collections::BTreeMap::<_, f64>::new();
    for _ in 0..TRIALS {
        *counts.entry(trial(&mut |sides| random.random_range(1..=sides))).or_default() += 1.0;
    }
    for row in yesand(&format!("game {arguments} --format csv"))
        .rows()
        .iter()
        .filter(|row| is_of(row, output))
    {
        let (expected, found) = (
            number(row, "probability") * TRIALS as f64,
            counts.remove(&row["outcome"]).unwrap_or(0.0),
        );
        assert!(
            (found - expected).abs() <= 5.0 * expected.sqrt() + 3.0 * expected.ceil().min(1.0),
            "{found} trials for {row:?}"
        );
    }
    assert!(counts.is_empty(), "{arguments}: {counts:?} are not listed");
}
