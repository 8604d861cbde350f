//! Damaged programs get an answer or a message, and never a crash.

use super::programs::Author;
use crate::support::setting;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use yesand::engine::Effort;
use yesand::question::{Mistake, Source};
use yesand::report::{self, Format, Output, Screen};
use yesand::run::{self, Options};
use yesand::scenario::{MethodChoice, Place, Scenario};

const SEEDS: [&str; 9] = [
    include_str!("../../../scenarios/age-of-legend.dice"),
    include_str!("../../../scenarios/mechanics/death-saves.dice"),
    include_str!("../../../scenarios/mechanics/symbol-dice.dice"),
    include_str!("../../../scenarios/mechanics/pushed-pool.dice"),
    include_str!("../../../scenarios/mechanics/blades.dice"),
    "param p = 0.5 in 0..1\ntable t = { ..1: [0, \"a\"], 2..3: [d2, \"b\"], else: [3, \"c\"] }\nfunction f(x) = let r = t(x) r[2]\noutput o = f(d4) given chance(p)",
    "4d6kh3 + 2d10!>=8cs>7 - d{1,2..4}ro<2 / 2",
    "max(d8!, 3d6!!k1) >= 8 and not 4dF in 0..2",
    "highest(2, times(3, d%), draw(1, deck([1..4], 2)))",
];
const SCRAPS: &str = "( ) [ ] { } , . .. : \" # \n - / * ! !! = == < >= d d6 d1 dF k kl r ro rr cs p x 0 1 7 66 -1 0.5 999999999999999999 é − ≥ ！ ６ if then else not in given let output process repeat until table true [] \"\" \"S\" pool( count( only( times( sum( deck( 1/0";

/// Tells whether it was answered.
fn run(text: &str, options: &Options, format: Format) -> bool {
    let no_files = |_: &_| Err(Mistake::new("no file", "none"));
    match Scenario::read(Source::new("fuzz.dice", text), &no_files)
        .and_then(|scenario| run::plan(scenario, None, options))
    {
        Ok(plans) => report::write(
            &plans,
            &mut [Output { format, writer: &mut Vec::new() }],
            Screen::default(),
            None,
            &|_| (),
        )
        .is_ok(),
        Err(problems) => {
            for problem in problems.in_order() {
                assert!(!problem.mistake.help.is_empty());
                assert!(
                    !matches!(&problem.place, Place::Text(source, span) if source.text.get(span.clone()).is_none())
                );
            }
            false
        }
    }
}

/// `PROGRAMS=500000 SEED=2 cargo test damaged` looks further.
#[test]
fn damaged_programs_never_crash() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(setting("SEED", 1));
    let (mut author, scraps) =
        (Author::new(random.clone()), Vec::from_iter(SCRAPS.split(' ').chain([" ", ""])));
    let (programs, mut answered) = (setting("PROGRAMS", 6_000), 0);
    let mut below = |count: usize| random.random_range(0..count as u32) as usize;
    for _ in 0..programs {
        let mut text = SEEDS
            .get(below(SEEDS.len() + 2))
            .map_or_else(|| author.program().0, |&seed| seed.into());
        for _ in 0..=below(2) {
            let [start, from] = [(); 2].map(|()| text.floor_char_boundary(below(text.len() + 1)));
            let [end, to] = [(start, 4), (from, 12)]
                .map(|(start, most)| text.floor_char_boundary(start + below(most)));
            let scrap = if below(4) == 0 {
                text[from..to].to_owned()
            } else {
                scraps[below(scraps.len())].into()
            };
            text.replace_range(start..end, &scrap);
        }
        let method = [MethodChoice::Auto, MethodChoice::Simulate][below(2)];
        let options = Options {
            method: Some(method),
            effort: Some(Effort::Trials(50)),
            fractions: below(8) == 0,
            is_summary: below(3) == 0,
            ..Options::default()
        };
        let format = [Format::Table, Format::Csv, Format::Markdown, Format::Json][below(4)];
        let outcome = std::panic::catch_unwind(|| run(&text, &options, format));
        answered += u64::from(outcome.unwrap_or_else(|_| panic!("{text}")));
    }
    assert!(answered > programs / 20 && answered < programs / 2, "{answered}");
}
