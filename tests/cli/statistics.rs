//! Simulations of every kind, against their exact odds.

use crate::support::{Folder, Row, number, yesand};

const SEEDS: u64 = 60;
const PROCESS: &str =
    "process p start n = 0 repeat n = n + (if d6 > 2 then d4 else 0) until n > 6  p.n + p.rounds";

fn rows(arguments: &str) -> Vec<Row> {
    yesand(&format!("{arguments} --format csv")).rows()
}

/// How many standard errors a chance is from the exact one.
fn score(estimate: &Row, exact: &Row, name: &str) -> f64 {
    let (chance, trials) = (number(exact, name), number(estimate, "trials"));
    (number(estimate, name) - chance) / (chance * (1.0 - chance) / trials).sqrt()
}

/// Of independent standard scores, within four of its own standard errors.
#[track_caller]
fn assert_mean_product(a: &[f64], b: &[f64], right: f64) {
    let mean = a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>() / a.len() as f64;
    assert!((mean - right).abs() < 4.0 * ((1.0 + right) / a.len() as f64).sqrt(), "{mean}");
}

#[test]
fn dice_fit_their_exact_distributions() {
    const TRIALS: f64 = 300_000.0;
    for roll in [
        "d251",
        "d257",
        "4d6kh3",
        "3d6!",
        "5d10ro1cs>=8",
        "highest(2, 2d6!!, d8)",
        "largest_set(6d6)",
        "draw(3, deck([1..13], 4))",
        PROCESS,
    ] {
        let seen = rows(&format!("dice '{roll}' --trials {TRIALS}"));
        let (mut square, mut cells) = (0.0, 0.0);
        for exact in rows(&format!("dice '{roll}'")) {
            let expected = TRIALS * number(&exact, "probability");
            let found = seen.iter().find(|row| row["outcome"] == exact["outcome"]);
            let count = found.map_or(0.0, |row| TRIALS * number(row, "probability"));
            if expected > 10.0 {
                (square, cells) = (square + (count - expected).powi(2) / expected, cells + 1.0);
            }
        }
        assert!(
            (square - cells).abs() < 4.0 * f64::sqrt(2.0 * cells),
            "{roll}: {square} in {cells}"
        );
    }
}

#[test]
fn intervals_of_fights_and_dice_hold_the_exact_value_nineteen_times_in_twenty() {
    for (question, measures) in [
        (
            "fight --hero '2 novice warrior' --foe '2 novice' --set foe.slots=1..4 --set foe.attack=0..1",
            &["win", "rounds", "karma_spent"][..],
        ),
        ("dice d20 4d6kh3 2d6! 6d10cs>7 d4*d4 3d8ro1 --summary", &["mean", "sd"]),
    ] {
        let (exact, mut held) = (rows(question), Vec::new());
        for seed in 0..SEEDS {
            let sampled = rows(&format!("{question} --trials 2000 --seed {seed}"));
            for (row, exact) in sampled.iter().zip(&exact) {
                held.extend(measures.iter().map(|name| {
                    let [low, high] =
                        ["low", "high"].map(|end| number(row, &format!("{name}_{end}")));
                    (low..=high).contains(&number(exact, name))
                }));
            }
        }
        let share = held.iter().filter(|is_held| **is_held).count() as f64 / held.len() as f64;
        assert!((0.92..0.98).contains(&share), "{question}: {share}");
    }
}

/// A longer run begins with the trials of a shorter one, so their difference is the later blocks.
#[test]
fn rows_and_blocks_are_independent() {
    let folder = Folder::with(&[("a.dice", "param n = 1\noutput hit = d20 + n > 10")]);
    for (question, name, block) in [
        ("odds --bonus 1..2", "success", 1 << 18),
        ("game a.dice --n 1..2 --summary", "mean", 1 << 16),
        ("fight --hero 'novice warrior' --foe 'novice' --set foe.slots=3..4", "win", 1 << 13),
    ] {
        let rows = |flags: &str| folder.run(&format!("{question} {flags} --format csv")).rows();
        let (exact, [mut first, mut other_row, mut later]) = (rows(""), [const { Vec::new() }; 3]);
        for seed in 0..SEEDS {
            let [one, two] =
                [1, 2].map(|blocks| rows(&format!("--trials {} --seed {seed}", blocks * block)));
            let [short, long] = [&one, &two].map(|rows| score(&rows[0], &exact[0], name));
            first.push(short);
            other_row.push(score(&one[1], &exact[1], name));
            later.push(long * f64::sqrt(2.0) - short);
        }
        for other in [&other_row, &later] {
            assert_mean_product(other, other, 1.0);
            assert_mean_product(&first, other, 0.0);
        }
    }
}
