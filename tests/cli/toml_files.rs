//! TOML scenarios, folders, standard input, and the flags that change them.

use crate::support::{Folder, cells, column};

const SCENE: &str = r#"
title = "A scene"

[[roll]]
name = "Climb"
note = "Wet rock"
bonus_tags = ["Strong", "Rope, knotted"]
penalty = 1

[[roll]]
sweep = { wounds = [0, 2], bonus = "1..2" }
bonus = 9
ladder = "six"
"#;

fn nets(folder: &Folder, flags: &str) -> String {
    column(&folder.run(&format!("run {flags} --format csv")).rows(), "net").join(" ")
}

#[test]
fn sections_share_one_rectangle() {
    let rows = Folder::with(&[("scene.toml", SCENE)]).run("run scene.toml --format csv").rows();
    assert_eq!(column(&rows, "name"), ["Climb", "roll 2", "roll 2", "roll 2", "roll 2"]);
    assert_eq!(column(&rows, "net"), ["1", "1", "2", "-1", "0"]);
    assert_eq!(
        cells(&rows[0], ["bonus_tags", "wounds", "yes_but_and", "note"]),
        ["Strong; Rope, knotted", "", "0", "Wet rock"]
    );
    assert_eq!(cells(&rows[1], ["bonus_tags", "wounds", "yes_but_and", "note"]), ["", "0", "", ""]);
}

#[test]
fn set_replaces_values_and_sweeps_and_only_picks_sections() {
    let folder = Folder::with(&[("scene.toml", SCENE)]);
    assert_eq!(nets(&folder, "scene.toml --set bonus=0"), "1 0 -2");
    assert_eq!(nets(&folder, "scene.toml --only 'roll 2' --set wounds=5,6"), "-4 -3 -5 -4");
    assert_eq!(
        nets(&folder, "scene.toml --only climb --set modifier=0,10 --set penalty=0,1"),
        "2 1 12 11"
    );
    folder.run("run scene.toml --only Clmib").refuses(&["did you mean `Climb`"]);
    folder.run("run scene.toml --set bonsu=1").refuses(&["--set bonsu=1", "did you mean `bonus`"]);
}

#[test]
fn the_nearest_default_wins() {
    let folder = Folder::with(&[
        ("shared/base.toml", "[defaults]\nbonus = 1\npenalty = 10\nmodifier = 100\nwounds = 1000"),
        (
            "shared/table.toml",
            "include = 'base.toml'\n[defaults]\npenalty = 20\n[[roll]]\nname = 'not asked'",
        ),
        (
            "scene.toml",
            "include = ['shared/table.toml']\n[[roll]]\nwounds = 3000\n[defaults]\nmodifier = 400",
        ),
    ]);
    assert_eq!(nets(&folder, "scene.toml"), (1 - 20 + 400 - 3000).to_string());
}

#[test]
fn a_section_chooses_its_method_unless_the_command_line_does() {
    let folder =
        Folder::with(&[("a.toml", "[[roll]]\ntrials = 1e3\n[[roll]]\nmethod = 'exact'\n[[roll]]")]);
    let trials = |flags| {
        let rows = folder.run(&format!("run a.toml --format csv {flags}")).rows();
        rows.iter().map(|row| row.get("trials").cloned().unwrap_or_default()).collect::<Vec<_>>()
    };
    assert_eq!(trials(""), ["1000", "", ""]);
    assert_eq!(trials("--trials 50"), ["50", "", "50"]);
    assert_eq!(trials("--method simulate"), ["1000", "1000000", "1000000"]);
    assert_eq!(trials("--fractions"), [""; 3]);
}

#[test]
fn lists_are_swept_as_arrays_of_arrays() {
    let folder = Folder::with(&[("a.toml", "[[roll]]\nsweep.bonus_tags = [[], ['a'], 'a, b']")]);
    assert_eq!(nets(&folder, "a.toml"), "0 1 2");
}

#[test]
fn a_sections_own_grid_is_for_people() {
    let folder = Folder::with(&[(
        "a.toml",
        "[[roll]]\nsweep = { bonus = '0..1', penalty = '0..2' }\ngrid = ['bonus', 'penalty']",
    )]);
    assert_eq!(nets(&folder, "a.toml"), "0 -1 -2 1 0 -1");
    assert!(
        folder
            .run("run a.toml --format md")
            .text()
            .contains("|     1 |     66.7% |     50.0% |     33.3% |")
    );
}

#[test]
fn a_folder_is_searched_in_order_past_what_asks_nothing() {
    let folder = Folder::with(&[
        ("all/b.TOML", "[[roll]]\nbonus = 2"),
        ("all/a/deep.csv", "bonus\n1"),
        ("all/defaults.toml", "[defaults]\nbonus = 7"),
        ("all/.hidden.toml", "broken"),
        ("all/~$lock.csv", "broken"),
        ("all/readme.md", "broken"),
    ]);
    let run = folder.run("run all --format csv");
    assert_eq!(run.stderr, "");
    assert_eq!(column(&run.rows(), "file"), ["a/deep.csv", "b.TOML"]);
    folder.run("run all/defaults.toml").refuses(&["nothing to answer"]);
}

#[test]
fn standard_input_may_be_either_format() {
    for text in [
        "# a comment\n[[roll]]\nbonus = 2",
        "title = 'x'\n[[roll]]\nbonus = 2",
        "bonus\n2",
        "sep=;\nname;bonus\nx;2",
        "[Week 3] rolls\nbonus\n2",
    ] {
        assert_eq!(
            Folder::with(&[]).pipe(text, "run - --format csv").rows()[0]["net"],
            "2",
            "{text}"
        );
    }
}

#[test]
fn a_file_as_windows_saves_it_reads_the_same() {
    let folder = Folder::with(&[
        ("clean.toml", SCENE),
        (
            "saved.toml",
            &format!(
                "\u{feff}{}",
                SCENE.replace('\n', "\r\n").replace("penalty = 1", "Penalty = '+1.0'")
            ),
        ),
    ]);
    assert_eq!(folder.run("run saved.toml").text(), folder.run("run clean.toml").text());
}

#[test]
fn an_expectation_is_not_silently_passed_over() {
    let run = Folder::with(&[]).pipe("[[roll]]\nexpect = ['success > 0.9']", "run -");
    assert_eq!(run.status, Some(0));
    assert!(run.stderr.contains("`run` gives the odds; `yesand check` tests each `expect`"));
}
