use super::odds;

/// `expected` has the values of some outputs, as `output: value value`, with commas between.
#[track_caller]
fn gives(arguments: &str, expected: &str) {
    let odds = odds(&format!("name/{arguments}"));
    for (output, values) in expected.split(", ").map(|part| part.split_once(": ").unwrap()) {
        assert_eq!(odds.values(output).join(" "), values, "{output} of {arguments}");
    }
}

#[test]
fn the_worked_examples() {
    gives(
        "tempering --skill 5 --impact 2 --uses 3 --skills-helped 2",
        "per_use: 20, retail: 60, crafting: 30, retempering: 15, weeks_per_use: 5, most_uses: 5, gloomy_days: 5",
    );
    gives(
        "musing --skill 4 --area-cost 20 --duration-factor 2 --uses 4",
        "per_use: 60, retail: 240, artwork: 120, trance_minutes: 240",
    );
    gives(
        "fortunosity --impact 4 --area-cost 10 --monster-uses 4 --melee 4 --other-ratings 4",
        "effect: 50, retail: 200, metal: 100, effect_minutes: 4, monster_minutes: 4",
    );
    gives(
        "laboritry --team 4 --lowest-skill 3 --normal-days 21 --ageing all",
        "speed: 12 24 48, days: 7/4 7/8 7/16",
    );
    gives(
        "therianthropy --skill 4",
        "families: 4, minutes_at_minus_2: 6, minutes_at_minus_1: 6, minutes_to_next_change: 12",
    );
}

#[test]
fn sweeps_of_the_formulas() {
    gives("tempering --uses 1..5", "crafting: 5 10 15 20 25, retempering: 5/2 5 15/2 10 25/2");
    gives("tempering --impact 2 --skill 1..5", "crafting_per_week: 10 5 10/3 5/2 2");
    gives("tempering --gloom-days all", "gloomy_days: 5 2");
    gives("fortunosity --impact 1..5", "metal: 5 20 45 80 125, seconds: 1/2 2 9/2 8 25/2");
    gives("fortunosity --impact 4 --area-cost 10 --fortunosity-time-basis all", "seconds: 10 20");
    gives(
        "fortunosity --impact 4 --effect-duration-cap skill --purse 79,80",
        "effect_minutes: 5 5, affordable: false true false true",
    );
    gives(
        "laboritry --team 3 --lowest-skill 4 --newcomer 3,1",
        "speed: 12 12, speed_with_newcomer: 12 4",
    );
    gives("laboritry --team 4 --lowest-skill 3,1", "speed: 12 4");
    gives("therianthropy --skill 1..5,12", "minutes_to_next_change: 18 16 14 12 10 0");
    gives("semblancy --n 1..5", "item_worth: 10 20 30 40 50");
    gives("chronistry --weeks 52", "pearls: 52, days_aged: 52");
    gives("chronistry --weeks 2 --pearl first --first-ageing 1/2", "days_aged: 7");
    gives(
        "sapping --sapping-duration 2.5 --repeats 2",
        "uncontested: -1, contested: -2, minutes: 5",
    );
}
