use super::{assert_near, assert_plays_like, means, odds};

fn at_least(flags: &str, outcome: &str) -> String {
    odds(&format!("savage-worlds/trait --trait all {flags}"))
        .all("result", outcome, "at_least")
        .join(" ")
}

#[test]
fn trait_rolls() {
    for (flags, outcome, expected) in [
        ("", "success", "5/8 3/4 13/16 17/20 7/8"),
        ("", "raise", "37/192 335/1296 71/288 143/360 215/432"),
        ("--target 6", "success", "31/96 11/36 23/48 7/12 47/72"),
        ("--modifier -1 --wounds 1", "success", "31/96 11/36 23/48 7/12 47/72"),
        ("--wild-card no", "success", "1/4 1/2 5/8 7/10 3/4"),
        ("--wild-card no", "raise", "1/16 5/36 1/8 3/10 5/12"),
        ("--bennies 1", "success", "5/6 11/12 91/96 289/300 35/36"),
        ("--bennies 1 --edition deluxe", "success", "55/64 15/16 247/256 391/400 63/64"),
        ("--modifier 10", "success", "23/24 35/36 47/48 59/60 71/72"),
    ] {
        assert_eq!(at_least(flags, outcome), expected, "{flags}");
    }
    let all = odds("savage-worlds/trait --trait all --totals");
    assert_eq!(all.values("result")[..4], ["botch", "failure", "success", "raise"]);
    assert_eq!(all.chances("result", "botch"), ["1/24", "1/36", "1/48", "1/60", "1/72"]);
    assert_eq!(all.chances("success_or_raise", "true"), all.all("result", "success", "at_least"));
    assert_eq!(
        all.all("raises", "2", "at_least"),
        ["11/256", "71/1296", "239/2304", "83/720", "47/432"]
    );
    assert_eq!(
        odds("savage-worlds/trait --wild-card no --extra-botch all").chances("result", "botch"),
        ["0", "1/8", "1/48"]
    );
    // Three Bennies in Deluxe are four tries at a raise.
    let tries = odds("savage-worlds/trait --bennies 3 --edition deluxe --reroll-until raise");
    assert_near(&tries.chances("result", "raise"), &[1.0 - (1.0 - 71.0 / 288.0f64).powi(4)]);
}

#[test]
fn totals_have_their_means() {
    assert_near(
        &means("savage-worlds/trait --trait d4,d6 --totals", "total"),
        &[182809.0 / 34545.0, 5.8],
    );
    let aced =
        [4.0, 6.0, 8.0, 10.0, 12.0].map(|sides| sides * (sides + 1.0) / (2.0 * (sides - 1.0)));
    assert_near(&means("savage-worlds/trait --trait all --wild-card no --totals", "total"), &aced);
}

#[test]
fn damage() {
    let chances = |flags| {
        odds(&format!("savage-worlds/damage {flags}")).column("result", "probability").join(" ")
    };
    assert_eq!(chances(""), "1/6 49/108 23/108 23/216 73/1944 11/486");
    assert_eq!(chances("--toughness 8"), "19/36 7/27 59/432 5/108 37/1944 43/3888");
    assert_eq!(chances("--vigor 8 --armour 2"), chances("--toughness 8"));
    assert_eq!(chances("--shaken"), "1/6 0 2/3 23/216 73/1944 11/486");
    assert_eq!(chances("--dice 1 --strength d6 --raise"), chances("--dice 3"));
    assert_eq!(
        odds("savage-worlds/damage --wild-card yes,no").chances("felled", "true"),
        ["11/486", "41/108"]
    );
}

fn aced(sides: i64, roll: &mut dyn FnMut(i64) -> i64) -> i64 {
    let face = roll(sides);
    if face == sides { face + aced(sides, roll) } else { face }
}

#[test]
fn soaking_matches_play_by_hand() {
    assert_plays_like("savage-worlds/damage --soak --wounds 1 --bonus 4", "result", |roll| {
        let over = aced(6, roll) + aced(6, roll) + 4 - 5;
        let vigor = aced(6, roll).max(aced(6, roll)) - 1;
        match (over / 4, over / 4 - vigor / 4) {
            (0, _) => "shaken".into(),
            (_, ..=0) => "unharmed".into(),
            (_, 1) => "1 wound".into(),
            (_, wounds @ ..4) => format!("{wounds} wounds"),
            _ => "4+ wounds".into(),
        }
    });
}

