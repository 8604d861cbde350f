//! Calls of the functions that every program has.

use super::Lowering;
use super::pools::Dice;
use super::term::{Deck, Number, Term};
use crate::dice::form::cell::{Flaw, MAX_DICE, MAX_SIDES};
use crate::dice::form::{Die, Faces, Op, Reader, Roll, Score, Wire};
use crate::dice::syntax::{Builtin, Expr, Keeping, Result, Shape, Span};
use std::rc::Rc;

impl Lowering<'_> {
    /// The parser has counted the arguments.
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        arguments: &[Expr],
        span: Span,
    ) -> Result<Term> {
        let (first, rest) = (&arguments[0], &arguments[1..]);
        Ok(match builtin {
            Builtin::Floor | Builtin::Ceil | Builtin::Round | Builtin::Trunc => {
                let number = self.number(first)?;
                Term::whole(self.rounded(builtin, number, span))
            }
            Builtin::Abs => {
                let number = self.number(first)?;
                Term::Number(Number { above: self.size(number.above, span), ..number })
            }
            Builtin::Min | Builtin::Max => {
                let (op, mut best) =
                    (if builtin == Builtin::Min { Op::Min } else { Op::Max }, self.number(first)?);
                for other in rest {
                    let other = self.number(other)?;
                    best = self.combine(op, best, other, span);
                }
                Term::Number(best)
            }
            Builtin::Mod => Term::whole(self.modulo(first, &rest[0], span)?),
            Builtin::Chance => Term::Truth(self.chance(first)?),
            Builtin::Pool => Term::Dice(self.pool(arguments, span)?),
            Builtin::Times => Term::Dice(self.times(first, &rest[0], span)?),
            Builtin::Keep(keeping) => Term::Dice(self.kept(keeping, arguments, span)?),
            Builtin::Only | Builtin::Reroll => {
                let dice = self.handful(&arguments[..1], span)?;
                let test = self.test(&rest[0], &dice.words)?;
                Term::Dice(if builtin == Builtin::Only {
                    dice.only(&test, span)?
                } else {
                    self.reroll(&dice, &test, span)?
                })
            }
            Builtin::Deck => self.deck(first, rest.first())?,
            Builtin::Draw => Term::Dice(self.draw(first, &rest[0], span)?),
            Builtin::Sum => {
                let dice = Term::Dice(self.pool(arguments, span)?);
                Term::Number(self.as_number(&dice, first.span)?)
            }
            Builtin::Count => Term::whole(self.counted(first, rest.first(), span)?),
            Builtin::LargestSet => self.reading(Reader::LargestSet, arguments, span)?,
            Builtin::SetFace => self.reading(Reader::SetFace, arguments, span)?,
            Builtin::LongestRun => self.reading(Reader::LongestRun, arguments, span)?,
            Builtin::Wins => self.reading(Reader::Wins, arguments, span)?,
            Builtin::Ties => self.reading(Reader::Ties, arguments, span)?,
            Builtin::Sets => {
                let size = self.count(&rest[0], i64::MAX)?;
                self.reading(Reader::Sets(size), &arguments[..1], span)?
            }
        })
    }

    fn pool(&mut self, parts: &[Expr], span: Span) -> Result<Rc<Dice>> {
        let part = |part: &Expr| self.term(part).and_then(|term| self.as_dice(&term, part.span));
        Dice::join(parts.iter().map(part).collect::<Result<_>>()?, span)
    }

    /// Dice that are looked at one by one. A lone total would pass for one die, and is refused.
    fn handful(&mut self, parts: &[Expr], span: Span) -> Result<Rc<Dice>> {
        let [part] = parts else { return self.pool(parts, span) };
        let help = match self.term(part)? {
            Term::Truth(_) => "put a comma before a test of each die, as in `count(roll, >= 5)`",
            term @ Term::Number(_) if !term.is_void() => {
                "join dice with `pool(3d6, 2d8)` and not with `+`; a calculation or a variable of a process keeps only the total\nto have one value stand for one die: `pool(value)`"
            }
            term => return self.as_dice(&term, part.span),
        };
        Err(part.span.slip("this is a single value, and has no dice to look at", help))
    }

    fn reading(&mut self, reader: Reader<Wire>, pools: &[Expr], span: Span) -> Result<Term> {
        let pools =
            pools.chunks(1).map(|pool| self.handful(pool, span)).collect::<Result<Vec<_>>>()?;
        if !matches!(reader, Reader::LargestSet | Reader::Sets(_))
            && pools.iter().any(|dice| dice.words.is_some())
        {
            return Err(span.slip(
                "words are not higher or lower than one another",
                "number the faces to use this",
            ));
        }
        self.read(reader, &Vec::from_iter(&pools), span).map(Term::whole)
    }

    fn counted(&mut self, pool: &Expr, test: Option<&Expr>, span: Span) -> Result<Wire> {
        let mut dice = self.handful(std::slice::from_ref(pool), span)?;
        let mut score = Score::One;
        match test {
            Some(test) if dice.words.is_some() && !matches!(test.shape, Shape::Bound(..)) => {
                let symbols = self.term(test)?;
                score = Score::Symbols(self.symbol_counts(&symbols, test.span)?.into());
            }
            Some(test) => dice = dice.only(&self.test(test, &dice.words)?, span)?,
            None => {}
        }
        self.read(Reader::Sum(score), &[&dice], span)
    }

    fn kept(&mut self, keeping: Keeping, arguments: &[Expr], span: Span) -> Result<Rc<Dice>> {
        let [count, _, ..] = arguments else {
            let dice = self.handful(arguments, span)?;
            return self.keep(&dice, keeping, Wire::ONE, span);
        };
        let (first, dice) = (self.term(count)?, self.handful(&arguments[1..], span)?);
        let picked = self.as_whole(&first, count.span)?;
        if matches!(first, Term::Dice(_)) || picked.number().is_none() && self.is_one_die(&dice) {
            let name = Builtin::Keep(keeping).signature().name();
            let help = format!(
                "to pick one die of them all: `{name}(1, …)`\nto compare their totals: `max(…)` or `min(…)`\nfor a count that is rolled: `{name}(sum(…), …)`"
            );
            return Err(count.span.slip("this stands where the number of dice to pick goes", help));
        }
        let picked = self.graph.within(picked, [0, i64::MAX], [Flaw::Negative.at(count.span); 2]);
        self.keep(&dice, keeping, picked, span)
    }

    fn chance(&mut self, chance: &Expr) -> Result<Wire> {
        let (Number { above, below }, span) = (self.number(chance)?, chance.span);
        let flaw = Flaw::NoChance.at(span);
        let sides = self.graph.within(below, [1, MAX_SIDES], [flaw; 2]);
        let die = Die::plain(Faces::Range([Wire::ONE, sides]));
        let dice = self.roll(Roll { span, count: Wire::ONE, die }, None)?;
        let (face, above) =
            (self.total(&dice, span)?.wire(), self.graph.within(above, [0, i64::MAX], [flaw; 2]));
        let (happens, is_chance) = (
            self.graph.op(Op::AtMost, face, above, span),
            self.graph.op(Op::AtMost, above, below, span),
        );
        Ok(self.graph.either(is_chance, happens, Wire::Constant(flaw)))
    }

    fn times(&mut self, count: &Expr, each: &Expr, span: Span) -> Result<Rc<Dice>> {
        let count = self.count(count, MAX_DICE)?;
        let (face, scope) =
            self.repeated(|this| this.term(each).and_then(|term| this.plain(&term, each.span)))?;
        let faces = Faces::Rolled { scope, result: self.face(face.wire(), each.span) };
        self.roll(Roll { span, count, die: Die::plain(faces) }, face.words())
    }

    fn deck(&mut self, list: &Expr, copies: Option<&Expr>) -> Result<Term> {
        let term = self.term(list)?;
        let (faces, words) = self.faces(&term, list.span)?;
        let (span, copies) =
            copies.map_or(Ok((list.span, 1)), |copies| Ok((copies.span, self.fixed(copies)?)))?;
        if !(1..=MAX_SIDES / faces.len() as i64).contains(&copies) {
            return Err(span.slip(
                "a deck cannot have this many copies of each card",
                "it may have from one card to a million",
            ));
        }
        self.spend(faces.len() * copies as usize, span)?;
        let cards =
            faces.iter().flat_map(|&face| std::iter::repeat_n(face, copies as usize)).collect();
        self.clusters.decks += 1;
        Ok(Term::Deck(Deck { id: self.clusters.decks, scope: self.scope, cards, words }.into()))
    }

    fn draw(&mut self, count: &Expr, from: &Expr, span: Span) -> Result<Rc<Dice>> {
        let (count, term) = (self.count(count, MAX_DICE)?, self.term(from)?);
        let Term::Deck(deck) = term else {
            return Err(from.span.slip(
                format!("this is {}, and not a deck", term.what()),
                "make one, as in `deck([1..13], 4)`",
            ));
        };
        if deck.scope != self.scope {
            let help = "make the deck in the same place, to shuffle it each time, or draw all the cards beforehand";
            return Err(span
                .slip("a round, or a roll of `times`, cannot draw from a deck outside it", help));
        }
        let faces = Faces::Cards { deck: deck.id, cards: deck.cards.clone() };
        self.roll(Roll { span, count, die: Die::plain(faces) }, deck.words.clone())
    }
}
