//! An output's outcomes with their running sums: every named one, even if it cannot happen, or
//! else each number that can.

use super::figures::Figures;
use super::output::{Output, number};
use super::summary::size;
use crate::dice::lower::Type;
use crate::dice::odds::{Odds, Outcome};
use crate::engine::Mass;
use crate::question::{Chances, OutcomeList, Sense, Value};
use std::sync::Arc;

pub struct Listing<W, F: 'static> {
    odds: Arc<Odds<W>>,
    figures: &'static F,
    named: Vec<(Value, W)>,
    /// The weight before each place, and from it on.
    before: Vec<W>,
    from: Vec<W>,
    /// The outcomes that the rules allow nothing below and nothing above, if they are known.
    ends: [Option<i64>; 2],
}

impl<W: Mass, F: Figures<W>> Listing<W, F> {
    pub fn new(output: Output, odds: &Arc<Odds<W>>, figures: &'static F) -> Self {
        let weigh = |((_, value), place): ((_, Value), i64)| {
            let found = odds.outcomes.binary_search_by_key(&place, |([place, _], _)| *place);
            (value, found.map_or(W::zero(), |found| odds.outcomes[found].1.clone()))
        };
        let named = Vec::from_iter(output.named().into_iter().zip(0..).map(weigh));
        let bounds = output.target.facts.bounds;
        let ends = match output.target.kind {
            Type::Number(_) => [bounds.least(), bounds.most()],
            Type::Fraction => [None; 2],
            Type::Truth | Type::Word(_) => [Some(0), Some(named.len() as i64 - 1)],
        };
        let (odds, [before, from]) = (odds.clone(), Default::default());
        let list = Self { odds, figures, named, before, from, ends };
        // Each sum starts from its own small end, so that nothing is subtracted.
        let running = |end: usize, places: &mut dyn Iterator<Item = usize>| {
            let mut sums = Vec::with_capacity(list.count() + 1);
            sums.push(list.odds.left_out[end].clone());
            places.for_each(|place| sums.push(sums[sums.len() - 1].plus(list.row(place).1)));
            sums
        };
        let before = running(0, &mut (0..list.count()));
        let mut from = running(2, &mut (0..list.count()).rev());
        from.reverse();
        Self { before, from, ..list }
    }

    fn row(&self, place: usize) -> (Outcome, &W) {
        match self.named.get(place) {
            Some((_, weight)) => ([place as i64, 1], weight),
            None => (self.odds.outcomes[place].0, &self.odds.outcomes[place].1),
        }
    }
}

impl<W: Mass, F: Figures<W>> OutcomeList for Listing<W, F> {
    fn count(&self) -> usize {
        if self.named.is_empty() { self.odds.outcomes.len() } else { self.named.len() }
    }

    fn point(&self, place: usize) -> [f64; 2] {
        let (outcome, weight) = self.row(place);
        [size(outcome), (weight.wide() / self.odds.total.wide()).to_f64()]
    }

    fn chances(&self, place: usize) -> Chances {
        let (Self { odds, before, from, .. }, (outcome, weight)) = (self, self.row(place));
        let is_sure = F::IS_EXACT && odds.left_out[1].is_zero();
        let [is_first, is_last] =
            [(&before[place], 0), (&from[place + 1], 1)].map(|(others, end)| {
                let is_end = is_sure && others.is_zero() || self.ends[end] == Some(outcome[0]);
                odds.never.is_zero() && is_end
            });
        let chance = |part: &W, is_certain: bool| {
            let sense = match part.is_zero() {
                true if is_sure => Sense::Impossible,
                false if is_certain => Sense::Certain,
                _ => Sense::Uncertain,
            };
            self.figures.chance(part, odds, sense, odds.is_settled)
        };
        let named = self.named.get(place).map(|(value, _)| value.clone());
        let value = named.unwrap_or_else(|| number(outcome, W::IS_WHOLE));
        let lowest = |part| part / num_integer::gcd(outcome[0], outcome[1]);
        Chances {
            label: value.figure().map_or(value.clone(), |_| Value::Fraction(outcome.map(lowest))),
            outcome: value,
            probability: chance(weight, is_first && is_last),
            at_least: chance(&from[place], is_first),
            at_most: chance(&before[place + 1], is_last),
        }
    }
}
