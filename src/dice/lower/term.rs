//! What an expression stands for, and how one kind of value serves as another.

use super::Lowering;
use super::pools::Dice;
use crate::dice::form::{Bounds, Wire, cell};
use crate::dice::syntax::{Expr, Result, Slip, Span, Word};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// The words that something may be.
pub type Words = Rc<BTreeSet<Word>>;

#[derive(Clone)]
pub enum Term {
    Number(Number),
    Truth(Wire),
    Word(Wire, Words),
    Dice(Rc<Dice>),
    List(Rc<[Term]>),
    Deck(Rc<Deck>),
}

/// A fraction whose denominator is above 0.
#[derive(Clone, Copy)]
pub struct Number {
    pub above: Wire,
    pub below: Wire,
}

pub struct Deck {
    pub id: usize,
    pub scope: usize,
    pub cards: Arc<[i64]>,
    pub words: Option<Words>,
}

impl Number {
    pub fn whole(above: Wire) -> Self {
        Self { above, below: Wire::ONE }
    }

    pub fn constant([above, below]: [i64; 2]) -> Self {
        let common = num_integer::gcd(above, below);
        Self { above: Wire::Constant(above / common), below: Wire::Constant(below / common) }
    }
}

pub fn fixed(wire: Wire, span: Span) -> Result<i64> {
    let slip = || match wire {
        Wire::Constant(cell) if let Some(fault) = cell::fault(cell) => fault,
        _ => span.slip(
            "this has to be fixed before any die is rolled",
            "give a number, or work it out from parameters",
        ),
    };
    wire.number().ok_or_else(slip)
}

impl Term {
    pub fn whole(wire: Wire) -> Self {
        Self::Number(Number::whole(wire))
    }

    pub fn word(word: Word) -> Self {
        Self::Word(Wire::Constant(word.into()), Rc::new([word].into()))
    }

    /// The wire of a whole number, a truth or a word.
    pub fn wire(&self) -> Wire {
        match self {
            Self::Number(Number { above: wire, .. }) | Self::Truth(wire) | Self::Word(wire, _) => {
                *wire
            }
            _ => unreachable!("the caller has made it plain"),
        }
    }

    /// The same kind of value on another wire.
    pub fn on(&self, wire: Wire) -> Self {
        match self {
            Self::Truth(_) => Self::Truth(wire),
            Self::Word(_, words) => Self::Word(wire, words.clone()),
            _ => Self::whole(wire),
        }
    }

    pub fn words(&self) -> Option<Words> {
        if let Self::Word(_, words) = self { Some(words.clone()) } else { None }
    }

    /// The bounds of any value of its kind.
    pub fn any_bounds(&self) -> Bounds {
        match self {
            Self::Truth(_) => Bounds::new(0, 1),
            Self::Word(..) => Bounds::new(0, Word::MAX),
            _ => Bounds::ANY,
        }
    }

    /// It stands for a mistake, and so for no kind of value.
    pub fn is_void(&self) -> bool {
        matches!(self, Self::Number(number) if number.above.is_void())
    }

    pub fn what(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Truth(_) => "true or false",
            Self::Word(..) => "a word",
            Self::Dice(_) => "dice",
            Self::List(_) => "a list",
            Self::Deck(_) => "a deck",
        }
    }

    pub fn misfit(&self, wanted: &str, span: Span) -> Slip {
        let help = match self {
            Self::Number(_) | Self::Dice(_) if wanted == "true or false" => {
                "compare it, as in `d20 >= 11`"
            }
            Self::Word(..) => "compare words with `==`, or count them with `count(roll, \"hit\")`",
            Self::List(_) => "pick an item, as in `row[2]`, or roll one with `d(row)`",
            Self::Deck(_) => "take cards from it, as in `draw(1, cards)`",
            _ => "see what each function takes in the reference of the dice language",
        };
        span.slip(format!("this is {}, but {wanted} is needed here", self.what()), help)
    }

    /// A later value of a variable that started as `first`.
    pub fn like(self, first: &Self, span: Span) -> Result<Self> {
        match (&self, first) {
            (Self::Word(wire, own), Self::Word(_, words)) => {
                Ok(Self::Word(*wire, Rc::new(&**own | &**words)))
            }
            (Self::Number(_) | Self::Truth(_), Self::Number(_))
            | (Self::Truth(_), Self::Truth(_)) => Ok(first.on(self.wire())),
            _ if self.is_void() => Ok(first.on(self.wire())),
            _ => Err(span.slip(
                format!("this is {}, but the variable started as {}", self.what(), first.what()),
                "keep it of one kind",
            )),
        }
    }
}

impl Lowering<'_> {
    /// A number, a truth or a word. Dice are added up.
    pub(super) fn single(&mut self, term: &Term, span: Span) -> Result<Term> {
        match term {
            Term::Dice(dice) => self.total(dice, span),
            Term::List(_) | Term::Deck(_) => Err(term.misfit("a single value", span)),
            _ => Ok(term.clone()),
        }
    }

    /// A single value on one wire.
    pub(super) fn plain(&mut self, term: &Term, span: Span) -> Result<Term> {
        match self.single(term, span)? {
            Term::Number(Number { above, below }) if below != Wire::ONE && !above.is_void() => {
                Err(span.slip(
                    "this can be a fraction, but a whole number is needed here",
                    "round it with `floor`, `ceil` or `round`",
                ))
            }
            single => Ok(single),
        }
    }

    /// True counts as 1.
    pub(super) fn as_number(&mut self, term: &Term, span: Span) -> Result<Number> {
        match self.single(term, span)? {
            Term::Number(number) => Ok(number),
            Term::Truth(wire) => Ok(Number::whole(wire)),
            other => Err(other.misfit("a number", span)),
        }
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Result<Number> {
        let term = self.term(expr)?;
        self.as_number(&term, expr.span)
    }

    pub(super) fn as_whole(&mut self, term: &Term, span: Span) -> Result<Wire> {
        let number = Term::Number(self.as_number(term, span)?);
        Ok(self.plain(&number, span)?.wire())
    }

    pub(super) fn whole(&mut self, expr: &Expr) -> Result<Wire> {
        let term = self.term(expr)?;
        self.as_whole(&term, expr.span)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Result<Wire> {
        let term = self.term(expr)?;
        match self.single(&term, expr.span)? {
            single if matches!(single, Term::Truth(_)) || single.is_void() => Ok(single.wire()),
            other => Err(other.misfit("true or false", expr.span)),
        }
    }
}
