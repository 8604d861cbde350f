//! An oracle that lists every face of every die and reads the book word for word. It shares no code
//! with the library.

use crate::support::{Folder, Row, number};
use dashu_ratio::RBig;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use std::collections::{BTreeMap, BTreeSet};

const WORST_TO_BEST: [&str; 6] = ["no_and", "no", "no_but", "yes_but", "yes", "yes_and"];

/// The answer, whether it has a "but", its "ands", and whether the signs made a pair.
type Outcome = (&'static str, bool, i32, bool);
type Odds = BTreeMap<Outcome, RBig>;

#[derive(Clone, Copy, Debug)]
struct Case {
    modifier: i32,
    auto_plus: i32,
    rules: &'static str,
    pairs: &'static str,
    plus_on: i32,
    minus_on: i32,
    ladder: &'static str,
    goal: &'static str,
    /// Either the most Karma to spend, or the dice bought and whether to reroll.
    karma: Result<i32, (i32, bool)>,
}

impl Case {
    fn read(&self, net: i32, dice: &[i32]) -> Outcome {
        let rung = |face: &&i32| [1, 3, 5, 2, 4, 6].iter().position(|other| other == *face);
        let count = |from| dice[1..].iter().filter(|&&face| face >= from).count() as i32;
        let (mut face, plus, minus) = match (self.rules, net > 0) {
            ("fu", true) => (*dice.iter().max_by_key(rung).unwrap(), 0, 0),
            ("fu", false) => (*dice.iter().min_by_key(rung).unwrap(), 0, 0),
            (_, true) => (dice[0], count(self.plus_on), 0),
            (_, false) => (dice[0], 0, count(self.minus_on)),
        };
        let plus = plus + self.auto_plus;
        if plus > minus && [1, 3, 5].contains(&face) {
            face += 1;
        } else if minus > plus && [2, 4, 6].contains(&face) {
            face -= 1;
        }
        let pairs = (plus - minus).abs() / 2;
        let more = if self.pairs == "one" { pairs.min(1) } else { pairs };
        let faces = [
            ("no", false, 1),
            ("yes", true, 0),
            ("no", false, 0),
            ("yes", false, 0),
            ("no", true, 0),
            ("yes", false, 1),
        ];
        let (answer, but, ands) = faces[face as usize - 1];
        (answer, but, ands + more, pairs > 0)
    }

    fn one_roll(&self, net: i32) -> Odds {
        let dice = 1 + net.unsigned_abs();
        let mut ways = BTreeMap::<Outcome, u32>::new();
        for roll in 0..6i32.pow(dice) {
            let faces: Vec<_> = (0..dice).map(|die| roll / 6i32.pow(die) % 6 + 1).collect();
            *ways.entry(self.read(net, &faces)).or_default() += 1;
        }
        ways.into_iter()
            .map(|(outcome, ways)| (outcome, RBig::from(ways) / RBig::from(6u32.pow(dice))))
            .collect()
    }

    fn meets_goal(&self, outcome: &Outcome) -> bool {
        let rung = |name: &str| WORST_TO_BEST.iter().position(|&other| other == name).unwrap();
        rung(&column_of("six", outcome)) >= rung(self.goal)
    }

    /// Every measure, by the name of its column.
    fn measures(&self, bought: i32, reroll: bool) -> BTreeMap<String, RBig> {
        let once = self.one_roll(self.modifier + bought);
        let mut measures = BTreeMap::from([("karma_spent".to_owned(), RBig::from(bought))]);
        let mut add =
            |name: &str, chance: RBig| *measures.entry(name.into()).or_default() += chance;
        for (first, chance) in &once {
            let mut ends = Odds::from([(*first, RBig::ONE)]);
            if reroll && !self.meets_goal(first) {
                add("karma_spent", chance.clone());
                ends = once.clone();
            }
            for (last, then) in &ends {
                add(&column_of(self.ladder, last), chance * then);
                for (name, counts) in [
                    ("success", last.0 == "yes"),
                    ("pair", last.3),
                    ("goal_met", self.meets_goal(last)),
                ] {
                    add(name, chance * then * RBig::from(u8::from(counts)));
                }
            }
        }
        measures
    }

    fn spend(&self) -> (i32, bool) {
        let best = |points: i32| {
            let options = (0..=points).flat_map(|dice| [(dice, false), (dice, true)]);
            options.filter(|&(dice, reroll)| dice + i32::from(reroll) <= points).min_by_key(
                |&(dice, reroll)| {
                    let measures = self.measures(dice, reroll);
                    (-measures["goal_met"].clone(), measures["karma_spent"].clone())
                },
            )
        };
        self.karma.map_or_else(|given| given, |points| best(points).unwrap())
    }
}

fn column_of(ladder: &str, &(answer, mut but, mut ands, _): &Outcome) -> String {
    if ladder == "six" && but && ands > 0 {
        (but, ands) = (false, ands - 1);
    }
    let ands = match ands {
        0 => String::new(),
        2.. if ladder == "full" => format!("_and_{ands}"),
        _ => "_and".into(),
    };
    format!("{answer}{}{ands}", if but { "_but" } else { "" })
}

/// Random cases, and yesand's row for each.
fn answered(seed: u64, flags: &str) -> Vec<(Case, Row)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut sheet = String::from(
        "modifier,auto_plus,rules,pairs,plus_on,minus_on,ladder,goal,karma,karma_dice,reroll\n",
    );
    let mut cases = Vec::new();
    for _ in 0..300 {
        let points = random.random_range(0..=3);
        let case = Case {
            modifier: random.random_range(-5..=5 - points),
            auto_plus: *[0, 0, 0, 1, 2, 5].choose(&mut random).unwrap(),
            rules: ["legend", "legend", "fu"].choose(&mut random).unwrap(),
            pairs: ["each", "one"].choose(&mut random).unwrap(),
            plus_on: random.random_range(1..=6),
            minus_on: random.random_range(1..=6),
            ladder: ["eight", "six", "full"].choose(&mut random).unwrap(),
            goal: WORST_TO_BEST.choose(&mut random).unwrap(),
            karma: if random.random() { Ok(points) } else { Err((points, random.random())) },
        };
        let Case { modifier, auto_plus, rules, pairs, plus_on, minus_on, ladder, goal, karma } =
            case;
        let karma = karma.map_or_else(
            |(dice, reroll)| format!(",{dice},{reroll}"),
            |points| format!("{points},,"),
        );
        sheet += &format!(
            "{modifier},{auto_plus},{rules},{pairs},{plus_on},{minus_on},{ladder},{goal},{karma}\n"
        );
        cases.push(case);
    }
    let rows = Folder::with(&[("cases.csv", &sheet)])
        .run(&format!("run cases.csv --format csv {flags}"))
        .rows();
    assert_eq!(rows.len(), cases.len());
    cases.into_iter().zip(rows).collect()
}

