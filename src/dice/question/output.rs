//! The measures that an output has, and what tables call them.

use super::summary::size;
use crate::dice::lower::{Target, Type};
use crate::dice::odds::{Odds, Outcome};
use crate::dice::syntax::Program;
use crate::engine::{Mass, Ratio};
use crate::question::spelling::label_of;
use crate::question::{Figure, MeasureId, Role, STATISTICS, Sense, Survey, Tone, Value};
use dashu_ratio::RBig;
use std::sync::Arc;

pub const UNMET: &str = "the condition after `given` never held";
pub const NEVER: &str = "never ends";
/// Among the measures of an output, named outcomes come first, by their word or stated place.
pub const FIRST_STATISTIC: usize = 0xfff0;
pub const NEVER_NUMBER: usize = FIRST_STATISTIC - 1;
pub const VALUE_NUMBER: usize = FIRST_STATISTIC - 4;
pub const REMAINDER_ID: MeasureId = MeasureId::MAX - 1;
pub const DISTRIBUTIONS_ID: MeasureId = MeasureId::MAX;

#[derive(Clone, Copy)]
pub struct Output<'a> {
    program: &'a Program,
    pub target: &'a Target,
}

pub fn outputs<'a>(
    program: &'a Program,
    targets: &'a [Target],
) -> impl Iterator<Item = Output<'a>> {
    targets.iter().map(move |target| Output { program, target })
}

pub fn number(outcome @ [above, below]: Outcome, is_fraction: bool) -> Value {
    let fraction = || Ratio::Fraction(RBig::from_parts_signed(above.into(), below.into()));
    match above % below {
        0 => Value::Integer(above / below),
        _ if is_fraction => Value::Figure(Figure::new(fraction(), Sense::Amount)),
        _ => Value::Figure(Figure::float(size(outcome), Sense::Amount)),
    }
}

/// The expressions of one table number their words each in its own way, so those go by their letters.
fn shared_id(word: &str) -> MeasureId {
    let hash =
        word.bytes().fold(0u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (1 << 30) + (hash >> 2)
}

impl<'a> Output<'a> {
    pub fn id(self, number: usize) -> MeasureId {
        (self.target.place << 16 | number) as MeasureId
    }

    /// Its own name, where it has to be told from others or is all that there is to say of it.
    pub fn name(self) -> Option<&'a str> {
        let outputs = &self.program.outputs;
        (outputs.len() > 1 || self.is_fixed()).then(|| outputs[self.target.place].name.as_str())
    }

    /// Whether it is a formula of a rule file that has no dice.
    pub fn is_fixed(self) -> bool {
        !self.program.has_dice && !self.program.sources[0].is_typed()
    }

    pub fn has_stated_order(self) -> bool {
        self.program.outputs[self.target.place].order.is_some()
    }

    /// Each named outcome's measure and value, in order.
    pub fn named(self) -> Vec<(MeasureId, Value)> {
        let is_stated = self.has_stated_order();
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

    pub fn value(self, outcome: Outcome, is_fraction: bool) -> Value {
        match &self.target.kind {
            Type::Word(words) => {
                Value::Text(self.program.words[words[outcome[0] as usize] as usize].clone())
            }
            _ => number(outcome, is_fraction),
        }
    }

    /// People get every measure of the first output, and the main ones of the others. A test
    /// has bars if there is no other.
    fn declare(self, is_first: bool, is_only_test: bool, never_ends: bool, survey: &mut Survey) {
        let own = self.name().map(label_of);
        let mut declare = |id: MeasureId, name: &str, label: &str, role: Role| {
            let role = if self.is_fixed() && role != Role::Extreme { Role::Unshown } else { role };
            let name = self.name().map_or(name.into(), |output| format!("{output}.{name}"));
            survey.measure(id, &name, label, role);
        };
        let qualified = |label: &str| match &own {
            Some(own) if !is_first => format!("{own}: {label}"),
            _ => label.into(),
        };
        if self.is_fixed() {
            declare(self.id(VALUE_NUMBER), "value", own.as_deref().unwrap_or(""), Role::Extreme);
        }
        let named = self.named();
        for (id, outcome) in &named {
            let (label, role) = match outcome {
                Value::Flag(true) => (
                    own.clone().unwrap_or("yes".into()),
                    if is_only_test { Role::Headline } else { Role::Measure },
                ),
                Value::Flag(false) => {
                    (own.as_ref().map_or("no".into(), |own| format!("{own}: no")), Role::Unshown)
                }
                word => (qualified(word.text()), Role::Outcome(Tone::Good)),
            };
            declare(*id, &outcome.spelled(), &label, role);
        }
        for (place, (name, label)) in STATISTICS.into_iter().enumerate() {
            let role = match place {
                _ if !named.is_empty() || self.is_fixed() || !is_first && place > 0 => {
                    Role::Unshown
                }
                0 | 1 => Role::Measure,
                _ => Role::Extreme,
            };
            let label = match &own {
                Some(own) if place == 0 || !is_first => format!("{label} {}", own.to_lowercase()),
                _ => label.into(),
            };
            declare(self.id(FIRST_STATISTIC + place), name, &label, role);
        }
        if never_ends {
            declare(self.id(NEVER_NUMBER), NEVER, &qualified(NEVER), Role::Measure);
        }
    }
}

/// `solved` is empty for a simulation.
pub fn survey<W: Mass>(
    program: &Program,
    targets: &[Target],
    solved: &[Arc<Odds<W>>],
    survey: &mut Survey,
) {
    let tests = targets.iter().filter(|target| matches!(target.kind, Type::Truth)).count();
    for (place, output) in outputs(program, targets).enumerate() {
        let odds = solved.get(place);
        let never_ends = odds.is_some_and(|odds| !odds.never.is_zero());
        output.declare(place == 0, tests == 1, never_ends, survey);
        if odds.map_or(output.target.is_conditional, |odds| !odds.is_met()) {
            survey.reasons.insert(UNMET.into());
        }
    }
    if solved.iter().any(|odds| !odds.is_whole()) {
        survey.measure(REMAINDER_ID, "remainder", "Remainder", Role::Remainder);
    }
    let are_named = outputs(program, targets).any(|output| output.name().is_some());
    survey.measure(
        DISTRIBUTIONS_ID,
        if are_named { "output" } else { "" },
        "",
        Role::Distributions,
    );
}
