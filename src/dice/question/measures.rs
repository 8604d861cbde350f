//! The values of a program's measures: statistics, named outcomes, and the list of all outcomes.

use super::figures::{Counted, Figures};
use super::listing::Listing;
use super::output::{
    DISTRIBUTIONS_ID, FIRST_STATISTIC, NEVER, NEVER_NUMBER, Output, REMAINDER_ID, UNMET,
    VALUE_NUMBER, outputs,
};
use super::summary::{middle, size};
use crate::dice::form::Tail;
use crate::dice::lower::{Target, Type};
use crate::dice::odds::Odds;
use crate::dice::syntax::Program;
use crate::engine::{Mass, Wide, margin, wilson};
use crate::question::{Distribution, Figure, Outcomes, Reply, Sense, Value};
use std::sync::Arc;

pub fn reply<W: Mass, F: Figures<W>>(
    program: &Program,
    targets: &[Target],
    all: &[Arc<Odds<W>>],
    figures: &'static F,
    reply: &mut Reply,
) {
    let mut distributions = Vec::new();
    for (output, odds) in outputs(program, targets).zip(all) {
        let (named, name, reading) =
            (output.named(), output.name().map(Into::into), program.reading(output.target.place));
        if !odds.is_met() {
            distributions.push(Distribution {
                name,
                reading,
                reason: Some(UNMET),
                ..Distribution::default()
            });
            continue;
        }
        let is_listed = reply.lists_outcomes || !named.is_empty();
        let outcomes = is_listed.then(|| Outcomes(Box::new(Listing::new(output, odds, figures))));
        let outcomes = outcomes.unwrap_or_default();
        let never = (!odds.never.is_zero())
            .then(|| figures.chance(&odds.never, odds, Sense::Uncertain, odds.is_whole()));
        let never = never.map(|chance| (output.id(NEVER_NUMBER), chance));
        let chances =
            named.iter().zip(outcomes.iter()).map(|((id, _), listed)| (*id, listed.probability));
        chances.chain(never.clone()).for_each(|(id, chance)| reply.set(id, Value::Figure(chance)));
        let summary = statistics(output, odds, figures);
        summary
            .iter()
            .zip(FIRST_STATISTIC..)
            .for_each(|(value, number)| reply.set(output.id(number), value.clone()));
        let value = match odds.outcomes.first().filter(|_| output.is_fixed()) {
            Some(([place, _], _)) if !named.is_empty() => named[*place as usize].1.clone(),
            Some((outcome, _)) => output.value(*outcome, W::IS_WHOLE),
            None => Value::Empty,
        };
        reply.set(output.id(VALUE_NUMBER), value.clone());
        let remainder = (!odds.is_whole())
            .then(|| figures.chance(&odds.remainder(), odds, Sense::Uncertain, odds.is_settled));
        distributions.push(Distribution {
            name,
            reading,
            reason: None,
            is_named: !named.is_empty(),
            is_ordered: named.is_empty() || named.len() > 2 && output.has_stated_order(),
            value,
            is_endless: odds.is_endless.contains(&true),
            outcomes,
            never: never.map(|(_, chance)| (NEVER, chance)),
            summary,
            remainder,
        });
    }
    let remainders = distributions.iter().filter_map(|distribution| distribution.remainder.clone());
    reply.set(
        REMAINDER_ID,
        remainders
            .max_by(|a, b| a.value.total_cmp(&b.value))
            .map(Value::Figure)
            .unwrap_or_default(),
    );
    reply.set(DISTRIBUTIONS_ID, Value::Distributions(distributions.into()));
}

fn statistics<W: Mass, F: Figures<W>>(output: Output, odds: &Odds<W>, figures: &F) -> [Value; 5] {
    let (facts, value) = (output.target.facts, |outcome| output.value(outcome, W::IS_WHOLE));
    let has_size = !matches!(output.target.kind, Type::Word(_));
    let [mean, deviation] = match has_size && odds.never.is_zero() {
        true => figures.moments(odds).map(Value::Figure),
        false => Default::default(),
    };
    let ends = [
        (odds.outcomes.first(), facts.bounds.least()),
        (odds.outcomes.last(), facts.bounds.most()),
    ];
    let [least, most] = [0, 1].map(|side| {
        let (end, bound) = ends[side];
        let is_endless =
            odds.is_endless[side] || !F::IS_EXACT && facts.tail > Tail::None && bound.is_none();
        end.filter(|_| !is_endless).map(|(outcome, _)| value(*outcome)).unwrap_or_default()
    });
    let median =
        middle(odds, 0.5).map(|median| match figures.median_interval(odds).filter(|_| has_size) {
            Some(ends) => {
                Value::Figure(Figure::estimate(size(median), ends.map(size), Sense::Amount))
            }
            None => value(median),
        });
    [mean, deviation, least, median.unwrap_or_default(), most]
}

/// The widest interval of a chance and, unless outcomes are listed in their place, of the moments.
pub fn widest_margin(odds: &Odds<Wide>, target: &Target, lists_outcomes: bool) -> f64 {
    let sums = odds.outcomes.iter().scan(Wide::ZERO, |sum, (_, weight)| {
        sum.add(weight);
        Some([*weight, *sum])
    });
    let trials = odds.total.to_f64();
    let chances = sums
        .flatten()
        .map(|hits| margin(hits.to_f64() / trials, wilson(hits.to_f64() as u64, trials as u64)));
    let has_moments = !lists_outcomes && !matches!(target.kind, Type::Word(_));
    let moments = has_moments.then(|| Counted.moments(odds)).into_iter().flatten();
    chances.chain(moments.filter_map(|figure| figure.margin())).fold(0.0, f64::max)
}
