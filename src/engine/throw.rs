//! A handful of d6, and the exact weight of each way to read it.

use super::{Stream, Weight, lanes};
use std::ops::RangeInclusive;

/// Main dice, of which one is kept, and side dice, which are counted if they hit.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub main_dice: u32,
    pub keep: Keep,
    pub side_dice: u32,
    /// The lowest face on which a side die hits.
    pub hit_on: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Highest,
    Lowest,
}

/// All that a rule needs to know of how the dice fell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub face: u8,
    pub hits: u32,
}

impl Throw {
    fn possible_hits(&self) -> RangeInclusive<u32> {
        let fewest = if self.hit_on == 1 { self.side_dice } else { 0 };
        fewest..=self.side_dice
    }

    /// Every reading that can occur.
    pub fn readings(&self) -> impl Iterator<Item = Reading> + use<> {
        self.possible_hits().flat_map(|hits| (1..=6).map(move |face| Reading { face, hits }))
    }

    /// How often each of [`Self::readings`] comes up in `trials` throws.
    pub fn roll(&self, trials: u64, stream: &mut Stream) -> Vec<u64> {
        let mut counts = lanes::tally(fearless_simd::Level::new(), self, trials, stream);
        counts.split_off(6 * *self.possible_hits().start() as usize)
    }

    /// What `read` makes of each reading that can occur, with its weight. Counts of hits outside
    /// `told_apart` are lumped with its nearer end, so a thousand dice cost little more than four.
    pub fn weigh<W: Weight, T>(
        &self,
        told_apart: RangeInclusive<u32>,
        read: impl Fn(Reading) -> T,
    ) -> Vec<(T, W)> {
        let faces: [W; 6] = self.face_weights();
        let by_hits = self.hit_weights::<W>(told_apart);
        let mut weights = Vec::with_capacity(6 * by_hits.len());
        for (hits, ways) in by_hits {
            weights.extend(
                faces
                    .iter()
                    .zip(1..)
                    .map(|(weight, face)| (read(Reading { face, hits }), weight.times(&ways))),
            );
        }
        weights
    }

    fn face_weights<W: Weight>(&self) -> [W; 6] {
        let at_most: [W; 7] = std::array::from_fn(|face| W::of(face as u64).to_the(self.main_dice));
        let mut weights = std::array::from_fn(|below| at_most[below + 1].minus(&at_most[below]));
        if self.keep == Keep::Lowest {
            weights.reverse();
        }
        weights
    }

    fn hit_weights<W: Weight>(&self, told_apart: RangeInclusive<u32>) -> Vec<(u32, W)> {
        let dice = self.side_dice;
        let (missing, hitting) = (u64::from(self.hit_on - 1), u64::from(7 - self.hit_on));
        let total = W::of(6).to_the(dice);
        let (fewest, most) = (dice.min(*told_apart.start()), dice.min(*told_apart.end()));
        if missing == 0 {
            return vec![(dice, total)];
        } else if fewest == most {
            return vec![(most, total)];
        }
        let first = (0, W::of(missing).to_the(dice));
        let mut binomial = std::iter::successors(Some(first), |(hits, ways)| {
            let (up, down) = (u64::from(dice - hits) * hitting, u64::from(hits + 1) * missing);
            (*hits < dice).then(|| (hits + 1, ways.times(&W::of(up)).over(down)))
        });

        let mut weights: Vec<_> = (fewest..=most).map(|hits| (hits, W::of(0))).collect();
        let mut head = W::of(0);
        for (hits, ways) in binomial.by_ref().take(most as usize) {
            let lump = &mut weights[hits.saturating_sub(fewest) as usize].1;
            *lump = lump.plus(&ways);
            head = head.plus(&ways);
        }
        // Subtracting saves the long sum, but would drown a small tail in rounding error.
        let tail = if head.plus(&head) < total {
            total.minus(&head)
        } else {
            binomial.fold(W::of(0), |tail, (_, ways)| tail.plus(&ways))
        };
        let last = &mut weights[(most - fewest) as usize].1;
        *last = last.plus(&tail);
        weights
    }
}
