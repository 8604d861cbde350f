//! Questions that have no peer, small and large.

use super::{YESAND, medians, memory, run};
use std::path::Path;

const COMMANDS: [&str; 21] = [
    "odds --bonus 12 --reroll --trials 1e9",
    "odds --modifier -200..200 --karma 0..20 --fractions --format csv",
    "odds --bonus 0..499 --penalty 0..999 --fractions --format csv",
    "odds --bonus 0..499 --penalty 0..999 --format html",
    "fight --hero 2 journeyman warrior --foe 2 warden slots=4 --karma-policy optimal",
    "fight --hero 4 journeyman warrior --foe master slots=8 --karma-policy optimal --format csv",
    "fight --hero 2 journeyman warrior talents=Parry,Riposte --foe 3 cadaver man slots=2",
    "fight --hero 2 journeyman warrior --foe 3 cadaver man slots=2 --fractions --format csv",
    "fight --hero 6 warden warrior --foe 40 novice slots=0",
    "fight --hero 3 journeyman warrior --foe cadaver man --vary foe.count=1..6 --vary foe.slots=1..4 --target win=70%",
    "dice highest(5,6d6!!,6d8!!,4d10!!)",
    "dice lowest(5,6d6!!,6d8!!,4d10!!)",
    "dice highest(5,6d6!!,6d8!!,4d10!!) --fractions",
    "dice 1000d20kh500",
    "dice 10000d6! --summary",
    "dice 5d1000000 --format csv",
    "dice wins(3d6,2d6) --trials 1e8",
    "run benches/speed/skirmish.dice",
    "run benches/speed/skirmish.dice --fractions --format csv",
    "run benches/speed/skirmish.dice --set hp=200",
    "game savage-worlds/trait --trait all --modifier -10..10 --target 1..30 --bennies 0..3 --format csv",
];

pub fn commands(_: &Path) {
    println!("| Command | Time, s | Peak memory, MiB |\n|---|--:|--:|");
    for command in COMMANDS {
        let [time] = medians(3, [&|| run(YESAND, command)]);
        println!("| `{command}` | {time:.2} | {:.0} |", memory(command));
    }
}
