//! Talents, spells and group rolls.

use crate::support::{Folder, cells, column, number, odds, yesand};

#[test]
fn a_talent_paid_with_karma_adds_its_effect_and_its_cost() {
    for (talents, like, cost) in [
        ("'True Shot'", "--auto-plus 1 --wounds 2", "1"),
        ("'Air Dance'", "--bonus 3 --wounds 2", "1"),
        ("'Infuse Blade 2, Desperate Blow'", "--bonus 2 --auto-plus 2 --wounds 2", "3"),
        ("Resist Pain", "", "1"),
    ] {
        let row = &odds(&format!("--circle warden --wounds 2 --talents {talents} --fractions"))[0];
        let measures = ["net", "success", "yes_and", "no_and"];
        assert_eq!(
            cells(row, measures),
            cells(&odds(&format!("{like} --fractions"))[0], measures),
            "{talents}"
        );
        assert_eq!(cells(row, ["karma_spent", "taint"]), [cost, "0"]);
    }
}

#[test]
fn a_tested_talent_works_after_a_yes_and_may_taint() {
    let flags = "--talents 'True Shot' --activation test --discipline-talent all";
    let rows = odds(&format!("{flags} --fractions"));
    let measures = ["activated", "success", "taint", "karma_spent"];
    // With the + every roll is a Yes; without it, half are.
    assert_eq!(cells(&rows[0], measures), ["1/2", "3/4", "1/6", "0"]);
    assert_eq!(cells(&rows[1], measures), ["2/3", "5/6", "1/9", "0"]);
    let [exact, simulated] =
        ["", "--trials 1e6"].map(|method| odds(&format!("{flags} --reroll --penalty 2 {method}")));
    for measure in measures {
        assert!(
            (number(&exact[1], measure) - number(&simulated[1], measure)).abs() < 0.002,
            "{measure}"
        );
    }
}

#[test]
fn a_spell_costs_its_upgrades_and_taints_on_no_and() {
    let rows = odds("--spell Levitate --spell-turns all --spell-targets 2 --fractions");
    assert_eq!(column(&rows, "karma_spent"), ["2", "3", "4", "5", "7"]);
    assert_eq!(cells(&rows[0], ["success", "taint"]), ["1/2", "1/6"]);
    let rows = odds("--spell 'Earth Darts' --circle journeyman --karma 0..2 --fractions");
    assert_eq!(column(&rows, "success"), ["", "7/9", "77/81"]);
    assert!(rows[0]["reason"].contains("Karma does not cover"));
}

#[test]
fn a_group_roll_is_paid_from_shared_karma() {
    let rows = odds("--penalty 2 --group-tags Loyal --karma-dice 2 --shared-karma 1,2 --fractions");
    assert_eq!(column(&rows, "success"), ["", "2/3"]);
    assert_eq!(odds("--shared-karma 2 --fractions")[0]["success"], "8/9");
    yesand("odds --group-tags Loyal --karma 1").refuses(&["shared_karma"]);
}

#[test]
fn a_sheet_names_talents_too() {
    let sheet =
        "circle,talents,spell\nwarden,\"Air Dance, Infuse Blade 2\",\nnovice,,Earth Darts\n";
    assert_eq!(
        column(&Folder::with(&[]).pipe(sheet, "run - --format csv").rows(), "net"),
        ["5", "1"]
    );
}

#[test]
fn what_is_not_modelled_is_refused() {
    yesand("odds --talents Healing").refuses(&["not modelled", "healing"]);
    yesand("odds --talents Fireball").refuses(&["not modelled", "give it as `spell`"]);
    yesand("odds --talents 'Second Attack'").refuses(&["yesand fight"]);
    yesand("odds --talents 'Air Dance'").refuses(&["Circle"]);
    yesand("odds --spell 'True Shot'").refuses(&["not a spell"]);
}
