//! Keeps users' text as text, in each place where it could become something else.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::borrow::Cow;
use std::fmt::Display;

/// Signs that move the cursor, change colours or reverse the text around them.
fn is_unruly(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn tamed<'a>(text: &'a str, spared: &[char]) -> Cow<'a, str> {
    let must_go = |sign: char| is_unruly(sign) && !spared.contains(&sign);
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) || !text.contains(must_go) {
        return text.into();
    }
    let replacement =
        |sign: char| if sign.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|sign| if must_go(sign) { replacement(sign) } else { sign }).collect()
}

/// One line that is safe to show in a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    tamed(text, &[])
}

/// Writes a cell that stays one cell, and that no spreadsheet runs as a formula.
pub fn csv(text: &str, out: &mut Vec<u8>) {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return out.extend_from_slice(text.as_bytes());
    }
    let text = tamed(text, &['\n', '\t']);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let guard = if is_formula { "'" } else { "" };
    // Some locales split at semicolons, where an unquoted cell's second half could be a formula.
    let cell = match text.contains([',', ';', '\t', '\n', '"']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    };
    out.extend_from_slice(cell.as_bytes());
}

/// One line with no markup in it, for a heading, a paragraph or a table cell.
pub fn markdown(text: &str) -> String {
    let text = printable(text);
    // A paragraph that opens with a sign, or with digits and a dot, would become a list or a rule.
    let opening = text.find(|sign: char| !sign.is_ascii_digit());
    let mut escaped = String::with_capacity(text.len());
    for (place, sign) in text.char_indices() {
        let opens_block = Some(place) == opening
            && if place == 0 { matches!(sign, '-' | '+' | '=') } else { matches!(sign, '.' | ')') }
            && !text[place + 1..].starts_with(char::is_alphanumeric);
        match sign {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            _ if opens_block || "\\`*_[]|~#$".contains(sign) => escaped.extend(['\\', sign]),
            _ => escaped.push(sign),
        }
    }
    escaped
}

/// One line with no markup in it, for an element or an attribute of HTML, SVG or XML.
pub fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for sign in printable(text).chars() {
        match sign {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(sign),
        }
    }
    escaped
}

/// A relative path as the target of a link.
pub fn url(path: &str) -> impl Display {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, ESCAPED)
}
