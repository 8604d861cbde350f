//! Figures that were computed independently, or by hand.

use crate::support::{Folder, cells, column, fight, number, read_csv, yesand};

#[test]
fn fights_match_the_reference_figures() {
    let rows =
        Folder::with(&[]).pipe(include_str!("../../data/fights.toml"), "run - --format csv").rows();
    let expected = read_csv(include_str!("../../data/fights.csv"));
    assert_eq!(rows.len(), expected.len());
    for (row, expected) in rows.iter().zip(&expected) {
        for (name, cell) in expected.iter().filter(|(_, cell)| !cell.is_empty()) {
            match cell.parse::<f64>() {
                Ok(figure) => assert!((number(row, name) - figure).abs() < 1e-9, "{name}: {row:?}"),
                Err(_) => assert_eq!(&row[name], cell),
            }
        }
    }
}

#[test]
fn chases_match_the_reference_fractions_and_simulation_agrees() {
    for expected in read_csv(include_str!("../../data/chases.csv")) {
        let [obstacles, karma, policy, success] =
            cells(&expected, ["obstacles", "karma", "karma_policy", "success"]);
        let chase = format!(
            "[[chase]]\nobstacles = [{}]\nkarma = {karma}\nkarma_policy = '{policy}'",
            obstacles.replace(' ', ", ")
        );
        let row = |flags| {
            Folder::with(&[]).pipe(&chase, &format!("run - --format csv {flags}")).rows().remove(0)
        };
        assert_eq!(row("--fractions")["success"], success);
        let (exact, simulated) = (row(""), row("--trials 1e5"));
        for measure in ["success", "karma_spent"] {
            assert!(
                (number(&exact, measure) - number(&simulated, measure)).abs() < 0.01,
                "{simulated:?}"
            );
        }
    }
}

#[test]
fn one_blow_decides_between_fighters_without_slots() {
    // The hero wins the attack half the time, and else has to survive the defence to try again.
    let rows = fight("--hero 'novice slots=0' --foe 'novice slots=0' --first all --fractions");
    assert_eq!(column(&rows, "win"), ["2/3", "1/3"]);
    assert_eq!(column(&rows, "rounds"), ["4/3", "4/3"]);
}

#[test]
fn talents_and_powers_come_to_their_dice() {
    let win = |hero: &str, foe: &str| {
        fight(&format!("--hero '{hero}' --foe '{foe}' --karma-policy never --fractions"))[0]["win"]
            .clone()
    };
    let (foe, caster) =
        ("warden slots=0", "warden slots=1 karma=1 talents=Casting Triangle, Earth Darts");
    // The triangle makes the spell free and adds a die to its three; each hound takes one away.
    assert_eq!(win(caster, foe), win("warden slots=1 attack=4", foe));
    assert_eq!(win(caster, "warden gate hound slots=0"), win("warden slots=1 attack=3", foe));
    assert_eq!(win(caster, "warden drake slots=0"), win("warden slots=1 attack=1", foe));
    assert_eq!(
        win("novice slots=1 karma=2 talents=Bestial Toughness 2", foe),
        win("novice slots=3", foe)
    );
    assert_eq!(
        win("novice slots=1 talents=Nightscar", foe),
        win("novice slots=1 karma=1 talents=Forge Weapon", foe)
    );
    // Two charms on one slot are a penalty die, even with no Karma to use them.
    assert_eq!(
        win("journeyman slots=1 talents=Absorb Blow, Targeting Eye", foe),
        win("novice slots=1", foe)
    );
    let helped = |helper: &str, attack| {
        win(&format!("novice slots=0 {helper}; novice slots=1 attack={attack}"), foe)
    };
    assert_eq!(helped("karma=2 talents=Defense 2", 0), helped("attacks=0 defence=2", 0));
}

#[test]
fn collaborating_gives_the_turn_to_the_next_hero() {
    // The foe never attacks, so the rounds tell the chance of each blow: 7/9 at +2, and then 1/2.
    let rows = fight(
        "--hero 'novice slots=0 attacks=0 karma=2 talents=Collaborate 2' 'novice slots=0' --foe 'novice slots=0 attacks=0' --fractions",
    );
    assert_eq!(cells(&rows[0], ["rounds", "karma_spent"]), ["13/9", "2"]);
}

#[test]
fn a_chance_too_small_for_a_float_is_not_zero() {
    let rows = fight(
        "--hero 'novice slots=5 attack=-100 defence=-100' --foe 'master slots=30' --stakes light",
    );
    let exponent: i32 = rows[0]["win"].split_once('e').unwrap().1.parse().unwrap();
    assert!(exponent < -400, "{rows:?}");
    let shown =
        yesand("fight --hero 'novice slots=1 attack=-100 defence=100' --foe 'novice slots=1'")
            .text();
    assert!(shown.contains("4.07e17"), "{shown}");
}

#[test]
fn simulated_fights_are_the_same_on_any_number_of_threads() {
    let ask = |flags| {
        fight(&format!(
            "--hero '2 novice thief' --foe '2 squirrel slots=1' --karma-policy all --trials 1e5 {flags}"
        ))
    };
    assert_eq!(ask("--threads 1"), ask("--threads 5"));
    assert_ne!(column(&ask(""), "win"), column(&ask("--seed 2"), "win"));
    // A change here changes users' simulated reports.
    assert_eq!(column(&ask(""), "win"), ["0.46626", "0.89417", "0.92707"]);
}

#[test]
fn a_precision_holds_for_means_too() {
    let row =
        &fight("--hero 'novice slots=3' --foe 'novice slots=3' --stakes light --precision 0.01")[0];
    for measure in ["win", "rounds", "wounds_taken"] {
        assert!(number(row, &format!("{measure}_high")) - number(row, measure) <= 0.01, "{row:?}");
    }
}

#[test]
fn auto_simulates_only_the_rows_that_do_not_fit() {
    let rows = fight(
        "--hero 'warden warrior' --foe 'warden slots=3' --set hero.count=1,8 --karma-policy reroll,optimal --method auto --trials 1000",
    );
    let methods: Vec<_> = rows
        .iter()
        .map(|row| cells(row, ["karma_policy", "hero.count", "method", "trials"]))
        .collect();
    assert_eq!(
        methods,
        [
            ["reroll", "1", "exact", ""],
            ["reroll", "8", "simulated", "1000"],
            ["optimal", "1", "exact", ""],
            ["optimal", "8", "", ""]
        ]
    );
    assert!(rows[3]["win"].is_empty() && rows[3]["reason"].contains("use `reroll`"));
}

#[test]
fn an_optimum_that_threads_share_is_that_of_one_thread() {
    let large = "--hero '3 journeyman warrior' --foe 'master slots=4' --karma-policy optimal";
    for threads in [1, 3] {
        let rows = crate::support::fight(&format!("{large} --threads {threads}"));
        assert_eq!([&rows[0]["win"], &rows[0]["karma_spent"]], ["0.998394920127", "8.63744089227"]);
    }
}
