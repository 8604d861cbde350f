//! Times eurydice on one case of `benches/cases`, in its fastest spelling, if it can lead there.
//! Prints `peer,seconds,mean`, as `libraries.py` does.

use eurydice_engine::{Engine, Program};
use std::time::Instant;

/// Adding one die at a time is faster there than `NdX`.
fn sum(count: u32, die: &str) -> String {
    format!("D: {die} S: D loop I over {{2..{count}}} {{ S: S + D }} output S")
}

fn cases() -> Vec<(&'static str, String)> {
    let depth = |n: u32, rest: &str| format!("set \"explode depth\" to {n} {rest}");
    let successes = "function: f N:n R:d { if N = 10 { result: 1 + R } result: N >= 8 } \
                     E: d10 >= 8 loop I over {1..12} { E: [f d10 E] } ";
    vec![
        ("sum_100d6", sum(100, "d6")),
        ("sum_1000d6", sum(1000, "d6")),
        ("sum_100d100", sum(100, "d100")),
        ("keep_4d6kh3", "output [highest 3 of 4d6]".into()),
        ("keep_20d10kh10", "output [highest 10 of 20d10]".into()),
        ("keep_100d20kh50", "output [highest 50 of 100d20]".into()),
        ("keep_50d100kh25", "output [highest 25 of 50d100]".into()),
        ("explode_10d6", depth(16, &sum(10, "[explode d6]"))),
        ("savage_d8", depth(16, "output [highest of [explode d8] and [explode d6]]")),
        ("count_30d10", successes.to_owned() + &sum(30, "E")),
        ("roll_keep_10k5", depth(12, "output [highest 5 of 10d[explode d10]]")),
    ]
}

fn main() {
    let wanted = std::env::args().nth(1).expect("the name of a case");
    for (name, source) in cases().into_iter().filter(|(name, _)| *name == wanted) {
        let program =
            Program::compile(&source).unwrap_or_else(|_| panic!("{name} does not compile"));
        let (mut best, mut mean) = (f64::INFINITY, 0.0);
        let begun = Instant::now();
        while begun.elapsed().as_secs_f64() < 0.5 {
            let mut engine = Engine::new();
            let start = Instant::now();
            let result = engine.run_program(&program);
            best = best.min(start.elapsed().as_secs_f64());
            mean = result.outputs[0]
                .distribution
                .entries()
                .map(|(value, p)| f64::from(value[0]) * p)
                .sum();
        }
        println!("eurydice,{best},{mean}");
    }
}
