//! A program as it was written.

use super::{Builtin, Span};
use crate::question::{Field, Source, Value};
use compact_str::CompactString;
use std::sync::Arc;

/// Each name that holds a value has a slot of its own. Nothing is recursive, so one is enough.
pub type Slot = usize;
/// A place in [`Program::words`].
pub type Word = u32;

#[derive(Default)]
pub struct Program {
    pub sources: Vec<Arc<Source>>,
    /// The comment at the top of the file.
    pub about: String,
    /// Each text in quotes, in the order in which they first stand.
    pub words: Vec<CompactString>,
    pub slots: usize,
    /// Whether anything in it is left to chance.
    pub has_dice: bool,
    pub params: Vec<Param>,
    pub functions: Vec<Function>,
    pub statements: Vec<Statement>,
    pub outputs: Vec<Output>,
}

pub struct Param {
    pub span: Span,
    pub slot: Slot,
    pub field: Field,
    /// Empty where it has to be given, or is worked out.
    pub default: Value,
}

pub struct Function {
    pub params: Vec<Slot>,
    /// What its `let`s name, which a named call keeps.
    pub parts: Vec<(CompactString, Slot)>,
    pub statements: Vec<Statement>,
    pub result: Expr,
}

pub struct Output {
    pub name: CompactString,
    pub span: Span,
    pub value: Expr,
    /// Its outcomes, where their order is stated.
    pub order: Option<Vec<Word>>,
    pub given: Option<Expr>,
    /// The settings in which it is asked for, if not in all.
    pub when: Option<Expr>,
}

pub enum Statement {
    /// Names a value, or changes a variable of a process.
    Set(Slot, Expr),
    Process(Process),
    /// Works a parameter out, unless it was given.
    Default(usize, Expr),
    /// Refuses the settings in which a condition fails, with these words.
    Require(Expr, CompactString),
    /// Words for the report, in the settings in which a condition holds.
    Assume(CompactString, Option<Expr>),
}

pub struct Process {
    pub span: Span,
    pub variables: Vec<(Slot, Expr)>,
    pub rounds: Slot,
    pub round: Vec<Statement>,
    pub until: Expr,
}

pub struct Expr {
    pub span: Span,
    pub shape: Shape,
}

pub enum Shape {
    /// A numerator and a denominator.
    Number(i64, i64),
    Truth(bool),
    Word(Word),
    Name(Slot),
    /// A named call, and one of its function's parts.
    Part(Slot, Slot),
    Dice(Box<Notation>),
    Negative(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one rank, from left to right.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Compare(Box<Expr>, Comparison, Box<Expr>),
    Within(Box<Expr>, Box<Expr>),
    /// Conditions with their results, and what is left.
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Call(usize, Vec<Expr>),
    Builtin(Builtin, Vec<Expr>),
    List(Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Table(Box<Table>),
    /// `2..5`, with either end left out.
    Range(Option<Box<Expr>>, Option<Box<Expr>>),
    /// `>= 5`
    Bound(Comparison, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Plus,
    Minus,
    Times,
    Over,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    More,
}

pub struct Table {
    pub key: Slot,
    pub has_words: bool,
    /// The first and last key of each row, in order.
    pub rows: Vec<([i64; 2], Expr)>,
    pub otherwise: Option<Expr>,
}

/// Dice with their modifiers, which apply in the order of these fields.
pub struct Notation {
    pub count: Option<Expr>,
    pub sides: Sides,
    pub reroll_always: Option<Expr>,
    pub reroll_once: Option<Expr>,
    /// Without a test, the top face explodes.
    pub explosion: Option<(Explosion, Option<Expr>)>,
    pub keeps: Vec<(Keeping, Option<Expr>)>,
    pub counted: Option<Expr>,
}

pub enum Sides {
    /// A number of sides, or a list of faces.
    Given(Expr),
    Fudge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Explosion {
    Separate,
    Compound,
    Penetrating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Keeping {
    pub is_highest: bool,
    pub is_dropped: bool,
}

impl Expr {
    /// The whole number that it spells out.
    pub fn literal(&self) -> Option<i64> {
        match &self.shape {
            Shape::Number(number, 1) => Some(*number),
            Shape::Negative(inner) => inner.literal().map(|number| -number),
            _ => None,
        }
    }
}

impl Comparison {
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::More => a > b,
        }
    }
}

/// How often a face such as "hit hit shield" shows a symbol. In capitals, "HHS" does as well.
pub fn symbols(face: &str, symbol: &str) -> usize {
    let parts = || face.split(|letter: char| letter == ',' || letter.is_whitespace());
    let capitals = parts().filter(|part| part.len() > 1 && !part.contains(char::is_lowercase));
    let is_letter = symbol.len() == 1 && symbol.contains(char::is_uppercase);
    let letters = capitals.filter(|_| is_letter).map(|part| part.matches(symbol).count());
    usize::from(face == symbol)
        .max(parts().filter(|part| *part == symbol && !part.is_empty()).count())
        + letters.sum::<usize>()
}

impl Keeping {
    /// How many of `count` dice are left when so many are `picked`, and whether those are the highest.
    pub fn kept(self, count: i64, picked: i64) -> (i64, bool) {
        let picked = picked.min(count);
        (if self.is_dropped { count - picked } else { picked }, self.is_highest != self.is_dropped)
    }
}

impl Function {
    pub fn of(params: Vec<Slot>, result: Expr) -> Self {
        Self { params, parts: Vec::new(), statements: Vec::new(), result }
    }
}
