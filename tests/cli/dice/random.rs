//! Random programs agree across the oracle, fractions, floats and simulation.

use super::oracle::{Listing, list};
use super::programs::{Author, Piece};
use super::{rules, size};
use crate::support::{Row, setting};
use dashu_ratio::RBig;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

const TRIALS: f64 = 20_000.0;

/// Each listed chance is within `slack` of the oracle's, and each of the oracle's is listed.
fn compare(rows: &[Row], listing: &Listing, slack: impl Fn(f64) -> f64, text: &str) {
    let doubt = listing.doubt.to_f64().value();
    let chances: Vec<_> = listing
        .chances
        .iter()
        .map(|(outcome, chance)| [outcome, chance].map(|number| number.to_f64().value()))
        .collect();
    let check = |found: f64, is_counted: &dyn Fn(f64) -> bool| {
        let right: f64 = chances
            .iter()
            .filter(|[outcome, _]| is_counted(*outcome))
            .map(|[_, chance]| chance)
            .sum();
        let slack = slack(right.min(1.0)) + 2.0 * doubt;
        assert!((found - right).abs() <= slack, "{found}, not {right}, in\n{text}");
    };
    for row in rows {
        let outcome = size(&row["outcome"]);
        check(size(&row["probability"]), &|other| (other - outcome).abs() < 1e-9);
        check(size(&row["at_least"]), &|other| other > outcome - 1e-9);
        check(size(&row["at_most"]), &|other| other < outcome + 1e-9);
    }
    check(0.0, &|outcome| rows.iter().all(|row| (size(&row["outcome"]) - outcome).abs() >= 1e-9));
}

/// `PROGRAMS=5000 SEED=2 cargo test random_programs` looks further.
#[test]
fn random_programs_agree() {
    let mut author = Author::new(Xoshiro256PlusPlus::seed_from_u64(setting("SEED", 1)));
    let (mut programs, mut endless, mut refused) = (0, 0, 0);
    while programs < setting("PROGRAMS", 300) {
        let Piece(text, play) = author.program();
        let Some(listing) = list(&*play)
            .filter(|listing| listing.chances.len() > 1 && listing.doubt.to_f64().value() < 1e-3)
        else {
            continue;
        };
        let floats = rules(&text, "--method exact --format csv");
        // The limits on dice that depend on themselves and on work are no disagreement.
        if ["themselves", "same deck", "too large to solve"]
            .iter()
            .any(|limit| floats.stderr.contains(limit))
        {
            refused += 1;
            continue;
        }
        assert_eq!(floats.status, Some(0), "{}\n{text}", floats.stderr);
        compare(&floats.rows(), &listing, |_| 3e-12, &text);
        let fractions = rules(&text, "--fractions --format csv");
        // An endless roll may leave a remainder even where no trial comes to it.
        let is_cut = text.replace("!=", "").contains('!') && fractions.stdout.contains("remainder");
        if listing.doubt.is_zero() && !is_cut {
            let exact = fractions.rows().into_iter().map(|row| {
                ["outcome", "probability"].map(|name| row[name].parse::<RBig>().expect(&text))
            });
            assert!(exact.eq(listing.chances.clone().into_iter().map(<[RBig; 2]>::from)), "{text}");
        } else if !fractions.stderr.contains("too large to solve") {
            compare(&fractions.rows(), &listing, |_| 3e-12, &text);
            endless += 1;
        }
        let simulated = rules(&text, &format!("--trials {TRIALS} --format csv")).rows();
        // A condition leaves fewer trials, which shows in the intervals.
        let trials = simulated.iter().map(|row| size(&row["at_least_low"])).fold(0.0, f64::max);
        let trials = (3.84 * trials / (1.0 - trials)).min(TRIALS);
        compare(
            &simulated,
            &listing,
            |chance| 5.5 * (chance * (1.0 - chance) / trials).sqrt() + 8.0 / trials,
            &text,
        );
        programs += 1;
    }
    assert!(
        endless > programs / 20 && refused < programs / 20,
        "{endless} endless, {refused} refused"
    );
}
