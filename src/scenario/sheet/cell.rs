//! One cell, as a spreadsheet in any locale writes it.

use crate::question::spelling::{quoted, tidy, whole_number};
use crate::question::{Domain, Field, Mistake, Value};

use crate::scenario::Library;

pub fn words(text: &str) -> Value {
    if text.is_empty() { Value::Empty } else { Value::Text(tidy(text)) }
}

pub fn read(text: &str, field: &Field) -> Result<Value, Mistake> {
    if text.is_empty() {
        return Ok(Value::Empty);
    }
    if field.domain.schema().is_some() {
        return Library::default().read(field, text);
    }
    let mark = text
        .bytes()
        .position(|byte| matches!(byte, b',' | b'.'))
        .filter(|_| !matches!(field.domain, Domain::List));
    let Some((whole, decimals)) = mark.map(|mark| (&text[..mark], &text[mark + 1..])) else {
        return field.read(text).map_err(|mistake| one_value_only(text, field).unwrap_or(mistake));
    };
    let is_thousands = decimals.len() == 3 && decimals.bytes().all(|digit| digit.is_ascii_digit());
    let as_thousands = format!("{whole}{decimals}");
    if is_thousands
        && whole_number(whole).is_some_and(|whole| whole != 0)
        && field.read(&as_thousands).is_ok()
    {
        return Err(Mistake::new(
            format!("{} may have a decimal mark or a thousands mark", quoted(text)),
            format!("write it without the mark, as {whole} or {as_thousands}"),
        ));
    }
    let with_decimal_point = field.read(&format!("{whole}.{decimals}"));
    with_decimal_point
        .or_else(|_| field.read(text))
        .map_err(|mistake| one_value_only(text, field).unwrap_or(mistake))
}

fn one_value_only(text: &str, field: &Field) -> Option<Mistake> {
    field.read_values(text).ok()?;
    Some(Mistake::new(
        format!("{} is not a single value of `{}`", quoted(text), field.name),
        format!(
            "a cell holds one whole number or word; to try several, use `--set {}=VALUES`",
            field.name
        ),
    ))
}
