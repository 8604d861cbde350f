use crate::support::{Folder, column, number, yesand};

fn names() -> Vec<String> {
    yesand("list games --format csv").rows().into_iter().map(|row| row["name"].clone()).collect()
}

#[test]
fn a_copy_of_each_game_gives_the_same_odds() {
    for name in names() {
        let folder = Folder::with(&[("copy.dice", &yesand(&format!("show {name}")).text())]);
        let needed = if name == "name/sapping" { "--set sapping_duration=1" } else { "" };
        let [bundled, copy] = [format!("game {name}"), "run copy.dice".into()]
            .map(|command| folder.run(&format!("{command} {needed} --format csv")).text());
        assert_eq!(bundled.replace(&name, "copy"), copy);
    }
    assert_eq!(names().len(), 23);
}

#[test]
fn every_parameter_has_help_and_a_range_and_is_in_the_manual() {
    let pages = ["aeranos", "earthdawn", "lone-wolf", "name", "savage-worlds"].map(|family| {
        (
            family,
            std::fs::read_to_string(format!(
                "{}/docs/games/{family}.md",
                env!("CARGO_MANIFEST_DIR")
            ))
            .unwrap(),
        )
    });
    for name in names() {
        let (_, page) = pages.iter().find(|(family, _)| name.starts_with(family)).unwrap();
        assert!(page.contains(&format!("`{name}`")), "{name}");
        let help = yesand(&format!("game {name} --help")).text();
        for row in yesand(&format!("show {name} --format csv")).rows() {
            assert!(row["help"].len() > 5 && !row["values"].contains("1,000,000,000"), "{row:?}");
            assert!(help.contains(&format!("--{} ", row["name"].replace('_', "-"))), "{row:?}");
            assert!(
                row["assumed"] == "false" || page.contains(&format!("`{}`", row["name"])),
                "{row:?}"
            );
        }
    }
}

#[test]
fn flags_set_and_sections_ask_the_same() {
    let section = "[[game]]\nname = 'savage-worlds/trait'\ngame = 'Savage Worlds/Trait'\ntarget = 6\nsweep = { trait = ['d4', 6] }";
    let folder = Folder::with(&[("sub/a.toml", section)]);
    for command in [
        "game savage-worlds/trait --trait d4,d6 --target 6",
        "game --set trait=4..6 savage-worlds/trait --set target=6",
        "run savage-worlds/trait --set trait=4,6 --set target=6",
        "run sub/a.toml",
    ] {
        let rows = folder.run(&format!("{command} --fractions --format csv")).rows();
        let successes: Vec<_> =
            rows.into_iter().filter(|row| row["outcome"] == "success").collect();
        assert_eq!(column(&successes, "at_least"), ["31/96", "11/36"], "{command}");
        assert_eq!(column(&successes, "name"), ["savage-worlds/trait"; 2]);
    }
    folder.run("game lone-wolf/test --out odds").text();
    assert_eq!(folder.list("odds/lone-wolf"), ["test.csv", "test.md"]);
}

#[test]
fn half_a_measure_does_where_it_is_plain() {
    let best = |target: &str| {
        let rows = yesand(&format!(
            "tune lone-wolf/duel --vary enemy_combat_skill=15..30 --target {target} --format csv"
        ))
        .rows();
        rows[0]["enemy_combat_skill"].clone()
    };
    assert_eq!(
        [best("win=50%"), best("rounds=5")],
        [best("result.win=50%"), best("rounds.mean=5")]
    );
    let grid = yesand(
        "game name/tempering --impact all --uses 1..2 --grid impact,uses,retail --format csv",
    )
    .rows();
    assert_eq!([column(&grid, "1"), column(&grid, "2")], [["10", "20"], ["20", "40"]]);
}

#[test]
fn a_sweep_is_a_row_for_each_setting() {
    let text = yesand("game savage-worlds/trait --trait all --format md").text().replace(' ', "");
    assert!(text.contains("|Trait|botch|failure|success|raise|Successorraise|"), "{text}");
    assert!(text.contains("|4|4.2%|33.3%|43.2%|19.3%|62.5%|"));
    assert_eq!(text.lines().filter(|line| line.starts_with('|')).count(), 7);
}

