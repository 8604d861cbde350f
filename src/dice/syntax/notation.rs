//! Dice as players write them: `4d6kh3`, `10d10!>=9cs>=8`.

use super::cursor::is_in_name;
use super::file::Parser;
use super::{Comparison, Explosion, Expr, Keeping, Notation, Result, Shape, Sides, Span};

/// Longer spellings come before those that they begin with.
const KEEPINGS: [(&str, bool, bool); 5] = [
    ("kh", true, false),
    ("kl", false, false),
    ("k", true, false),
    ("dh", true, true),
    ("dl", false, true),
];
const EXPLOSIONS: [(&str, Explosion); 4] = [
    ("!!p", Explosion::Penetrating),
    ("!!", Explosion::Compound),
    ("!p", Explosion::Penetrating),
    ("!", Explosion::Separate),
];
const MAX_KEEPS: usize = 10;

/// Where the parts of some dice stand, to spell them another way.
#[derive(Default)]
pub struct Parts {
    pub whole: Span,
    pub sides: Span,
    /// The `!` or `!!` alone.
    pub explosion: Span,
    pub keeps: Vec<Span>,
}

impl Parser<'_> {
    /// Without a count before it, `d` may as well begin a name.
    pub(super) fn sees_dice(&self, has_count: bool) -> bool {
        let mut cursor = self.cursor;
        cursor.attached("d")
            && (has_count
                || cursor.sees(|letter| letter.is_ascii_digit() || "%{(".contains(letter))
                || cursor.attached("f") && !cursor.sees(is_in_name))
    }

    pub(super) fn dice(&mut self, start: usize, count: Option<Expr>) -> Result<Expr> {
        self.cursor.attached("d");
        let (sides_start, sides) = (self.cursor.at, self.sides()?);
        let mut parts = Parts { sides: self.cursor.since(sides_start), ..Parts::default() };
        let mut dice = Notation {
            count,
            sides,
            reroll_always: None,
            reroll_once: None,
            explosion: None,
            keeps: Vec::new(),
            counted: None,
        };
        while self.modifier(start, &mut dice, &mut parts)? {}
        self.program.has_dice = true;
        parts.whole = self.cursor.since(start);
        self.refuse_ambiguity(&dice, &parts)?;
        Ok(self.made(start, Shape::Dice(dice.into())))
    }

    fn sides(&mut self) -> Result<Sides> {
        let start = self.cursor.at;
        let shape = if self.cursor.attached("%") {
            Shape::Number(100, 1)
        } else if self.cursor.attached("f") {
            return Ok(Sides::Fudge);
        } else if self.cursor.attached("{") {
            Shape::List(self.items("}")?)
        } else if let Some(sides) = self.amount()? {
            if let Shape::Name(slot) = sides.shape
                && let Some(param) = self.program.param_at(slot)
            {
                self.program.params[param].field.is_die = true;
            }
            return Ok(Sides::Given(sides));
        } else {
            let help = "put them right after the `d`: `d6`, `d%`, `dF`, `d{1,1,2}` or `d(sides)`";
            return Err(self.cursor.wanted("the number of sides", help));
        };
        Ok(Sides::Given(self.made(start, shape)))
    }

    /// Digits or brackets that stand right here.
    fn amount(&mut self) -> Result<Option<Expr>> {
        let start = self.cursor.at;
        match self.cursor.whole()? {
            Some(number) => Ok(Some(self.made(start, Shape::Number(number, 1)))),
            None => self.parenthesised(),
        }
    }

    /// Tells whether there was one.
    fn modifier(
        &mut self,
        dice_start: usize,
        dice: &mut Notation,
        parts: &mut Parts,
    ) -> Result<bool> {
        let (start, cursor) = (self.cursor.at, &mut self.cursor);
        let is_repeated = if let Some(&(_, is_highest, is_dropped)) =
            KEEPINGS.iter().find(|(letters, ..)| cursor.attached(letters))
        {
            dice.keeps.push((Keeping { is_highest, is_dropped }, self.amount()?));
            parts.keeps.push(self.cursor.since(start));
            dice.keeps.len() > MAX_KEEPS
        } else if let Some(&(_, style)) = EXPLOSIONS.iter().find(|(sign, _)| cursor.attached(sign))
        {
            parts.explosion = self.cursor.since(start);
            self.refuse_unequal(dice_start, parts.explosion)?;
            dice.explosion.replace((style, self.test()?)).is_some()
        } else {
            let (letters, test) = match ["ro", "rr", "cs"].map(|letters| cursor.attached(letters)) {
                [true, false, false] => ("ro<3", &mut dice.reroll_once),
                [false, true, false] => ("rr<3", &mut dice.reroll_always),
                [false, false, true] => ("cs>=5", &mut dice.counted),
                [false, false, false] => return Ok(false),
                _ => {
                    return Err(cursor.since(start).slip(
                        "this does not say which faces are meant",
                        "name them, as in `ro<3`",
                    ));
                }
            };
            let help = format!("name them without spaces, as in `4d6{letters}`");
            let faces = self.test()?.ok_or_else(|| {
                self.cursor.since(start).slip("this does not say which faces are meant", help)
            })?;
            test.replace(faces).is_some()
        };
        match is_repeated {
            true => Err(self.cursor.since(start).slip(
                "these dice have such a modifier already",
                "give one, with a comparison such as `<3` for several faces",
            )),
            false => Ok(true),
        }
    }

    /// `6`, `>=5` or `<(level)`, right here.
    fn test(&mut self) -> Result<Option<Expr>> {
        let start = self.cursor.at;

        let comparison = self.cursor.comparison();
        let bound_start = self.cursor.at;
        let is_negative = comparison.is_some() && self.cursor.attached("-");
        let is_dice = self.sees_dice(false);
        let name = self.cursor.attempt(|cursor| {
            cursor.name().filter(|(_, span)| {
                comparison.is_some() && !is_dice && span.start as usize == bound_start
            })
        });
        let bound = match (name, comparison) {
            (Some((name, span)), _) => {
                let bound = self.named(&name, span).map(|name| self.made(bound_start, name))?;
                if self.cursor.sees(|next| "+-*/".contains(next)) {
                    let help = format!(
                        "to change the target: `({name} + 1)`\nto change the result, put a space after `{name}`"
                    );
                    return Err(bound
                        .span
                        .slip("the sign after this can be read in two ways", help));
                }
                bound
            }
            (None, _) if let Some(amount) = self.amount()? => amount,
            (None, None) => return Ok(None),
            (None, Some(_)) => {
                let help = "to name faces, leave out the space, as in `d8!>=7`; to test the total, put one before the sign too, as in `d8! >= 7`";
                return Err(self
                    .cursor
                    .since(start)
                    .slip("a number should follow right after this", help));
            }
        };
        let bound =
            if is_negative { self.made(bound_start, Shape::Negative(bound.into())) } else { bound };
        Ok(Some(
            self.made(start, Shape::Bound(comparison.unwrap_or(Comparison::Equal), bound.into())),
        ))
    }
}
