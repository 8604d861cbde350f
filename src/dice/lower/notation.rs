//! Dice with their modifiers, and the tests that pick among faces.

use super::Lowering;
use super::term::{Term, Words, fixed};
use crate::dice::form::cell::{Flaw, LIMIT, MAX_DICE, MAX_SIDES};
use crate::dice::form::{Die, Faces, Op, Reader, Roll, Score, Test, Wire};
use crate::dice::syntax::{Comparison, Expr, Notation, Result, Shape, Sides, Span, symbols};
use std::rc::Rc;

impl Lowering<'_> {
    pub(super) fn notation(&mut self, source: &Notation, span: Span) -> Result<Term> {
        let count =
            source.count.as_ref().map_or(Ok(Wire::ONE), |count| self.count(count, MAX_DICE))?;
        let (faces, words) = match &source.sides {
            Sides::Fudge => (Faces::Range([-1, 1].map(Wire::Constant)), None),
            Sides::Given(sides) => self.sides(sides)?,
        };
        let mut test =
            |test: &Option<Expr>| test.as_ref().map(|test| self.test(test, &words)).transpose();
        let (reroll_always, reroll_once) =
            (test(&source.reroll_always)?, test(&source.reroll_once)?);
        let explosion = match (&source.explosion, &faces) {
            (None, _) => None,
            (Some(_), _) if words.is_some() => {
                return Err(span.slip(
                    "dice with words cannot explode",
                    "roll more of them by a count, as in `(count(roll, \"burst\"))d(faces)`",
                ));
            }
            (Some((style, Some(trigger))), _) => match self.test(trigger, &words)? {
                Test { listed: Some(_), .. } => {
                    return Err(trigger.span.slip(
                        "dice cannot explode on a list of faces",
                        "give one face, or a comparison such as `>=9`",
                    ));
                }
                trigger => Some((*style, trigger)),
            },
            (Some((style, None)), Faces::Range([_, top])) => Some((*style, Test::of([*top; 2]))),
            (Some((style, None)), Faces::List(faces)) => {
                Some((*style, Test::of([Wire::Constant(faces[faces.len() - 1]); 2])))
            }
            _ => unreachable!("notation has no other faces"),
        };
        let die = Die { faces, reroll_always, reroll_once, explosion };
        let mut dice = self.roll(Roll { span, count, die }, words.clone())?;
        for (keeping, count) in &source.keeps {
            let count =
                count.as_ref().map_or(Ok(Wire::ONE), |count| self.count(count, i64::MAX))?;
            dice = self.keep(&dice, *keeping, count, span)?;
        }
        let Some(counted) = &source.counted else { return Ok(Term::Dice(dice)) };
        let counted = dice.only(&self.test(counted, &words)?, span)?;
        self.read(Reader::Sum(Score::One), &[&counted], span).map(Term::whole)
    }

    fn sides(&mut self, sides: &Expr) -> Result<(Faces<Wire>, Option<Words>)> {
        let term = self.term(sides)?;
        if let Term::List(_) = term {
            let (faces, words) = self.faces(&term, sides.span)?;
            return Ok(match faces[..] {
                [low, .., high] if faces.iter().copied().eq(low..=high) => {
                    (Faces::Range([low, high].map(Wire::Constant)), words)
                }
                _ => (Faces::List(faces.into()), words),
            });
        }
        let (top, flaws) = (self.as_whole(&term, sides.span)?, [Flaw::NoSides, Flaw::TooManySides]);
        let top = self.graph.within(top, [1, MAX_SIDES], flaws.map(|flaw| flaw.at(sides.span)));
        Ok((Faces::Range([Wire::ONE, top]), None))
    }

    /// The items of a list as faces, in order.
    pub(super) fn faces(&mut self, list: &Term, span: Span) -> Result<(Vec<i64>, Option<Words>)> {
        let Term::List(items) = list else { return Err(list.misfit("a list", span)) };
        self.spend(items.len(), span)?;
        let mut faces = Vec::new();
        for item in items.iter() {
            let face = self.plain(item, span)?.wire();
            faces.push(fixed(self.face(face, span), span)?);
        }
        faces.sort_unstable();
        let worded = items.iter().filter(|item| matches!(item, Term::Word(..))).count();
        match faces.len() {
            0 => Err(Flaw::NoSides.slip(span)),
            sides if sides as i64 > MAX_SIDES => Err(Flaw::TooManySides.slip(span)),
            _ if worded == 0 => Ok((faces, None)),
            sides if worded < sides => Err(span.slip(
                "this mixes words with numbers",
                "give only numbers or only words; a blank face is \"\"",
            )),
            _ => {
                Ok((faces.clone(), Some(Rc::new(faces.iter().map(|&face| face as u32).collect()))))
            }
        }
    }

    /// `6`, `>= 5`, `2..5`, a list, or a symbol. `words` are those of the dice, if they have any.
    pub(super) fn test(&mut self, test: &Expr, words: &Option<Words>) -> Result<Test<Wire>> {
        let [bottom, top] = [-LIMIT, LIMIT].map(Wire::Constant);
        let (comparison, bound) = match &test.shape {
            Shape::Range(first, last) if words.is_none() => {
                let mut end = |end: &Option<Box<Expr>>, open| {
                    end.as_ref().map_or(Ok(open), |end| self.whole(end))
                };
                return Ok(Test::of([end(first, bottom)?, end(last, top)?]));
            }
            Shape::Bound(comparison, bound) => (*comparison, &**bound),
            _ => (Comparison::Equal, test),
        };
        let (term, span) = (self.term(bound)?, bound.span);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let test = match (&term, words) {
            (Term::Truth(_), _) => {
                return Err(span.slip(
                    "this is true or false, but faces are needed here",
                    "write the test without its dice, as in `count(roll, >= 5)`",
                ));
            }
            (_, Some(_)) if is_equality => {
                let counts = self.symbol_counts(&term, span)?;
                let listed =
                    (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(face, _)| face);
                Test { listed: Some(listed.collect()), ..Test::of([bottom, top]) }
            }
            (_, Some(_)) => {
                return Err(test.span.slip(
                    "words are not higher or lower than one another",
                    "name a symbol in quotes",
                ));
            }
            (Term::List(_), None) if is_equality => match self.faces(&term, span)? {
                (faces, None) => Test { listed: Some(faces.into()), ..Test::of([bottom, top]) },
                _ => {
                    return Err(span.slip(
                        "these dice show numbers, and not words",
                        "name the faces by number",
                    ));
                }
            },
            (_, None) => {
                let bound = self.as_whole(&term, span)?;
                let mut next = |op| self.graph.op(op, bound, Wire::ONE, span);
                Test::of(match comparison {
                    Comparison::Less => [bottom, next(Op::Subtract)],
                    Comparison::AtMost => [bottom, bound],
                    Comparison::Equal | Comparison::Unequal => [bound; 2],
                    Comparison::AtLeast => [bound, top],
                    Comparison::More => [next(Op::Add), top],
                })
            }
        };
        Ok(if comparison == Comparison::Unequal { test.denied() } else { test })
    }

    /// For each word of the program, how often it shows a symbol, or those of a list.
    pub(super) fn symbol_counts(&mut self, wanted: &Term, span: Span) -> Result<Vec<i64>> {
        let list = if let Term::List(_) = wanted {
            wanted.clone()
        } else {
            Term::List([wanted.clone()].into())
        };
        let (wanted, Some(_)) = self.faces(&list, span)? else {
            return Err(
                span.slip("these dice show words, and not numbers", "name a symbol in quotes")
            );
        };
        let words = &self.program.words;
        self.spend(words.len() * wanted.len(), span)?;
        let count = |face: &str| {
            wanted.iter().map(|&symbol| symbols(face, &words[symbol as usize]) as i64).sum()
        };
        Ok(words.iter().map(|face| count(face)).collect())
    }
}

impl Test<Wire> {
    fn of(range: [Wire; 2]) -> Self {
        Self { range, listed: None, is_denied: false }
    }
}
