//! One of several values: `if`, `in`, tables and items of lists.

use super::Lowering;
use super::pools::Dice;
use super::term::{Number, Term};
use crate::dice::form::cell::Flaw;
use crate::dice::form::{Op, Wire, branch_of};
use crate::dice::syntax::{Comparison, Expr, Result, Shape, Span, Table};
use std::rc::Rc;
use std::sync::Arc;

impl Lowering<'_> {
    /// What parameters rule out is not looked at.
    pub(super) fn conditional(
        &mut self,
        cases: &[(Expr, Expr)],
        otherwise: &Expr,
        span: Span,
    ) -> Result<Term> {
        let (mut open, mut settled) = (Vec::new(), None);
        for (condition, result) in cases {
            match self.condition(condition)? {
                Wire::ZERO => {}
                Wire::ONE => {
                    settled = Some(result);
                    break;
                }
                truth => open.push((truth, self.term(result)?)),
            }
        }
        let mut term = self.term(settled.unwrap_or(otherwise))?;
        for (truth, result) in open.into_iter().rev() {
            term = self.choose(truth, &[1].into(), vec![term, result], span)?;
        }
        Ok(term)
    }

    pub(super) fn choose(
        &mut self,
        key: Wire,
        cuts: &Arc<[i64]>,
        mut terms: Vec<Term>,
        span: Span,
    ) -> Result<Term> {
        self.spend(terms.len(), span)?;
        if let Wire::Constant(key) = key {
            let mark = |mark| Term::whole(Wire::Constant(mark));
            return Ok(branch_of(key, cuts).map_or_else(mark, |branch| terms.swap_remove(branch)));
        }
        if terms.iter().any(|term| matches!(term, Term::Dice(_))) {
            let dice = terms.iter().map(|term| self.as_dice(term, span)).collect::<Result<_>>()?;
            return Dice::either(key, cuts.clone(), dice, span).map(Term::Dice);
        }
        let kinds = || terms.iter().filter(|term| !term.is_void());
        let Some(first) = kinds().next() else {
            return Ok(Term::whole(self.graph.pick(
                key,
                cuts,
                terms.iter().map(Term::wire).collect(),
            )));
        };
        let is_alike = |other: &Term| match (first, other) {
            (Term::List(a), Term::List(b)) => a.len() == b.len(),
            (Term::Number(_) | Term::Truth(_), Term::Number(_) | Term::Truth(_)) => true,
            (Term::Word(..), Term::Word(..)) => true,
            _ => false,
        };
        if let Some(other) = kinds().find(|other| !is_alike(other)) {
            let message =
                format!("this can be {} or {}, depending on a roll", first.what(), other.what());
            return Err(span.slip(message, "make every result a number, or every one a word, or every one a list of the same length"));
        }
        let wires = || terms.iter().map(Term::wire).collect();
        Ok(match first {
            Term::List(items) => {
                let column = |place: usize| {
                    let item = |term: &Term| {
                        if let Term::List(items) = term {
                            items[place].clone()
                        } else {
                            term.clone()
                        }
                    };
                    self.choose(key, cuts, terms.iter().map(item).collect(), span)
                };
                Term::List((0..items.len()).map(column).collect::<Result<_>>()?)
            }
            Term::Word(..) => {
                let words = kinds().filter_map(Term::words).flat_map(Rc::unwrap_or_clone);
                Term::Word(self.graph.pick(key, cuts, wires()), Rc::new(words.collect()))
            }
            _ if kinds().all(|term| matches!(term, Term::Truth(_))) => {
                Term::Truth(self.graph.pick(key, cuts, wires()))
            }
            _ => {
                let numbers = terms
                    .iter()
                    .map(|term| self.as_number(term, span))
                    .collect::<Result<Vec<_>>>()?;
                Term::Number(self.choose_number(key, cuts, &numbers, span))
            }
        })
    }

    fn choose_number(
        &mut self,
        key: Wire,
        cuts: &Arc<[i64]>,
        numbers: &[Number],
        span: Span,
    ) -> Number {
        if numbers.iter().all(|number| number.below.number().is_some()) {
            let (aboves, below) = self.align(numbers, span);
            return Number { above: self.graph.pick(key, cuts, aboves), below };
        }
        // A mark in a denominator must not reach the branches that guard against it.
        let (aboves, belows) = numbers.iter().map(|number| (number.above, number.below)).unzip();
        Number {
            above: self.graph.pick(key, cuts, aboves),
            below: self.graph.pick(key, cuts, belows),
        }
    }

    pub(super) fn look_up(&mut self, table: &Table, span: Span) -> Result<Term> {
        let key = self.slots[table.key].clone();
        let key = self.plain(&key, span)?;
        if matches!(key, Term::Word(..)) != table.has_words
            && !table.rows.is_empty()
            && !key.is_void()
        {
            return Err(key.misfit(if table.has_words { "a word" } else { "a number" }, span));
        }
        let (key, mut cuts, mut results) = (key.wire(), Vec::new(), Vec::new());
        let bounds = self.graph.bounds(key);
        let mut next = bounds.low;
        for ([first, last], result) in &table.rows {
            let (first, last) =
                (i128::from(*first), if *last == i64::MAX { bounds.high } else { (*last).into() });
            if last >= bounds.low && first <= bounds.high {
                if first > next && first > i64::MIN.into() {
                    results.push(None);
                    cuts.push(first as i64);
                }
                results.push(Some(result));
                next = last + 1;
                cuts.extend((next <= bounds.high).then_some(next as i64));
            }
        }
        results.resize(cuts.len() + 1, None);
        let mut otherwise = Term::whole(Wire::Constant(Flaw::NoRow.at(span)));
        if let Some(result) =
            table.otherwise.as_ref().filter(|_| results.iter().any(Option::is_none))
        {
            otherwise = self.term(result)?;
        }
        let terms = results
            .into_iter()
            .map(|result| result.map_or(Ok(otherwise.clone()), |result| self.term(result)));
        let terms = terms.collect::<Result<_>>()?;
        self.choose(key, &cuts.into(), terms, span)
    }

    pub(super) fn item(&mut self, list: &Expr, index: &Expr) -> Result<Term> {
        let items = match self.term(list)? {
            Term::List(items) => items,
            void if void.is_void() => return Ok(void),
            other => return Err(other.misfit("a list", list.span)),
        };
        let (place, last) = (self.whole(index)?, items.len() as i64);
        let place = self.graph.within(place, [1, last], [Flaw::NoItem.at(index.span); 2]);
        match place.number() {
            Some(place) => Ok(items[place as usize - 1].clone()),
            None if items.is_empty() => Err(Flaw::NoItem.slip(index.span)),
            None => self.choose(place, &(2..=last).collect(), items.to_vec(), list.span),
        }
    }

    pub(super) fn membership(&mut self, value: &Expr, among: &Expr, span: Span) -> Result<Term> {
        let term = self.term(value)?;
        let term = self.single(&term, value.span)?;
        let mut truth = Wire::ONE;
        if let Shape::Range(first, last) = &among.shape {
            for (end, comparison) in [(first, Comparison::AtLeast), (last, Comparison::AtMost)] {
                let Some(end) = end else { continue };
                let end = Term::Number(self.number(end)?);
                let holds = self.compare(&term, comparison, &end, span)?;
                truth = self.graph.either(truth, holds, Wire::ZERO);
            }
            return Ok(Term::Truth(truth));
        }
        let list = self.term(among)?;
        let Term::List(items) = &list else {
            return Err(list.misfit("a list or a range", among.span));
        };
        truth = Wire::ZERO;
        for item in items.iter() {
            self.spend(1, among.span)?;
            let item = self.single(item, among.span)?;
            let is_it = self.compare(&term, Comparison::Equal, &item, span)?;
            truth = self.graph.op(Op::Max, truth, is_it, span);
        }
        Ok(Term::Truth(truth))
    }
}
