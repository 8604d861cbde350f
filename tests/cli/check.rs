//! `yesand check`.

use crate::support::{Folder, Run, cells, column, read_csv};

const SWEEP: &str = "[[roll]]\nname = 'Climb'\nsweep = { bonus = [2, 0, 1], reroll = 'all' }";

fn check(section: &str, expectation: &str, flags: &str) -> Run {
    let text = format!("{section}\nexpect = ['''{expectation}''']");
    Folder::with(&[("a.toml", &text)]).run(&format!("check a.toml {flags}"))
}

#[track_caller]
fn decides(section: &str, holding: &[&str], failing: &[&str]) {
    for (expectations, status) in [(holding, 0), (failing, 1)] {
        for expectation in expectations {
            let run = check(section, expectation, "");
            assert_eq!(run.status, Some(status), "{expectation}: {}{}", run.stdout, run.stderr);
        }
    }
}

#[test]
fn bounds_are_read_in_every_form() {
    decides(
        "[[roll]]\nbonus = 1",
        &["success >= 2/3", "success = 2/3", "Success ≥ 66 %", "success in 0,6..70%", "net = 1"],
        &["success > 2/3", "success != 2/3", "success <= 0.6666", "success within 1% of 0.6"],
    );
}

#[test]
fn where_selects_rows_and_must_select_one() {
    decides(
        SWEEP,
        &["success > 0.6 where bonus >= 1", "success = 1/2 where bonus = 0 and reroll = false"],
        &["success > 0.6", "success > 0 where bonus = 7", "no = 0 where success > 0.9"],
    );
}

#[test]
fn a_trend_follows_the_values_and_not_their_order() {
    decides(
        SWEEP,
        &["success rises strictly with bonus", "no_and falls with bonus", "pair rises with bonus"],
        &["success falls with bonus", "pair rises strictly with bonus"],
    );
}

#[test]
fn sections_are_compared_row_by_row() {
    let both = "[[roll]]\nname = \"Korag's\"\nsweep = { bonus = '0..3' }\n\
                [[roll]]\npenalty = 1\nsweep = { bonus = '1..2' }";
    decides(
        both,
        &["success < success of Korag's", "success within 17% of success of \"Korag's\""],
        &["success >= success of Korag's - 0.15", "yes > success"],
    );
}

#[test]
fn every_kind_has_measures_and_an_empty_cell_fails() {
    decides("[[dice]]\nroll = 'd6!'", &["mean = 4.2", "median = 3"], &["max > 0"]);
    decides("[[game]]\ngame = 'savage-worlds/trait'\ntrait = 6", &["botch = 1/36"], &["raise = 0"]);
    decides("[[chase]]\nobstacles = [0, 0]", &["success < 1"], &["karma_spent > 0"]);
    decides("[[fight]]\nhero = 'novice warrior'\nfoe = 'kue'", &["rounds > 1"], &["win = 1"]);
    decides("[[roll]]\nscale = 0\nsweep = { opponent_scale = [0, 5] }", &[], &["success >= 0"]);
}

#[test]
fn a_simulated_value_needs_its_whole_interval() {
    let even = "[[roll]]\ntrials = 100";
    decides(even, &["success > 49%", "success < 51%"], &["success > 51%"]);
    let rows = read_csv(&check(even, "success >= 50%", "--format csv --max-trials 1e6").failure());
    assert_eq!(column(&rows, "result"), ["undecided"]);
    assert!(rows[0]["reason"].contains("1,000,000 trials"));
}

#[test]
fn a_failure_names_its_file_line_row_value_and_bound() {
    let said = check(SWEEP, "success >= 0.6", "").failure();
    assert!(said.contains("a.toml:4: Climb: success >= 0.6"), "{said}");
    assert!(said.contains("bonus = 0, reroll = false: success is 50.0% (0.5)"), "{said}");
    let rows = read_csv(&check(SWEEP, "success >= 0.6", "--format csv").failure());
    assert_eq!(cells(&rows[0], ["line", "value", "bound"]), ["4", "0.5", "0.6"]);
    check(SWEEP, "success >= 0.6", "--set bonus=1").text();
}

#[test]
fn mistakes_and_nothing_to_check_are_bad_input() {
    for (expectation, words) in [
        ("sucess > 0.5", "did you mean `success`"),
        ("success > 60", "`60%`"),
        ("success in 0.9..0.3", "lower first"),
        ("success > 0.1 and no < 0.2", "one claim"),
        ("success rises with karma", "`sweep`"),
        ("success > success of Clim", "did you mean `Climb`"),
    ] {
        check(SWEEP, expectation, "").refuses(&["a.toml:4", words]);
    }
    let wide = "[[roll]]\nsweep = { bonus = '0..9999', penalty = '0..9999' }";
    check(wide, "success > 0", "").refuses(&["20,000,000 figures"]);
    Folder::with(&[("a.toml", SWEEP)]).run("check .").refuses(&["nothing to check"]);
}

#[test]
fn users_text_stays_text_for_ci_servers() {
    let section = "[[roll]]\nname = \"a, <b> & 100%\\n::warning::x\\u0001\"";
    let xml = check(section, "success > 1", "--format junit").failure();
    let xml = roxmltree::Document::parse(&xml).unwrap();
    let case = xml.descendants().find(|node| node.has_tag_name("testcase")).unwrap();
    assert_eq!(case.attribute("name"), Some("a, <b> & 100% ::warning::x�: success > 1"));
    assert!(case.children().any(|node| node.has_tag_name("failure")));

    let log = check(section, "success > 1", "--format github").failure();
    let commands = Vec::from_iter(log.lines().filter(|line| line.trim_start().starts_with("::")));
    assert_eq!(commands.len(), 1);
    assert!(commands[0].starts_with("::error file=a.toml,line=3,title=a%2C <b> & 100%25 %3A%3A"));
}

#[test]
fn a_trend_that_is_flat_passes_and_says_so() {
    let flat = "[[roll]]\nsweep = { minus_on = '4..6' }";
    assert!(check(flat, "success rises with minus_on", "").text().contains("does not move at all"));
    assert!(!check(SWEEP, "pair rises with bonus", "").text().contains("does not move"));
}
