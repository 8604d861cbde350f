//! What an `i64` holds: a number, a bound on one whose roll was cut, or a mark in place of one.
//!
//! A mark travels like a value, so a mistake counts only if it reaches the output.

use crate::dice::syntax::{Slip, Span};
use crate::question::spelling::grouped;

/// The largest number.
pub const LIMIT: i64 = 1_000_000_000_000_000_000;
pub const MAX_DICE: i64 = 10_000;
pub const MAX_SIDES: i64 = 1_000_000;
/// No pool of such faces can overflow.
pub const MAX_FACE: i64 = 1_000_000_000_000;

/// The dice and steps of a simulated trial, on average.
pub const MAX_EFFORT: usize = 100_000;

/// Adding a number to a bound moves the bound.
const OPEN: i64 = 3 << 61;
/// It rests on a roll that was cut. Each later mark outranks those before it.
pub const UNKNOWN: i64 = 1 << 61;
/// The condition after `given` does not hold.
pub const REJECTED: i64 = UNKNOWN + 1;
/// It is the result of a process that does not end.
pub const NEVER: i64 = UNKNOWN + 2;
const FAULTS: i64 = UNKNOWN + (1 << 56);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Number(i64),
    AtLeast(i64),
    AtMost(i64),
    Mark(i64),
}

#[inline]
pub fn is_number(cell: i64) -> bool {
    cell.unsigned_abs() <= LIMIT as u64
}

/// Whether nothing that follows from it has a value.
pub fn is_void(cell: i64) -> bool {
    (REJECTED..OPEN - LIMIT).contains(&cell)
}

pub fn at_least(bound: i64) -> i64 {
    bound + OPEN
}

pub fn at_most(bound: i64) -> i64 {
    bound - OPEN
}

pub fn read(cell: i64) -> Cell {
    match cell {
        _ if is_number(cell) => Cell::Number(cell),
        ..0 => Cell::AtMost(cell + OPEN),
        _ if cell >= OPEN - LIMIT => Cell::AtLeast(cell - OPEN),
        _ => Cell::Mark(cell),
    }
}

/// What a result is that needs all of these to be numbers, unless they are.
pub fn mark_of(cells: impl IntoIterator<Item = i64>) -> Option<i64> {
    let others = cells.into_iter().filter(|&cell| !is_number(cell));
    others.map(|cell| if is_void(cell) { cell } else { UNKNOWN }).max()
}

macro_rules! flaws {
    ($($name:ident: $message:expr, $help:expr;)*) => {
        /// A mistake that shows only with certain rolls or parameters.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Flaw { $($name),* }

        impl Flaw {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub fn slip(self, span: Span) -> Slip {
                match self { $(Self::$name => span.slip($message, $help)),* }
            }
        }
    };
}

flaws! {
    Overflow: "this can come to a number that is too large",
        "numbers, and both parts of a fraction, may have 18 digits";
    Division: "this can be 0, and nothing can be divided by that",
        "keep it from 0, as in `max(1, …)`, or test for that first with `if`";
    NoRow: "this can be a value for which the table has no row", "add a row for it, or an `else` row";
    NoItem: "this can be a place that the list does not have", "the first item is at 1";
    Negative: "this count can be negative", "keep it from that, as in `max(0, …)`; to take dice away from a total, write `-2d6`";
    TooManyDice: format!("this can be over {} dice", grouped(MAX_DICE)), "roll fewer, or cap the count with `min`";
    NoSides: "this die can have no sides", "a die needs at least one; keep it from less, as in `max(1, …)`";
    TooManySides: format!("this die can have over {} sides", grouped(MAX_SIDES)), "build it from smaller dice, as in `d1000 * 1000 + d1000`";
    HugeFace: "this is too large for a face", "a face may have 12 digits";
    Endless: "this roll never ends", "leave a face on which it is not rolled again";
    Sinking: "an explosion here would lower the total", "explode only on faces from 0 up, or from 1 up with `!p`";
    NoCards: "this can draw more cards than the deck has", "draw fewer, or add cards";
    Tiring: "this does not end, or takes too long to roll",
        format!("a trial may take about {} dice and steps\nsee that `until` can be reached: a total may jump past `== 10`, and never past `>= 10`", grouped(MAX_EFFORT));
    Scattered: "this has too many different outcomes", "round it, or compare it with something";
    NoChance: "this is not a chance", "give a number from 0 to 1, such as `1/3`, with a million at most below the line";
}

impl Flaw {
    /// A mark that tells the flaw and its place.
    pub fn at(self, Span { file, start, end }: Span) -> i64 {
        FAULTS
            + (i64::from(file) << 47 | i64::from(start) << 26 | i64::from(end) << 5 | self as i64)
    }
}

pub fn is_overflow(cell: i64) -> bool {
    fault(cell).is_some() && cell & 31 == Flaw::Overflow as i64
}

/// The mistake that a mark stands for.
pub fn fault(cell: i64) -> Option<Slip> {
    let bits = (is_void(cell) && cell >= FAULTS).then(|| cell - FAULTS)?;
    let offset = |shift: u32| (bits >> shift) as u32 & ((1 << 21) - 1);
    let span = Span { file: (bits >> 47) as u8, start: offset(26), end: offset(5) };
    Some(Flaw::ALL[bits as usize & 31].slip(span))
}
