//! A lookup table, which becomes a function of its key.

use super::file::Parser;
use super::{Expr, Function, Result, Shape, Table};

impl Parser<'_> {
    pub(super) fn table(&mut self) -> Result<()> {
        const EXAMPLE: &str = "table reaction = { 2..6: \"wary\", 7..: \"friendly\" }";
        let name = self.new_name(EXAMPLE)?;
        self.cursor.require("=", EXAMPLE)?;
        self.cursor.require("{", EXAMPLE)?;
        let key = self.program.new_slot();
        let (mut rows, mut otherwise, mut has_words) = (Vec::new(), None, None);
        while !self.cursor.sign("}") {
            let start = self.cursor.start();
            let keys = if self.cursor.keyword("else") { None } else { Some(self.keys(EXAMPLE)?) };
            let span = self.cursor.since(start);
            self.cursor.require(":", EXAMPLE)?;
            let result = self.expression()?;
            let is_wrong = match keys {
                Some((keys, is_word)) => {
                    rows.push((keys, result, span));
                    *has_words.get_or_insert(is_word) != is_word
                }
                None => otherwise.replace(result).is_some(),
            };
            if is_wrong {
                return Err(span.slip(
                    "this row does not go with those above it",
                    "a table has either numbers or words on the left, and one `else` at most",
                ));
            }
            self.cursor.sign(",");
        }
        rows.sort_by_key(|&(keys, ..)| keys);
        if let Some([_, (.., span)]) = rows.array_windows().find(|[a, b]| a.0[1] >= b.0[0]) {
            return Err(span.slip("this row overlaps another", "give each value one row"));
        }
        let rows = rows.into_iter().map(|(keys, result, _)| (keys, result)).collect();
        let table = Table { key, has_words: has_words == Some(true), rows, otherwise };
        let result = Expr { span: name.1, shape: Shape::Table(table.into()) };
        self.add_function(name, Function::of(vec![key], result))
    }

    /// The first and last key of a row, and whether it is a word.
    fn keys(&mut self, example: &str) -> Result<([i64; 2], bool)> {
        if let Some((text, span)) = self.cursor.quote()? {
            return Ok(([self.names.word(text, span, self.program)?.into(); 2], true));
        }
        let (start, first) = (self.cursor.start(), self.signed_whole()?);
        let keys = match first {
            _ if self.cursor.dots() => {
                [first.unwrap_or(i64::MIN), self.signed_whole()?.unwrap_or(i64::MAX)]
            }
            Some(key) => [key; 2],
            None => {
                return Err(self
                    .cursor
                    .wanted("a row or `}`", format!("write it like `{example}`")));
            }
        };
        match keys[0] > keys[1] {
            true => Err(self
                .cursor
                .since(start)
                .slip("this range runs backwards", "put the lower number first")),
            false => Ok((keys, false)),
        }
    }

    fn signed_whole(&mut self) -> Result<Option<i64>> {
        let mut cursor = self.cursor.ahead();
        let sign = if cursor.attached("+") || !cursor.attached("-") { 1 } else { -1 };
        let number = cursor.whole()?.inspect(|_| self.cursor = cursor);
        Ok(number.map(|number| sign * number))
    }
}
