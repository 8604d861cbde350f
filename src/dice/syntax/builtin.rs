//! The functions that every program has.

use super::Keeping;
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Builtin {
    Floor,
    Ceil,
    Round,
    Trunc,
    Abs,
    Min,
    Max,
    Mod,
    Chance,
    Pool,
    Times,
    Keep(Keeping),
    Only,
    Reroll,
    Deck,
    Draw,
    Sum,
    Count,
    LargestSet,
    SetFace,
    Sets,
    LongestRun,
    Wins,
    Ties,
}

pub struct Signature {
    pub builtin: Builtin,
    /// A call of it, which begins with its name.
    pub example: &'static str,
    pub arguments: RangeInclusive<usize>,
    /// A call in words, with `{}` for all arguments, or `{1}` and `{2}` for the first and the rest.
    pub reading: &'static str,
}

const ANY: usize = usize::MAX;

const fn keep(is_highest: bool, is_dropped: bool) -> Builtin {
    Builtin::Keep(Keeping { is_highest, is_dropped })
}

const fn signature(
    builtin: Builtin,
    example: &'static str,
    arguments: RangeInclusive<usize>,
    reading: &'static str,
) -> Signature {
    Signature { builtin, example, arguments, reading }
}

pub const SIGNATURES: &[Signature] = &[
    signature(Builtin::Floor, "floor(d6 / 2)", 1..=1, "{}, rounded down"),
    signature(Builtin::Ceil, "ceil(d6 / 2)", 1..=1, "{}, rounded up"),
    signature(Builtin::Round, "round(d6 / 2)", 1..=1, "{}, rounded, halves away from 0"),
    signature(Builtin::Trunc, "trunc(d6 / 2)", 1..=1, "{}, rounded towards 0"),
    signature(Builtin::Abs, "abs(d6 - d6)", 1..=1, "{}, without its sign"),
    signature(Builtin::Min, "min(d6, d8)", 2..=ANY, "the least of {}"),
    signature(Builtin::Max, "max(d6, d8)", 2..=ANY, "the greatest of {}"),
    signature(Builtin::Mod, "mod(d100, 10)", 2..=2, "what is left on dividing {1} by {2}"),
    signature(Builtin::Chance, "chance(1/3)", 1..=1, "yes, with a chance of {}"),
    signature(Builtin::Pool, "pool(2d6, d8)", 1..=ANY, "a pool of {}"),
    signature(Builtin::Times, "times(6, 4d6kh3)", 2..=2, "{1} rolls of {2}"),
    signature(keep(true, false), "highest(2, 3d6, d8)", 1..=ANY, "the best {1} of {2}"),
    signature(keep(false, false), "lowest(2, 3d6, d8)", 1..=ANY, "the worst {1} of {2}"),
    signature(keep(true, true), "drop_highest(1, 3d6)", 1..=ANY, "all but the best {1} of {2}"),
    signature(keep(false, true), "drop_lowest(1, 3d6)", 1..=ANY, "all but the worst {1} of {2}"),
    signature(Builtin::Only, "only(5d6, >= 4)", 2..=2, "those of {1} that show {2}"),
    signature(
        Builtin::Reroll,
        "reroll(5d6, 2..5)",
        2..=2,
        "{1}, rerolling once those that show {2}",
    ),
    signature(Builtin::Deck, "deck([1..13], 4)", 1..=2, "a deck of {}"),
    signature(Builtin::Draw, "draw(5, cards)", 2..=2, "{1} drawn from {2}"),
    signature(Builtin::Sum, "sum(3d6)", 1..=1, "the sum of {}"),
    signature(Builtin::Count, "count(5d6, >= 5)", 1..=2, "how many of {1} show {2}"),
    signature(Builtin::LargestSet, "largest_set(5d6)", 1..=1, "the most dice that match among {}"),
    signature(Builtin::SetFace, "set_face(5d6)", 1..=1, "the face that most dice show among {}"),
    signature(
        Builtin::Sets,
        "sets(5d6, 2)",
        2..=2,
        "how many faces among {1} stand on {2} dice or more",
    ),
    signature(Builtin::LongestRun, "longest_run(5d6)", 1..=1, "the longest run of faces among {}"),
    signature(
        Builtin::Wins,
        "wins(3d6, 2d6)",
        2..=2,
        "how many of {1} beat {2}, paired from the highest down",
    ),
    signature(
        Builtin::Ties,
        "ties(3d6, 2d6)",
        2..=2,
        "how many of {1} tie with {2}, paired from the highest down",
    ),
];

impl Signature {
    pub fn name(&self) -> &'static str {
        self.example.split('(').next().unwrap_or_default()
    }
}

impl Builtin {
    pub fn signature(self) -> &'static Signature {
        SIGNATURES.iter().find(|signature| signature.builtin == self).expect("each is listed")
    }
}
