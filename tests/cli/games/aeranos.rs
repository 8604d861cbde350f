use super::{assert_near, assert_plays_like, means, odds};

fn passes(arguments: &str) -> String {
    odds(&format!("aeranos/{arguments}")).chances("result", "success").join(" ")
}

#[test]
fn tests() {
    let gaps = "test --rating 1 --difficulty 3,4,6,8,9,11,13,14,16,19";
    assert_eq!(passes(gaps), "1 35/36 5/6 7/12 5/12 1/6 1/36 31/1296 13/1296 31/46656");
    assert_eq!(
        passes(&format!("{gaps} --disadvantaged")),
        "20/27 5/8 3/8 1291/7776 193/1944 1/36 2731/279936 409/69984 1/648 409/2519424"
    );
    assert_near(
        &means("aeranos/test --rating 0 --totals --open-ended yes,no", "total"),
        &[593.0 / 84.0, 7.0],
    );
    for (flags, expected) in [
        ("--tie-passes no", "13/18"),
        ("--advantage 1,d2", "11/12 17/18"),
        ("--disadvantaged --fate --fate-bonus 0,2", "5/6 35/36"),
        ("--difficulty 7 --snake-eyes-invokes 0,1/2,1", "1 71/72 35/36"),
        ("--difficulty 7 --snake-eyes-invokes 1 --disadvantage-rules draft", "1"),
        ("--disadvantaged --gm-policy 'close pass' --gm-margin 0", "13/18"),
    ] {
        assert_eq!(passes(&format!("test {flags}")), expected, "{flags}");
    }
}

#[test]
fn snake_eyes_in_a_scene() {
    assert_eq!(
        odds("aeranos/scene --tests 1,5").chances("snake_eyes", "true"),
        ["1/36", "7944301/60466176"]
    );
    assert_eq!(
        odds("aeranos/scene --tests 1 --disadvantaged").chances("pass_spoiled", "true"),
        ["11/24"]
    );
}

#[test]
fn scenes_match_play_by_hand() {
    for (rules, owed) in [("updated", 0), ("draft --refused", 1)] {
        let flags = format!(
            "--tests 20 --rating 8 --open-ended no --snake-eyes-invokes 1 --disadvantage-rules {rules}"
        );
        assert_plays_like(&format!("aeranos/scene {flags}"), "failures", |roll| {
            let (mut uses, mut owed, mut failures) = (0, owed, 0);
            for _ in 0..20 {
                let (dice, had) = (roll(6) + roll(6), uses > 0);
                if dice == 2 && !had {
                    uses = 1 + std::mem::take(&mut owed);
                }
                if had || uses > 0 && rules == "updated" {
                    uses -= 1;
                    failures += i64::from(dice - roll(6) < 2);
                }
            }
            failures.to_string()
        });
    }
}

#[test]
fn projects() {
    assert_eq!(passes("project --project horseshoes --rating 5"), "5/6");
    assert_near(
        &means("aeranos/project --project horseshoes --rating 5", "minutes"),
        &[123.277777778],
    );
    let weapon = odds("aeranos/project --project 'average weapon' --workday-hours 8 --rating 4");
    assert_eq!(
        (weapon.values("minutes"), weapon.chances("minutes", "420")),
        (vec!["360", "420"], vec!["1/3"])
    );
    for (flags, days, on_time) in [
        ("6", 21.430560104, 0.040723771),
        ("8", 8.340051978, 0.446729193),
        ("10", 4.413296732, 0.962867353),
        ("10 --success-step 2", 7.084421011, 0.628321887),
    ] {
        assert_near(&means(&format!("aeranos/project --rating {flags}"), "days"), &[days]);
        assert_near(&means(&format!("aeranos/project --rating {flags}"), "on_time"), &[on_time]);
    }
    assert_plays_like(
        "aeranos/project --rating 9 --failure-cost 2 --open-ended no",
        "days",
        |roll| {
            let work = std::iter::successors(Some(0), |done| {
                let margin = roll(6) + roll(6) - 6;
                Some(if margin >= 0 { done + 1 + margin } else { 0.max(done - 2) })
            });
            work.take_while(|&done| done < 12).count().to_string()
        },
    );
}

#[test]
fn spells() {
    let spell = "spell --rating 10 --difficulty 16 --damage 9";
    assert_eq!(passes(&format!("{spell} --true-name no,yes")), "13/18 1/12");
    assert_eq!(
        passes("spell --rating 10 --difficulty 8 --true-name --true-name-halves total"),
        "13/18"
    );
    assert_eq!(passes("spell --rating 10 --spell bolt,strike,near"), "5/12 1/6 5/12");
    assert_near(&means(&format!("aeranos/{spell}"), "damage_taken"), &[7.394290123]);
    assert_eq!(
        means(
            &format!("aeranos/{spell} --on-a-pass half,minimum --damage-floor 2"),
            "damage_on_a_pass"
        ),
        ["9/2", "2"]
    );
    assert_near(&means("aeranos/spell --spell stormstrider", "turns_per_strike"), &[6.5]);
    assert_near(
        &means("aeranos/spell --spell stormstrider", "minutes"),
        &[10.0 + 5.0 * (593.0 / 84.0 - 1.0)],
    );
}
