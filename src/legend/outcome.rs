//! What a main die and its signs mean. Exact answers and simulation both call [`Outcome::of`].

use crate::question::Choice;

/// An answer, a "but" or none, and "ands", which always point the way of the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub yes: bool,
    pub but: bool,
    pub ands: u32,
    /// Whether the signs made at least one pair.
    pub pair: bool,
}

/// How many pairs of signs add an "and".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pairs {
    Each,
    One,
}

/// The main die's six answers, worst first. A rung is a place in this list.
pub const RUNGS: [Choice; 6] = [
    Choice { name: "no_and", label: "No, and…", number: 0 },
    Choice { name: "no", label: "No", number: 1 },
    Choice { name: "no_but", label: "No, but…", number: 2 },
    Choice { name: "yes_but", label: "Yes, but…", number: 3 },
    Choice { name: "yes", label: "Yes", number: 4 },
    Choice { name: "yes_and", label: "Yes, and…", number: 5 },
];
pub const ANY_YES: u8 = 3;
pub const FACE_OF_RUNG: [u8; 6] = [1, 3, 5, 2, 4, 6];

impl Outcome {
    /// `signs` counts + above zero and - below.
    pub fn of(face: u8, signs: i32, pairs: Pairs) -> Self {
        let face = match (signs.signum(), face % 2) {
            (1, 1) => face + 1,
            (-1, 0) => face - 1,
            _ => face,
        };
        let matched = signs.unsigned_abs() / 2;
        let from_pairs = if pairs == Pairs::One { matched.min(1) } else { matched };
        Self {
            yes: face % 2 == 0,
            but: matches!(face, 2 | 5),
            ands: u32::from(matches!(face, 1 | 6)) + from_pairs,
            pair: matched > 0,
        }
    }

    /// The same outcome in the main die's six answers, where a "but" cancels one "and".
    pub fn on_six_rungs(self) -> Self {
        let ands = self.ands.saturating_sub(u32::from(self.but)).min(1);
        Self { but: self.but && self.ands == 0, ands, ..self }
    }

    pub fn rung(self) -> u8 {
        let six = self.on_six_rungs();
        let from_middle = 1 + six.ands as u8 - u8::from(six.but);
        if self.yes { ANY_YES + from_middle } else { ANY_YES - 1 - from_middle }
    }

    pub fn meets(self, goal: u8) -> bool {
        self.rung() >= goal
    }

    /// Whether it taints the magic that was rolled for.
    pub fn is_no_and(self) -> bool {
        !self.yes && !self.but && self.ands > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_books_worked_examples() {
        for (example, face, signs, yes, but, ands) in [
            ("Kaan finds tracks", 5, 1, true, false, 1),
            ("Korag runs without cover", 3, -1, false, false, 0),
            ("Korag duels with four Wounds", 3, -2, false, false, 1),
            ("a pair on a 2", 2, 2, true, true, 1),
            ("Broomé evades", 4, 2, true, false, 1),
            ("Earth Darts, first roll", 3, 0, false, false, 0),
            ("Earth Darts, rerolled", 2, 0, true, true, 0),
            ("Earth Darts at close range", 5, 2, true, false, 2),
        ] {
            let expected = Outcome { yes, but, ands, pair: i32::abs(signs) >= 2 };
            assert_eq!(Outcome::of(face, signs, Pairs::Each), expected, "{example}");
        }
    }

    #[test]
    fn yes_but_and_may_be_read_as_a_plain_yes() {
        let six = Outcome::of(2, 2, Pairs::Each).on_six_rungs();
        assert_eq!((six.yes, six.but, six.ands), (true, false, 0));
    }
}
