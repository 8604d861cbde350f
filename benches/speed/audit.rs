//! What a designer's CI runs.

use super::{YESAND, command, medians};
use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

const SWEEP: &str = "[[roll]]\nsweep = { bonus = '0..99', penalty = '0..99', wounds = '0..9' }";

pub fn commands(scratch: &Path) {
    let time = |arguments: &str, status| {
        let run = || {
            let ended = command(YESAND, arguments).stdout(Stdio::null()).status().unwrap();
            assert_eq!(ended.code(), Some(status));
        };
        println!("| `{arguments}` | {:.2} |", medians(5, [&run])[0]);
    };
    println!("| Command | Time, s |\n|---|--:|");
    time("check scenarios", 0);
    std::env::set_current_dir(scratch).unwrap();
    fs::write("sweep.toml", SWEEP).unwrap();
    for (report, rule) in [("old.json", 5), ("new.json", 4)] {
        let mut save =
            command(YESAND, &format!("run sweep.toml --format json --set plus_on={rule}"));
        assert!(save.stdout(File::create(report).unwrap()).status().unwrap().success());
    }
    time("diff sweep.toml --set plus_on=4", 1);
    time("diff sweep.toml --set plus_on=4 --format csv", 1);
    time("diff old.json new.json", 1);
}