/// Checks the pick of Karma, then calls `agrees` with each measure that the row has or should have.
fn compare(seed: u64, flags: &str, agrees: impl Fn(&Row, &str, &RBig) -> bool) {
    for (case, row) in answered(seed, flags) {
        let (dice, reroll) = case.spend();
        let picked = (
            number(&row, "karma_dice") as i32,
            row["reroll"] == "true",
            number(&row, "net") as i32,
        );
        assert_eq!(picked, (dice, reroll, case.modifier + dice), "{case:?}");

        let expected = case.measures(dice, reroll);
        let is_outcome = |name: &str| {
            (name.starts_with("yes") || name.starts_with("no"))
                && !name.ends_with("_low")
                && !name.ends_with("_high")
        };
        let filled = row.keys().filter(|name| is_outcome(name) && !row[*name].is_empty());
        for name in filled.chain(expected.keys()).collect::<BTreeSet<_>>() {
            let right = &expected.get(name).cloned().unwrap_or_default();
            assert!(agrees(&row, name, right), "{case:?}: {name} is {}, not {right}", row[name]);
        }
    }
}

#[test]
fn fractions_are_those_of_listing_every_face() {
    compare(1, "--fractions", |row, name, right| row[name] == right.to_string());
}

#[test]
fn floats_have_twelve_right_digits() {
    compare(2, "", |row, name, right| {
        let right = right.to_f64().value();
        (number(row, name) - right).abs() <= 5.001e-12 * right
    });
}

#[test]
fn simulation_lands_within_five_standard_errors() {
    compare(3, "--trials 300000", |row, name, right| {
        let right = right.to_f64().value();
        let chance = right.fract();
        let leeway = if chance == 0.0 {
            0.0
        } else {
            5.0 * (chance * (1.0 - chance) / 3e5).sqrt() + 3.0 / 3e5
        };
        (number(row, name) - right).abs() <= leeway
    });
}
