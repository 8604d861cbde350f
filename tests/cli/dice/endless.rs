//! Rolls without a last outcome, and processes that come back to where they were.

use super::{dice, listed, rules, size};
use crate::support::{cells, column};

#[test]
fn a_cut_tail_is_reported_and_what_is_listed_is_exact() {
    let rows = dice("d6!", "--fractions");
    let last = rows.last().unwrap();
    assert_eq!(cells(&rows[5], ["outcome", "probability", "at_least"]), ["7", "1/36", "1/6"]);
    assert_eq!(
        cells(last, ["outcome", "probability", "remainder"]),
        ["94", "1/2821109907456", "1/1410554953728"]
    );
    let summary = dice("d6!", "--fractions --summary");
    assert_eq!(cells(&summary[0], ["mean", "min", "median", "max"]), ["4.2", "1", "3", ""]);
    assert_eq!(cells(&dice("1 / d6!", "--summary")[0], ["min", "max"]), ["", "1"]);
    assert_eq!(cells(&dice("-d6!", "--summary")[0], ["mean", "min", "max"]), ["-4.2", "", "-1"]);
}

#[test]
fn what_the_tail_cannot_change_is_whole() {
    for (roll, odds) in [
        ("d6! >= 8", "false=31/36 true=5/36"),
        ("floor((d6! + 2 - 4) / 4) >= 1", "false=5/6 true=1/6"),
        ("min(d2!, 4)", "1=1/2 3=1/4 4=1/4"),
        ("highest(1, 2d2!)", "1=1/4 2=3/4"),
        ("2d2!cs<2", "2=1"),
        ("floor(3 / d2!)", "0=1/4 1=1/4 3=1/2"),
        ("sets(d2!, 2)", "0=3/4 1=1/4"),
        ("let own = d4!! own == 1 or own - d2 > 4", "false=19/32 true=13/32"),
        ("count(times(2, d2! >= 3), 1)", "0=1/4 1=1/2 2=1/4"),
    ] {
        let rows = dice(roll, "--fractions");
        assert_eq!((listed(&rows).as_str(), rows[0].get("remainder")), (odds, None), "{roll}");
    }
    assert_eq!(dice("d10! > 4000", "")[1]["probability"], "1e-400");
}

#[test]
fn what_the_tail_can_change_is_never_a_fraction() {
    let rows = dice("d6! > d6!", "--fractions");
    assert_eq!(rows[1]["probability"], "0.428571428571");
    assert!(size(&rows[1]["remainder"]) < 1e-12);
    assert_eq!(
        cells(&dice("d6! - d6!", "--summary")[0], ["mean", "min", "median", "max"]),
        ["0", "", "0", ""]
    );
}

const WALK: &str =
    "process walk start at = 3 repeat at = at + d{-1, 0, 1, 1} until at == 0 or at == 10\n";

#[test]
fn states_that_recur_are_solved() {
    // The gambler's ruin at odds of 2 to 1: (1 - 1/2^3) / (1 - 1/2^10).
    let rows = rules(&format!("{WALK}output end = walk.at"), "--fractions --format csv").rows();
    assert_eq!(
        (listed(&rows).as_str(), rows[0].get("remainder")),
        ("0=127/1023 10=896/1023", None)
    );
    // By Wald's identity, the mean distance over the mean step.
    let rounds =
        rules(&format!("{WALK}output rounds = walk.rounds"), "--summary --format csv").rows();
    assert!((size(&rounds[0]["mean"]) - (8960.0 / 1023.0 - 3.0) * 4.0).abs() < 1e-9);
    assert_eq!(cells(&rounds[0], ["min", "max"]), ["3", ""]);
    let soon =
        rules(&format!("{WALK}output soon = walk.rounds <= 3"), "--fractions --format csv").rows();
    assert_eq!(listed(&soon), "false=63/64 true=1/64");
}

#[test]
fn a_process_without_a_last_state_is_cut_like_an_explosion() {
    let pig = "process pig start total = 0 repeat let roll = d6 total = total + roll until roll == 1\noutput total = pig.total";
    let row = rules(pig, "--summary --format csv").rows().remove(0);
    assert_eq!(cells(&row, ["mean", "min", "max", "method"]), ["21", "1", "", "exact"]);
    assert!(size(&row["remainder"]) < 1e-12);
    let doubling = "process bet start x = 1 repeat let r = d6 x = if r >= 5 then 2 * x else x until r < 5\noutput x = bet.x";
    assert!(
        (size(&rules(doubling, "--summary --format csv").rows()[0]["mean"]) - 2.0).abs() < 1e-9
    );
}

#[test]
fn a_process_that_may_never_end_says_so() {
    let trap =
        "process trap start at = 0 repeat at = if at == 0 then d3 else 5 - at until at == 1\n";
    for output in ["trap.at", "trap.rounds"] {
        let rows =
            rules(&format!("{trap}output end = {output}"), "--fractions --format csv").rows();
        assert_eq!(listed(&rows), "1=1/3 never ends=2/3");
        assert_eq!(column(&rows, "at_most"), ["1/3", ""]);
    }
    rules(&format!("{trap}output end = trap.at"), "--trials 1000").refuses(&["does not end"]);
    rules("process p start n = 1 repeat n = 3 - n until n > 5\noutput n = p.n", "")
        .refuses(&["never ends", "rule.dice:2"]);
    rules("process p start n = 1 repeat n = n + d2 until n < 0\noutput n = p.n", "")
        .refuses(&["does not end", "rule.dice:1"]);
}
