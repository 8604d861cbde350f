//! The rules that a table may play differently: one set of fields for rolls, chases and fights.

use super::outcome::Pairs;
use super::terms::POINTS;
use crate::question::{Assumption, Choice, Domain, Field, Inputs};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HouseRules {
    pub rules: Rules,
    pub pairs: Pairs,
    pub plus_on: u8,
    pub minus_on: u8,
    pub circle_dice: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rules {
    Legend,
    /// Freeform Universal's: keep the best or the worst of all the dice.
    Fu,
}

const FACE: Domain = Domain::Integer { min: 1, max: 6 };

pub const RULES: Field = Field::new(
    "rules",
    "Rules",
    Domain::Choice(&[
        Choice::new(0, "legend", "Age of Legend"),
        Choice::new(1, "fu", "Original FU"),
    ]),
    "This game's dice, or the original FU's: keep the best or the worst die",
)
.said("{} rules");
pub const PAIRS: Field = Field::new(
    "pairs",
    "Pairs",
    Domain::Choice(&[Choice::new(0, "each", "each"), Choice::new(1, "one", "one")]),
    "Whether each pair of signs adds an \"and\" (the default), or only one",
)
.said("an \"and\" for {} pair");
pub const PLUS_ON: Field = Field::new(
    "plus_on",
    "Plus on",
    FACE,
    "House rule: the lowest face that is a + on a bonus die; 5 in the book",
)
.said("+ on {} or more");
pub const MINUS_ON: Field = Field::new(
    "minus_on",
    "Minus on",
    FACE,
    "House rule: the lowest face that is a - on a penalty die; 5 in the book",
)
.said("- on {} or more");
pub const CIRCLE_DICE: Field = Field::new(
    "circle_dice",
    "Dice per Circle",
    POINTS,
    "House rule: the dice for each step between Circles; 1 in the book",
);

pub const OFFSET: Assumption =
    Assumption::new("auto_plus", "An automatic + and a rolled - cancel one for one.");

impl HouseRules {
    const BOOK: Self =
        Self { rules: Rules::Legend, pairs: Pairs::Each, plus_on: 5, minus_on: 5, circle_dice: 1 };

    /// Reads the five fields, which stand in the order above from `first`.
    pub fn read(inputs: Inputs, first: impl Into<usize>) -> Self {
        let (inputs, book) = (Inputs(&inputs.0[first.into()..]), Self::BOOK);
        let [rules, pairs, plus_on, minus_on, circle_dice] = [0usize, 1, 2, 3, 4];
        Self {
            rules: inputs.choice(rules, [Rules::Legend, Rules::Fu]),
            pairs: inputs.choice(pairs, [Pairs::Each, Pairs::One]),
            plus_on: inputs.get(plus_on).map_or(book.plus_on, |face| face as u8),
            minus_on: inputs.get(minus_on).map_or(book.minus_on, |face| face as u8),
            circle_dice: inputs.get(circle_dice).unwrap_or(book.circle_dice),
        }
    }

    pub fn key(&self) -> [i32; 2] {
        let bytes = [self.rules as u8, self.pairs as u8, self.plus_on, self.minus_on];
        [i32::from_le_bytes(bytes), self.circle_dice]
    }

    pub fn reading_of_pairs(&self) -> Assumption {
        let text = match self.pairs {
            Pairs::Each => "Each pair of signs adds an \"and\" (pairs = each).",
            Pairs::One => "Only one pair of signs adds an \"and\" (pairs = one).",
        };
        Assumption::new("pairs", text)
    }

    /// A sentence for each departure from the book.
    pub fn remarks(&self) -> impl Iterator<Item = String> + use<> {
        let book = Self::BOOK;
        let sign = |sign, kind, face| match self.rules {
            Rules::Legend if face == 6 => {
                format!("House rule: a {kind} die is a {sign} only on a 6.")
            }
            Rules::Legend => format!("House rule: a {kind} die is a {sign} on {face} or more."),
            Rules::Fu => format!("The house rule for {kind} dice does nothing here."),
        };
        let remarks = [
            (self.rules == Rules::Fu).then(|| "Original FU rules: dice give no signs.".into()),
            (self.plus_on != book.plus_on).then(|| sign('+', "bonus", self.plus_on)),
            (self.minus_on != book.minus_on).then(|| sign('-', "penalty", self.minus_on)),
            (self.circle_dice != book.circle_dice).then(|| {
                format!("House rule: {} dice for each step between Circles.", self.circle_dice)
            }),
        ];
        remarks.into_iter().flatten()
    }
}