#[test]
fn raw_magic() {
    let raw = odds("savage-worlds/raw-magic --trait 4,8,12");
    for (output, outcome, expected) in [
        ("cast", "clean success", ["11/24", "31/48", "17/24"]),
        ("cast", "success + A", ["1/24", "5/48", "1/8"]),
        ("cast", "success + B", ["1/8", "1/16", "1/24"]),
        ("cast", "failure + A", ["5/24", "5/48", "5/72"]),
        ("cast", "plain failure", ["1/6", "1/12", "1/18"]),
        ("backlash", "true", ["3/8", "13/48", "17/72"]),
        ("horror", "true", ["83/1728", "131/3456", "179/5184"]),
    ] {
        assert_eq!(raw.chances(output, outcome), expected, "{outcome}");
    }
    let chance = |flags, output| {
        odds(&format!("savage-worlds/raw-magic {flags}")).chances(output, "true").join(" ")
    };
    assert_eq!(chance("--trait 4,8,12 --magic threads", "horror"), "1/144 1/288 1/432");
    assert_eq!(chance("--raw-trigger 'damage dice'", "backlash"), "11/36");
    assert_eq!(chance("--magic threads --table-b-scope 'every cast'", "backlash"), "1/12");
}

#[test]
fn casts_to_the_end_match_play_by_hand() {
    for (magic, output) in
        [("raw", "casts"), ("raw", "ending"), ("threads", "casts"), ("threads", "ending")]
    {
        assert_plays_like(
            &format!("savage-worlds/raw-magic --trait 4 --magic {magic}"),
            output,
            |roll| {
                let (is_raw, mut wounds, mut haze, mut threads) = (magic == "raw", 0, 0, 10);
                for casts in 1.. {
                    let (die, wild) = (aced(4, roll), aced(6, roll));
                    let works = die.max(wild) - wounds >= 4 + haze;
                    let mut backlash = match (die == 1, wild == 1) {
                        (true, false) if is_raw && works => match roll(6) {
                            1 => vec![roll(6), roll(6)],
                            6 => vec![2, 3, 6],
                            _ => vec![],
                        },
                        (a, b) if a && b || is_raw && (a || b) => vec![roll(6)],
                        _ => vec![],
                    };
                    backlash.extend(is_raw.then_some(3));
                    let mut is_shaken = false;
                    for _ in backlash.iter().filter(|&&result| result == 3) {
                        let over = aced(6, roll) + aced(6, roll) - 5;
                        wounds += if over < 0 { 0 } else { (over / 4).max(is_shaken.into()) };
                        is_shaken |= over >= 0;
                    }
                    haze = if backlash.contains(&2) { 2 } else { haze };
                    threads = if backlash.contains(&6) { 0 } else { threads - 1 };
                    let ending = match () {
                        _ if backlash.contains(&1) => "Horror",
                        _ if backlash.contains(&4) || wounds > 3 => "drops",
                        _ if !is_raw && threads == 0 => "no threads",
                        _ => continue,
                    };
                    return if output == "casts" { casts.to_string() } else { ending.into() };
                }
                unreachable!()
            },
        );
    }
}

#[test]
fn the_step_table() {
    for (step, mean, one, two) in [
        (4, 21.0 / 5.0, "1/2", "1/9"),
        (8, 42.0 / 5.0, "17/36", "1/6"),
        (10, 72.0 / 7.0, "15/32", "45/256"),
        (15, 852.0 / 55.0, "215/432", "581/2592"),
        (19, 1848.0 / 95.0, "221/432", "3319/12150"),
        (30, 2898.0 / 95.0, "46260343/93312000", "5944711/18662400"),
    ] {
        let arguments = format!("earthdawn/step --step {step} --difficulty {step}");
        let found = odds(&arguments);
        assert_eq!(found.0[0]["output"], "total");
        assert_near(&means(&arguments, "total"), &[mean]);
        assert_eq!(
            [found.chances("success", "true"), found.all("successes", "2", "at_least")],
            [[one], [two]]
        );
    }
    assert_eq!(
        odds("earthdawn/step --difficulty 2 --rule-of-one yes,no").chances("success", "true"),
        ["35/36", "1"]
    );
    assert_eq!(
        odds("earthdawn/step --step 1 --min-total 1,-1").all("total", "1", "at_most"),
        ["3/4", "3/4"]
    );
    assert_eq!(
        odds("earthdawn/step --step 1 --min-total 1,-1").chances("total", "1"),
        ["3/4", "1/4"]
    );
}

#[test]
fn every_step_has_its_dice() {
    let dice = "4,6,8,10,12,6 6,8 6,8 8,10 8,10 10,12 10,12 12,12 6 6,12 8 6,12 8 8,12 10 8,20 6 6,20 8 6,20 8 8,20 10 8,\
        20 10 10,20 12 10,20 12 12,20 12 6 6,20 12 8 6,20 12 8 8,20 12 10 8,20 20 6 6";
    let mean = |sides: &str| {
        sides.parse::<f64>().map(|sides| sides * (sides + 1.0) / (2.0 * (sides - 1.0))).unwrap()
    };
    let expected: Vec<f64> = dice.split(',').map(|step| step.split(' ').map(mean).sum()).collect();
    assert_near(&means("earthdawn/step --step 3..30", "total"), &expected);
    assert_near(
        &means("earthdawn/step --step 1,2 --min-total -1", "total"),
        &[expected[0] - 2.0, expected[0] - 1.0],
    );
}
