//! Bit-sliced dice: one trial in each bit of a 512-bit word.
//!
//! The word is 512 bits on every CPU. Narrower vector units take it in pieces, so they roll the
//! same dice more slowly. Everything is inlined into [`tally`], where the instructions are chosen.

use super::{Keep, Stream, Throw};
use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use rand::Rng;

type Word<S> = u64x8<S>;

/// Throws the dice `trials` times, and counts each reading at `6 * hits + face - 1`.
pub fn tally(level: Level, throw: &Throw, trials: u64, stream: &mut Stream) -> Vec<u64> {
    dispatch!(level, simd => tally_with(simd, throw, trials, stream))
}

#[inline(always)]
fn tally_with<S: Simd>(simd: S, throw: &Throw, trials: u64, stream: &mut Stream) -> Vec<u64> {
    let none = Word::splat(simd, 0);
    let mut cup = Cup::new(simd, throw.main_dice + throw.side_dice, stream);
    let mut hits = Counter::new(none, throw.side_dice);
    let mut tallies = vec![[none; 6]; throw.side_dice as usize + 1];
    let mut wanted = trials;
    while wanted > 0 {
        cup.fair = !none;
        let mut kept = cup.roll();
        for _ in 1..throw.main_dice {
            kept = kept.or_better(cup.roll(), throw.keep);
        }
        for die in 0..throw.side_dice {
            hits.add(die, cup.roll().at_least(throw.hit_on));
        }
        let counted = cup.take_fair(&mut wanted);
        let faces = kept.faces();
        for (tally, &lanes) in tallies.iter_mut().zip(hits.drain(counted)) {
            for (count, face) in tally.iter_mut().zip(faces) {
                *count += (lanes & face).count_ones();
            }
        }
    }
    tallies.as_flattened().iter().map(|count| count.as_slice().iter().sum()).collect()
}

/// Fills `words`, eight at a time, with random bits.
pub fn fill(level: Level, words: &mut [u64], stream: &mut Stream) {
    dispatch!(level, simd => {
        let mut bits = Bits::new(simd, stream);
        for eight in words.as_chunks_mut::<8>().0 {
            eight.copy_from_slice(bits.next().as_slice());
        }
    })
}

/// Eight xoshiro256++ generators side by side. `rand` has this generator, but one lane wide.
struct Bits<S: Simd>([Word<S>; 4]);

impl<S: Simd> Bits<S> {
    #[inline(always)]
    fn new(simd: S, stream: &mut Stream) -> Self {
        Self([(); 4].map(|()| Word::from_slice(simd, &[(); 8].map(|()| stream.next_u64()))))
    }

    #[inline(always)]
    fn next(&mut self) -> Word<S> {
        let [a, b, c, d] = self.0;
        let (c, d_xor_b) = (c ^ a, d ^ b);
        self.0 = [a ^ d_xor_b, b ^ c, c ^ (b << 17), rotate_left(d_xor_b, 45)];
        rotate_left(a + d, 23) + a
    }
}

#[inline(always)]
fn rotate_left<S: Simd>(word: Word<S>, by: u32) -> Word<S> {
    (word << by) | (word >> (64 - by))
}

/// Rolls fair d6. Three bits have eight patterns, two too many: a lane that draws one of those
/// draws again, and after `draws` failures its whole trial is left out. Whether that happens is
/// independent of every face shown, so it leaves no bias, and it spares a branch on each die.
struct Cup<S: Simd> {
    bits: Bits<S>,
    draws: u32,
    fair: Word<S>,
}

impl<S: Simd> Cup<S> {
    #[inline(always)]
    fn new(simd: S, dice_per_trial: u32, stream: &mut Stream) -> Self {
        // A draw fails one time in four, so this many lose at most a quarter of the trials.
        let draws = 1 + dice_per_trial.next_power_of_two().ilog2().div_ceil(2);
        Self { bits: Bits::new(simd, stream), draws, fair: Word::splat(simd, 0) }
    }

    #[inline(always)]
    fn roll(&mut self) -> Die<S> {
        let (mut middle, mut top) = (self.bits.next(), self.bits.next());
        for _ in 1..self.draws {
            let settled = !(middle & top);
            middle &= settled | self.bits.next();
            top &= settled | self.bits.next();
        }
        self.fair &= !(middle & top);
        let (even, upper) = (self.bits.next(), middle | top);
        Die([upper | even, upper, top | (upper & even), top, top & even])
    }

    /// The lanes whose dice all fell fair, but no more than are `wanted`; counts them off.
    #[inline(always)]
    fn take_fair(&self, wanted: &mut u64) -> Word<S> {
        let mut fair = self.fair;
        let count = fair.count_ones().reduce_sum();
        if count <= *wanted {
            *wanted -= count;
            return fair;
        }
        for lanes in fair.as_mut_slice() {
            while u64::from(lanes.count_ones()) > *wanted {
                *lanes &= *lanes - 1;
            }
            *wanted -= u64::from(lanes.count_ones());
        }
        fair
    }
}

/// A d6 in every lane, as the lanes that show at least 2, 3, 4, 5 and 6.
#[derive(Clone, Copy)]
struct Die<S: Simd>([Word<S>; 5]);