#[test]
fn a_report_names_the_assumptions_that_it_rests_on() {
    let assumed = |flags: &str| {
        let report = yesand(&format!("game {flags} --format json")).json();
        let model =
            report["tables"].as_array().unwrap().iter().find(|table| table["kind"] == "model");
        model.map(|model| model["rows"].to_string()).unwrap_or_default()
    };
    assert_eq!(assumed("savage-worlds/trait"), "");
    assert!(assumed("savage-worlds/trait --bennies 0..1").contains("edition = adventure"));
    assert!(assumed("lone-wolf/opposed --ties all").contains("ties as in each row"));
    assert!(assumed("lone-wolf/duel").contains("gamebooks"));
}

#[test]
fn what_a_game_forbids_is_refused_in_its_terms() {
    for (arguments, words) in [
        ("savage-worlds/trait --trait d7", ["`d7`", "a trait is a d4, d6, d8, d10 or d12"]),
        ("savage-worlds/trait --set trait=7", ["--set trait=7", "a trait is a d4"]),
        ("savage-worlds/trait --wild-card no --wounds 1", ["--wild-card no", "an Extra is out"]),
        ("name/tempering --impact 3", ["--impact 3", "tempering has an impact of 1 or 2"]),
        ("name/tempering --area-cost 10", ["--area-cost 10", "cannot buy an area"]),
        (
            "name/tempering --skill 2 --uses 3..4",
            ["--uses 3..4", "more uses than the crafter's skill"],
        ),
        ("name/fortunosity --impact 2 --melee 3", ["--melee 3", "Melee cannot be above"]),
        ("name/laboritry --team 1", ["--team 1", "a team of two or more"]),
        ("name/sapping", ["`sapping_duration` is needed", "--set sapping_duration="]),
        (
            "aeranos/project --project 'average weapon'",
            ["`workday_hours` is needed", "from 6 to 24"],
        ),
        ("aeranos/test --advantage 2d", ["2d", "number of sides"]),
        ("lone-wolf/duel --defence 9", ["--defence 9", "at most 8"]),
        ("lone-wolf/character --class rangr --division skies", ["`rangr`", "border ranger"]),
        ("lone-wolf/character --division skies", ["--division skies", "White Mountain Knight"]),
        ("lone-wolf/dule", ["not a bundled game", "`lone-wolf/duel`"]),
        ("aeranos", ["not a bundled game", "aeranos/test, aeranos/scene"]),
    ] {
        yesand(&format!("game {arguments}")).refuses(&words);
    }
    Folder::with(&[("a.toml", "[[game]]\ngame = 'lone-wolf/dule'")])
        .run("run a.toml")
        .refuses(&["a.toml:2", "`lone-wolf/duel`"]);
}

#[test]
fn a_forbidden_row_of_a_sweep_has_a_reason() {
    let rows = yesand("game name/semblancy --skill 1 --n 1..2 --format csv").rows();
    assert_eq!(column(&rows, "outcome"), ["10", "1", "1", ""]);
    assert!(rows[3]["reason"].contains("more than the skill"));
}

#[test]
fn the_success_curves_are_those_of_the_games() {
    let folder =
        Folder::with(&[("curves.dice", include_str!("../../../scenarios/games/even-test.dice"))]);
    let curves = folder.run("run curves.dice --set edge=-5..5 --format csv").rows();
    for (output, command, outcome) in [
        ("age_of_legend", "odds --modifier -5..5", None),
        ("lone_wolf", "game lone-wolf/test --target 5 --modifier -5..5", Some("success")),
        ("savage_worlds", "game savage-worlds/trait --target 6 --modifier -5..5", Some("true")),
        ("earthdawn_step", "game earthdawn/step --modifier -5..5", Some("true")),
        ("aeranos", "game aeranos/test --difficulty 12 --rating 0..10", Some("success")),
    ] {
        let own = curves.iter().filter(|row| row["output"] == output && row["outcome"] == "true");
        let mut rows = yesand(&format!("{command} --format csv")).rows();
        rows.retain(|row| row.get("outcome").map(String::as_str) == outcome);
        let expected: Vec<_> = rows
            .iter()
            .map(|row| number(row, outcome.map_or("success", |_| "probability")))
            .collect();
        super::assert_near(&Vec::from_iter(own.map(|row| &row["probability"])), &expected);
    }
}

#[test]
fn american_spellings_name_the_same_parameters() {
    let [ours, theirs] = ["--enemy-defence 2 --set armour=1", "--enemy-defense 2 --set armor=1"]
        .map(|flags| yesand(&format!("game lone-wolf/duel {flags} --format csv")).text());
    assert_eq!(ours, theirs);
}
