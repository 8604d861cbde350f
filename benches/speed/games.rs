//! The bundled games: each shipped question, and grids of duels.

use super::{YESAND, command, finish, medians};
use std::fs;
use std::path::Path;

const GRIDS: [&str; 3] = [
    "--endurance 1..25 --enemy-endurance 1..30",
    "--combat-skill 1..25 --enemy-combat-skill 1..30",
    "--combat-skill 1..25 --enemy-endurance 11..40 --defence 3 --armour 2 --shield 2",
];

fn milliseconds(arguments: &str, last: &[&str]) -> f64 {
    medians(7, [&|| finish(command(YESAND, arguments).args(last))])[0] * 1e3
}

pub fn questions(_: &Path) {
    println!("| Scenario | Questions | The slowest | Its time, ms |\n|---|--:|---|--:|");
    let mut paths: Vec<_> =
        fs::read_dir("scenarios/games").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in
        paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
    {
        let text = fs::read_to_string(path).unwrap();
        let names =
            text.lines().filter_map(|line| Some(line.strip_prefix("name = ")?.trim_matches('"')));
        let times: Vec<_> = names
            .map(|name| (milliseconds(&format!("run {} --only", path.display()), &[name]), name))
            .collect();
        let (time, name) = times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!(
            "| `{}` | {} | {name} | {time:.0} |",
            path.file_name().unwrap().display(),
            times.len()
        );
    }
    println!("\n| 750 duels, with every outcome as CSV | Time, ms |\n|---|--:|");
    for grid in GRIDS {
        println!(
            "| `{grid}` | {:.0} |",
            milliseconds(&format!("game lone-wolf/duel {grid} --format csv"), &[])
        );
    }
}
