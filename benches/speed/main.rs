//! Times the release binary, as a user runs it, side by side with its peers: `cargo bench`.
//! Words after `--` pick among the parts below. benches/run fetches the peers first.

mod audit;
mod dice;
mod fights;
mod games;
mod peers;
mod wide;

use std::fmt::Write as _;
use std::hint::black_box;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const YESAND: &str = env!("CARGO_BIN_EXE_yesand");
const MILLION_ROWS: &str = "odds --bonus 0..999 --penalty 0..999";

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts = [
        ("simulation", simulation as fn(&Path)),
        ("startup", startup),
        ("solved", fights::solved),
        ("fights", fights::simulated),
        ("dice", dice::exact),
        ("notation", dice::simulated),
        ("games", games::questions),
        ("sweeps", sweeps),
        ("sheets", sheets),
        ("audit", audit::commands),
        ("wide", wide::commands),
    ];
    let scratch = tempfile::tempdir().unwrap();
    for (name, part) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            std::env::set_current_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
            part(scratch.path());
        }
    }
}

fn simulation(_: &Path) {
    println!(
        "| Roll | Plain loop, M/s | yesand, M/s | Ratio | One thread, M/s | Scaling |\n|---|--:|--:|--:|--:|--:|"
    );
    for bonus in [1, 3, 12, 200, 1_000] {
        let plain_trials = 1_000_000_000 / u64::from(bonus + 1);
        let trials = 20 * plain_trials;
        let command = format!("odds --bonus {bonus} --trials {trials}");
        let [plain, all, one] = medians(
            3,
            [
                &|| _ = black_box(peers::plain_simulator(bonus, plain_trials)),
                &|| run(YESAND, &command),
                &|| run(YESAND, &format!("{command} --threads 1")),
            ],
        );
        let [plain, all, one] = [(plain_trials, plain), (trials, all), (trials, one)]
            .map(|(trials, time)| trials as f64 / time / 1e6);
        println!(
            "| `--bonus {bonus}` | {plain:.1} | {all:.0} | {:.0}× | {one:.0} | {:.2}× |",
            all / plain,
            all / one
        );
    }
    println!("\nCores: {}", thread::available_parallelism().unwrap());
}

fn startup(scratch: &Path) {
    let empty = peers::empty_program(scratch);
    println!("| Command | Empty program, ms | yesand, ms | Ratio |\n|---|--:|--:|--:|");
    for command in [
        "odds --bonus 2 --penalty 1",
        "odds --circle journeyman --vs warden --karma 3 --fractions",
        "odds --circle all --vs all --grid circle,vs",
        "odds --bonus 1000",
        "run scenarios/gm-screen.toml",
        "run scenarios/evening.csv",
        "odds --circle warden --talents TrueShot",
        "fight --hero journeyman warrior --foe 3 cadaver man slots=2",
    ] {
        let [empty, ours] = medians(1_001, [&|| run(&empty, ""), &|| run(YESAND, command)]);
        println!("| `{command}` | {:.2} | {:.2} | {:.2}× |", empty * 1e3, ours * 1e3, ours / empty);
    }
}

fn sweeps(_: &Path) {
    against_csv_crate(&[
        (1, format!("{MILLION_ROWS} --format csv")),
        (1, format!("{MILLION_ROWS} --format csv --threads 1")),
        (10, "odds --bonus 0..9999 --penalty 0..999 --format csv".into()),
        (
            1,
            "odds --modifier -5000..4999 --auto-plus 0..9 --plus-on 2..6 --reroll all --format csv"
                .into(),
        ),
        (1, "odds --modifier -500..499 --auto-plus 0..999 --format csv".into()),
        (1, format!("{MILLION_ROWS} --format json")),
        (1, format!("{MILLION_ROWS} --format md")),
        (1, format!("{MILLION_ROWS} --format table")),
    ]);
}

fn sheets(scratch: &Path) {
    let circles = ["novice", "journeyman", "warden", "master"];
    let mut text = String::from("name,bonus,penalty,circle,opponent_circle,reroll\n");
    for row in 0..1_000_000 {
        let (ours, theirs) = (circles[row % 4], circles[row / 4 % 4]);
        writeln!(text, "Roll {row},{},{},{ours},{theirs},{}", row % 7, row % 5, row % 3 == 0)
            .unwrap();
    }
    std::env::set_current_dir(scratch).unwrap();
    fs::write("million.csv", text).unwrap();
    against_csv_crate(&[(1, "run million.csv --format csv".into())]);
}

fn against_csv_crate(cases: &[(usize, String)]) {
    println!(
        "| Command | Rows | csv crate, s | yesand, s | Ratio | Peak memory |\n|---|--:|--:|--:|--:|--:|"
    );
    for (millions, command) in cases {
        let [peer, ours] =
            medians(5, [&|| peers::csv_crate(millions * 1_000_000), &|| run(YESAND, command)]);
        let memory = format!("{:.0} MiB", memory(command));
        println!(
            "| `{command}` | {millions} M | {peer:.2} | {ours:.2} | {:.2}× | {memory} |",
            ours / peer
        );
    }
}

/// Seconds for each job. The jobs take turns, so that a busy moment costs them all alike.
fn medians<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1)
}

fn command(program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    // Cargo's library path would slow the start of both sides, and flatter the ratio.
    command.args(arguments.split_whitespace()).env_remove("LD_LIBRARY_PATH");
    command
}

fn run(program: impl AsRef<Path>, arguments: &str) {
    finish(&mut command(program, arguments));
}

fn finish(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
}

fn memory(arguments: &str) -> f64 {
    peak_mib(&mut command(YESAND, arguments).stdout(Stdio::null()).spawn().unwrap())
}

/// Watches a process's high-water mark until it ends. It is NaN where `/proc` does not tell.
fn peak_mib(child: &mut Child) -> f64 {
    let mut peak = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let mark = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok()
        });
        peak = peak.max(mark.unwrap_or(f64::NAN));
        thread::sleep(Duration::from_micros(500));
    }
    assert!(child.wait().unwrap().success());
    peak / 1024.0
}

/// A figure from the first row of some CSV.
fn cell(csv: &[u8], name: &str) -> f64 {
    let mut reader = csv::Reader::from_reader(csv);
    let column = reader.headers().unwrap().iter().position(|heading| heading == name).unwrap();
    reader.records().next().unwrap().unwrap()[column].parse().unwrap()
}
