//! Words and numbers as people type them, and what to say when they are wrong.

use super::Source;
use compact_str::CompactString;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// What is wrong, and a way forward.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub message: String,
    pub help: String,
    /// Where it is, if that is inside a text with a language of its own.
    pub spot: Option<Box<Spot>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Mistake {
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into(), spot: None }
    }

    /// `word` is not `what` it should be: offers the nearest of `valid`, or else all of them.
    pub fn unknown<'a>(word: &str, what: &str, valid: impl IntoIterator<Item = &'a str>) -> Self {
        let valid: Vec<_> = valid.into_iter().collect();
        let help = match nearest(word, valid.iter().copied()) {
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None if valid.len() > 40 => format!("choose from {}, …", valid[..40].join(", ")),
            None => format!("choose from {}", valid.join(", ")),
        };
        Self::new(format!("{} is not {what}", quoted(word)), help)
    }
}

/// The letters and digits of a name, in lower case: "Opponent Circle" is `opponent_circle`.
fn letters(word: &str) -> impl Iterator<Item = char> {
    // Normalising is slow, and does nothing to ASCII.
    let (ascii, other) = if word.is_ascii() { (word, None) } else { ("", Some(word.nfkc())) };
    let letters = ascii.chars().chain(other.into_iter().flatten());
    letters.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Equal for the same word, however it is typed.
pub fn folded(word: &str) -> CompactString {
    Some(letters(word).collect::<CompactString>())
        .filter(|letters| !letters.is_empty())
        .unwrap_or_else(|| tidy(word))
}

pub fn same_word(typed: &str, name: &str) -> bool {
    // Most calls are settled by the first letter, or by a plain match.
    if let (Some(a), Some(b)) = (typed.bytes().next(), name.bytes().next())
        && a.is_ascii_alphanumeric()
        && b.is_ascii_alphanumeric()
        && !a.eq_ignore_ascii_case(&b)
    {
        return false;
    }
    typed.eq_ignore_ascii_case(name) || letters(typed).eq(letters(name))
}

/// A name as it is spelled in America, if that is different.
pub fn american(name: &str) -> Option<String> {
    let words = [("defence", "defense"), ("armour", "armor"), ("ageing", "aging")];
    let (ours, theirs) = words.into_iter().find(|(ours, _)| name.contains(ours))?;
    Some(name.replace(ours, theirs))
}

/// From 0 for words with nothing in common, to 1.
pub fn likeness(typed: &str, name: &str) -> f64 {
    let [typed, name] = [typed, name].map(|word| letters(word).take(60).collect::<String>());
    strsim::jaro_winkler(&typed, &name)
}

/// The valid word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    valid
        .into_iter()
        .map(|name| (likeness(word, name), name))
        .filter(|&(likeness, _)| likeness > 0.78)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// Drops the spaces, visible or not, around a text.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
    })
}

/// A user's own words, with accents in one form whichever system typed them.
pub fn tidy(text: &str) -> CompactString {
    let text = trimmed(text);
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Undoes typography: full-width digits, ellipses, and dashes that stand for a minus.
pub fn plain(text: &str) -> Cow<'_, str> {
    let text = trimmed(text);
    if text.is_ascii() {
        return text.into();
    }
    text.nfkc().map(|sign| if matches!(sign, '−' | '–' | '‐') { '-' } else { sign }).collect()
}

/// Reads `2`, `+2`, `2.0`, `2e0` and `1_000`. A number too large comes back as the largest.
pub fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let number: f64 = plain(text).replace('_', "").parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    })
}

/// Reads `0.25`, `0,25`, `25%` and `1/4`, but not `1,000`, which may mean either of two numbers.
pub fn amount(text: &str) -> Option<f64> {
    let text = plain(text);
    let is_grouped = text.split_once(',').is_some_and(|(whole, rest)| {
        whole.contains(|digit| ('1'..='9').contains(&digit))
            && rest.bytes().take_while(u8::is_ascii_digit).count() == 3
    });
    let text = text.replace(',', ".");
    let (above, below) = text
        .strip_suffix('%')
        .map(|percent| (percent, "100"))
        .or(text.split_once('/'))
        .unwrap_or((&text, "1"));
    let [above, below] = [above, below].map(|part| part.trim().parse::<f64>().ok());
    Some(above? / below?).filter(|amount| amount.abs() < 1e15 && !is_grouped)
}

/// Reads `3`, `-0.25`, `25%` and `1/4`, as a numerator and a denominator in lowest terms.
pub fn fraction(text: &str) -> Option<[i64; 2]> {
    let text = plain(text).replace(' ', "");
    let (above, below) = text
        .strip_suffix('%')
        .map(|above| (above, "100"))
        .or(text.split_once('/'))
        .unwrap_or((&text, "1"));
    let (whole, decimals) = above.split_once('.').unwrap_or((above, ""));
    let above: i64 = [whole, decimals].concat().parse().ok()?;
    let below =
        below.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(decimals.len() as u32)?)?;
    let common = num_integer::gcd(above.checked_abs()?, below.max(1));
    let parts = [above / common, below / common];
    (below > 0 && parts.iter().all(|part| part.abs() < 10i64.pow(18))).then_some(parts)
}

/// What stands between the commas that are outside all brackets and quotes. A process has such
/// commas of its own, and is left whole.
pub fn unbracketed_parts(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted, is_program) = (0, false, text.to_lowercase().contains("repeat"));
    text.split(move |sign| {
        is_quoted ^= sign == '"';
        depth += i32::from(!is_quoted && "([{".contains(sign))
            - i32::from(!is_quoted && ")]}".contains(sign));
        sign == ',' && depth == 0 && !is_quoted && !is_program
    })
}

/// A user's words inside a message, cut to a readable length.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// A name as a heading: `combat_skill` is "Combat skill".
pub fn label_of(name: &str) -> String {
    let mut label = name.replace('_', " ");
    label.get_mut(..1).map(str::make_ascii_uppercase);
    label
}

/// `1 die`, `2 dice`
pub fn counted(count: impl Into<i64>, one: &str, many: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), if count.abs() == 1 { one } else { many })
}

/// `a, b and c`
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, most)) if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `1,000,000`
pub fn grouped(number: impl itoa::Integer) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    let first_digit = usize::from(text.starts_with('-'));
    for place in (first_digit + 1..=text.len().saturating_sub(3)).rev().step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_typed() {
        for text in ["2", "+2", " 2 ", "2.0", "2.00E+00", "２", "0_2"] {
            assert_eq!(whole_number(text), Some(2), "{text}");
        }
        assert_eq!(whole_number("−3"), Some(-3));
        for text in ["", "2.5", "two", "NaN", "inf", "2-", "(2)", "1 2"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }

    #[test]
    fn digits_are_grouped_in_threes() {
        let texts = [0, 999, 1_000, -100, -10_000, 1_234_567].map(grouped);
        assert_eq!(texts, ["0", "999", "1,000", "-100", "-10,000", "1,234,567"]);
    }
}
