//! Sweeps and grids from the command line.

use crate::support::{Folder, cells, column, number, odds, yesand};
use std::io::Read;

#[test]
fn sweeps_multiply_in_the_order_typed() {
    let rows = odds("--penalty 0,2 --bonus 1..3");
    assert_eq!(column(&rows, "net"), ["1", "2", "3", "-1", "0", "1"]);
}

#[test]
fn values_are_lists_ranges_or_all() {
    for (flag, field, values) in [
        ("--modifier -2..-1,4", "modifier", "-2 -1 4"),
        ("--modifier −1…+1", "modifier", "-1 0 1"),
        ("--circle Novice..WARDEN", "circle", "novice journeyman warden"),
        ("--circle 4", "circle", "master"),
        ("--reroll all", "reroll", "false true"),
        ("--reroll", "reroll", "true"),
        ("--plus-on all", "plus_on", "1 2 3 4 5 6"),
        ("--scale personal..drakkar", "scale", "0 1 2"),
        ("--goal 'Yes, and...'", "goal", "yes_and"),
        ("--goal yes,no", "goal", "yes no"),
        ("--bonus-tags a,b --bonus-tags c", "bonus_tags", "a; b; c"),
        ("--bonus 1 --set bonus=2,3", "bonus", "2 3"),
    ] {
        assert_eq!(column(&odds(flag), field).join(" "), values, "{flag}");
    }
}

#[test]
fn a_long_sweep_keeps_its_order_and_its_answers_on_any_threads() {
    // More distinct questions than a thread's cache holds, and more rows than one round.
    let sweep = "odds --auto-plus 0..2 --modifier -7000..7000 --format csv";
    let text = yesand(&format!("{sweep} --threads 3")).text();
    assert!(text == yesand(&format!("{sweep} --threads 1")).text());
    let rows = crate::support::read_csv(&text);
    assert_eq!(rows.len(), 3 * 14_001);
    for (index, row) in rows.iter().enumerate() {
        assert_eq!(
            [number(row, "auto_plus"), number(row, "net")],
            [(index / 14_001) as f64, (index % 14_001) as f64 - 7e3]
        );
    }
    for row in &rows[..14_001] {
        let miss = (2.0f64 / 3.0).powf(number(row, "net").abs()) / 2.0;
        let right = if number(row, "net") < 0.0 { miss } else { 1.0 - miss };
        assert!((number(row, "success") - right).abs() <= 1e-11 * right + 1e-300, "{row:?}");
    }
}

#[test]
fn a_grid_asked_for_on_the_command_line_is_a_matrix_in_csv_too() {
    let grid = yesand(
        "odds --vs novice,warden --bonus 0,1 --circle novice,master --grid circle,vs,net --format csv",
    );
    let matrix = "name,bonus,circle,novice,warden,method\n\
        roll 1,0,novice,0,-2,exact\nroll 1,0,master,3,1,exact\n\
        roll 1,1,novice,1,-1,exact\nroll 1,1,master,4,2,exact\n";
    assert_eq!(grid.text(), matrix);
}

#[test]
fn a_simulated_grid_has_the_figures_and_intervals_of_its_rows() {
    let sweep = "--bonus 0,1 --modifier -1,0 --trials 1000";
    let (rows, grid) = (odds(sweep), odds(&format!("{sweep} --grid bonus,modifier")));
    assert_eq!(cells(&grid[1], ["-1", "trials"]), cells(&rows[2], ["success", "trials"]));
    assert_eq!(
        cells(&grid[1], ["0_low", "0_high"]),
        cells(&rows[3], ["success_low", "success_high"])
    );
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let folder = Folder::with(&[]);
    let mut child =
        folder.command("odds --bonus 0..999 --penalty 0..99 --format csv").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
