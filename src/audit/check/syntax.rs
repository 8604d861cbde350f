//! The text of an `expect`, with its names not yet looked up.
//!
//! ```text
//! expect    = claim ["where" condition {"and" condition}]
//! claim     = MEASURE limits | MEASURE ["never"] ("rises" | "falls") ["strictly"] "with" FIELD
//! condition = NAME limits
//! limits    = SIGN bound | "in" bound ".." bound | "within" AMOUNT "of" bound
//! bound     = AMOUNT | MEASURE ["of" SECTION] [("+" | "-") AMOUNT]
//! ```

use crate::question::Mistake;
use crate::question::spelling::{amount, plain, quoted};
use std::cmp::Ordering;

const FORMS: &str = "give one claim in each text, like `success >= 60%`, `win in 0.3..0.9`, `success rises with karma` or `win > win of 'The archer'`";
const QUOTES: [char; 2] = ['"', '\''];

#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
    Unequal,
}

/// A sign comes before any that it contains.
const SIGNS: [(&str, Comparison); 13] = [
    (">=", Comparison::AtLeast),
    ("=>", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<=", Comparison::AtMost),
    ("=<", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    ("!=", Comparison::Unequal),
    ("<>", Comparison::Unequal),
    ("≠", Comparison::Unequal),
    ("==", Comparison::Equal),
    (">", Comparison::Above),
    ("<", Comparison::Below),
    ("=", Comparison::Equal),
];

const TRENDS: [(&str, Comparison); 6] = [
    (" never falls with ", Comparison::AtLeast),
    (" never rises with ", Comparison::AtMost),
    (" rises strictly with ", Comparison::Above),
    (" falls strictly with ", Comparison::Below),
    (" rises with ", Comparison::AtLeast),
    (" falls with ", Comparison::AtMost),
];

impl Comparison {
    pub fn allows(self, order: Ordering) -> bool {
        match self {
            Self::AtLeast => order.is_ge(),
            Self::AtMost => order.is_le(),
            Self::Above => order.is_gt(),
            Self::Below => order.is_lt(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::Above => "above",
            Self::Below => "below",
            Self::Equal => "exactly",
            Self::Unequal => "other than",
        }
    }
}

pub struct Expectation<'a> {
    pub measure: &'a str,
    pub claim: Claim<'a>,
    pub conditions: Vec<(&'a str, Limits<'a>)>,
}

pub enum Claim<'a> {
    Limits(Limits<'a>),
    /// How each row compares with the one before it along a field.
    Trend(Comparison, &'a str),
}

pub enum Limits<'a> {
    Sign(Comparison, &'a str),
    In(&'a str),
    Within(f64, &'a str),
}

pub struct Bound<'a> {
    /// None for a plain number, which is the offset.
    pub measure: Option<&'a str>,
    pub section: Option<&'a str>,
    pub offset: f64,
}

/// Undoes typography, and leaves one space between words.
pub fn normalised(text: &str) -> String {
    let text = plain(text).replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn read(text: &str) -> Result<Expectation<'_>, Mistake> {
    let (claim, mut rest) = split_off(text, " where ");
    let mut conditions = Vec::new();
    while let Some(text) = rest {
        let condition;
        (condition, rest) = split_off(text, " and ");
        let help = "write it like `where karma = 2` or `where bonus in 1..3 and circle = warden`";
        conditions.push(limits(condition).ok_or_else(|| {
            Mistake::new(format!("{} is not a condition", quoted(condition)), help)
        })?);
    }
    let trend = TRENDS.iter().find_map(|&(words, comparison)| {
        let (measure, field) = split(claim, words)?;
        Some((unquoted(measure), Claim::Trend(comparison, unquoted(field))))
    });
    let (measure, claim) = trend
        .or_else(|| limits(claim).map(|(measure, limits)| (measure, Claim::Limits(limits))))
        .ok_or_else(|| Mistake::new(format!("{} is not an expectation", quoted(text)), FORMS))?;
    Ok(Expectation { measure, claim, conditions })
}

/// None unless there is one name and one comparison.
fn limits(text: &str) -> Option<(&str, Limits<'_>)> {
    let signed =
        |text| SIGNS.iter().find_map(|&(sign, comparison)| Some((split(text, sign)?, comparison)));
    let (name, limits) = if let Some(((name, bound), comparison)) = signed(text) {
        let is_alone = !bound.is_empty() && signed(name).or(signed(bound)).is_none();
        is_alone.then_some((name, Limits::Sign(comparison, bound)))?
    } else if let Some((name, rest)) = split(text, " within ") {
        let (reach, bound) = split(rest, " of ")?;
        (name, Limits::Within(amount(reach).filter(|reach| *reach >= 0.0)?, bound))
    } else {
        split(text, " in ").map(|(name, range)| (name, Limits::In(range)))?
    };
    (!name.is_empty()).then(|| (unquoted(name), limits))
}

impl<'a> Limits<'a> {
    /// As limits of a measure.
    pub fn bounds(&self) -> Result<Vec<(Comparison, Bound<'a>)>, Mistake> {
        let between = |low, high| vec![(Comparison::AtLeast, low), (Comparison::AtMost, high)];
        match *self {
            Self::Sign(comparison, text) => Ok(vec![(comparison, bound(text, 0.0)?)]),
            Self::Within(reach, text) => Ok(between(bound(text, -reach)?, bound(text, reach)?)),
            Self::In(range) => {
                let help = "give both ends, the lower first, as in `0.3..0.9` or `30%..90%`";
                let refusal = || Mistake::new(format!("{} is not a range", quoted(range)), help);
                let (low, high) = split(range, "..")
                    .filter(|(low, high)| !low.is_empty() && !high.is_empty())
                    .filter(|_| !range.contains("..."))
                    .ok_or_else(refusal)?;
                let (low, high) = (bound(low, 0.0)?, bound(high, 0.0)?);
                let is_backwards = low.measure == high.measure
                    && low.section == high.section
                    && low.offset > high.offset;
                if is_backwards { Err(refusal()) } else { Ok(between(low, high)) }
            }
        }
    }
}

fn bound(text: &str, offset: f64) -> Result<Bound<'_>, Mistake> {
    if let Some(number) = amount(text) {
        return Ok(Bound { measure: None, section: None, offset: number + offset });
    } else if text.starts_with(|sign: char| sign.is_ascii_digit() || "+-.".contains(sign)) {
        let help = "write it like `0.6`, `60%` or `3/5`, without a thousands mark";
        return Err(Mistake::new(format!("{} is not a number", quoted(text)), help));
    }
    let shifted = [(" +", 1.0), (" -", -1.0)].into_iter().find_map(|(sign, factor)| {
        let (rest, shift) = split(text, sign)?;
        Some((rest, factor * amount(shift)?))
    });
    let (text, shift) = shifted.unwrap_or((text, 0.0));
    let (measure, section) = split_off(text, " of ");
    let (measure, section) = (Some(unquoted(measure)), section.map(unquoted));
    Ok(Bound { measure, section, offset: shift + offset })
}

pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    QUOTES.into_iter().find_map(inside).unwrap_or(text)
}

fn split_off<'a>(text: &'a str, mark: &str) -> (&'a str, Option<&'a str>) {
    split(text, mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// What stands around the first `mark` outside quotes. An apostrophe in a word is no quote.
fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let mut open = None;
    for (place, sign) in text.char_indices() {
        let end = place + mark.len();
        match open {
            None if text.get(place..end).is_some_and(|part| part.eq_ignore_ascii_case(mark)) => {
                return Some((text[..place].trim(), text[end..].trim()));
            }
            None if QUOTES.contains(&sign) && !text[..place].ends_with(char::is_alphanumeric) => {
                open = Some(sign)
            }
            Some(quote)
                if sign == quote && !text[place + 1..].starts_with(char::is_alphanumeric) =>
            {
                open = None
            }
            _ => {}
        }
    }
    None
}
