//! Fights: solved against the Storm model checker, and simulated against a loop written by hand.

use super::{YESAND, cell, command, medians, memory, peak_mib, peers, run};
use std::hint::black_box;
use std::path::Path;
use std::process::Stdio;

const FIGHTS: &str = "run benches/storm/fights.toml --only";

pub fn solved(_: &Path) {
    if !command("python3", "-c").arg("import stormpy").status().is_ok_and(|status| status.success())
    {
        return println!("Left out: `python3` has no `stormpy`.");
    }
    println!(
        "| Fight | Storm, s | yesand, ms | Ratio | With details, ms | Storm, MiB | yesand, MiB |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for case in ["three_against_one", "four_against_three", "four_against_one"] {
        let mut storm = command("python3", &format!("benches/storm/fight_storm.py {case}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let their_memory = peak_mib(&mut storm);
        let answer = storm.wait_with_output().unwrap().stdout;
        let theirs = cell(&answer, "build_seconds") + cell(&answer, "solve_seconds");
        let csv = format!("{FIGHTS} {case} --format csv");
        assert!(
            (cell(&command(YESAND, &csv).output().unwrap().stdout, "win") - cell(&answer, "win"))
                .abs()
                < 1e-6
        );
        let [ours, detailed] =
            medians(11, [&|| run(YESAND, &csv), &|| run(YESAND, &format!("{FIGHTS} {case}"))]);
        let (ratio, [ours, detailed]) =
            (theirs / ours, [ours, detailed].map(|seconds| seconds * 1e3));
        println!(
            "| `{case}` | {theirs:.1} | {ours:.0} | {ratio:.0}× | {detailed:.0} | {their_memory:.0} | {:.0} |",
            memory(&csv)
        );
    }
}

pub fn simulated(_: &Path) {
    const TRIALS: u64 = 10_240_000;
    let command = format!("{FIGHTS} four_against_one --format csv --trials {TRIALS}");
    let plain = || {
        assert!(
            (black_box(peers::plain_fights(TRIALS)) as f64 / TRIALS as f64 - 0.3504).abs() < 0.001
        )
    };
    let times = medians(
        11,
        [&plain, &|| run(YESAND, &command), &|| run(YESAND, &format!("{command} --threads 1"))],
    );
    let [plain, all, one] = times.map(|time| TRIALS as f64 / time / 1e6);
    println!(
        "| Fight | Plain loop, M/s | yesand, M/s | Ratio | One thread, M/s |\n|---|--:|--:|--:|--:|"
    );
    println!("| `four_against_one` | {plain:.1} | {all:.1} | {:.1}× | {one:.1} |", all / plain);
}