impl<S: Simd> Die<S> {
    #[inline(always)]
    fn at_least(self, face: u8) -> Word<S> {
        let [two, three, four, five, six] = self.0;
        match face {
            ..=1 => two | !two,
            2 => two,
            3 => three,
            4 => four,
            5 => five,
            _ => six,
        }
    }

    #[inline(always)]
    fn or_better(mut self, other: Self, keep: Keep) -> Self {
        for (mine, theirs) in self.0.iter_mut().zip(other.0) {
            *mine = if keep == Keep::Highest { *mine | theirs } else { *mine & theirs };
        }
        self
    }

    /// The lanes that show each face.
    #[inline(always)]
    fn faces(self) -> [Word<S>; 6] {
        let [two, three, four, five, six] = self.0;
        [!two, two ^ three, three ^ four, four ^ five, five ^ six, six]
    }
}

/// A binary counter in every lane, lowest digit first.
struct Counter<S: Simd> {
    digits: Vec<Word<S>>,
    lanes_by_count: Vec<Word<S>>,
}

impl<S: Simd> Counter<S> {
    #[inline(always)]
    fn new(none: Word<S>, most: u32) -> Self {
        let digits = digits_of(most);
        Self { digits: vec![none; digits], lanes_by_count: vec![none; 1 << digits] }
    }

    /// Adds one in `lanes` to counts that are at most `most` so far.
    #[inline(always)]
    fn add(&mut self, most: u32, lanes: Word<S>) {
        let mut carry = lanes;
        for digit in &mut self.digits[..digits_of(most + 1)] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }

    /// Sorts `lanes` by their count, and starts again from zero.
    #[inline(always)]
    fn drain(&mut self, lanes: Word<S>) -> &[Word<S>] {
        self.lanes_by_count[0] = lanes;
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let (clear, set) = self.lanes_by_count.split_at_mut(1 << place);
            for (clear, set) in clear.iter_mut().zip(set) {
                (*clear, *set) = (*clear & !*digit, *clear & *digit);
            }
            *digit &= 0;
        }
        &self.lanes_by_count
    }
}

#[inline(always)]
fn digits_of(count: u32) -> usize {
    (u32::BITS - count.leading_zeros()) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Weight, Wide};
    use rand::{RngExt, SeedableRng};

    fn random_throws(count: usize) -> impl Iterator<Item = Throw> {
        let mut random = Stream::seed_from_u64(7);
        (0..count).map(move |_| Throw {
            main_dice: random.random_range(1..=4),
            keep: if random.random() { Keep::Highest } else { Keep::Lowest },
            side_dice: [0, 1, 2, 3, 4, 7, 8, 17, 70][random.random_range(0..9)],
            hit_on: random.random_range(1..=6),
        })
    }

    #[test]
    fn each_lane_is_the_generator_that_rand_has() {
        let mut seeds = Stream::seed_from_u64(3);
        let state: Vec<u64> = (0..32).map(|_| seeds.next_u64()).collect();
        let words: Vec<[u64; 8]> = dispatch!(Level::new(), simd => {
            let mut bits = Bits::new(simd, &mut Stream::seed_from_u64(3));
            (0..100).map(|_| bits.next().into()).collect()
        });
        for lane in 0..8 {
            let seed = [0, 8, 16, 24].map(|part| state[part + lane].to_le_bytes());
            let mut alone = Stream::from_seed(seed.as_flattened().try_into().unwrap());
            assert!(words.iter().all(|word| word[lane] == alone.next_u64()));
        }
    }

    #[test]
    fn every_instruction_set_rolls_the_same_dice_and_exactly_the_trials_asked() {
        let mut levels = vec![Level::new()];
        #[cfg(target_arch = "x86_64")]
        {
            levels.extend(Level::new().as_avx2().map(Level::Avx2));
            levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        }
        for (throw, trials) in random_throws(60).zip([0, 1, 63, 511, 513, 9_999].iter().cycle()) {
            let roll = |level| tally(level, &throw, *trials, &mut Stream::seed_from_u64(5));
            let plain = roll(Level::baseline());
            assert_eq!(plain.iter().sum::<u64>(), *trials);
            assert!(levels.iter().all(|&level| roll(level) == plain), "{throw:?}");
        }
    }

    #[test]
    fn tallies_fit_the_exact_weights() {
        const TRIALS: u64 = 400_000;
        let mut stream = Stream::seed_from_u64(11);
        let (mut chi_square, mut freedom) = (0.0, 0.0);
        for throw in random_throws(80) {
            let total = Wide::of(6).pow(throw.main_dice + throw.side_dice);
            let weights = throw.weigh::<Wide, _>(0..=throw.side_dice, |reading| reading);
            assert!(throw.readings().eq(weights.iter().map(|&(reading, _)| reading)));
            for (seen, (reading, weight)) in throw.roll(TRIALS, &mut stream).iter().zip(weights) {
                let share = (weight / total).to_f64();
                let expected = share * TRIALS as f64;
                let square = (*seen as f64 - expected).powi(2) / (expected * (1.0 - share));
                if expected > 20.0 {
                    assert!(square < 25.0, "{throw:?} {reading:?}: {seen}, not {expected}");
                    chi_square += square;
                    freedom += 1.0;
                }
            }
        }
        assert!((chi_square - freedom).abs() < 4.0 * f64::sqrt(2.0 * freedom), "{chi_square}");
    }
}
