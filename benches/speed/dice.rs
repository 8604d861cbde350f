//! Dice: solved against the fastest libraries, and simulated against loops written by hand.

use super::{YESAND, command, medians, peers, run};
use rand::rngs::SmallRng;
use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use yesand::dice::RuleFile;
use yesand::question::{Arithmetic, Kind, Method, Source, Survey, Value};

/// A case is solved again and again for about this long, and its best time counts.
const PATIENCE: Duration = Duration::from_millis(500);

/// As a file, it would make `cargo install --git` ask which package is meant.
const EURYDICE: &str = r#"
package = { name = "eurydice", edition = "2024" }
bin = [{ name = "eurydice", path = "eurydice.rs" }]
dependencies = { eurydice_engine = "=0.1.0" }
"#;

/// Seconds, the peer, and the mean that it found.
type Timing = (f64, String, f64);

pub fn exact(scratch: &Path) {
    fs::copy("benches/dice/eurydice.rs", scratch.join("eurydice.rs")).unwrap();
    fs::write(scratch.join("Cargo.toml"), EURYDICE).unwrap();
    let mut eurydice = command("cargo", "build --release --quiet --target-dir .");
    let has_python = command("python3", "-c")
        .arg("import icepool, dyce, numpy")
        .status()
        .is_ok_and(|status| status.success());
    if !has_python || !eurydice.current_dir(scratch).status().is_ok_and(|status| status.success()) {
        return println!(
            "Left out: it needs eurydice_engine, and a `python3` with `icepool`, `dyce` and `numpy`."
        );
    }
    println!(
        "| Case | Fastest peer | Its time, ms | Fractions, ms | Ratio | Floats, ms | Ratio | Against numpy | Whole command, ms |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut paths: Vec<_> =
        fs::read_dir("benches/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let case = path.file_stem().unwrap().to_str().unwrap();
        let mut timings =
            timings(&mut command("python3", &format!("benches/dice/libraries.py {case}")));
        timings.extend(self::timings(&mut command(scratch.join("release/eurydice"), case)));
        let [fractions, floats] = [Arithmetic::Fractions, Arithmetic::Floats]
            .map(|arithmetic| solving(&path, arithmetic));
        let arguments = format!("run {} --format csv", path.display());
        let [whole] = medians(11, [&|| run(YESAND, &arguments)]);
        let mean = super::cell(
            &command(YESAND, &format!("{arguments} --summary")).output().unwrap().stdout,
            "mean",
        );
        assert!(timings.values().all(|(.., theirs)| (theirs / mean - 1.0).abs() < 1e-8), "{case}");
        let numpy = timings
            .remove("numpy")
            .map_or(String::new(), |(numpy, ..)| format!("{:.0}×", numpy / floats));
        let (theirs, peer, _) = timings.into_values().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let [their_ms, fractions_ms, floats_ms, whole_ms] =
            [theirs, fractions, floats, whole].map(milliseconds);
        println!(
            "| `{case}` | {peer} | {their_ms} | {fractions_ms} | {:.1}× | {floats_ms} | {:.0}× | {numpy} | {whole_ms} |",
            theirs / fractions,
            theirs / floats
        );
    }
}

fn milliseconds(seconds: f64) -> String {
    format!("{:.*}", (2.0 - (seconds * 1e3).log10().floor()).max(0.0) as usize, seconds * 1e3)
}

/// From lines of `peer,seconds,mean`.
fn timings(peers: &mut Command) -> BTreeMap<String, Timing> {
    let text = String::from_utf8(peers.output().unwrap().stdout).unwrap();
    let timing = |line: &str| match line.split(',').collect::<Vec<_>>()[..] {
        [peer, seconds, mean] => {
            (peer.into(), (seconds.parse().unwrap(), peer.into(), mean.parse().unwrap()))
        }
        _ => panic!("{line}"),
    };
    text.lines().map(timing).collect()
}

/// As for the peers: in process, from a parsed program to its weights, with nothing remembered.
fn solving(path: &Path, arithmetic: Arithmetic) -> f64 {
    let (text, begun, mut best) = (fs::read_to_string(path).unwrap(), Instant::now(), f64::MAX);
    while begun.elapsed() < PATIENCE {
        let rules = RuleFile::read(Source::new(path, &text), &|_| unreachable!()).unwrap();
        let start = Instant::now();
        let question = rules.ask(&[Value::Empty]).ok().unwrap();
        question.survey(Method::Exact(arithmetic), black_box(&mut Survey::default())).unwrap();
        best = best.min(start.elapsed().as_secs_f64());
    }
    best
}

pub fn simulated(_: &Path) {
    println!(
        "| Roll | Plain loop, M/s | yesand, M/s | Ratio | One thread, M/s |\n|---|--:|--:|--:|--:|"
    );
    against_loop("4d6kh3", 512_000_000, peers::keep, 12.2446);
    against_loop("10d6!", 64_000_000, peers::explode, 42.0);
}

fn against_loop(
    roll: &str,
    trials: u64,
    trial: impl Fn(&mut SmallRng) -> u32 + Sync + Copy,
    mean: f64,
) {
    let command = format!("dice {roll} --trials {trials}");
    let plain =
        || assert!((peers::plain_dice(trials, trial) as f64 / trials as f64 - mean).abs() < 0.01);
    let times = medians(
        5,
        [&plain, &|| run(YESAND, &command), &|| run(YESAND, &format!("{command} --threads 1"))],
    );
    let [plain, all, one] = times.map(|time| trials as f64 / time / 1e6);
    println!("| `{roll}` | {plain:.0} | {all:.0} | {:.1}× | {one:.0} |", all / plain);
}
