//! What a Rust programmer would write by hand for one job, with nothing general in the way.

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use rayon::prelude::*;
use std::fs;
use std::hint::black_box;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Counts the Yes answers among `trials` rolls with `bonus` dice, one die at a time, on all cores.
pub fn plain_simulator(bonus: u32, trials: u64) -> u64 {
    const CHUNKS: u64 = 64;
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
