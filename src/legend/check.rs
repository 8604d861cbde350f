//! One beat-the-odds roll before any Karma: which dice are thrown, and how they are read.

use super::house::{HouseRules, Rules};
use super::outcome::{FACE_OF_RUNG, Outcome};
use crate::engine::{Keep, Reading, Throw, Weight};

#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub net: i32,
    pub auto_plus: i32,
    pub house: HouseRules,
}

impl Check {
    pub fn with_dice(self, more: i32) -> Self {
        Self { net: self.net + more, ..self }
    }

    /// The engine's faces stand for rungs here, so that its highest die is the best answer.
    pub fn throw(&self) -> Throw {
        let dice = self.net.unsigned_abs();
        let (keep, hit_on) = match self.net {
            ..0 => (Keep::Lowest, self.house.minus_on),
            0.. => (Keep::Highest, self.house.plus_on),
        };
        match self.house.rules {
            Rules::Legend => Throw { main_dice: 1, keep, side_dice: dice, hit_on },
            Rules::Fu => Throw { main_dice: 1 + dice, keep, side_dice: 0, hit_on },
        }
    }

    fn read(&self, Reading { face, hits }: Reading) -> Outcome {
        let signs = self.auto_plus + self.net.signum() * hits as i32;
        Outcome::of(FACE_OF_RUNG[usize::from(face) - 1], signs, self.house.pairs)
    }

    /// The outcome of each of the throw's readings.
    pub fn outcomes(self) -> impl Iterator<Item = Outcome> {
        self.throw().readings().map(move |reading| self.read(reading))
    }

    /// The outcomes that can occur, with their weights. Signs beyond `told_apart` may be lumped.
    pub fn weigh<W: Weight>(&self, told_apart: u32) -> Vec<(Outcome, W)> {
        let auto_plus = self.auto_plus as u32;
        let hits = match self.net {
            ..0 => auto_plus.saturating_sub(told_apart)..=auto_plus + told_apart,
            0.. => 0..=told_apart.saturating_sub(auto_plus),
        };
        self.throw().weigh(hits, |reading| self.read(reading))
    }

    /// The fewest and the most signs that the roll can end with, at the widest.
    pub fn signs(&self) -> [i32; 2] {
        let rolled = self.net.signum() * self.throw().side_dice as i32;
        [self.auto_plus + rolled.min(0), self.auto_plus + rolled.max(0)]
    }
}
