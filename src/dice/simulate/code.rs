//! A small pool's hand as one number, with a digit for each face of each roll. That is a sum over
//! the dice, so it is rolled in columns, and each hand has to be read only once.

use super::hands::Reading;
use crate::dice::form::{Fold, Pool, Reader, Score, View};
use crate::dice::syntax::Explosion;
use rustc_hash::FxHashMap;
use std::cell::RefCell;

const FACES: std::ops::Range<i64> = 0..1 << 12;

pub struct Code {
    /// Each roll's part of the number.
    pub parts: Vec<Fold<i64>>,
    /// From the lowest digit: its face and roll, and its base.
    digits: Vec<((i64, usize), i64)>,
    /// Where in `results` each hand has those of the folds.
    known: RefCell<(FxHashMap<i64, usize>, Vec<i64>)>,
}

impl Code {
    /// `dice` has a bound on each roll's dice. None if the number would be too large.
    pub fn new(pool: &Pool<i64>, dice: impl Iterator<Item = f64>) -> Option<Self> {
        let (mut parts, mut digits, mut worth) = (Vec::new(), Vec::new(), 1i64);
        for (place, (roll, most)) in pool.rolls.iter().zip(dice).enumerate() {
            let ends = roll.die.faces.ends();
            if roll.template().is_some()
                || roll.explodes(|style| style != Explosion::Separate)
                || !ends.iter().all(|end| FACES.contains(end))
            {
                return None;
            }
            let mut worths = vec![0; ends[1] as usize + 1];
            for face in roll.die.faces.each() {
                if worths[face as usize] == 0 {
                    let explodes = roll.die.explosion.iter().any(|(_, own)| own.passes(face));
                    let base = 1 + if explodes { most as i64 } else { roll.count };
                    (worths[face as usize], worth) = (worth, worth.checked_mul(base)?);
                    digits.push(((face, place), base));
                }
            }
            let reader = Reader::Sum(Score::Symbols(worths.into()));
            parts.push(Fold { reader, views: vec![View::Roll(place)] });
        }
        Some(Self { parts, digits, known: RefCell::default() })
    }

    /// A column for each fold of the pool.
    pub fn read(&self, parts: &[Vec<i64>], pool: &Pool<i64>) -> Vec<Vec<i64>> {
        let (places, results) = &mut *self.known.borrow_mut();
        let (mut reading, mut hand) = (Reading::new(pool), Vec::new());
        let place = |trial: usize| {
            *places.entry(parts.iter().map(|part| part[trial]).sum()).or_insert_with_key(
                |&number| {
                    let (mut rest, place) = (number, results.len());
                    hand.clear();
                    for &(die, base) in &self.digits {
                        hand.extend(std::iter::repeat_n(die, (rest % base) as usize));
                        rest /= base;
                    }
                    results.extend_from_slice(reading.of(&mut hand));
                    place
                },
            )
        };
        let places = Vec::from_iter((0..parts[0].len()).map(place));
        let column = |fold| places.iter().map(|place| results[place + fold]).collect();
        (0..pool.folds.len()).map(column).collect()
    }
}
