//! Signs, names, numbers and quotes, as people type them. Spaces matter in dice notation, so the
//! parser reads letters and not tokens.

use super::{Comparison, Result, Slip, Span};
use crate::question::spelling::{quoted, tidy};
use compact_str::CompactString;
use unicode_normalization::UnicodeNormalization;

/// Products of two such numbers are as large as a result may be.
const MAX_DIGITS: usize = 18;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a str,
    pub file: u8,
    pub at: usize,
}

/// The letter that a word processor or a wide keyboard meant.
fn plain(letter: char) -> char {
    match letter {
        _ if letter.is_ascii() => letter.to_ascii_lowercase(),
        '−' | '–' | '‐' | '‑' | '—' => '-',
        '×' | '·' | '∗' => '*',
        '÷' | '∕' => '/',
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' | '‚' => '\'',
        '\u{feff}' | '\u{200b}' => ' ',
        '！'..='～' => letter.nfkc().next().unwrap_or(letter).to_ascii_lowercase(),
        _ => letter,
    }
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric()
        || letter == '_'
        || unicode_normalization::char::is_combining_mark(letter)
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub fn sees(&self, test: impl Fn(char) -> bool) -> bool {
        self.peek().is_some_and(test)
    }

    fn advance(&mut self) {
        self.at += self.rest().chars().next().map_or(0, char::len_utf8);
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while self.sees(&test) {
            self.advance();
        }
        &self.text[start..self.at]
    }

    /// A copy that stands after any spaces and comments.
    pub fn ahead(mut self) -> Self {
        self.take_while(char::is_whitespace);
        while self.peek() == Some('#') {
            self.take_while(|letter| letter != '\n');
            self.take_while(char::is_whitespace);
        }
        self
    }

    /// Passes spaces and comments, and tells where the next thing starts.
    pub fn start(&mut self) -> usize {
        self.spaces().at
    }

    pub fn spaces(&mut self) -> &mut Self {
        *self = self.ahead();
        self
    }

    /// Moves on only if `read` finds something.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut copy = *self;
        read(&mut copy).inspect(|_| *self = copy)
    }

    /// Takes these letters if they stand right here.
    pub fn attached(&mut self, letters: &str) -> bool {
        let all = |copy: &mut Self| {
            letters.chars().try_for_each(|letter| (copy.peek()? == letter).then(|| copy.advance()))
        };
        self.attempt(all).is_some()
    }

    pub fn sign(&mut self, sign: &str) -> bool {
        self.attempt(|copy| copy.spaces().attached(sign).then_some(())).is_some()
    }

    pub fn keyword(&mut self, word: &str) -> bool {
        self.attempt(|copy| (copy.sign(word) && !copy.sees(is_in_name)).then_some(())).is_some()
    }

    pub fn dots(&mut self) -> bool {
        self.sign("...") || self.sign("..") || self.sign("…")
    }

    /// A name in lower case.
    pub fn name(&mut self) -> Option<(CompactString, Span)> {
        self.attempt(|copy| {
            let start = copy.start();
            copy.sees(|letter| letter.is_alphabetic() || letter == '_').then_some(())?;
            let name = tidy(copy.take_while(is_in_name)).to_lowercase();
            Some((name, copy.since(start)))
        })
    }

    /// A comparison that stands right here.
    pub fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::{AtLeast, AtMost, Equal, Less, More, Unequal};
        let signs: [(&[&str], _); 6] = [
            (&["<=", "≤", "=<"], AtMost),
            (&[">=", "≥", "=>"], AtLeast),
            (&["!=", "≠", "<>"], Unequal),
            (&["==", "="], Equal),
            (&["<"], Less),
            ([">"].as_slice(), More),
        ];
        let found = signs.iter().find(|(signs, _)| signs.iter().any(|sign| self.attached(sign)));
        found.map(|&(_, comparison)| comparison)
    }

    /// Digits that stand right here, and how many there were.
    fn digits(&mut self) -> Result<Option<(i64, u32)>> {
        let start = self.at;
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        let count = digits.chars().count();
        if count > MAX_DIGITS {
            let help = format!("a number may have {MAX_DIGITS} digits");
            return Err(self.since(start).slip("this number is too long", help));
        }
        let values = digits.chars().filter_map(|digit| plain(digit).to_digit(10));
        let number = values.fold(0, |number, digit| 10 * number + i64::from(digit));
        Ok((count > 0).then_some((number, count as u32)))
    }

    pub fn whole(&mut self) -> Result<Option<i64>> {
        Ok(self.digits()?.map(|(number, _)| number))
    }

    /// `3`, `0.25` or `.5`, as a numerator and a denominator.
    pub fn number(&mut self) -> Result<Option<(i64, i64)>> {
        let (start, whole) = (self.at, self.whole()?);
        let mut after = *self;
        let Some((decimals, places)) = (if after.attached(".") { after.digits()? } else { None })
        else {
            return Ok(whole.map(|whole| (whole, 1)));
        };
        *self = after;
        let scale = 10i64.pow(places);
        match whole.unwrap_or(0).checked_mul(scale).filter(|&whole| whole < 10i64.pow(18)) {
            Some(whole) => Ok(Some((whole + decimals, scale))),
            None => Err(self.since(start).slip("this number is too long", "give fewer decimals")),
        }
    }

    /// Words in quotes.
    pub fn quote(&mut self) -> Result<Option<(CompactString, Span)>> {
        let mut copy = self.ahead();
        let Some(mark) = copy.peek().filter(|mark| matches!(mark, '"' | '\'')) else {
            return Ok(None);
        };
        let start = copy.at;
        copy.advance();
        let words = tidy(copy.take_while(|letter| letter != mark && letter != '\n'));
        if copy.peek() != Some(mark) {
            let help = format!("end the words with {mark} on the same line");
            return Err(copy.since(start).slip("this quote is not closed", help));
        }
        copy.advance();
        *self = copy;
        Ok(Some((words, self.since(start))))
    }

    /// The comment that ends this line.
    pub fn comment(mut self) -> Option<&'a str> {
        self.take_while(|letter| letter.is_whitespace() && letter != '\n');
        self.attached("#").then(|| self.take_while(|letter| letter != '\n').trim())
    }

    pub fn since(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.at as u32 }
    }

    /// The next word or sign, or else the place after the last.
    pub fn next_span(&self) -> Span {
        let mut copy = self.ahead();
        let start = copy.at;
        if copy.peek().is_none() {
            return self.since(self.at);
        } else if copy.take_while(is_in_name).is_empty() {
            copy.advance();
        }
        copy.since(start)
    }

    /// The complaint that `what` does not come next.
    pub fn wanted(&self, what: &str, help: impl Into<String>) -> Slip {
        let span = self.next_span();
        match &self.text[span.bytes()] {
            "" => span.slip(format!("{what} is missing at the end"), help),
            found => span.slip(format!("{what} should stand here, not {}", quoted(found)), help),
        }
    }

    pub fn require(&mut self, sign: &str, example: &str) -> Result<()> {
        let is_word = sign.starts_with(char::is_alphabetic);
        match if is_word { self.keyword(sign) } else { self.sign(sign) } {
            true => Ok(()),
            false => Err(self.wanted(&format!("`{sign}`"), format!("write it like `{example}`"))),
        }
    }
}
