//! The values of a program's measures: statistics, named outcomes, and the list of all outcomes.

use super::figures::{Counted, Figures};
use super::output::{
    DISTRIBUTIONS_ID, FIRST_STATISTIC, NEVER, NEVER_NUMBER, Output, REMAINDER_ID, UNMET,
    VALUE_NUMBER, outputs,
};
use super::summary::{middle, size};
use crate::dice::form::Tail;
use crate::dice::lower::{Target, Type};
use crate::dice::odds::{Odds, Outcome};
use crate::dice::syntax::Program;
use crate::engine::{Mass, Wide, margin, wilson};
use crate::question::{Chances, Distribution, Figure, MeasureId, Reply, Sense, Value};
use rayon::prelude::*;

pub fn reply<W: Mass, F: Figures<W>>(
    program: &Program,
    targets: &[Target],
    all: &[Odds<W>],
    figures: &F,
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
        let outcomes = if is_listed { listed(output, &named, odds, figures) } else { Vec::new() };
        let never = (!odds.never.is_zero())
            .then(|| figures.chance(&odds.never, odds, Sense::Uncertain, odds.is_whole()));
        let never = never.map(|chance| (output.id(NEVER_NUMBER), chance));
        let chances =
            named.iter().zip(&outcomes).map(|((id, _), listed)| (*id, listed.probability.clone()));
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

/// Every named outcome, even one that cannot happen, or else each number that can.
fn listed<W: Mass, F: Figures<W>>(
    output: Output,
    named: &[(MeasureId, Value)],
    odds: &Odds<W>,
    figures: &F,
) -> Vec<Chances> {
    let zero = W::zero();
    let rows: Vec<_> = match named {
        [] => odds
            .outcomes
            .iter()
            .map(|(outcome, weight)| (output.value(*outcome, W::IS_WHOLE), *outcome, weight))
            .collect(),
        _ => {
            let row = |((_, value), place): (&(MeasureId, Value), i64)| {
                let found = odds.outcomes.binary_search_by_key(&place, |([place, _], _)| *place);
                (value.clone(), [place, 1], found.map_or(&zero, |found| &odds.outcomes[found].1))
            };
            named.iter().zip(0..).map(row).collect()
        }
    };
    // Each sum starts from its own small end, so that nothing is subtracted.
    let running = |first: &W, weights: &mut dyn Iterator<Item = &W>| {
        let sums = weights.scan(first.clone(), |sum, weight| {
            sum.add(weight);
            Some(sum.clone())
        });
        [first.clone()].into_iter().chain(sums).collect::<Vec<_>>()
    };
    let before = running(&odds.left_out[0], &mut rows.iter().map(|row| row.2));
    let mut from = running(&odds.left_out[2], &mut rows.iter().rev().map(|row| row.2));
    from.reverse();
    let (is_sure, bounds) = (F::IS_EXACT && odds.left_out[1].is_zero(), output.target.facts.bounds);
    let chances = |(place, (value, outcome, weight)): (usize, (Value, Outcome, &W))| {
        let is_number = matches!(output.target.kind, Type::Number(_));
        let is_end = |end: Option<i64>, place: usize| {
            if named.is_empty() {
                is_number && end == Some(outcome[0])
            } else {
                outcome[0] == place as i64
            }
        };
        let is_all =
            [is_end(bounds.least(), 0), is_end(bounds.most(), named.len().saturating_sub(1))];
        let [is_first, is_last] =
            [(&before[place], is_all[0]), (&from[place + 1], is_all[1])].map(|(others, is_all)| {
                odds.never.is_zero() && (is_sure && others.is_zero() || is_all)
            });
        let chance = |part: &W, is_certain: bool| {
            let sense = match part.is_zero() {
                true if is_sure => Sense::Impossible,
                false if is_certain => Sense::Certain,
                _ => Sense::Uncertain,
            };
            figures.chance(part, odds, sense, odds.is_settled)
        };
        let common = num_integer::gcd(outcome[0], outcome[1]);
        Chances {
            label: value
                .figure()
                .map_or(value.clone(), |_| Value::Fraction(outcome.map(|part| part / common))),
            outcome: value,
            probability: chance(weight, is_first && is_last),
            at_least: chance(&from[place], is_first),
            at_most: chance(&before[place + 1], is_last),
        }
    };
    let rows: Vec<_> = rows.into_iter().enumerate().collect();
    // Reducing long fractions takes far longer than finding them.
    match odds.total.words() > 4.0 && rows.len() > 100 {
        true => rows.into_par_iter().map(chances).collect(),
        false => rows.into_iter().map(chances).collect(),
    }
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
