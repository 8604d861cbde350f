use super::{assert_plays_like, means, odds, size};
use crate::support::{Folder, cells, number, read_csv, yesand};

fn passes(flags: &str) -> String {
    odds(&format!("lone-wolf/test {flags}")).chances("result", "success").join(" ")
}

#[test]
fn tests_and_luck() {
    for (flags, expected) in [
        ("--modifier -2,0,1,2,3,6", "1/5 2/5 1/2 3/5 7/10 1"),
        ("--target 8 --modifier 1", "3/10"),
        ("--target 10 --modifier 0,3,6", "0 3/10 3/5"),
        ("--retests 1 --modifier 0,1", "16/25 3/4"),
        ("--enlightened --modifier 2", "19/25"),
        ("--two-numbers --modifier 1 --target 6,10", "17/20 11/20"),
        ("--zero-as-five --modifier 3 --target 8", "3/5"),
        ("--nine-as-four", "3/10"),
        ("--take-seven --target 7,8", "1 1/5"),
        ("--luck --retests 0,1", "1/2 3/4"),
    ] {
        assert_eq!(passes(flags), expected, "{flags}");
    }
}

#[test]
fn opposed_tests() {
    let wins = ["7/25", "9/25", "9/20", "11/20", "16/25", "18/25", "79/100", "17/20", "9/10"];
    assert_eq!(odds("lone-wolf/opposed --modifier -3..5").chances("result", "success"), wins);
    assert_eq!(
        odds("lone-wolf/opposed --modifier -1..7 --enemy-modifier 1 --ties opponent")
            .chances("result", "success"),
        wins
    );
    assert_eq!(odds("lone-wolf/opposed").chances("margin", "0"), ["1/10"]);
}

fn thousandths(flags: &str) -> [String; 4] {
    let odds = odds(&format!("lone-wolf/character {flags}"));
    ["1", "2", "3", "4"].map(|bonus| {
        (odds.chances("special_bonus", bonus).first().map_or(0.0, |chance| size(chance)) * 1e3)
            .round()
            .to_string()
    })
}

#[test]
fn every_class_has_its_scores_and_special_bonus() {
    let classes = read_csv(include_str!("../../data/lone-wolf-classes.csv"));
    for class in &classes {
        let flags = format!("--class '{}'", class["class"]);
        assert_eq!(thousandths(&flags), cells(class, ["sb1", "sb2", "sb3", "sb4"]), "{flags}");
        let odds = odds(&format!("lone-wolf/character {flags}"));
        for score in ["combat_skill", "endurance", "willpower", "gold"] {
            let base = class[score].parse::<u8>().into_iter();
            let expected: Vec<_> =
                base.flat_map(|base| base..base + 10).map(|value| value.to_string()).collect();
            assert_eq!(odds.values(score), expected, "{flags}");
            assert!(odds.column(score, "probability").iter().all(|chance| *chance == "1/10"));
        }
    }
    assert_eq!(
        means("lone-wolf/character --class all", "special_bonus"),
        crate::support::column(&classes, "mean")
    );
}

#[test]
fn choices_and_traits_change_the_scores() {
    assert_eq!(
        thousandths("--class 'white mountain' --division mountains"),
        ["420", "460", "120", "0"]
    );
    assert_eq!(
        thousandths("--class 'white mountain' --division skies"),
        ["270", "480", "230", "20"]
    );
    assert_eq!(odds("lone-wolf/character").all("total", "50", "at_least"), ["17/40"]);
    for (flags, output, expected) in [
        (
            "--class wanderer --raises endurance --lowers willpower",
            "endurance",
            ["49/2"].as_slice(),
        ),
        ("--class wanderer --raises endurance --lowers willpower", "willpower", &["29/2"]),
        ("--massive", "endurance", &["146/5"]),
        ("--massive --traits-count false,true", "special_bonus", &["27/10", "23/10"]),
        ("--pendant --class 'crystal star,herbwarden'", "special_bonus", &["47/10", "37/10"]),
        ("--class mercenary --misprint all", "endurance", &["39/2", "22"]),
        ("--class soldier --misprint all", "combat_skill", &["39/2", "19"]),
    ] {
        assert_eq!(means(&format!("lone-wolf/character {flags}"), output), expected, "{flags}");
    }
}

#[test]
fn random_tables() {
    let (traits, skills) = (odds("lone-wolf/random"), odds("lone-wolf/random --chart skill"));
    assert_eq!(
        [traits.chances("trait", "Brawny"), traits.chances("trait", "Wild Bond")],
        [["1/30"], ["1/60"]]
    );
    assert_eq!(
        [skills.chances("skill", "Might"), skills.chances("skill", "Sage")],
        [["1/10"], ["1/20"]]
    );
    assert_eq!((traits.0.len(), skills.0.len()), (45, 15));
    // 14 other traits of 1/30 and 30 of 1/60 may come first.
    let second = odds("lone-wolf/random --chart 'second trait' --duplicates all");
    super::assert_near(
        &second.chances("second_trait", "Brawny"),
        &[(14.0 / 29.0 + 30.0 / 59.0) / 30.0, 1.0 / 30.0],
    );
    assert_eq!(
        means("lone-wolf/random --chart 'lucky pool' --lucky-zero all", "lucky_pool"),
        ["9/2", "11/2"]
    );
}

