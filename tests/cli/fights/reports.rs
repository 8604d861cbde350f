//! What is told beyond a fight's row: its details, its advice and the roster.

use crate::support::{Folder, cells, column, fight, number, yesand};
use serde_json::Value;

fn rows<'a>(report: &'a Value, kind: &str) -> &'a [Value] {
    let mut tables = report["tables"].as_array().unwrap().iter();
    tables.find(|table| table["kind"] == kind).unwrap_or_else(|| panic!("no {kind}"))["rows"]
        .as_array()
        .unwrap()
}

fn figures(report: &Value, kind: &str, name: &str) -> Vec<f64> {
    rows(report, kind).iter().map(|row| row[name].as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_near(figure: f64, expected: f64) {
    assert!((figure - expected).abs() < 1e-9, "{figure} is not {expected}");
}

#[test]
fn the_details_add_up_to_the_row() {
    let sides = "--hero 'journeyman warrior' 'novice wizard' --foe '2 volus slots=2'";
    let report = yesand(&format!("fight {sides} --format json")).json();
    let measure = |name| figures(&report, "fight", name)[0];
    assert_near(figures(&report, "hero", "falls").iter().sum(), measure("heroes_out"));
    assert_near(figures(&report, "hero", "wounds").iter().sum(), measure("wounds_taken"));
    for spread in ["rounds", "wounds"] {
        assert_near(figures(&report, spread, "probability").iter().sum(), 1.0);
    }
    let wounds = figures(&report, "wounds", "from").into_iter().zip(figures(
        &report,
        "wounds",
        "probability",
    ));
    assert_near(wounds.map(|(wounds, chance)| wounds * chance).sum(), measure("wounds_taken"));
    assert_eq!(rows(&report, "sensitivity").len(), 5);
    for model in rows(&report, "sensitivity") {
        let [stakes, dice] = ["stakes", "wound_dice"].map(|name| model[name].as_str().unwrap());
        let asked = fight(&format!("{sides} --stakes {stakes} --wound-dice {dice}"));
        assert_near(model["win"].as_f64().unwrap(), number(&asked[0], "win"));
    }
}

#[test]
fn rounds_without_slots_fall_off_by_a_quarter() {
    let report =
        yesand("fight --hero 'novice slots=0' --foe 'novice slots=0' --format json").json();
    assert_eq!(figures(&report, "rounds", "probability")[..3], [0.75, 0.1875, 0.046875]);
}

#[test]
fn the_advice_is_played_and_gains_most_of_what_the_optimum_does() {
    let report = yesand("fight --hero 'journeyman slots=4 karma=4 attack=1' --foe 'warden slots=4' --karma-policy optimal --format json").json();
    let [reroll, advised, optimal] = figures(&report, "gain", "win")[..] else { panic!() };
    assert_near(reroll, 0.811_289_810_6);
    assert_near(optimal, 0.868_680_092_5);
    assert!(advised < optimal && advised - reroll > 0.6 * (optimal - reroll), "{advised}");
    assert_near(rows(&report, "gain")[2]["gain"].as_f64().unwrap(), optimal - reroll);
    assert_eq!(rows(&report, "advice").len(), 4);
}

#[test]
fn a_chase_tells_where_it_fails() {
    let report = Folder::with(&[])
        .pipe("[[chase]]\nobstacles = [0, -1]", "run - --format json --fractions")
        .json();
    let fails: Vec<_> = rows(&report, "obstacle").iter().map(|row| &row["fails_here"]).collect();
    assert_eq!(fails, ["1/2", "1/3"]);
}

#[test]
fn talents_are_weighed_against_the_fight_without_them() {
    let ask = |more| fight(&format!("--foe 'warden slots=2' --hero 'journeyman warrior {more}"));
    let (with, without) = (&ask("talents=Infuse Blade 2' --weigh-talents")[0], &ask("'")[0]);
    let gain = number(with, "win") - number(without, "win");
    assert_near(number(with, "talent_gain"), gain);
    assert_near(number(with, "gain_per_karma"), gain / 2.0);
}

#[test]
fn a_report_names_the_powers_that_apply_and_those_that_do_not() {
    let text = yesand("fight --hero 'novice thief' --foe 'brithan slots=1' --format md").text();
    for words in [
        "The party starts rested",
        "Frenzy applies",
        "Not modelled: the brithan's Ritual Challenge",
        "Thick Fur",
    ] {
        assert!(text.contains(words), "no {words} in {text}");
    }
}

#[test]
fn a_heros_name_stays_text_in_every_table() {
    let scenario = "[[hero]]\nname = \"=a|<b>\\u001b[31m\"\ncircle = 1\nslots = 1\nkarma = 1\n[[fight]]\nfoe = 'kue'\nkarma_policy = 'optimal'";
    let report =
        |format| Folder::with(&[]).pipe(scenario, &format!("run - --format {format}")).text();
    assert!(!report("md").contains("a|") && !report("md").contains("<b>"));
    assert!(report("csv").contains(",'=a|"));
    assert!(["table", "md", "csv"].iter().all(|format| !report(format).contains('\u{1b}')));
}

#[test]
fn the_roster_is_whole_and_every_entry_can_fight() {
    let names = |shelf| {
        column(&yesand(&format!("list {shelf} --format csv")).rows(), "name")
            .into_iter()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let shelves = ["disciplines", "creatures", "mounts", "vehicles"].map(names);
    assert_eq!(shelves.each_ref().map(Vec::len), [15, 22, 9, 9]);
    let foes = shelves.concat().into_iter().map(|name| format!("[[fight]]\nhero = 'warden slots=1 scale=2'\nfoe = \"{name} circle=1 slots=1 scale=2\"\n"));
    let talents = names("talents spells charms").into_iter().map(|name| {
        format!("[[fight]]\nhero = [\"warden slots=1 karma=3 talents={name}\", 'novice slots=0']\nfoe = 'dyre'\nsweep = {{ karma_policy = 'all' }}\n")
    });
    let rows = Folder::with(&[])
        .pipe(&foes.chain(talents).collect::<String>(), "run - --format csv")
        .rows();
    assert!(rows.len() > 300 && rows.iter().all(|row| number(row, "win") > 0.0));
}

#[test]
fn show_tells_what_the_book_has_and_lacks() {
    let rows = yesand("show Cadaver Man --format csv").rows();
    assert!(rows.iter().any(
        |row| cells(row, ["fact", "value"]) == ["Wound slots", "not in the book: give `slots`"]
    ));
    assert!(yesand("show fireball").text().contains("not modelled"));
    yesand("show wyvrn").refuses(&["did you mean `wyvern`"]);
    yesand("list monsters").refuses(&["`monsters`"]);
}
