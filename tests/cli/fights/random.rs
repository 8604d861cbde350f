//! Seeded random fights: every method against the oracle, and the policies against each other.

use super::oracle::{Fight, Fighter};
use crate::support::{Folder, Row, number};
use dashu_ratio::RBig;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random, seq::IndexedRandom};

const MEASURES: [&str; 6] =
    ["win", "all_standing", "rounds", "wounds_taken", "heroes_out", "karma_spent"];
/// The oracle finds the best play for the first `SOLVABLE`.
const TALENTS: [&str; 15] = [
    "",
    "",
    "True Shot",
    "Infuse Blade 2",
    "Wood Skin",
    "Resist Pain",
    "Forge Armor",
    "Hail of Arrows 2",
    "Desperate Blow",
    "Maneuver",
    "Second Attack",
    "Multi-Strike 2",
    "Acrobatics",
    "Riposte",
    "Inspire Others",
];
const SOLVABLE: usize = 7;
const CREATURES: [&str; 7] = ["", "", "", "cadaver man", "brithan", "squirrel", "mindslug"];

/// What may well not come up at all in the trials of these tests.
const RARE: f64 = 0.002;

fn pick<T: Copy>(random: &mut Random, among: &[T]) -> T {
    *among.choose(random).unwrap()
}

fn fighter(random: &mut Random, most_karma: i32, specials: &[&'static str]) -> Fighter {
    let special = pick(random, specials);
    // A charm on a hero without slots would be a penalty, which the oracle does not know.
    let slots = random.random_range(i32::from(special == "Desperate Blow")..=2);
    Fighter {
        circle: random.random_range(1..=3),
        slots,
        wounds: pick(random, &[0, 0, 1]).min(slots),
        karma: random.random_range(0..=most_karma),
        attack: random.random_range(-1..=2),
        defence: random.random_range(-1..=1),
        attacks: pick(random, &[1, 1, 2]),
        scale: pick(random, &[0, 0, 1]),
        special,
    }
}

fn fight(random: &mut Random, talents: &[&'static str]) -> Fight {
    let (heroes, foes) = pick(random, &[(1, 1), (1, 2), (2, 1), (2, 1), (2, 2)]);
    let mut fighters: Vec<_> = (0..heroes).map(|_| fighter(random, 3, talents)).collect();
    fighters.extend((0..foes).map(|_| fighter(random, 0, &CREATURES)));
    Fight {
        fighters,
        heroes,
        first: pick(random, &["heroes", "foes"]),
        foes_target: pick(random, &["random", "first"]),
        wound_dice: pick(random, &["both", "own", "none"]),
        karma_policy: pick(random, &["never", "reroll"]),
        pairs: pick(random, &["each", "one"]),
        stakes: pick(random, &[[1, 0, 0], [1, 1, 0], [1, 1, 1], [2, 1, 0], [1, 2, 1]]),
        plus_on: pick(random, &[5, 5, 4]),
        circle_dice: pick(random, &[1, 1, 0]),
        blood_magic: random.random(),
        rest: [0; 2],
    }
}

fn section(fight: &Fight) -> String {
    let Fight {
        first,
        foes_target,
        wound_dice,
        karma_policy,
        pairs,
        stakes: [hit, and, but],
        plus_on,
        circle_dice,
        blood_magic,
        rest: [healing, gained],
        ..
    } = fight;
    let spec = |(who, fighter): (usize, &Fighter)| {
        let Fighter { circle, slots, wounds, karma, attack, defence, attacks, scale, special } =
            fighter;
        let figures = format!(
            "circle={circle} slots={slots} wounds={wounds} attack={attack} defence={defence} attacks={attacks} scale={scale}"
        );
        if who < fight.heroes {
            format!("{figures} karma={karma} talents={special}")
        } else {
            format!("{special} {figures}")
        }
    };
    let specs: Vec<_> = fight.fighters.iter().enumerate().map(spec).collect();
    let (heroes, foes) = specs.split_at(fight.heroes);
    format!(
        "[[fight]]\nhero = {heroes:?}\nfoe = {foes:?}\nfirst = {first:?}\nfoes_target = {foes_target:?}\n\
         wound_dice = {wound_dice:?}\nkarma_policy = {karma_policy:?}\npairs = {pairs:?}\n\
         stakes = {{ hit = {hit}, and = {and}, but = {but} }}\nplus_on = {plus_on}\ncircle_dice = {circle_dice}\n\
         blood_magic = {blood_magic}\nhealing = {healing}\nkarma_gained = {gained}\n"
    )
}

fn answer(scenario: &str, flags: &str) -> Vec<Row> {
    Folder::with(&[("random.toml", scenario)])
        .run(&format!("run random.toml --format csv {flags}"))
        .rows()
}

fn fights(seed: u64, count: usize, talents: &[&'static str]) -> (Vec<Fight>, String) {
    let mut random = Random::seed_from_u64(seed);
    let fights: Vec<_> = (0..count).map(|_| fight(&mut random, talents)).collect();
    let scenario = fights.iter().map(section).collect();
    (fights, scenario)
}

#[track_caller]
fn assert_matches(row: &Row, expected: [f64; 6], fight: &Fight) {
    for (measure, expected) in MEASURES.into_iter().zip(expected) {
        assert!(
            (number(row, measure) - expected).abs() < 1e-9,
            "{measure} is not {expected}: {row:?}\n{}",
            section(fight)
        );
    }
}

/// About 95 % of the intervals must hold the exact figure, and none may miss it by far.
#[track_caller]
fn assert_inside(simulated: &[Row], exact: &[Row]) {
    let (mut inside, mut all) = (0.0, 0.0);
    for (row, exact) in simulated.iter().zip(exact) {
        assert_eq!((&*row["method"], &*exact["method"]), ("simulated", "exact"));
        for measure in MEASURES {
            let ([low, high], truth) = (
                ["low", "high"].map(|end| number(row, &format!("{measure}_{end}"))),
                number(exact, measure),
            );
            assert!(
                (truth - number(row, measure)).abs() <= 1.3 * (high - low) + RARE,
                "{measure} is {truth}: {row:?}"
            );
            (inside, all) =
                (inside + f64::from((low - 1e-9..=high + 1e-9).contains(&truth)), all + 1.0);
        }
    }
    assert!((0.91..0.995).contains(&(inside / all)), "{inside} of {all}");
}

#[test]
fn fixed_policies_match_the_oracle() {
    let (fights, scenario) = fights(1, 150, &TALENTS);
    let rows = answer(&scenario, "");
    assert_eq!(rows.len(), fights.len());
    rows.iter()
        .zip(&fights)
        .for_each(|(row, fight)| assert_matches(row, fight.play(None).1, fight));
}

#[test]
fn the_optimum_matches_the_oracle() {
    let (fights, scenario) = fights(2, 60, &TALENTS[..SOLVABLE]);
    let rows = answer(&scenario, "--set karma_policy=optimal");
    assert_eq!(rows.len(), fights.len());
    for (row, fight) in rows.iter().zip(&fights) {
        assert!((number(row, "win") - fight.best()).abs() < 1e-9, "not {}: {row:?}", fight.best());
    }
}

#[test]
fn a_later_fight_goes_on_from_the_ends_of_the_one_before() {
    let (mut random, mut scenario, mut expected) =
        (Random::seed_from_u64(3), String::new(), Vec::new());
    for number in 0..60 {
        let (first, mut second) = (fight(&mut random, &TALENTS), fight(&mut random, &TALENTS));
        second.fighters.splice(..second.heroes, first.fighters[..first.heroes].to_vec());
        (second.heroes, second.rest) = (first.heroes, [0; 2].map(|_| random.random_range(0..=1)));
        scenario +=
            &format!("{}{}after = 'fight {}'\n", section(&first), section(&second), 2 * number + 1);
        expected.push((second.play(Some(first.play(None).0)).1, second));
    }
    let rows = answer(&scenario, "");
    assert_eq!(rows.len(), 2 * expected.len());
    rows.iter()
        .skip(1)
        .step_by(2)
        .zip(&expected)
        .for_each(|(row, (measures, fight))| assert_matches(row, *measures, fight));
    assert_inside(&answer(&scenario, "--trials 5000"), &rows);
}

#[test]
fn optimal_is_never_below_another_policy_and_simulation_agrees_with_all() {
    let mut talents = TALENTS.to_vec();
    talents.extend([
        "Air Dance",
        "Earth Darts",
        "Pin",
        "Wheeling Defense",
        "Second Attack, Frenzy 3",
        "Casting Triangle, Earth Darts, Shield Mist",
    ]);
    let scenario = fights(4, 80, &talents).1;
    let rows = answer(&scenario, "--set karma_policy=all");
    assert_eq!(rows.len(), 240);
    for policies in rows.chunks(3) {
        let wins: Vec<_> = policies.iter().map(|row| number(row, "win")).collect();
        assert!(wins[2] >= wins[0].max(wins[1]) - 1e-11, "{policies:?}");
    }
    assert_inside(&answer(&scenario, "--set karma_policy=all --trials 5000"), &rows);
}

#[test]
fn fractions_are_the_decimals() {
    let scenario = fights(5, 30, &TALENTS).1;
    let [fractions, decimals] = ["--fractions", ""]
        .map(|flag| answer(&scenario, &format!("--set karma_policy=all {flag}")));
    assert_eq!(fractions.len(), 90);
    for (exact, row) in fractions.iter().zip(&decimals) {
        for measure in MEASURES {
            let fraction = exact[measure].parse::<RBig>().unwrap().to_f64().value();
            assert!(
                (fraction - number(row, measure)).abs() <= 1e-11 * fraction,
                "{measure}: {row:?}"
            );
        }
    }
}

#[test]
fn the_advice_is_never_worse_than_rerolling() {
    let mut talents = TALENTS.to_vec();
    talents.extend(["Air Dance", "Air Dance", "Wheeling Defense"]);
    let scenario = fights(6, 20, &talents).1;
    let report =
        Folder::with(&[]).pipe(&scenario, "run - --format json --set karma_policy=optimal").json();
    let rerolled = answer(&scenario, "--set karma_policy=reroll");
    let gains: Vec<_> = report["tables"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|table| table["kind"] == "gain")
        .collect();
    assert!(gains.len() > 10);
    for table in gains {
        let [reroll, advised, optimal] =
            [0, 1, 2].map(|row| table["rows"][row]["win"].as_f64().unwrap());
        let asked = rerolled.iter().find(|row| table["name"] == row["name"]).unwrap();
        assert!((reroll - number(asked, "win")).abs() < 1e-11, "{table}");
        assert!(reroll <= advised && advised <= optimal + 1e-11, "{table}");
    }
}