#[test]
fn the_combat_results_table_has_its_checksums() {
    let columns = "lone-wolf/round --ratio -11,-9,-7,-5,-3,-1,0,1,3,5,7,9,11";
    for (loss, kill, sums) in [("dealt", "kills", [913.0, 6.0]), ("taken", "killed", [335.0, 3.0])]
    {
        let [losses, kills] = [loss, kill]
            .map(|output| Vec::from_iter(means(columns, output).iter().map(|mean| size(mean))));
        let total: f64 =
            losses.iter().zip(&kills).map(|(mean, kills)| mean * 10.0 * (1.0 - kills)).sum();
        assert_eq!([total, 10.0 * kills.iter().sum::<f64>()].map(f64::round), sums);
    }
    assert_eq!(means("lone-wolf/round", "dealt"), ["15/2"]);
    assert_eq!(
        means("lone-wolf/round --defence 0..4", "taken"),
        ["21/10", "7/5", "1", "7/10", "3/5"]
    );
    let rules = yesand("show lone-wolf/round").text()
        + "output cell = 10 * enemy_loss(-3)[6] + hero_loss(-3)[6]";
    assert_eq!(
        Folder::with(&[]).pipe(&rules, "run - --format csv").rows().last().unwrap()["outcome"],
        "63"
    );
}

#[test]
fn duels() {
    let duels = read_csv(include_str!("../../data/lone-wolf-duels.csv"));
    for duel in &duels {
        let arguments = format!("lone-wolf/duel {}", duel["flags"]);
        let found = odds(&arguments);
        assert_eq!(found.values("result"), ["win", "loss", "both"]);
        assert_eq!(
            found.column("result", "probability"),
            cells(duel, ["win", "loss", "both"]),
            "{arguments}"
        );
        assert_eq!(means(&arguments, "rounds"), [duel["rounds"].as_str()], "{arguments}");
    }
    assert_eq!(duels.len(), 16);
    let long = odds("lone-wolf/duel --combat-skill 7 --enemy-endurance 30 --defence 5");
    assert_eq!(
        long.chances("result", "win"),
        ["1981836869581965737947603/2000000000000000000000000"]
    );
    assert_eq!(
        odds("lone-wolf/duel --endurance 1 --enemy-endurance 1 --both-die win,loss")
            .chances("result", "win"),
        ["1", "3/10"]
    );
}

#[test]
fn classes_duel_on_their_scores() {
    let win = |arguments: &str| {
        number(&yesand(&format!("game {arguments} --format csv")).rows()[0], "probability")
    };
    assert_eq!(
        win("lone-wolf/classes --class herbwarden --enemy-class soldier --score-pick 3"),
        win(
            "lone-wolf/duel --combat-skill 8 --endurance 19 --enemy-combat-skill 18 --enemy-endurance 23"
        )
    );
}

/// Two columns of the table, as enemy and hero losses from the worst row to the best.
const EVEN: [[i64; 10]; 2] = [[3, 4, 5, 6, 7, 8, 9, 10, 11, 12], [5, 4, 4, 3, 2, 2, 1, 0, 0, 0]];
const SIX_BEHIND: [[i64; 10]; 2] = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], [6, 6, 5, 5, 4, 4, 3, 2, 0, 0]];

fn defended(loss: i64, defence: i64) -> i64 {
    match (loss, defence) {
        (_, ..=0) => loss,
        (..=1, _) => 0,
        _ => 1.max(loss - defence),
    }
}

#[test]
fn damage_rules_and_picks_match_a_duel_by_hand() {
    let flags = "--combat-skill 9 --enemy-endurance 60 --defence 2 --enemy-defence 4 --multiplier 2 --damage-bonus 1 \
        --impact 1 --piercing 1 --enemy-damage-bonus 2 --enemy-impact 1 --repick-rows 2 --lifted-rows 1 --row-bonus 1 --take 9";
    assert_plays_like(&format!("lone-wolf/duel {flags}"), "endurance_left", |roll| {
        let (mut hero, mut enemy, mut row) = (25, 60, 9);
        while hero > 0 && enemy > 0 {
            let [dealt, taken] = SIX_BEHIND.map(|losses| losses[row as usize - 1]);
            enemy -= defended(2 * dealt + 1, 3) + 1;
            hero -= defended(taken + 2, 1);
            row = (Some(roll(10)).filter(|&first| first > 2).unwrap_or_else(|| roll(10)).max(2)
                + 1)
            .min(10);
        }
        hero.max(0).to_string()
    });
}

#[test]
fn shots_match_a_duel_by_hand() {
    let flags = "--shots 2 --enemy-shots 1 --enemy-endurance 40 --enemy-defence 3 --shots-ignore half --shot-multiplier 2 \
        --shot-bonus 1 --shot-minimum 5 --range-modifier -6 --shot-skill 6";
    for (place, output) in ["rounds", "endurance_left"].into_iter().enumerate() {
        assert_plays_like(&format!("lone-wolf/duel {flags}"), output, |roll| {
            let mut pick = || roll(10) as usize - 1;
            let (mut hero, mut enemy, mut rounds) = (25 - SIX_BEHIND[0][pick()], 40, 0);
            while hero > 0 && enemy > 0 {
                let row = pick();
                enemy -= if rounds < 2 {
                    defended(2 * EVEN[0][row].max(5) + 1, 2)
                } else {
                    defended(EVEN[0][row], 3)
                };
                hero -= if rounds < 2 { 0 } else { EVEN[1][row] };
                rounds += 1;
            }
            [rounds, hero.max(0)][place].to_string()
        });
    }
}
