//! What Monte Carlo promises: honest intervals, and the same bytes for a seed.

use crate::support::{Row, cells, number, odds, yesand};

#[test]
fn a_seed_gives_the_same_bytes_on_any_threads() {
    for effort in ["--trials 1500001", "--precision 0.0007"] {
        let run = |flags| {
            yesand(&format!("odds --modifier -2..3 --reroll all {effort} --format csv {flags}"))
                .text()
        };
        let one = run("--threads 1");
        assert!(one == run("--threads 2") && one == run("--threads 7"));
        assert!(one != run("--seed 2"));
    }
}

/// Stored reports rest on this. It may change only with a line in the changelog.
#[test]
fn the_default_seed_rolls_the_same_dice_on_every_machine_and_version() {
    let row = &odds("--bonus 3 --method simulate")[0];
    assert_eq!(
        cells(row, ["success", "pair", "method", "trials", "seed"]),
        ["0.851829", "0.259235", "simulated", "1000000", "1"]
    );
}

#[test]
fn a_row_is_the_same_wherever_it_stands() {
    let figures =
        |row: &Row| cells(row, ["success", "yes_and", "pair_low", "karma_spent"]).join(" ");
    let alone = figures(&odds("--bonus 2 --reroll --trials 5e4")[0]);
    assert_eq!(alone, figures(&odds("--reroll all --bonus 0..2 --trials 5e4")[5]));
    assert_eq!(alone, figures(&odds("--bonus 5 --wounds 3 --reroll --trials 50_000")[0]));
}

#[test]
fn a_random_seed_is_shown_so_that_the_run_can_be_repeated() {
    let [first, second] = [(); 2].map(|()| odds("--trials 1e5 --seed random"));
    assert_ne!(first, second);
    assert_eq!(first, odds(&format!("--trials 1e5 --seed {}", first[0]["seed"])));
    assert_eq!(odds("--trials 1 --seed 18446744073709551615")[0]["seed"], "18446744073709551615");
}

#[test]
fn intervals_hold_the_exact_value_nineteen_times_in_twenty() {
    let sweep = "--modifier -3..3 --plus-on 4..6 --minus-on 4..6 --reroll --goal no_but..yes_and";
    let (exact, mut held, mut intervals) = (odds(sweep), 0.0, 0.0);
    for seed in 0..20 {
        for (estimate, right) in
            odds(&format!("{sweep} --trials 5000 --seed {seed}")).iter().zip(&exact)
        {
            for name in ["goal_met", "karma_spent", "yes"] {
                let interval = number(estimate, &format!("{name}_low"))
                    ..=number(estimate, &format!("{name}_high"));
                held += f64::from(u8::from(interval.contains(&number(right, name))));
                intervals += 1.0;
            }
        }
    }
    assert!((0.935..0.965).contains(&(held / intervals)), "{}", held / intervals);
}

#[test]
fn precision_bounds_every_interval_and_spends_no_more_than_it_needs() {
    let rows = odds("--bonus 0,30 --reroll --ladder six --precision 0.1%");
    for row in &rows {
        for name in row.keys().filter_map(|name| name.strip_suffix("_low")) {
            let [low, high] = ["low", "high"].map(|end| number(row, &format!("{name}_{end}")));
            assert!(
                number(row, name) - low <= 0.001 && high - number(row, name) <= 0.001,
                "{name}"
            );
        }
    }
    assert!((9e5..1e6).contains(&number(&rows[0], "trials")));
    assert!(number(&rows[1], "trials") < 3e4);
}

#[test]
fn a_method_that_is_given_outranks_one_that_is_implied() {
    for (flags, method) in [
        ("", "exact"),
        ("--trials 10", "simulated"),
        ("--trials 10 --method auto", "exact"),
        ("--precision 0.1 --method exact", "exact"),
    ] {
        assert_eq!(odds(flags)[0]["method"], method, "{flags}");
    }
}

#[test]
fn a_thousand_dice_are_really_rolled() {
    let row = &odds("--bonus 1000 --ladder full --trials 20000")[0];
    let ands = |name: &str| name.rsplit('_').next()?.parse::<f64>().ok();
    let mean: f64 = row.keys().filter_map(|name| Some(ands(name)? * number(row, name))).sum();
    // A third of the dice give signs, an odd one is lost half the time, and a third of faces add an "and".
    assert!((mean - (1000.0 / 6.0 - 0.25 + 1.0 / 3.0)).abs() < 0.25, "{mean}");
}
