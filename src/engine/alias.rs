//! Many small distributions side by side, each drawn from in one step by Walker's alias method.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::hint::select_unpredictable;

/// Equal items and equal distributions are kept once, so that draws stay in the nearest cache.
pub struct Aliases<T> {
    entries: Vec<Entry>,
    items: Vec<T>,
    numbers: FxHashMap<T, u32>,
    /// By the bits of each chance, with its item's number.
    urns: FxHashMap<Vec<(u64, u32)>, Urn>,
}

/// One distribution's entries.
#[derive(Clone, Copy, Default)]
pub struct Urn {
    first: u32,
    len: u32,
}

struct Entry {
    /// The first of the two items stands below this.
    threshold: u64,
    either: [u32; 2],
}

/// A place among `count`, and the bits that choosing it leaves over.
#[inline]
pub fn split(bits: u64, count: u32) -> (usize, u64) {
    let product = u128::from(bits) * u128::from(count);
    ((product >> 64) as usize, product as u64)
}

impl Urn {
    pub fn len(self) -> u32 {
        self.len
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

impl<T> Default for Aliases<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            items: Vec::new(),
            numbers: FxHashMap::default(),
            urns: FxHashMap::default(),
        }
    }
}

impl<T: Copy + Eq + Hash> Aliases<T> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The chances must sum to 1.
    pub fn add(&mut self, chances: &[(f64, T)]) -> Urn {
        let Self { entries, items, numbers, urns } = self;
        let numbered = chances.iter().map(|&(chance, item)| {
            let number = numbers.entry(item).or_insert_with(|| {
                items.push(item);
                items.len() as u32 - 1
            });
            (chance.to_bits(), *number)
        });
        *urns.entry(numbered.collect()).or_insert_with_key(|chances| fill(chances, entries))
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn rack(&self) -> Rack<'_> {
        Rack(&self.entries)
    }
}

fn fill(chances: &[(u64, u32)], entries: &mut Vec<Entry>) -> Urn {
    let urn = Urn { first: entries.len() as u32, len: chances.len() as u32 };
    let scaled =
        chances.iter().map(|&(bits, item)| (f64::from_bits(bits) * f64::from(urn.len), item));
    let (mut light, mut heavy): (Vec<_>, Vec<_>) = scaled.partition(|(share, _)| *share < 1.0);
    while let Some((spare, donor)) = heavy.last_mut()
        && let Some((share, item)) = light.pop()
    {
        let threshold = (share * u64::MAX as f64) as u64;
        entries.push(Entry { threshold, either: [item, *donor] });
        *spare -= 1.0 - share;
        if *spare < 1.0 {
            light.extend(heavy.pop());
        }
    }
    let whole = light.into_iter().chain(heavy);
    entries.extend(whole.map(|(_, item)| Entry { threshold: 0, either: [item; 2] }));
    urn
}

/// The urns, ready to draw from. A loop keeps this in registers, as it could not the `Vec`.
pub struct Rack<'a>(&'a [Entry]);

impl Rack<'_> {
    /// The number of an item.
    #[inline]
    pub fn draw(&self, urn: Urn, bits: u64) -> u32 {
        let (place, bits) = split(bits, urn.len);
        let Entry { threshold, either: [first, second] } = self.0[urn.first as usize + place];
        select_unpredictable(bits < threshold, first, second)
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
            (0..1 << 16).for_each(|step: u64| {
                counts[aliases.items()[aliases.rack().draw(urn, step << 48) as usize]] += 1.0
            });
            for (chance, item) in chances {
                assert!(
                    (counts[item] - chance * 65_536.0).abs() <= size as f64,
                    "{item} of {size}"
                );
            }
        }
    }
}
