//! Damaged scenarios, expectations and saved reports get an answer or a message, and never a crash.
//! `FILES=200000 SEED=2 cargo test mangled` looks further.

use crate::support::setting;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use yesand::audit::diff::{Changes, Snapshot};
use yesand::question::{Mistake, Source};
use yesand::report::{self, Output, Screen};
use yesand::scenario::Scenario;
use yesand::{Format, Questions};

const FORMATS: [Format; 5] =
    [Format::Table, Format::Csv, Format::Markdown, Format::Json, Format::Html];
const SCRAPS: &str =
    "\" ' , ; \n \r .. . all - 0 9 [ ] { } = : # % / < é “ − \u{feff} \u{1b} null 1e999";
const EVERY_KIND: &str = r#"
[[hero]]
name = "Ana"
discipline = "archer"
circle = "novice"
talents = ["True Shot"]
[[fight]]
name = "a"
foe = ["kue slots=1", { circle = "novice", slots = 1 }]
stakes = { hit = 1, and = 0 }
sweep = { "foe.2.attack" = "0..2" }
expect = ["win falls with foe.2.attack", "win in 1/9..99.9% where foe.2.attack >= 1 and rounds < 9"]
[[chase]]
obstacles = [0, -1]
trials = 50
[[dice]]
sweep = { roll = ["d4", "d4!"] }
expect = ["mean within 9 of win of 'b' - 0.1"]
[[game]]
name = "b"
game = "lone-wolf/duel"
endurance = 3
"#;

/// Hands `is_answered` damaged copies of the samples, some of which it has to answer.
fn mangle(samples: &[(&str, &str)], is_answered: impl Fn(&str, &str, Format, Screen) -> bool) {
    let (files, mut answered) = (setting("FILES", 3_000) as usize, 0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("SEED", 1));
    let scraps = Vec::from_iter(SCRAPS.split(' ').chain([" ", ""]));
    for (name, sample) in samples.iter().cycle().take(files) {
        let mut text = sample.to_string();
        for _ in 0..random.random_range(1..4) {
            let start = text.floor_char_boundary(random.random_range(0..text.len()));
            let end = text.floor_char_boundary(start + random.random_range(0..4));
            text.replace_range(start..end, scraps.choose(&mut random).unwrap());
        }
        let (format, width) = (*FORMATS.choose(&mut random).unwrap(), random.random_range(0..120));
        let screen = Screen { width, colour: random.random(), is_terminal: true };
        let attempt = std::panic::AssertUnwindSafe(|| is_answered(name, &text, format, screen));
        answered +=
            usize::from(std::panic::catch_unwind(attempt).unwrap_or_else(|_| panic!("{text}")));
    }
    assert!(answered.min(files - answered) > files / 20, "{answered}");
}

#[test]
fn mangled_scenarios_never_crash_and_their_mistakes_have_a_line() {
    let samples = [
        ("a.toml", include_str!("../../scenarios/karma.toml")),
        ("a.csv", include_str!("../../scenarios/evening.csv")),
        ("a.toml", EVERY_KIND),
    ];
    mangle(&samples, |name, text, format, screen| {
        let scenario = Scenario::read(Source::new(name, text), &|_| Err(Mistake::new("no", "no")));
        match scenario.and_then(|scenario| yesand::run::plan(scenario, None, &Default::default())) {
            Ok(plans) => {
                let output = Output { format, writer: &mut Vec::new() };
                report::write(&plans, &mut [output], screen, None, &|_| ()).unwrap();
                Questions::read(name, text).and_then(|questions| questions.check()).is_ok()
            }
            Err(problems) => {
                assert!(problems.in_order().iter().all(|own| own.place.line().is_some()));
                false
            }
        }
    });
}

#[test]
fn mangled_reports_never_crash_a_diff() {
    let sound = Questions::read("a.toml", EVERY_KIND).unwrap().report(Format::Json).unwrap();
    let read = |text: &str| {
        let mut snapshot = Snapshot::default();
        snapshot.read(Source::new("a.json", text), "a.json", |_| true).ok().map(|()| snapshot)
    };
    let old = read(&sound).unwrap();
    mangle(&[("a.json", &sound)], |_, text, format, screen| {
        read(text).is_some_and(|new| {
            Changes::between([&old, &new], 0.0).is_ok_and(|changes| {
                changes.write(Output { format, writer: &mut Vec::new() }, screen).is_ok()
            })
        })
    });
}
