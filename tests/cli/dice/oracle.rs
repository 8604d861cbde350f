//! Lists every way that the dice of a trial can fall, by playing it again and again.

use dashu_ratio::RBig;
use std::collections::BTreeMap;

/// A trial is given up once it is less likely than one in this many.
const RAREST: u64 = 1 << 22;
const MOST_TRIALS: usize = 8_000;

#[derive(Clone)]
pub enum Value {
    Number(RBig),
    Pool(Vec<i64>),
}

#[derive(Default)]
pub struct Trial {
    /// Each die's face from 0, and its sides.
    script: Vec<(u64, u64)>,
    next: usize,
    ways: u64,
    pub names: BTreeMap<usize, Value>,
    pub deck: Vec<i64>,
}

impl Trial {
    /// None once the trial is given up.
    pub fn roll(&mut self, sides: usize) -> Option<usize> {
        if self.ways > RAREST {
            return None;
        } else if self.next == self.script.len() {
            self.script.push((0, sides as u64));
        }
        (self.next, self.ways) = (self.next + 1, self.ways * sides as u64);
        Some(self.script[self.next - 1].0 as usize)
    }
}

pub struct Listing {
    pub chances: BTreeMap<RBig, RBig>,
    /// The chance of the trials that were given up.
    pub doubt: RBig,
}

/// None if there are too many trials. A trial without a result does not meet its condition.
pub fn list(play: impl Fn(&mut Trial) -> Option<Option<RBig>>) -> Option<Listing> {
    let (mut counts, mut script) = (BTreeMap::<_, u64>::new(), Vec::new());
    for _ in 0..MOST_TRIALS {
        let mut trial = Trial { script, ways: 1, ..Trial::default() };
        *counts.entry((play(&mut trial), trial.ways)).or_default() += 1;
        script = trial.script;
        while script.pop_if(|(face, sides)| *face + 1 == *sides).is_some() {}
        match script.last_mut() {
            Some((face, _)) => *face += 1,
            None => return shares(counts),
        }
    }
    None
}

fn shares(counts: BTreeMap<(Option<Option<RBig>>, u64), u64>) -> Option<Listing> {
    let mut listing = Listing { chances: BTreeMap::new(), doubt: RBig::ZERO };
    for ((result, ways), count) in counts {
        let chance = RBig::from_parts(count.into(), ways.into());
        match result {
            Some(Some(outcome)) => *listing.chances.entry(outcome).or_default() += chance,
            Some(None) => {}
            None => listing.doubt += chance,
        }
    }
    let total = listing.chances.values().fold(listing.doubt.clone(), |sum, chance| sum + chance);
    (!listing.chances.is_empty()).then(|| {
        listing
            .chances
            .values_mut()
            .chain([&mut listing.doubt])
            .for_each(|chance| *chance /= &total);
        listing
    })
}
