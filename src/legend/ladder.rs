//! The three ways to sort outcomes into columns.

use super::outcome::Outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ladder {
    Eight,
    Six,
    Full,
}

/// A column of a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub yes: bool,
    pub but: bool,
    pub ands: u32,
}

/// More "ands" than any roll can have.
const MANY: u32 = 1 << 16;

impl Ladder {
    pub fn step(self, outcome: Outcome) -> Step {
        let Outcome { yes, but, ands, .. } = match self {
            Self::Eight => Outcome { ands: outcome.ands.min(1), ..outcome },
            Self::Six => outcome.on_six_rungs(),
            Self::Full => outcome,
        };
        Step { yes, but, ands }
    }

    /// The steps that have a column even where they cannot occur.
    pub fn fixed_steps(self) -> impl Iterator<Item = Step> {
        let all = (0..8).map(|bits| Step { yes: bits & 4 > 0, but: bits & 2 > 0, ands: bits & 1 });
        all.filter(move |step| match self {
            Self::Eight => true,
            Self::Six => !(step.but && step.ands > 0),
            Self::Full => false,
        })
    }

    /// Signs beyond this many, of either kind, land on the same step.
    pub fn signs_told_apart(self) -> u32 {
        match self {
            Self::Eight => 2,
            Self::Six => 4,
            Self::Full => MANY,
        }
    }
}

impl Step {
    /// Every [`Self::place`] is below this.
    pub const PLACES: u32 = 4 * MANY;

    /// Sorts steps from best to worst.
    pub fn place(self) -> u32 {
        let from_middle = u32::from(!self.but) * MANY + self.ands;
        if self.yes { 2 * MANY - 1 - from_middle } else { 2 * MANY + from_middle }
    }

    pub fn name(self) -> String {
        self.spell(["yes", "no", "_but", "_and", "_and", "_"])
    }

    pub fn label(self) -> String {
        self.spell(["Yes", "No", ", but…", ", and…", " and…", " ×"])
    }

    fn spell(self, [yes, no, but, and, and_after_but, times]: [&str; 6]) -> String {
        let answer = if self.yes { yes } else { no };
        let (but, and) = if self.but { (but, and_after_but) } else { ("", and) };
        match self.ands {
            0 => format!("{answer}{but}"),
            1 => format!("{answer}{but}{and}"),
            ands => format!("{answer}{but}{and}{times}{ands}"),
        }
    }
}
