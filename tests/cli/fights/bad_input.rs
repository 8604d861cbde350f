//! Fights that cannot be answered say where, why and what to do.

use crate::support::{Folder, cells, fight, yesand};

#[test]
fn flags_with_mistakes_are_refused() {
    for (sides, words) in [
        ("--foe horse", &["no heroes", "--hero"][..]),
        ("--hero 'novice thief'", &["no foes"]),
        (
            "--hero 'novice thief wounds=3' --foe horse",
            &["3 Wounds, but only 2 slots", "--hero novice thief"],
        ),
        (
            "--hero 'novice thief' --foe horse --foe 'cadaver man'",
            &["no Wound slots", "--foe cadaver man"],
        ),
        (
            "--hero 'novice thief' --foe '2 cadavre man slots=1'",
            &["`cadavre man`", "did you mean `cadaver man`"],
        ),
        ("--hero thief --foe horse", &["no Circle"]),
        ("--hero 'novice warden thief' --foe horse", &["both `novice` and `warden`"]),
        ("--hero 'novice thief' --foe 'drakkar slots=2'", &["its crew's `circle`"]),
        ("--hero 'novice thief' --foe 'horse slots=1..3'", &["--set foe.slots=1..3"]),
        ("--hero 'novice thief' --foe 'horse karma=1'", &["`karma` is not a field of a `foe`"]),
        ("--hero 'novice thief' --foe '200 horse; 51 kue'", &["251 foes", "250"]),
        ("--hero 'novice thief talents=Fireball' --foe horse", &["`Fireball` is not modelled"]),
        ("--hero 'novice thief talents=True Shot 2' --foe horse", &["does not grow"]),
        ("--hero 'novice thief talents=Collaborate' --foe horse", &["is the last"]),
        ("--hero 'novice thief' --foe horse --set hero.Bob.attack=1", &["`Bob`", "thief"]),
        (
            "--hero 'novice thief wounds=1' --foe horse --set hero.slots=0..2",
            &["the row with `hero.slots = 0`"],
        ),
        (
            "--hero '8 master warrior' --foe '8 dyre' --method exact",
            &["too large to solve exactly", "--method simulate"],
        ),
        ("--hero '4 master warrior' --foe dyre --fractions", &["leave out --fractions"]),
    ] {
        yesand(&format!("fight {sides}")).refuses(words);
    }
}

#[test]
fn a_fight_that_cannot_end_is_refused_by_either_method() {
    for sides in [
        "--hero 'novice thief attacks=0' --foe 'horse attacks=0'",
        "--hero 'novice thief' --foe horse --stakes 'hit=0 and=0'",
        "--hero 'novice thief attack=-1 defence=1' --foe horse --plus-on 1 --minus-on 1 --stakes light",
        // Once the one who attacks has fallen, the other can neither hit nor be hit.
        "--hero 'novice slots=0' 'novice slots=0 attacks=0 defence=1' --foe horse --plus-on 1",
    ] {
        for method in ["exact", "simulate"] {
            yesand(&format!("fight {sides} --method {method}")).refuses(&["cannot end"]);
        }
    }
}

#[test]
fn files_with_mistakes_are_refused_at_their_place() {
    let first = "[[fight]]\nname = 'A'\nhero = 'novice thief'\nfoe = 'kue'\n";
    for (more, words) in [
        ("[[fight]]\nafter = 'B'\nfoe = 'kue'", &["s.toml:6", "`B` is not a fight above"][..]),
        ("after = 'A'", &["s.toml:5", "no fight `A` above"]),
        (
            "sweep = { 'foe.slots' = '0..1' }\n[[fight]]\nafter = 'A'\nfoe = 'kue'",
            &["does not sweep `foe.slots`"],
        ),
        ("[[fight]]\nafter = 'A'\nhero = 'novice wizard'\nfoe = 'kue'", &["none of these heroes"]),
        (
            "[[fight]]\nhero = 'novice thief'\nfoe = [\n'kue',\n'volus',\n]",
            &["s.toml:9", "`volus` has no Wound slots"],
        ),
        ("[[fight]]\nhero = 'novice thief'\nfoe = []", &["s.toml:7", "no foes"]),
        (
            "[[fight]]\nfoe = 'kue'\n[[hero]]\nname = 'Ana'\ncircle = 1",
            &["s.toml:8", "`Ana` has no Wound slots"],
        ),
        (
            "[[fight]]\nfoe = { creature = 'kue', slots = '1..2' }",
            &["sweep = { \"foe.slots\" = '1..2' }"],
        ),
        ("[[hero]]\nname = 'Ana'\n[[hero]]\nname = 'ana'", &["s.toml:8", "line 6"]),
        ("[[hero]]\ndefence = 1\ndefense = 2", &["s.toml:7", "given twice"]),
        ("[[talent]]\ndice = 1", &["has no name"]),
        ("[[heros]]\nname = 'Ana'", &["did you mean `hero`"]),
        ("sweep = { 'foe.wolf.slots' = 1 }", &["s.toml:5", "`wolf`"]),
        ("[[chase]]\nkarma = 1", &["no obstacles"]),
        ("[[chase]]\nobstacles = [1, 'steep']", &["s.toml:6", "`steep`"]),
    ] {
        Folder::with(&[("s.toml", &format!("{first}{more}"))]).run("run s.toml").refuses(words);
    }
}

#[test]
fn a_scale_gap_leaves_one_row_without_an_answer() {
    let rows = fight("--hero 'master warrior' --foe 'hydra slots=2' --set foe.scale=2,3");
    assert_eq!(cells(&rows[0], ["method", "reason"]), ["exact", ""]);
    assert!(rows[1]["win"].is_empty() && rows[1]["reason"].contains("Scale gap"));
}
