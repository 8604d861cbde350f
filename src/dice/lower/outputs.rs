//! Each output as one wire, with the steps that give it and the way to read its cells.

use super::term::{Number, Term};
use super::{Lowering, Refusal};
use crate::dice::form::cell::{Flaw, REJECTED};
use crate::dice::form::{Action, Block, Facts, Op, Tail, Wire};
use crate::dice::syntax::{Output, Result, Span, Word};
use crate::question::spelling::quoted;

/// A fraction whose denominator is rolled is its numerator times this, plus the denominator.
const PACKED: i64 = 1 << 30;

pub struct Target {
    /// Its place among the outputs.
    pub place: usize,
    pub block: Block,
    pub facts: Facts,
    pub kind: Type,
    pub span: Span,
    pub is_conditional: bool,
}

pub enum Type {
    /// Numerators over this.
    Number(i64),
    Fraction,
    Truth,
    /// Those that it may be, in the order to show them in.
    Word(Vec<Word>),
}

impl Lowering<'_> {
    pub(super) fn targets(&mut self) -> Result<Vec<Target>> {
        let (mut targets, before) = (Vec::new(), self.reads.len());
        for (place, output) in self.program.outputs.iter().enumerate() {
            if self.holds(output.when.as_ref())? {
                targets.push(self.target(place, output)?);
            }
        }
        if targets.is_empty() {
            let rule = "the `when` of every output rules this setting out".into();
            self.premises.refusal = Some(Refusal { rule, params: self.reads[before..].into() });
        }
        Ok(targets)
    }

    fn target(&mut self, place: usize, output: &Output) -> Result<Target> {
        let (term, span) = (self.term(&output.value)?, output.span);
        let (mut wire, kind) = match (self.single(&term, span)?, &output.order) {
            (Term::Word(wire, words), None) => (wire, Type::Word(words.iter().copied().collect())),
            (Term::Word(wire, words), Some(order)) => {
                match words.iter().find(|word| !order.contains(word)) {
                    None => (wire, Type::Word(order.clone())),
                    Some(&word) => {
                        let message = format!(
                            "this output can be {}, which its list leaves out",
                            quoted(&self.program.words[word as usize])
                        );
                        return Err(span.slip(message, "add it to the list, or check its spelling"));
                    }
                }
            }
            (term, Some(_)) if !term.is_void() => {
                return Err(span.slip(
                    format!("this output is {}, but lists words", term.what()),
                    "take the list out, or give words in quotes as its results",
                ));
            }
            (Term::Number(Number { above, below: Wire::Constant(below) }), _) => {
                (above, Type::Number(below))
            }
            (Term::Number(number), _) => {
                let Number { above, below } = self.reduced(number, span);
                let below = self.graph.within(below, [1, PACKED - 1], [Flaw::Overflow.at(span); 2]);
                let shifted = self.graph.op(Op::Multiply, above, Wire::Constant(PACKED), span);
                (self.graph.op(Op::Add, shifted, below, span), Type::Fraction)
            }
            (truth, _) => (truth.wire(), Type::Truth),
        };
        if let Some(condition) = &output.given {
            let holds = self.condition(condition)?;
            wire = self.graph.either(holds, wire, Wire::Constant(REJECTED));
        }
        let (block, facts) = (Block::of(&self.graph, wire), self.graph.facts(wire));
        Ok(Target { place, block, facts, kind, span, is_conditional: output.given.is_some() })
    }
}

impl Target {
    /// Whether following endless rolls far enough may leave no doubt at all.
    pub fn may_settle(&self) -> bool {
        self.facts.tail == Tail::Open && self.facts.bounds.is_finite()
    }

    /// Whether some rolls may show a mistake that others do not.
    pub fn may_fail(&self) -> bool {
        let is_fault = |wire: &Wire| wire.is_void() && *wire != Wire::Constant(REJECTED);
        self.block.all_steps().iter().any(|step| match &step.action {
            Action::Op(op, ..) => *op == Op::Multiply && !self.facts.bounds.is_finite(),
            Action::Select { branches, .. } => branches.iter().any(is_fault),
            Action::Branch { branches, .. } => {
                branches.iter().flat_map(|branch| &branch.results).any(is_fault)
            }
            Action::Apart(_) => false,
            Action::Pool(..) => !step.takes.is_empty(),
            Action::Process(_) => true,
        })
    }
}

impl Type {
    /// The numerator and denominator of the number that a cell holds, or else its place in order.
    pub fn value(&self, cell: i64) -> [i64; 2] {
        match self {
            Self::Number(below) => [cell, *below],
            Self::Fraction => [cell.div_euclid(PACKED), cell.rem_euclid(PACKED)],
            Self::Truth => [cell, 1],
            Self::Word(words) => {
                [words.iter().position(|&word| i64::from(word) == cell).unwrap_or(0) as i64, 1]
            }
        }
    }
}
