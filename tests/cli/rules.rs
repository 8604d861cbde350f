//! Right answers: reference fractions, the book's examples, and the far tails.

use crate::support::{Folder, cells, column, number, odds, read_csv, yesand};
use dashu_int::UBig;
use dashu_ratio::RBig;

#[test]
fn every_reference_row_as_exact_fractions() {
    let reference = include_str!("../data/rolls.csv");
    let inputs = |line: &str| line.split(',').take(6).collect::<Vec<_>>().join(",") + "\n";
    let sheet = reference.lines().map(inputs).collect::<String>().replacen("net", "modifier", 1);
    let rows = Folder::with(&[]).pipe(&sheet, "run - --fractions --format csv").rows();
    assert_eq!(rows.len(), 30);
    for (row, right) in rows.iter().zip(read_csv(reference)) {
        right.iter().for_each(|(name, value)| assert_eq!(&row[name], value, "{name} of {right:?}"));
    }
}

#[test]
fn the_books_examples_come_to_its_net_dice() {
    for (roll, net) in [
        ("--bonus-tags 'Strong, Grappling Hook' --penalty-tags Sheer", "1"),
        ("--bonus-tags Beastmaster", "1"),
        ("--penalty-tags 'No Cover'", "-1"),
        ("--wounds 4", "-4"),
        ("--penalty 2 --bonus 1 --karma-dice 2", "1"),
        ("--penalty-tags Distracted", "-1"),
        ("--bonus-tags 'Mounted Archer; Tiny Target'", "2"),
        ("--reroll", "0"),
        ("--bonus-tags 'Close Range' --karma-dice 1", "2"),
        ("--circle journeyman --vs novice", "1"),
    ] {
        assert_eq!(odds(roll)[0]["net"], net, "{roll}");
    }
}

#[test]
fn the_chances_that_the_book_states() {
    let rows = odds("--bonus 0..2 --fractions");
    assert_eq!(column(&rows, "success"), ["1/2", "2/3", "7/9"]);
    assert_eq!(column(&rows, "pair"), ["0", "0", "1/9"]);
    assert_eq!(column(&odds("--rules fu --modifier 1,-1 --fractions"), "success"), ["3/4", "1/4"]);
}

#[test]
fn every_source_of_dice_counts() {
    let roll = "--bonus 100 --penalty 50 --bonus-tags a,b,c --penalty-tags d --circle novice --vs master \
        --circle-dice 2 --scale drakkar --opponent-scale 1 --wounds 7 --opponent-wounds 20 --modifier -9 --karma-dice 4";
    assert_eq!(
        number(&odds(roll)[0], "net"),
        f64::from(100 - 50 + 3 - 1 - 3 * 2 + 1 - 7 + 20 - 9 + 4)
    );
    assert_eq!(odds("--circle master")[0]["net"], "0");
}

#[test]
fn a_scale_gap_of_three_has_no_roll_and_the_other_rows_run() {
    let rows = odds("--scale 2 --opponent-scale 4..5 --fractions");
    assert_eq!(cells(&rows[0], ["net", "success", "method", "reason"]), ["-2", "2/9", "exact", ""]);
    assert_eq!(cells(&rows[1], ["net", "success", "no_and", "method"]), [""; 4]);
    assert!(rows[1]["reason"].contains("Scale gap"));
}

#[test]
fn ladders_and_pairs_at_four_dice() {
    let rows = odds("--bonus 4 --ladder six --pairs each,one --fractions");
    assert_eq!(column(&rows, "yes_and"), ["107/243", "106/243"]);
    assert_eq!(column(&rows, "yes"), ["8/27", "73/243"]);
    let full = yesand("odds --bonus 4 --ladder full --fractions --format csv").text();
    let header = "name,bonus,ladder,net,success,yes_and_3,yes_and_2,yes_and,yes,yes_but_and_2,yes_but_and,yes_but,no_but,no,no_and,pair,method";
    assert_eq!(full.lines().next(), Some(header));
    assert_eq!(read_csv(&full)[0]["yes_and_3"], "1/243");
}

#[test]
fn karma_is_spent_on_the_goal_and_saved_on_a_tie() {
    let spend = |roll: &str| {
        let row = &odds(&format!("{roll} --fractions"))[0];
        cells(row, ["karma_dice", "reroll", "karma_spent"]).join(" ")
    };
    assert_eq!(spend("--karma 1"), "0 true 1/2");
    assert_eq!(spend("--karma 1 --plus-on 4"), "0 true 1/2", "a die does as well, but costs more");
    assert_eq!(spend("--karma 3 --auto-plus 1"), "0 false 0");
    assert_eq!(spend("--karma 1 --rules fu --modifier -3 --goal yes_and"), "1 false 1");
    let far = &odds("--karma 3 --bonus 200")[0];
    assert_eq!(
        cells(far, ["karma_dice", "reroll"]),
        ["2", "true"],
        "a float of 1 is not yet certain"
    );
    let row = &odds("--bonus 1 --reroll --goal yes --fractions")[0];
    assert_eq!(cells(row, ["goal_met", "karma_spent"]), ["56/81", "5/9"]);
}

#[test]
fn a_thousand_dice_as_fractions() {
    let row = &odds("--penalty 1000 --fractions")[0];
    assert_eq!(
        row["success"],
        format!("{}/{}", UBig::from(2u8).pow(999), UBig::from(3u8).pow(1000))
    );
}

#[test]
fn floats_keep_tails_that_an_f64_would_lose() {
    for roll in [
        "--bonus 1000 --ladder full",
        "--penalty 10000 --reroll",
        "--bonus 3000 --rules fu",
        "--penalty 900 --auto-plus 700 --ladder six",
    ] {
        let (floats, fractions) =
            (odds(roll).remove(0), odds(&format!("{roll} --fractions")).remove(0));
        for (name, fraction) in fractions.iter().filter(|(_, cell)| cell.contains('/')) {
            let right: RBig = fraction.parse().unwrap();
            let error = RBig::from_str_decimal(&floats[name]).unwrap() / right - RBig::ONE;
            assert!(error.to_f64().value().abs() < 6e-12, "{roll}: {name} is {}", floats[name]);
        }
    }
    assert_eq!(odds("--bonus 999 --rules fu")[0]["no_and"], "7.05910458617e-779");
}
