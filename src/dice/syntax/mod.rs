//! Text into a tree in which every name is known. Letter case makes no difference.
//!
//! ```text
//! file       = { "use" TEXT | param | require | remark | function | table | output | statement } [ expression ]
//! param      = ( "param" | "assume" ) NAME ( "(" ")" "=" expression | [ "=" sum ] [ "in" values ] )
//! values     = ( literal ".." literal | "[" literals "]" | NAME ) [ "else" TEXT ]
//! require    = "require" expression "else" TEXT
//! remark     = "assume" TEXT [ "when" expression ]
//! function   = "function" NAME "(" names ")" "=" { statement } expression
//! table      = "table" NAME "=" "{" { ( WHOLE | range | TEXT | "else" ) ":" expression } "}"
//! output     = "output" NAME [ "in" "[" texts "]" ] "=" expression [ "given" expression ] [ "when" expression ]
//! statement  = "let" NAME "=" expression | process
//! process    = "process" NAME "start" settings "repeat" { statement | setting } "until" expression
//! expression = "if" expression "then" expression "else" expression | either
//! either     = both { "or" both }            both    = denial { "and" denial }
//! denial     = "not" denial | sum [ COMPARISON sum | "in" item ]
//! sum        = product { "+" | "-" product } product = signed { "*" | "/" signed }
//! signed     = "-" signed | atom { "[" expression "]" }
//! atom       = NUMBER [ "%" ] | TEXT | dice | NAME [ "." NAME | "(" items ")" ] | "[" items "]" | "(" expression ")"
//! item       = expression | [ sum ] ".." [ sum ] | COMPARISON sum
//! dice       = [ amount ] "d" ( amount | "%" | "F" | "{" items "}" ) { modifier }
//! ```

mod ambiguity;
mod builtin;
mod cursor;
mod domain;
mod expression;
mod file;
mod names;
mod notation;
mod output;
mod param;
mod reading;
mod statement;
mod table;
mod tree;

pub use builtin::Builtin;
pub use file::{Loader, OPENINGS, read};
pub use tree::*;

use crate::question::Mistake;
use crate::question::spelling::Spot;

/// Bytes of one of a program's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: u8,
    pub start: u32,
    pub end: u32,
}

/// A mistake in a program, and where it is.
#[derive(Debug)]
pub struct Slip(Span, Box<Mistake>);

pub type Result<T> = std::result::Result<T, Slip>;

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    pub fn blame(self, mistake: Mistake) -> Slip {
        Slip(self, Box::new(mistake))
    }

    pub fn slip(self, message: impl Into<String>, help: impl Into<String>) -> Slip {
        self.blame(Mistake::new(message, help))
    }

    fn bytes(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Program {
    pub fn text(&self, span: Span) -> &str {
        &self.sources[usize::from(span.file)].text[span.bytes()]
    }

    /// The place among the parameters of the one that has a slot.
    pub fn param_at(&self, slot: Slot) -> Option<usize> {
        self.params.binary_search_by_key(&slot, |param| param.slot).ok()
    }

    pub fn mistake(&self, Slip(span, mistake): Slip) -> Mistake {
        let spot =
            Spot { source: self.sources[usize::from(span.file)].clone(), span: span.bytes() };
        Mistake { spot: Some(Box::new(spot)), ..*mistake }
    }
}
