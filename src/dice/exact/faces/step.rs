//! From one state, every number of dice that may show the next face.

use super::{Group, States};
use crate::dice::form::{Face, Walk};
use crate::engine::Mass;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct Step<'a, W> {
    pub walk: &'a Walk<'a>,
    pub face: Face,
    /// The groups that have it, with its weight in each.
    pub showing: Vec<(usize, W)>,
    /// For a group, its dice left and what they are chosen from, the ways for each number to show it.
    pub ways: FxHashMap<(usize, [i64; 2]), Rc<[W]>>,
    /// The weights in `ways`.
    pub kept: usize,
    pub counts: Vec<i64>,
    pub state: Vec<i64>,
    pub next: States<W>,
}

impl<W: Mass> Step<'_, W> {
    /// Tries each count for the groups from the `place`th that has this face, taking them off `left`.
    pub fn choose(
        &mut self,
        groups: &[Group<W>],
        before: &[i64],
        place: usize,
        weight: &W,
        left: &mut [i64],
    ) {
        let Some((index, of_face)) = self.showing.get(place) else {
            return self.finish(groups, before, weight.clone(), left);
        };
        let (index, group, dice) = (*index, &groups[*index], before[*index]);
        // Cards are chosen from the copies that other hands have left, and dice from the hand.
        let choices = match group.deck {
            None => dice,
            Some(_) => {
                let hands = (0..index).filter(|&other| groups[other].deck == group.deck);
                of_face.wide().to_f64().round() as i64
                    - hands.map(|other| before[other] - left[other]).sum::<i64>()
            }
        };
        // On its last face, all the dice that a group has left must show it.
        let fewest = if group.faces.is_empty() { dice } else { 0 };
        let ways = self.ways.entry((index, [dice, choices])).or_insert_with(|| {
            self.kept += (dice - fewest) as usize + 1;
            match group.deck {
                None if fewest > 0 => [of_face.to_the(dice as u32)].into(),
                None => W::binomials(dice as u64, of_face).collect(),
                Some(_) => W::binomials(choices as u64, &W::of(1))
                    .take(dice as usize + 1)
                    .skip(fewest as usize)
                    .collect(),
            }
        });
        for (count, ways) in (fewest..).zip(ways.clone().iter()) {
            left[index] = dice - count;
            self.counts[group.roll] += count;
            let weight = weight.times(ways);
            match place + 1 == self.showing.len() {
                true => self.finish(groups, before, weight, left),
                false => self.choose(groups, before, place + 1, &weight, left),
            }
            self.counts[group.roll] -= count;
        }
        left[index] = dice;
    }

    #[inline]
    fn finish(&mut self, groups: &[Group<W>], before: &[i64], mut weight: W, left: &[i64]) {
        self.state
            .iter_mut()
            .zip(left.iter().chain(&before[left.len()..]))
            .for_each(|(cell, new)| *cell = *new);
        if !self.walk.step(self.face, &self.counts, &mut self.state[left.len() + 1..]) {
            // Nothing looks at the other dice, so all their ways count alike.
            for (group, left) in groups
                .iter()
                .zip(&mut self.state)
                .filter(|(group, left)| group.deck.is_none() && **left > 0)
            {
                weight = weight.times(&group.rest.to_the(std::mem::take(left) as u32));
            }
        }
        self.next.add(&self.state, weight);
    }
}
