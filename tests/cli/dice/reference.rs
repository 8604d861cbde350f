//! Figures that were computed independently.

use super::{dice, listed, size};
use crate::support::{Row, odds, read_csv, yesand};

/// The rows of a file that comes with the project.
fn shipped(path: &str, flags: &str) -> Vec<Row> {
    yesand(&format!("run '{}/{path}' {flags} --format csv", env!("CARGO_MANIFEST_DIR"))).rows()
}

#[test]
fn notation_has_the_reference_means() {
    for case in read_csv(include_str!("../../data/dice.csv")) {
        let (roll, mean) = (&case["expression"], &case["mean"]);
        let [exact, floats, simulated] = ["--fractions", "", "--trials 200000"]
            .map(|flags| dice(roll, &format!("--summary {flags}")).remove(0));
        match exact.get("remainder") {
            None => assert_eq!(&exact["mean"], mean, "{roll}"),
            Some(remainder) => assert!(
                size(remainder) < 1e-12
                    && (exact["mean"].parse::<f64>().unwrap() - size(mean)).abs() < 1e-9,
                "{roll}"
            ),
        }
        assert!((size(&floats["mean"]) - size(mean)).abs() < 1e-9, "{roll}");
        let margin = size(&simulated["mean_high"]) - size(&simulated["mean_low"]);
        assert!((size(&simulated["mean"]) - size(mean)).abs() < margin, "{roll}");
    }
}

#[test]
fn the_shipped_mechanics_have_the_reference_odds() {
    let mechanic = |name: &str, flags: &str, output: &str| {
        let rows =
            shipped(&format!("scenarios/mechanics/{name}.dice"), &format!("--fractions {flags}"));
        rows.into_iter()
            .filter(|row| row.get("output").is_none_or(|own| own == output))
            .collect::<Vec<_>>()
    };
    for (name, flags, output, odds) in [
        ("ironsworn", "", "", "miss=199/600 weak hit=131/300 strong hit=139/600"),
        ("matching-sets", "", "match", "false=63/125 true=62/125"),
        ("matching-sets", "--set dice=10", "match", "false=567/1562500 true=1561933/1562500"),
        ("blades", "", "", "failure=1/16 partial=34/81 success=125/324 critical=19/144"),
        ("risk", "", "", "0=2275/7776 1=2611/7776 2=1445/3888"),
        ("cards", "", "", "1=1/14 2=3/28 3=3/14 4=3/14 5=3/14 6=3/28 7=1/14"),
        ("death-saves", "", "survives", "false=3239/8000 true=4761/8000"),
    ] {
        assert_eq!(listed(&mechanic(name, flags, output)), odds, "{name}");
    }
    for (name, flags, output, mean) in [
        ("criticals", "", "damage", 4.4),
        ("criticals", "--set advantage=true", "damage", 6.045),
        ("criticals", "", "on_a_hit", 4.4 / 0.65),
        ("symbol-dice", "", "successes", 0.625),
        ("pushed-pool", "", "success", 1.0 - (25.0f64 / 36.0 + 1.0 / 36.0).powi(5)),
    ] {
        let found = size(&mechanic(name, &format!("--summary {flags}"), output)[0]["mean"]);
        assert!((found - mean).abs() < 1e-12, "{name}: {found}");
    }
}

#[test]
fn the_benchmark_cases_have_the_peers_means() {
    for (case, mean) in [
        ("sum_100d6", 350.0),
        ("sum_1000d6", 3500.0),
        ("sum_100d100", 5050.0),
        ("keep_4d6kh3", 12.244598765432),
        ("keep_20d10kh10", 78.642857133581),
        ("keep_100d20kh50", 772.108085808581),
        ("keep_50d100kh25", 1875.203431372549),
        ("explode_10d6", 42.0),
        ("savage_d8", 6.478647760308),
        ("count_30d10", 10.0),
        ("roll_keep_10k5", 44.891096872),
        ("pairing_6v6", 1.954840587240),
        ("largest_set_20d10", 4.409855528043),
        ("straight_12d12", 4.162654748808),
        ("duel_30hp", 0.468130442633),
        ("duel_100hp", 0.482747328514),
    ] {
        for flags in ["--summary", "--summary --fractions"] {
            let row = shipped(&format!("benches/cases/{case}.dice"), flags).remove(0);
            assert!(
                (size(&row["mean"]) / mean - 1.0).abs() < 2e-11 && row["method"] == "exact",
                "{case} {flags}: {row:?}"
            );
        }
    }
}

