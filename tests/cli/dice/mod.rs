//! The dice language.

mod bad_input;
mod endless;
mod fuzz;
mod oracle;
mod programs;
mod random;
mod reference;
mod reports;
mod rule_files;

use crate::support::{Folder, Row, Run};

/// Runs a rule file with this text.
fn rules(text: &str, flags: &str) -> Run {
    Folder::with(&[("rule.dice", text)]).run(&format!("run rule.dice {flags}"))
}

/// The rows of `yesand dice`.
#[track_caller]
fn dice(roll: &str, flags: &str) -> Vec<Row> {
    crate::support::yesand(&format!("dice '{roll}' {flags} --format csv")).rows()
}

/// Each outcome with its probability, as in `1=1/2 2=1/2`.
fn listed(rows: &[Row]) -> String {
    let pairs = rows.iter().map(|row| format!("{}={}", row["outcome"], row["probability"]));
    pairs.collect::<Vec<_>>().join(" ")
}

/// A fraction or a decimal.
fn size(text: &str) -> f64 {
    match text.parse::<dashu_ratio::RBig>() {
        Ok(fraction) => fraction.to_f64().value(),
        Err(_) => text.parse().unwrap(),
    }
}
