//! What a Rust programmer would write by hand for one job, with nothing general in the way.

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rayon::prelude::*;
use std::fs;
use std::hint::black_box;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

const CHUNKS: u64 = 64;

/// Counts the Yes answers among `trials` rolls with `bonus` dice, one die at a time, on all cores.
pub fn plain_simulator(bonus: u32, trials: u64) -> u64 {
    let bonus = black_box(bonus);
    let chunk = |seed| {
        let mut random = SmallRng::seed_from_u64(seed);
        let mut d6 = || random.random_range(1..=6u32);
        let mut is_yes = || {
            let main = d6();
            let signs = (0..bonus).filter(|_| d6() >= 5).count();
            (signs > 0) | (main % 2 == 0)
        };
        (0..trials / CHUNKS).map(|_| u64::from(is_yes())).sum::<u64>()
    };
    (0..CHUNKS).into_par_iter().map(chunk).sum()
}

/// The sum of `trials` results, on all cores.
pub fn plain_dice(trials: u64, trial: impl Fn(&mut SmallRng) -> u32 + Sync) -> u64 {
    let chunk = |seed| {
        let mut random = SmallRng::seed_from_u64(seed);
        (0..trials / CHUNKS).map(|_| u64::from(trial(&mut random))).sum::<u64>()
    };
    (0..CHUNKS).into_par_iter().map(chunk).sum()
}

/// `4d6kh3`
pub fn keep(random: &mut SmallRng) -> u32 {
    let dice = [(); 4].map(|()| random.random_range(1..=6u32));
    dice.iter().sum::<u32>() - dice.iter().min().unwrap()
}

/// `10d6!`
pub fn explode(random: &mut SmallRng) -> u32 {
    let mut total = 0;
    for _ in 0..10 {
        let mut face = 6;
        while face == 6 {
            face = random.random_range(1..=6u32);
            total += face;
        }
    }
    total
}

/// Counts the wins among `trials` fights, on all cores.
pub fn plain_fights(trials: u64) -> u64 {
    plain_dice(trials, |random| fight(random).into())
}

/// One beat-the-odds roll: the answer and the number of ands.
fn roll(net: i32, random: &mut SmallRng) -> (bool, i32) {
    let mut face = random.random_range(1..=6u32);
    let signs = (0..net.abs()).filter(|_| random.random_range(1..=6u32) >= 5).count() as i32;
    if signs > 0 {
        face = if net > 0 { face + face % 2 } else { face - (1 - face % 2) };
    }
    (face % 2 == 0, i32::from(face == 1 || face == 6) + signs / 2)
}

/// `four_against_one` of fights.toml: whether the heroes win.
fn fight(random: &mut SmallRng) -> bool {
    const FOE: usize = 4;
    const SLOTS: [i32; 5] = [4, 3, 3, 2, 8];
    const ATTACK: [i32; 4] = [-4, -5, -5, -4];
    const DEFENCE: [i32; 4] = [-4, -5, -4, -6];
    let (mut wounds, mut karma) = ([0; 5], [4; 4]);
    let mut standing = [0, 1, 2, 3];
    let mut alive = 4;
    for turn in (0..6).cycle() {
        let attacking = turn < 4;
        let hero = if attacking { turn } else { standing[random.random_range(0..alive)] };
        if wounds[hero] > SLOTS[hero] {
            continue;
        }
        let net = if attacking { ATTACK[hero] } else { DEFENCE[hero] } + wounds[FOE] - wounds[hero];
        let (mut yes, mut ands) = roll(net, random);
        if !yes && karma[hero] > 0 {
            karma[hero] -= 1;
            (yes, ands) = roll(net, random);
        }
        let (loser, hit) = (if yes { FOE } else { hero }, yes == attacking);
        if !hit || wounds[loser] < SLOTS[loser] {
            wounds[loser] = SLOTS[loser].min(wounds[loser] + i32::from(hit) + ands);
        } else if loser == FOE {
            return true;
        } else {
            wounds[hero] += 1;
            let place = standing[..alive].iter().position(|&h| h == hero).unwrap();
            alive -= 1;
            standing.swap(place, alive);
            if alive == 0 {
                break;
            }
        }
    }
    false
}

/// The csv crate writing rows of ten ready-made floats, as many as a roll's row has, to nowhere.
pub fn csv_crate(rows: usize) {
    let mut random = SmallRng::seed_from_u64(1);
    let floats: Vec<[f64; 10]> = (0..1_000).map(|_| random.random()).collect();
    let mut writer = csv::Writer::from_writer(io::sink());
    for row in floats.iter().cycle().take(rows) {
        writer.serialize(black_box(row)).unwrap();
    }
    writer.flush().unwrap();
}

pub fn empty_program(folder: &Path) -> PathBuf {
    let (source, program) = (folder.join("empty.rs"), folder.join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    let rustc = Command::new("rustc")
        .args(["-O", "-Cstrip=symbols", "-o"])
        .args([&program, &source])
        .status();
    assert!(rustc.unwrap().success());
    program
}