/// Floats and fractions take different ways to long sums, and so do fair dice and loaded ones.
#[test]
fn long_sums_keep_their_digits_out_to_the_rarest_outcome() {
    let digits = |text: &str| {
        text.split_once('e')
            .map_or((size(text), 0), |(digits, power)| (size(digits), power.parse().unwrap()))
    };
    for roll in [
        "500d6",
        "30d100",
        "4d2000",
        "300d6ro<2",
        "60d12kh25",
        "40d8ro<3dl7",
        "30d6!",
        "12d10!!kh4",
    ] {
        let (floats, fractions) = (dice(roll, ""), dice(roll, "--fractions"));
        assert_eq!(floats.len(), fractions.len(), "{roll}");
        for (float, fraction) in floats.iter().zip(&fractions) {
            let (digits, power): (_, i32) = digits(&float["probability"]);
            let scale = dashu_int::UBig::from(10u8).pow(power.unsigned_abs() as usize);
            let right = (fraction["probability"].parse::<dashu_ratio::RBig>().unwrap() * scale)
                .to_f64()
                .value();
            assert!((digits / right - 1.0).abs() < 1e-11, "{roll}: {float:?}, not {right}");
        }
    }
    assert_eq!(dice("1000d10", "")[0]["probability"], "1e-1000");
    // A pool of two rolls is solved face by face.
    for (quick, plain) in [
        ("14d6kh9", "highest(9, 7d6, 7d6)"),
        ("9d8ro<3kl4", "lowest(4, 4d8ro<3, 5d8ro<3)"),
        ("4d6!!kh2", "highest(2, 2d6!!, 2d6!!)"),
    ] {
        assert_eq!(listed(&dice(quick, "--fractions")), listed(&dice(plain, "--fractions")));
    }
}

#[test]
fn the_rule_file_of_the_age_of_legend_is_the_built_in_roll() {
    let sweeps = "--set bonus=0..5 --set penalty=0..4 --set auto_plus=0..2 --set plus_on=4,5 --set minus_on=5,6 --fractions";
    let (rows, built_in) = (shipped("scenarios/age-of-legend.dice", sweeps), odds(sweeps));
    assert_eq!((rows.len(), built_in.len()), (10 * 360, 360));
    for (rows, roll) in rows.chunks(10).zip(built_in) {
        for row in rows.iter().filter(|row| row["outcome"] != "false") {
            let measure = if row["output"] == "success" { "success" } else { &row["outcome"] };
            assert_eq!(row["probability"], roll[measure], "{row:?}");
        }
    }
}

#[test]
fn the_lowest_of_many_exploding_dice_are_solved() {
    for pool in [
        "40d10!!kl20",
        "lowest(5, 6d6!!, 6d8!!, 4d10!!)",
        "lowest(12, d6!!, 10d6, 10d8, 10d10)",
        "drop_highest(1, 2d4!p, 2d10!!>=5, 7d{-2,0,1,5}ro1)",
    ] {
        let [exact, simulated] =
            ["", "--trials 1e5"].map(|flags| super::dice(pool, &format!("--summary {flags}")));
        assert_eq!(exact[0]["method"], "exact", "{pool}");
        let [mean, sampled, sd] = [&exact[0]["mean"], &simulated[0]["mean"], &exact[0]["sd"]]
            .map(|text| super::size(text));
        assert!((mean - sampled).abs() < 4.0 * sd / 1e5f64.sqrt(), "{pool}");
    }
}

/// A filter that every die passes has the same pool solved face by face.
#[test]
fn the_best_of_mixed_dice_are_the_same_by_either_algorithm() {
    for (pool, flags) in [
        ("highest(3, 2d4, 3d6ro1, d{0,2,9}, 5)", "--fractions"),
        ("lowest(2, 3dF, 2d8, d4)", "--fractions"),
        ("drop_lowest(1, 2d6, 2d10)", "--fractions"),
        ("highest(2, 2d4!!, d6!p, 2d12)", ""),
        ("lowest(2, 2d4!!, d6!p, 2d12)", ""),
        ("lowest(2, 2d4!!, d6!!)", ""),
        ("lowest(3, 2d4!!, d12!p, 2d6)", ""),
        ("lowest(3, 2d12!!, d3!p, 3d4)", "--fractions"),
        ("drop_highest(1, 4d6!p)", ""),
        ("lowest(3, 5d{-2,1,1,4})", "--fractions"),
        ("lowest(3, 7d6)", "--fractions"),
    ] {
        let [rows, by_faces] = [pool, &format!("only({pool}, >= -9)")].map(|roll| {
            yesand(&format!("dice '{roll}' {flags} --method exact --format csv")).rows()
        });
        assert!(rows.len().abs_diff(by_faces.len()) <= 1, "{pool}");
        for (row, other) in rows.iter().zip(&by_faces) {
            let [ours, theirs] = [row, other].map(|row| super::size(&row["probability"]));
            assert!(row["outcome"] == other["outcome"] && (ours / theirs - 1.0).abs() < 1e-10);
        }
    }
    yesand("dice 'highest(5, 6d6!!, 6d8!!, 4d10!!)' --fractions --summary").text();
}
