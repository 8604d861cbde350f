//! `yesand tune`, and sections that rank their rows.

use crate::support::{Folder, Run, cells, column, fight, yesand};

const SCENARIO: &str = "
[[roll]]
name = 'Climb'
bonus = 1

[[chase]]
name = 'Roofs'
obstacles = [0, 0]

[[fight]]
name = 'Troll'
hero = '2 journeyman warrior'
foe = 'master slots=4 attack=1 attacks=2'
";

fn tune(flags: &str) -> Run {
    Folder::with(&[("s.toml", SCENARIO)]).run(&format!("tune s.toml {flags}"))
}

fn said(flags: &str) -> String {
    tune(flags).text().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_closest_rows_come_first_in_each_section_that_has_the_field_and_the_measure() {
    let rows = tune("--vary modifier=-2..1 --target success=1/3 --format csv --fractions").rows();
    assert_eq!(column(&rows, "name"), [["Climb"; 4], ["Roofs"; 4]].concat());
    assert_eq!(column(&rows, "success"), ["1/3", "1/2", "2/3", "7/9", "1/4", "4/9", "1/9", "4/81"]);
    assert_eq!(column(&rows, "off_by")[..2], ["0", "0.16666666667"]);
    let rows = tune("--vary plus_on=4..5 --target rounds=3 --format csv").rows();
    assert_eq!(column(&rows, "name"), ["Troll"; 2]);
}

#[test]
fn several_fields_vary_at_once_and_the_best_row_is_that_fight() {
    let flags = "--vary foe.circle=all --vary foe.count=1..3 --target win=75%";
    let rows = tune(&format!("{flags} --format csv")).rows();
    let distances: Vec<_> =
        column(&rows, "win").iter().map(|win| (win.parse::<f64>().unwrap() - 0.75).abs()).collect();
    assert!(rows.len() == 12 && distances.is_sorted());
    let [circle, count] = cells(&rows[0], ["foe.circle", "foe.count"]);
    let asked = fight(&format!(
        "--hero '2 journeyman warrior' --foe '{count} {circle} slots=4 attack=1 attacks=2'"
    ));
    assert_eq!(rows[0]["win"], asked[0]["win"]);
    assert!(said(flags).contains("the closest 10 of 12"));
}

#[test]
fn a_field_that_barely_moves_the_measure_is_named_with_those_that_do() {
    let text = said("--vary foe.slots=4..8 --target win=20%");
    for words in [
        "No setting brings win near 20.0%: the least is 55.0%",
        "foe.slots barely moves win",
        "foe.count 1 2 55.0% 1.2%",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
    let text = said("--vary foe.slots=0..8 --target win=65%");
    assert!(
        text.contains("From 3 upwards, foe.slots barely moves win") && !text.contains("No setting"),
        "{text}"
    );
    let text = said("--vary foe.slots=0..3 --target rounds=2.4");
    assert!(!text.contains("barely") && !text.contains("do move"), "{text}");
}

#[test]
fn csv_gets_its_remarks_on_stderr() {
    let run = tune("--vary foe.slots=4..8 --target win=20% --format csv");
    assert!(
        run.stderr.contains("No setting") && run.stderr.contains("foe.count"),
        "{}",
        run.stderr
    );
    assert_eq!(run.rows().len(), 5);
}

#[test]
fn a_section_may_rank_its_own_rows() {
    let ranked = "[[roll]]\nsweep = { modifier = '-1..1', scale = [0, 3] }\nrank = 'success'";
    let rows = Folder::with(&[]).pipe(ranked, "run - --format csv --fractions").rows();
    assert_eq!(column(&rows, "success"), ["2/3", "1/2", "1/3", "", "", ""]);
    Folder::with(&[])
        .pipe(&format!("{ranked}\ngrid = 'modifier,scale'"), "run -")
        .refuses(&["cannot be ranked"]);
}

#[test]
fn mistakes_are_refused() {
    tune("--vary foe.slots=1..2 --target win=70").refuses(&["is a chance", "80%"]);
    tune("--vary foe.slots=1..2 --target wins=0.7").refuses(&["did you mean `win`"]);
    tune("--vary foe.slots=1..2 --target win").refuses(&["MEASURE=VALUE"]);
    tune("--vary foe.slot=1..2 --target win=0.7").refuses(&["did you mean `slots`"]);
    tune("--vary bonus=0..999 --vary penalty=0..999 --target success=0.7").refuses(&["250,000"]);
    tune("--vary slots=1..2 --target win=0.7")
        .refuses(&["did you mean `hero.slots` or `foe.slots`"]);
    tune("--target win=0.7").refuses(&["--vary"]);
}

#[test]
fn a_lever_steps_from_each_fighters_own_value() {
    let fight = "fight --hero 'journeyman warrior' --hero 'master thief' --foe 'warden slots=3' --foe 'novice slots=1'";
    let tuned = yesand(&format!(
        "{fight} --vary foe.defence=0 --target win=1% --method exact --format json"
    ))
    .json();
    let tables = tuned["tables"].as_array().unwrap();
    let levers =
        tables.iter().find(|table| table["kind"] == "lever").unwrap()["rows"].as_array().unwrap();
    assert!(
        levers.iter().all(|lever| lever["before"] == tables[0]["rows"][0]["win"]),
        "{levers:?}"
    );
    assert!(
        levers
            .iter()
            .any(|lever| lever["from"] == "warden, novice" && lever["to"] == "master, journeyman")
    );
}
