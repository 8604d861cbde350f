//! Distributions in each format, and the guarantees of a simulation.

use super::{dice, rules, size};
use crate::support::{Folder, column, yesand};

#[test]
fn programs_get_a_row_for_each_outcome() {
    let header = |command: &str| {
        yesand(&format!("dice {command} --format csv")).text().lines().next().unwrap().to_owned()
    };
    assert_eq!(header("d4"), "name,roll,outcome,probability,at_least,at_most,method");
    assert_eq!(header("d4! --summary"), "name,roll,mean,sd,min,median,max,method,remainder");
    assert!(header("d4 --trials 9").ends_with("trials,seed,probability_low,probability_high,at_least_low,at_least_high,at_most_low,at_most_high"));
    assert_eq!(column(&yesand("dice d2 d1 --format csv").rows(), "name"), ["d2", "d2", "d1"]);
    let json = yesand("dice d2/2 'd2 > 1' --format json").json();
    let outcomes =
        json["tables"][0]["rows"].as_array().unwrap().iter().map(|row| row["outcome"].to_string());
    assert_eq!(Vec::from_iter(outcomes), ["0.5", "1", "false", "true"]);
    let long = rules("param n = 1\noutput x = d2 + n", "--set n=1..2500 --format json").json();
    assert_eq!(long["tables"][0]["rows"].as_array().unwrap().len(), 5_000);
}

#[test]
fn people_get_a_histogram_that_fits_the_screen() {
    for rolls in [
        "1000d6",
        "d1000/7",
        "d6!-d6!",
        "d1000000",
        "3d6 d100 20d6! -d4",
        "'d6 > 2' 2d6",
        "d2 d3 d4 d5 d6 d7 d8",
    ] {
        let text = yesand(&format!("dice {rolls}")).text();
        assert!(
            text.lines().count() < 130 && text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
    }
    let text = yesand("dice d100").text();
    assert!(
        text.starts_with("d100: roll one d100.") && text.contains("96 to 100    5.0%"),
        "{text}"
    );
    let sweep = rules(
        "param n = 1\noutput x = if d4 > n then \"hit\" else \"miss\"",
        "--set n=1..4 --format md",
    )
    .text();
    assert!(sweep.contains("|   3 | 25.0% | 75.0% |"), "{sweep}");
}

#[test]
fn unlike_expressions_keep_their_own_measures() {
    let rolls = r#"'d{"a", "b"}' 'd{"b", "b", "c"}' 'd2 > 1' d4"#;
    let text = yesand(&format!("dice {rolls} --summary --format md")).text();
    let table: Vec<Vec<_>> = text
        .lines()
        .filter(|line| line.starts_with('|'))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    let cell = |row: usize, heading| {
        table[row + 1][table[0].iter().position(|own| *own == heading).unwrap()]
    };
    assert_eq!(
        [cell(1, "b"), cell(2, "b"), cell(2, "a"), cell(3, "yes"), cell(4, "Mean")],
        ["50.0%", "66.7%", "", "50.0%", "2.50"]
    );
    assert_eq!(yesand(&format!("dice {rolls}")).text().matches("Outcome  Chance").count(), 4);
    yesand("dice 3d6 + 2").refuses(&["'3d6 + 2'"]);
}

#[test]
fn words_stay_text() {
    let text = "output x = d{\"=1+1\", \"<b>|\u{1b}[31m\"}";
    assert_eq!(column(&rules(text, "--format csv").rows(), "outcome")[0], "'=1+1");
    for flags in ["--format md", "--format md --summary", "--format table"] {
        let shown = rules(text, flags).text();
        assert!(
            !shown.contains('\u{1b}') && (flags.contains("table") || !shown.contains("<b>")),
            "{shown}"
        );
    }
}

/// If these figures change, so do users' simulated reports.
#[test]
fn a_simulation_depends_on_the_seed_and_the_question_alone() {
    let rolls = "4d6kh3 10d6! 'longest_run(9d6)' 'times(d4, 2d8ro1 > 7)'";
    let run = |flags: &str| {
        yesand(&format!("dice {rolls} --trials 150000 --summary --format csv {flags}")).rows()
    };
    assert_eq!(
        column(&run(""), "mean"),
        ["12.2450133333", "41.9647666667", "3.97535333333", "1.9493"]
    );
    assert_eq!(run("--threads 1"), run("--threads 5"));
    assert_ne!(run(""), run("--seed 2"));
    let folder = Folder::with(&[("a.toml", "[[dice]]\nroll = 'd2'\n[[dice]]\nroll = '10d6!'")]);
    assert_eq!(
        folder.run("run a.toml --trials 150000 --summary --format csv").rows()[1]["mean"],
        run("")[1]["mean"]
    );
}

#[test]
fn simulated_dice_are_fair_and_their_intervals_hold() {
    let (mut held, mut all) = (0, 0);
    // Each takes another way through the simulator.
    for roll in [
        "d255",
        "d300",
        "3d{1,1,5}ro1",
        "4000d9 > 20000",
        "6d6!!pcs>6",
        "5d6!!dl2",
        "highest(3, 2d4, d8!!, times(2, d6 + 1))",
        "200d4kh100 > 348",
        "mod(d9000 * 999, 50)",
        "2d{0, 900000000000}!cs>0",
    ] {
        let (exact, simulated) = (dice(roll, "--method auto"), dice(roll, "--trials 30000"));
        for row in simulated.iter().filter(|row| size(&row["probability"]) > 0.001) {
            let right = size(
                &exact.iter().find(|exact| exact["outcome"] == row["outcome"]).unwrap()["probability"],
            );
            let [low, high] = ["probability_low", "probability_high"].map(|end| size(&row[end]));
            assert!((2.0 * low - high..=2.0 * high - low).contains(&right), "{roll}: {row:?}");
            (held, all) = (held + usize::from((low..=high).contains(&right)), all + 1);
        }
    }
    assert!((93 * all..=97 * all).contains(&(100 * held)), "{held} of {all}");
    let precise = dice("2d6", "--precision 0.002");
    assert!(
        precise.iter().all(|row| size(&row["at_least_high"]) - size(&row["at_least"]) <= 0.002)
    );
}

#[test]
fn a_long_list_of_outcomes_comes_whole_and_in_order() {
    for (sides, flags) in [(5_000, ""), (100, "--fractions")] {
        let command = format!("dice d{sides} d2 d{sides}+1 {flags} --format");
        let rows = yesand(&format!("{command} csv")).rows();
        let outcomes = (1..=sides).chain(1..=2).chain(2..=sides + 1);
        assert!(rows.iter().map(|row| row["outcome"].parse::<i32>().unwrap()).eq(outcomes));
        let json = yesand(&format!("{command} json")).json();
        assert_eq!(json["tables"][0]["rows"].as_array().unwrap().len(), rows.len());
    }
}
