//! What follows from the parameters alone: defaults, refusals, and which of them matter.

use super::Lowering;
use super::term::{Number, Term, fixed};
use crate::dice::form::Wire;
use crate::dice::syntax::{Expr, Param, Result, Slot};
use crate::question::spelling::quoted;
use crate::question::{Domain, Value};
use compact_str::CompactString;

/// What the answer to one setting rests on.
#[derive(Default)]
pub struct Premises {
    /// One for each parameter. It is empty where the setting makes no use of it.
    pub values: Vec<Value>,
    pub assumptions: Vec<CompactString>,
    pub refusal: Option<Refusal>,
}

pub struct Refusal {
    pub rule: CompactString,
    /// The parameters that break it.
    pub params: Vec<usize>,
}

impl Lowering<'_> {
    pub(super) fn take_inputs(&mut self, inputs: &[Value]) {
        let word = |value: &Value| self.program.words.iter().position(|word| word == value.text());
        for (place, (param, value)) in self.program.params.iter().zip(inputs).enumerate() {
            self.slots[param.slot] = match value {
                _ if matches!(param.field.domain, Domain::Expression) => {
                    self.reads.push(place);
                    continue;
                }
                Value::Flag(flag) => Term::Truth(Wire::Constant((*flag).into())),
                Value::Text(_) => Term::word(word(value).unwrap_or(0) as u32),
                _ => Term::Number(Number::constant(value.fraction().unwrap_or([0, 1]))),
            };
        }
        self.premises.values = inputs.into();
    }

    pub(super) fn into_premises(mut self) -> Premises {
        let mut values = vec![Value::Empty; self.premises.values.len()];
        for param in self.reads {
            if values[param].is_empty() {
                values[param] = std::mem::take(&mut self.premises.values[param]);
            }
        }
        Premises { values, ..self.premises }
    }

    /// A parameter without a default is missed only once it is read.
    pub(super) fn named(&mut self, slot: Slot) -> Result<Term> {
        if let Some(place) = self.program.param_at(slot) {
            if self.premises.values[place].is_empty() {
                let Param { span, field, .. } = &self.program.params[place];
                let (name, takes) = (&field.name, field.takes());
                let help =
                    format!("give it in the scenario, or as `--set {name}=…`; it takes {takes}");
                return Err(
                    span.slip(format!("{} is needed, and has no default", quoted(name)), help)
                );
            }
            self.reads.push(place);
        }
        Ok(self.slots[slot].clone())
    }

    pub(super) fn default(&mut self, place: usize, formula: &Expr) -> Result<()> {
        if !self.premises.values[place].is_empty() {
            return Ok(());
        }
        let (term, span) = (self.term(formula)?, formula.span);
        let (term, param) = (self.single(&term, span)?, &self.program.params[place]);
        let number = fixed(term.wire(), span)?;
        let value = match &term {
            Term::Word(..) => Value::Text(self.program.words[number as usize].clone()),
            Term::Number(Number { below, .. }) if *below != Wire::ONE => {
                Value::Fraction([number, fixed(*below, span)?])
            }
            Term::Truth(_) => Value::Flag(number == 1),
            _ => Value::Integer(number),
        };
        param.field.read(&value.spelled()).map_err(|mistake| span.blame(mistake))?;
        (self.slots[param.slot], self.premises.values[place]) = (term, value);
        Ok(())
    }

    /// A condition that the parameters settle. One that is left out holds.
    pub(super) fn holds(&mut self, condition: Option<&Expr>) -> Result<bool> {
        condition.map_or(Ok(true), |condition| {
            Ok(fixed(self.condition(condition)?, condition.span)? == 1)
        })
    }

    pub(super) fn require(&mut self, condition: &Expr, rule: &str) -> Result<()> {
        let before = self.reads.len();
        if !self.holds(Some(condition))? {
            self.premises.refusal =
                Some(Refusal { rule: rule.into(), params: self.reads[before..].into() });
        }
        Ok(())
    }

    pub(super) fn assume(&mut self, words: &str, when: &Option<Expr>) -> Result<()> {
        if self.holds(when.as_ref())? {
            self.premises.assumptions.push(words.into());
        }
        Ok(())
    }
}
