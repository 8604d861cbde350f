//! Many small distributions side by side, each drawn from in one step by Walker's alias method.

use std::hint::select_unpredictable;

pub struct Aliases<T>(Vec<Entry<T>>);

/// One distribution's entries.
#[derive(Clone, Copy, Default)]
pub struct Urn {
    first: u32,
    len: u32,
}

struct Entry<T> {
    /// The first of the two stands below this.
    threshold: u64,
    either: [T; 2],
}

/// A place among `count`, and the bits that choosing it leaves over.
#[inline]
pub fn split(bits: u64, count: u32) -> (usize, u64) {
    let product = u128::from(bits) * u128::from(count);
    ((product >> 64) as usize, product as u64)
}

impl Urn {
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl<T> Default for Aliases<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Aliases<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The chances must sum to 1.
    pub fn add(&mut self, chances: &[(f64, T)]) -> Urn {
        let urn = Urn { first: self.0.len() as u32, len: chances.len() as u32 };
        let scaled = chances.iter().map(|&(chance, item)| (chance * chances.len() as f64, item));
        let (mut light, mut heavy): (Vec<_>, Vec<_>) = scaled.partition(|(share, _)| *share < 1.0);
        while let Some((spare, donor)) = heavy.last_mut()
            && let Some((share, item)) = light.pop()
        {
            let threshold = (share * u64::MAX as f64) as u64;
            self.0.push(Entry { threshold, either: [item, *donor] });
            *spare -= 1.0 - share;
            if *spare < 1.0 {
                light.extend(heavy.pop());
            }
        }
        let whole = light.into_iter().chain(heavy);
        self.0.extend(whole.map(|(_, item)| Entry { threshold: 0, either: [item; 2] }));
        urn
    }

    pub fn rack(&self) -> Rack<'_, T> {
        Rack(&self.0)
    }
}

/// The urns, ready to draw from. A loop keeps this in registers, as it could not the `Vec`.
pub struct Rack<'a, T>(&'a [Entry<T>]);

impl<T> Rack<'_, T> {
    #[inline]
    pub fn draw(&self, urn: Urn, bits: u64) -> &T {
        let (place, bits) = split(bits, urn.len);
        let Entry { threshold, either: [first, second] } = &self.0[urn.first as usize + place];
        select_unpredictable(bits < *threshold, first, second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn evenly_spread_bits_draw_each_item_as_often_as_its_chance() {
        let (mut random, mut aliases) = (Stream::seed_from_u64(2), Aliases::default());
        for size in 1..40 {
            let weights: Vec<f64> = (0..size).map(|_| random.random::<f64>().powi(6)).collect();
            let total: f64 = weights.iter().sum();
            let chances: Vec<_> = weights.iter().map(|weight| weight / total).zip(0..).collect();
            let (urn, mut counts) = (aliases.add(&chances), vec![0.0; size]);
            (0..1 << 16).for_each(|step: u64| counts[*aliases.rack().draw(urn, step << 48)] += 1.0);
            for (chance, item) in chances {
                assert!(
                    (counts[item] - chance * 65_536.0).abs() <= size as f64,
                    "{item} of {size}"
                );
            }
        }
    }
}
