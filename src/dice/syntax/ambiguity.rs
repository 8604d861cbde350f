//! Notation that popular tools read in different ways. Each refusal spells every reading.

use super::cursor::{Cursor, is_in_name};
use super::file::Parser;
use super::notation::Parts;
use super::{Explosion, Expr, Notation, Result, Shape, Sides, Span};
use crate::question::spelling::quoted;

impl<'a> Parser<'a> {
    fn between(&self, start: u32, end: u32) -> &'a str {
        &self.cursor.text[start as usize..end as usize]
    }

    fn either<const N: usize>(&self, span: Span, readings: [(&str, String); N]) -> Result<()> {
        let message =
            format!("{} can be read in two ways", quoted(self.between(span.start, span.end)));
        let lines = readings.map(|(meaning, spelling)| format!("{meaning}: `{spelling}`"));
        Err(span.slip(message, lines.join("\n")))
    }

    /// `d6!=6`
    pub(super) fn refuse_unequal(&self, start: usize, sign: Span) -> Result<()> {
        let mut after = self.cursor;
        let ends_in_bang = !self.between(sign.start, sign.end).ends_with(char::is_alphabetic);
        if !ends_in_bang || !after.attached("=") || after.attached("=") {
            return Ok(());
        }
        let face_start = after.start() as u32;
        after.at = after.next_span().end as usize;
        let (dice, face) = (
            self.between(start as u32, sign.end),
            self.between(face_start, (after.at as u32).max(face_start)),
        );
        let mut plain = dice.chars();
        plain.next_back();
        self.either(
            after.since(start),
            [
                ("to test that the total is not this", format!("{} != {face}", plain.as_str())),
                ("to explode on this face", format!("{dice}{face}")),
            ],
        )
    }

    pub(super) fn refuse_ambiguity(&self, dice: &Notation, parts: &Parts) -> Result<()> {
        self.refuse_what_follows(dice, parts)?;
        self.refuse_sixty_six(parts)?;
        self.refuse_loose_chains(dice, parts)?;
        self.refuse_idle_tests(dice, parts)?;
        self.refuse_bare_target(dice, parts)
    }

    /// `2d6r1`, `4d6x5`, `4d6d1` and `3d5junk`
    fn refuse_what_follows(&self, dice: &Notation, parts: &Parts) -> Result<()> {
        let (mut after, whole) = (self.cursor, parts.whole);
        if !after.sees(is_in_name) {
            return Ok(());
        }
        let letter = ["r", "x", "d"].into_iter().find(|letter| after.attached(letter));
        let rest_start = after.at as u32;
        let compares = after.comparison().is_some();
        let has_number = after.whole()?.is_some();
        let span = after.since(whole.start as usize);
        let (text, rest) =
            (self.between(whole.start, whole.end), self.between(rest_start, span.end));
        match letter.filter(|_| !after.sees(is_in_name) || has_number) {
            Some("r") if has_number => self.either(
                span,
                [
                    ("to reroll once", format!("{text}ro{rest}")),
                    ("to reroll until clear", format!("{text}rr{rest}")),
                ],
            ),
            Some("x") if has_number && !compares => self.either(
                span,
                [
                    ("to multiply", format!("{text} * {rest}")),
                    ("to explode on this face", format!("{text}!{rest}")),
                ],
            ),
            Some("x") if dice.explosion.is_none() => {
                Err(span
                    .slip("`x` is not a modifier", format!("to explode, write `{text}!{rest}`")))
            }
            Some("d") if has_number && !compares => self.either(
                span,
                [
                    ("to drop the lowest", format!("{text}dl{rest}")),
                    ("to roll that many dice", format!("({text})d{rest}")),
                ],
            ),
            _ => {
                let left = self.cursor.next_span();
                let message = format!(
                    "{} is left over after the dice",
                    quoted(self.between(left.start, left.end))
                );
                Err(left.slip(message, "the modifiers are kh, kl, dh, dl, !, !!, !p, ro, rr and cs; put a space before anything else"))
            }
        }
    }

    fn refuse_sixty_six(&self, parts: &Parts) -> Result<()> {
        let (sides, whole) = (self.between(parts.sides.start, parts.sides.end), parts.whole);
        let digits = match sides {
            "66" => "d6*10+d6",
            "666" => "d6*100+d6*10+d6",
            _ => return Ok(()),
        };
        let (before, after) = (
            self.between(whole.start, parts.sides.start),
            self.between(parts.sides.end, whole.end),
        );
        self.either(
            whole,
            [
                ("for a d6 for each digit", digits.into()),
                ("for a die with that many sides", format!("{before}{{1..{sides}}}{after}")),
            ],
        )
    }

    /// `2d6!k1`
    fn refuse_loose_chains(&self, dice: &Notation, parts: &Parts) -> Result<()> {
        let (Parts { whole, explosion, .. }, Some((style, _))) = (parts, &dice.explosion) else {
            return Ok(());
        };
        let chained = || {
            let (before, after) = (
                self.between(whole.start, explosion.start),
                self.between(explosion.start, whole.end),
            );
            format!("{before}!{after}")
        };
        let sign = self.between(explosion.start, explosion.end);
        let picks_dice = !dice.keeps.is_empty() || dice.counted.is_some();
        if *style == Explosion::Penetrating && sign.chars().count() == 2 && picks_dice {
            let help = format!("for each die to carry its extra rolls: `{}`", chained());
            return Err(
                whole.slip("this does not say whether extra rolls are dice of their own", help)
            );
        } else if *style != Explosion::Separate || dice.keeps.is_empty() {
            return Ok(());
        }
        let ends = [whole.start]
            .into_iter()
            .chain(parts.keeps.iter().flat_map(|keep| [keep.start, keep.end]));
        let ends: Vec<_> = ends.chain([whole.end]).collect();
        let mut pool: String = ends.chunks(2).map(|ends| self.between(ends[0], ends[1])).collect();
        let counted =
            dice.counted.as_ref().map(|test| self.between(test.span.start, test.span.end));
        if let Some(test) = counted {
            pool = pool.to_lowercase().replacen(&format!("cs{}", test.to_lowercase()), "", 1);
        }
        for (keeping, count) in &dice.keeps {
            let count =
                count.as_ref().map_or("1", |count| self.between(count.span.start, count.span.end));
            pool =
                format!("{}({count}, {pool})", super::Builtin::Keep(*keeping).signature().name());
        }
        self.either(
            *whole,
            [
                (
                    "for extra dice to compete on their own",
                    counted.map_or(pool.clone(), |test| format!("count({pool}, {test})")),
                ),
                ("for each die to carry its extra rolls", chained()),
            ],
        )
    }

    /// `4d6!!>=7`
    fn refuse_idle_tests(&self, dice: &Notation, parts: &Parts) -> Result<()> {
        let Some([low, high]) = faces(dice) else { return Ok(()) };
        let is_idle = |test: &&Expr| match &test.shape {
            Shape::Bound(comparison, bound) => bound.literal().is_some_and(|bound| {
                ![low, high, bound.clamp(low, high)]
                    .iter()
                    .any(|&face| comparison.holds(face, bound))
            }),
            _ => false,
        };
        let trigger = dice.explosion.iter().flat_map(|(_, test)| test).find(is_idle);
        let reroll = dice.reroll_once.iter().chain(&dice.reroll_always).find(is_idle);
        let Some(&Expr { span, .. }) = trigger.or(reroll) else { return Ok(()) };
        let (before, test) =
            (self.between(parts.whole.start, span.start), self.between(span.start, span.end));
        let mut cursor = Cursor { text: test, at: 0, ..self.cursor };
        let sign = cursor.comparison().map_or("==", |_| &test[..cursor.at]);
        let help = match trigger {
            Some(_) => format!(
                "to count the dice that come to this: `{before}cs{test}`\nto test the total: `{before} {sign} {}`",
                cursor.rest()
            ),
            None => format!("the faces run from {low} to {high}"),
        };
        let what = if trigger.is_some() { "explode" } else { "be rerolled" };
        Err(span.slip(
            format!("no face of this die meets {}, so none would {what}", quoted(test)),
            help,
        ))
    }

    /// `5d10>6`
    fn refuse_bare_target(&self, dice: &Notation, parts: &Parts) -> Result<()> {
        let (mut after, whole) = (self.cursor, parts.whole);
        let mut kept = dice.count.as_ref().map_or(Some(1), Expr::literal).unwrap_or(i64::MAX);
        for (keeping, count) in &dice.keeps {
            kept = match count.as_ref().map_or(Some(1), Expr::literal) {
                Some(count) if keeping.is_dropped => kept.saturating_sub(count),
                count => kept.min(count.unwrap_or(kept)),
            };
        }
        if kept < 2 || dice.counted.is_some() || after.comparison().is_none() {
            return Ok(());
        }
        let (sign, target_start) = (self.between(whole.end, after.at as u32), after.start() as u32);
        let factor = if after.attached("-") { -1 } else { 1 };
        let is_reached = match (after.whole()?, faces(dice)) {
            (Some(target), Some([low, high])) => {
                low <= factor * target && (factor * target <= high || dice.explosion.is_some())
            }
            (Some(_), None) => true,
            (None, _) => after.name().is_some(),
        };
        if !is_reached {
            return Ok(());
        }
        let (text, target) =
            (self.between(whole.start, whole.end), self.between(target_start, after.at as u32));
        self.either(
            after.since(whole.start as usize),
            [
                ("to test the total", format!("{text} {sign} {target}")),
                ("to count the dice that qualify", format!("{text}cs{sign}{target}")),
            ],
        )
    }
}

/// The lowest and highest face, where they are spelled out.
fn faces(dice: &Notation) -> Option<[i64; 2]> {
    let Sides::Given(sides) = &dice.sides else { return Some([-1, 1]) };
    let Shape::List(items) = &sides.shape else {
        return Some([1, sides.literal().filter(|&sides| sides > 0)?]);
    };
    let ends = items.iter().flat_map(|item| match &item.shape {
        Shape::Range(Some(first), Some(last)) => [first.literal(), last.literal()],
        _ => [item.literal(); 2],
    });
    let ends = ends.collect::<Option<Vec<_>>>()?;
    Some([*ends.iter().min()?, *ends.iter().max()?])
}
