//! The measures of a program's outputs: their statistics, their named outcomes, and the list of
//! all outcomes.

use super::figures::{Counted, Figures};
use super::summary::{middle, size};
use crate::dice::form::Tail;
use crate::dice::lower::{Target, Type};
use crate::dice::odds::{Odds, Outcome};
use crate::dice::syntax::Program;
use crate::engine::{Mass, Ratio, Wide, margin, wilson};
use crate::question::{
    Chances, Distribution, Figure, MeasureId, Reply, Role, STATISTICS, Sense, Survey, Tone, Value,
};
use dashu_ratio::RBig;
use rayon::prelude::*;

pub const UNMET: &str = "the condition after `given` never held";
const NEVER: &str = "never ends";
/// Among the measures of an output, named outcomes come first, by their word or stated place.
const FIRST_STATISTIC: usize = 0xfff0;
const REMAINDER_ID: MeasureId = MeasureId::MAX - 1;
const DISTRIBUTIONS_ID: MeasureId = MeasureId::MAX;

/// One output of a program.
#[derive(Clone, Copy)]
struct Output<'a> {
    program: &'a Program,
    place: usize,
    target: &'a Target,
}

fn outputs<'a>(program: &'a Program, targets: &'a [Target]) -> impl Iterator<Item = Output<'a>> {
    targets.iter().enumerate().map(move |(place, target)| Output { program, place, target })
}

/// The expressions of one table number their words each in its own way, so those go by their letters.
fn shared_id(word: &str) -> MeasureId {
    let hash =
        word.bytes().fold(0u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (1 << 30) + (hash >> 2)
}

impl<'a> Output<'a> {
    fn id(self, number: usize) -> MeasureId {
        (self.place << 16 | number) as MeasureId
    }

    /// Its own name, where it has to be told from others.
    fn name(self) -> Option<&'a str> {
        (self.program.outputs.len() > 1).then(|| self.program.outputs[self.place].name.as_str())
    }

    /// Each named outcome's measure and value, in order.
    fn named(self) -> Vec<(MeasureId, Value)> {
        let is_stated = self.program.outputs[self.place].order.is_some();
        match &self.target.kind {
            Type::Truth => [false, true]
                .map(|truth| {
                    (self.id(FIRST_STATISTIC - 2 - usize::from(truth)), Value::Flag(truth))
                })
                .into(),
            Type::Word(words) => {
                let named = |(place, &word): (usize, &u32)| {
                    let text = &self.program.words[word as usize];
                    let id = match self.program.sources[0].is_typed() {
                        true => shared_id(text),
                        false => self.id(if is_stated { place } else { word as usize }),
                    };
                    (id, Value::Text(text.clone()))
                };
                words.iter().enumerate().map(named).collect()
            }
            Type::Number(_) | Type::Fraction => Vec::new(),
        }
    }

    fn value(self, outcome @ [above, below]: Outcome, is_fraction: bool) -> Value {
        match &self.target.kind {
            Type::Word(words) => {
                Value::Text(self.program.words[words[above as usize] as usize].clone())
            }
            _ if above % below == 0 => Value::Integer(above / below),
            _ if is_fraction => Value::Figure(Figure::new(
                Ratio::Fraction(RBig::from_parts_signed(above.into(), below.into())),
                Sense::Amount,
            )),
            _ => Value::Figure(Figure::float(size(outcome), Sense::Amount)),
        }
    }

    fn declare(self, id: MeasureId, name: &str, label: &str, role: Role, survey: &mut Survey) {
        let (name, label) = match self.name() {
            Some(output) => {
                (format!("{output}.{name}"), format!("{}: {label}", output.replace('_', " ")))
            }
            None => (name.into(), label.into()),
        };
        survey.measure(id, &name, &label, role);
    }
}

/// `solved` is empty for a simulation.
pub fn survey<W: Mass>(
    program: &Program,
    targets: &[Target],
    solved: &[Odds<W>],
    survey: &mut Survey,
) {
    for output in outputs(program, targets) {
        let named = output.named();
        for (id, outcome) in &named {
            let (label, role) = match outcome {
                Value::Flag(true) => ("yes", Role::Headline),
                Value::Flag(false) => ("no", Role::Unshown),
                word => (word.text(), Role::Outcome(Tone::Good)),
            };
            output.declare(*id, &outcome.spelled(), label, role, survey);
        }
        for (place, (name, label)) in STATISTICS.into_iter().enumerate() {
            let role = match place {
                _ if !named.is_empty() || output.name().is_some() && place > 0 => Role::Unshown,
                0 | 1 => Role::Measure,
                _ => Role::Extreme,
            };
            output.declare(output.id(FIRST_STATISTIC + place), name, label, role, survey);
        }
        if solved.get(output.place).map_or(output.target.is_conditional, |odds| !odds.is_met()) {
            survey.reasons.insert(UNMET);
        }
        if solved.get(output.place).is_some_and(|odds| !odds.never.is_zero()) {
            output.declare(output.id(FIRST_STATISTIC - 1), NEVER, NEVER, Role::Measure, survey);
        }
    }
    if solved.iter().any(|odds| !odds.is_whole()) {
        survey.measure(REMAINDER_ID, "remainder", "Remainder", Role::Remainder);
    }
    survey.measure(
        DISTRIBUTIONS_ID,
        if targets.len() > 1 { "output" } else { "" },
        "",
        Role::Distributions,
    );
}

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
            (output.named(), output.name().map(Into::into), program.reading(output.place));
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
        let never = never.map(|chance| (output.id(FIRST_STATISTIC - 1), chance));
        let chances =
            named.iter().zip(&outcomes).map(|((id, _), listed)| (*id, listed.probability.clone()));
        chances.chain(never.clone()).for_each(|(id, chance)| reply.set(id, Value::Figure(chance)));
        let summary = statistics(output, odds, figures);
        summary
            .iter()
            .zip(FIRST_STATISTIC..)
            .for_each(|(value, number)| reply.set(output.id(number), value.clone()));
        let remainder = (!odds.is_whole())
            .then(|| figures.chance(&odds.remainder(), odds, Sense::Uncertain, odds.is_settled));
        distributions.push(Distribution {
            name,
            reading,
            reason: None,
            is_named: !named.is_empty(),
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
