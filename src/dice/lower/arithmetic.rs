//! Fractions, comparisons and logic, out of operations on whole numbers.

use super::Lowering;
use super::term::{Number, Term};
use crate::dice::form::cell::Flaw;
use crate::dice::form::{Op, Wire};
use crate::dice::syntax::{Builtin, Comparison, Expr, Operator, Result, Span};

impl Lowering<'_> {
    pub(super) fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Term> {
        if matches!(rest[0].0, Operator::And | Operator::Or) {
            let mut truth = self.condition(first)?;
            for (operator, other) in rest {
                // What parameters have settled is not looked at any further.
                if truth == if *operator == Operator::And { Wire::ZERO } else { Wire::ONE } {
                    break;
                }
                let other = self.condition(other)?;
                let (yes, no) = if *operator == Operator::And {
                    (other, Wire::ZERO)
                } else {
                    (Wire::ONE, other)
                };
                truth = self.graph.either(truth, yes, no);
            }
            return Ok(Term::Truth(truth));
        }
        let mut result = self.number(first)?;
        for (operator, operand) in rest {
            let (other, span) = (self.number(operand)?, first.span.to(operand.span));
            result = match operator {
                Operator::Plus => self.combine(Op::Add, result, other, span),
                Operator::Minus => self.combine(Op::Subtract, result, other, span),
                Operator::Times => self.product(result, other, span),
                _ => {
                    let inverse = self.inverse(other, operand.span);
                    self.product(result, inverse, span)
                }
            };
        }
        Ok(Term::Number(result))
    }

    /// The numerators of some numbers over one denominator, and that.
    pub(super) fn align(&mut self, numbers: &[Number], span: Span) -> (Vec<Wire>, Wire) {
        let mut below = Wire::ONE;
        for number in numbers.iter().filter(|number| number.below != Wire::ONE) {
            let common = match (below.number(), number.below.number()) {
                (Some(_), Some(_)) => self.graph.op(Op::Gcd, below, number.below, span),
                _ => Wire::ONE,
            };
            let new = self.graph.op(Op::Divide, number.below, common, span);
            below = self.graph.op(Op::Multiply, below, new, span);
        }
        let above = |number: &Number| {
            let factor = match number.below == below {
                true => Wire::ONE,
                false => self.graph.op(Op::Divide, below, number.below, span),
            };
            self.graph.op(Op::Multiply, number.above, factor, span)
        };
        (numbers.iter().map(above).collect(), below)
    }

    /// A rolled fraction is reduced only once its denominator grows long, since that hides its bounds.
    fn fraction(&mut self, above: Wire, below: Wire, span: Span) -> Number {
        let is_long = below.id().is_some()
            && self.graph.bounds(below).most().is_some_and(|most| most > 1_000_000);
        if above.is_void() || below.is_void() {
            Number::whole(if above.is_void() { above } else { below })
        } else if is_long || above.number().and(below.number()).is_some() {
            self.reduced(Number { above, below }, span)
        } else {
            Number { above, below }
        }
    }

    pub(super) fn reduced(&mut self, Number { above, below }: Number, span: Span) -> Number {
        let common = self.graph.op(Op::Gcd, above, below, span);
        let [above, below] =
            [above, below].map(|part| self.graph.op(Op::Divide, part, common, span));
        Number { above, below }
    }

    /// For an operation that scales with its operands, such as a sum.
    pub(super) fn combine(&mut self, op: Op, a: Number, b: Number, span: Span) -> Number {
        let (aboves, below) = self.align(&[a, b], span);
        let above = self.graph.op(op, aboves[0], aboves[1], span);
        self.fraction(above, below, span)
    }

    fn product(&mut self, a: Number, b: Number, span: Span) -> Number {
        // A rolled numerator cannot be reduced, but a fixed one can against the other's denominator.
        let (a, b) = (Number { below: b.below, ..a }, Number { below: a.below, ..b });
        let [a, b] = [a, b].map(|number| match [number.above, number.below].map(Wire::number) {
            [Some(above), Some(below)] => Number::constant([above, below]),
            _ => number,
        });
        let above = self.graph.op(Op::Multiply, a.above, b.above, span);
        let below = self.graph.op(Op::Multiply, a.below, b.below, span);
        self.fraction(above, below, span)
    }

    pub(super) fn negative(&mut self, number: Number, span: Span) -> Number {
        Number { above: self.graph.op(Op::Subtract, Wire::ZERO, number.above, span), ..number }
    }

    /// The number, with its sign turned where `sign` is negative.
    fn signed_like(&mut self, number: Wire, sign: Wire, span: Span) -> Wire {
        if self.graph.bounds(sign).low >= 0 {
            return number;
        }
        let turned = self.graph.op(Op::Subtract, Wire::ZERO, number, span);
        self.graph.pick(sign, &[0].into(), vec![turned, number])
    }

    pub(super) fn size(&mut self, number: Wire, span: Span) -> Wire {
        if self.graph.bounds(number).low >= 0 {
            return number;
        }
        let turned = self.graph.op(Op::Subtract, Wire::ZERO, number, span);
        let size = self.graph.op(Op::Max, number, turned, span);
        // It cannot be negative, and this lets the bounds know.
        self.graph.op(Op::Max, size, Wire::ZERO, span)
    }

    fn inverse(&mut self, Number { above, below }: Number, span: Span) -> Number {
        let size = self.size(above, span);
        Number { above: self.signed_like(below, above, span), below: self.divisor(size, span) }
    }

    pub(super) fn rounded(&mut self, how: Builtin, number: Number, span: Span) -> Wire {
        let Number { above, below } = number;
        if below == Wire::ONE {
            return above;
        }
        let size = if matches!(how, Builtin::Round | Builtin::Trunc) {
            self.size(above, span)
        } else {
            above
        };
        let extra = match how {
            Builtin::Ceil => self.graph.op(Op::Subtract, below, Wire::ONE, span),
            Builtin::Round => self.graph.op(Op::Divide, below, Wire::Constant(2), span),
            _ => Wire::ZERO,
        };
        let raised = self.graph.op(Op::Add, size, extra, span);
        let whole = self.graph.op(Op::Divide, raised, below, span);
        if size == above { whole } else { self.signed_like(whole, above, span) }
    }

    pub(super) fn modulo(&mut self, number: &Expr, divisor: &Expr, span: Span) -> Result<Wire> {
        let (number, by) = (self.whole(number)?, self.whole(divisor)?);
        let flaws = [Flaw::Negative.at(divisor.span); 2];
        let by = self.graph.within(by, [0, i64::MAX], flaws);
        let by = self.divisor(by, divisor.span);
        Ok(self.graph.op(Op::Modulo, number, by, span))
    }

    pub(super) fn not(&mut self, truth: Wire, span: Span) -> Wire {
        self.graph.op(Op::Equal, truth, Wire::ZERO, span)
    }

    pub(super) fn comparison(
        &mut self,
        left: &Expr,
        comparison: Comparison,
        right: &Expr,
        span: Span,
    ) -> Result<Term> {
        let (a, b) = (self.term(left)?, self.term(right)?);
        let [a, b] = [self.single(&a, left.span)?, self.single(&b, right.span)?];
        self.compare(&a, comparison, &b, span).map(Term::Truth)
    }

    pub(super) fn compare(
        &mut self,
        a: &Term,
        comparison: Comparison,
        b: &Term,
        span: Span,
    ) -> Result<Wire> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let (a, b) = match (a, b) {
            _ if a.is_void() || b.is_void() => (a.wire(), b.wire()),
            (Term::Word(a, _), Term::Word(b, _)) if is_equality => (*a, *b),
            (Term::Word(..), _) | (_, Term::Word(..)) => {
                return Err(span.slip(
                    "these two cannot be compared so",
                    "a word can only be `==` or `!=` another word, or `in` a list of words",
                ));
            }
            _ => {
                let numbers = [self.as_number(a, span)?, self.as_number(b, span)?];
                let aboves = self.align(&numbers, span).0;
                (aboves[0], aboves[1])
            }
        };
        Ok(match comparison {
            Comparison::Less => self.graph.op(Op::Less, a, b, span),
            Comparison::AtMost => self.graph.op(Op::AtMost, a, b, span),
            Comparison::Equal => self.graph.op(Op::Equal, a, b, span),
            Comparison::Unequal => self.graph.op(Op::Unequal, a, b, span),
            Comparison::AtLeast => self.graph.op(Op::AtMost, b, a, span),
            Comparison::More => self.graph.op(Op::Less, b, a, span),
        })
    }
}
