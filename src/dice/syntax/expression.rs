//! Expressions, from the loosest operator to the tightest.

use super::builtin::SIGNATURES;
use super::file::Parser;
use super::names::KEYWORDS;
use super::{Builtin, Comparison, Expr, Operator, Result, Shape, Span};
use crate::question::Mistake;
use crate::question::spelling::counted;
use compact_str::format_compact;

const MAX_NESTING: usize = 50;

impl Parser<'_> {
    pub(super) fn made(&self, start: usize, shape: Shape) -> Expr {
        Expr { span: self.cursor.since(start), shape }
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let message = format!("this is nested over {MAX_NESTING} deep");
            return Err(self.cursor.next_span().slip(message, "name its parts with `let`"));
        }
        let read = read(self);
        self.depth -= 1;
        read
    }

    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| parser.chain(0))
    }

    fn conditional(&mut self, start: usize) -> Result<Expr> {
        const EXAMPLE: &str = "if d20 >= 11 then d8 else 0";
        let mut cases = Vec::new();
        loop {
            let condition = self.expression()?;
            self.cursor.require("then", EXAMPLE)?;
            cases.push((condition, self.expression()?));
            self.cursor.require("else", EXAMPLE)?;
            if !self.cursor.keyword("if") {
                let otherwise = Box::new(self.expression()?);
                return Ok(self.made(start, Shape::If(cases, otherwise)));
            }
        }
    }

    /// The ranks are `or`, `and`, sums and products.
    fn chain(&mut self, rank: u8) -> Result<Expr> {
        let operand = |parser: &mut Self| match rank {
            1 => parser.denial(),
            3 => parser.signed(),
            _ => parser.chain(rank + 1),
        };
        let (start, first) = (self.cursor.start(), operand(self)?);
        let mut rest = Vec::new();
        while let Some(operator) = self.operator(rank) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.made(start, Shape::Chain(first.into(), rest)) })
    }

    pub(super) fn sum(&mut self) -> Result<Expr> {
        self.chain(2)
    }

    fn operator(&mut self, rank: u8) -> Option<Operator> {
        let before = self.cursor;
        self.cursor.attempt(|cursor| match rank {
            0 => cursor.keyword("or").then_some(Operator::Or),
            1 => cursor.keyword("and").then_some(Operator::And),
            2 if cursor.sign("+") => Some(Operator::Plus),
            // `-3` at the start of a line begins a row of a table, where `- 3` would go on.
            2 if cursor.sign("-") => {
                let opens_line = before.text[before.at..cursor.at].contains('\n');
                (!opens_line || cursor.sees(char::is_whitespace)).then_some(Operator::Minus)
            }
            3 if cursor.sign("*") => Some(Operator::Times),
            3 if cursor.sign("/") => Some(Operator::Over),
            _ => None,
        })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        self.cursor.attempt(|cursor| cursor.spaces().comparison())
    }

    fn denial(&mut self) -> Result<Expr> {
        let start = self.cursor.start();
        if self.cursor.keyword("not") {
            let inner = self.nested(Self::denial)?;
            return Ok(self.made(start, Shape::Not(inner.into())));
        }
        let left = Box::new(self.sum()?);
        let shape = if let Some(comparison) = self.comparison() {
            let right = Box::new(self.sum()?);
            self.seek(&right);
            Shape::Compare(left, comparison, right)
        } else if self.cursor.keyword("in") {
            let among = self.range(Self::sum)?;
            self.seek(&among);
            Shape::Within(left, among.into())
        } else {
            return Ok(*left);
        };
        if self.comparison().is_some() {
            let help = "join two with `and`, or test a range, as in `d20 in 5..10`";
            return Err(self.cursor.since(start).slip("comparisons cannot be chained", help));
        }
        Ok(self.made(start, shape))
    }

    fn seek(&mut self, sought: &Expr) {
        match &sought.shape {
            Shape::Word(word) => self.names.seek(*word, sought.span),
            Shape::List(items) => items.iter().for_each(|item| self.seek(item)),
            _ => {}
        }
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.cursor.start();
        if self.cursor.sign("-") {
            let inner = self.nested(Self::signed)?;
            return Ok(self.made(start, Shape::Negative(inner.into())));
        }
        self.cursor.sign("+");
        let atom = self.atom()?;
        self.indexed(start, atom)
    }

    fn indexed(&mut self, start: usize, list: Expr) -> Result<Expr> {
        if matches!(list.shape, Shape::Dice(_) | Shape::Number(..)) || !self.cursor.attached("[") {
            return Ok(list);
        }
        let index = self.expression()?;
        self.cursor.require("]", "row[2]")?;
        let item = self.made(start, Shape::Index(list.into(), index.into()));
        self.nested(|parser| parser.indexed(start, item))
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.cursor.start();
        if self.sees_dice(false) {
            return self.dice(start, None);
        }
        let shape = if let Some((above, below)) = self.cursor.number()? {
            let is_percent = below < 1 << 50
                && self
                    .cursor
                    .attempt(|cursor| {
                        (cursor.attached("%") && !cursor.ahead().sees(|next| next.is_ascii_digit()))
                            .then_some(())
                    })
                    .is_some();
            let below = if is_percent { 100 * below } else { below };
            return self.perhaps_counting(self.made(start, Shape::Number(above, below)));
        } else if let Some(inner) = self.parenthesised()? {
            return self.perhaps_counting(inner);
        } else if let Some((text, span)) = self.cursor.quote()? {
            Shape::Word(self.names.word(text, span, self.program)?)
        } else if self.cursor.sign("[") {
            Shape::List(self.items("]")?)
        } else if self.cursor.keyword("if") {
            return self.conditional(start);
        } else if let Some(truth) = self.truth() {
            Shape::Truth(truth)
        } else if let Some((name, span)) = self
            .cursor
            .attempt(|cursor| cursor.name().filter(|(name, _)| !KEYWORDS.contains(&&**name)))
        {
            self.named(&name, span)?
        } else {
            let help = match self.cursor.peek() {
                Some('{') => "for a mixed pool, write `pool(2d6, d8)` or `highest(2, 2d6, d8)`",
                _ => "give dice such as `2d6`, a number or a name",
            };
            return Err(self.cursor.wanted("a value", help));
        };
        Ok(self.made(start, shape))
    }

    pub(super) fn truth(&mut self) -> Option<bool> {
        [true, false].into_iter().find(|truth| self.cursor.keyword(&truth.to_string()))
    }

    /// An expression whose `(` stands right here.
    pub(super) fn parenthesised(&mut self) -> Result<Option<Expr>> {
        let start = self.cursor.at;
        if !self.cursor.attached("(") {
            return Ok(None);
        }
        let inner = self.expression()?;
        self.close(")")?;
        Ok(Some(self.made(start, inner.shape)))
    }

    fn close(&mut self, bracket: &str) -> Result<()> {
        match self.cursor.sign(bracket) {
            true => Ok(()),
            false => Err(self.cursor.wanted(
                &format!("`{bracket}`"),
                "close each bracket, and put an operator or a comma between two values",
            )),
        }
    }

    fn perhaps_counting(&mut self, count: Expr) -> Result<Expr> {
        if self.sees_dice(true) {
            self.dice(count.span.start as usize, Some(count))
        } else {
            Ok(count)
        }
    }

    pub(super) fn named(&mut self, name: &str, span: Span) -> Result<Shape> {
        if self.cursor.attached("(") {
            return self.call(name, span);
        }
        let result = self.cursor.attempt(|cursor| cursor.attached(".").then(|| cursor.name())?);
        let call = self.names.find(name).and_then(|slot| self.names.calls.get_key_value(&slot));
        let (name, span) = match result {
            Some((part, end)) if let Some((&call, &function)) = call => {
                let parts = || {
                    self.program.functions[function]
                        .parts
                        .iter()
                        .filter(|(name, _)| !name.contains('.'))
                };
                let names = parts().map(|(name, _)| name.as_str());
                let unknown = || match parts().next() {
                    Some(_) => end.blame(Mistake::unknown(&part, "named in this function", names)),
                    None => end.slip(
                        format!("`{name}` has no parts"),
                        "name them in its function, with `let`",
                    ),
                };
                return parts()
                    .find(|(name, _)| *name == part)
                    .map(|&(_, slot)| Shape::Part(call, slot))
                    .ok_or_else(unknown);
            }
            Some((result, end)) => (format_compact!("{name}.{result}"), span.to(end)),
            None => (name.into(), span),
        };
        self.names.find(&name).map(Shape::Name).ok_or_else(|| self.names.unknown_value(&name, span))
    }

    fn call(&mut self, name: &str, span: Span) -> Result<Shape> {
        let own = self.names.functions.get(name).copied();
        let builtin = SIGNATURES.iter().find(|signature| signature.name() == name);
        if own.is_none() && builtin.is_none() {
            return Err(self.names.unknown_function(name, span));
        }
        let arguments = self.items(")")?;
        let help = match (own, builtin) {
            (Some(function), _) => match self.program.functions[function].params.len() {
                count if count == arguments.len() => return Ok(Shape::Call(function, arguments)),
                count => format!("it takes {}", counted(count as i64, "value", "values")),
            },
            (_, Some(signature)) if signature.arguments.contains(&arguments.len()) => {
                if matches!(signature.builtin, Builtin::Count | Builtin::Only | Builtin::Reroll) {
                    arguments[1..].iter().for_each(|test| self.seek(test));
                    arguments[1..].iter().try_for_each(refuse_dashed_range)?;
                }
                self.program.has_dice |=
                    matches!(signature.builtin, Builtin::Chance | Builtin::Draw);
                return Ok(Shape::Builtin(signature.builtin, arguments));
            }
            (_, signature) => {
                let example = signature.map_or("", |signature| signature.example);
                let one_die = match name {
                    "max" => "; for the best die of a pool, `highest(3d6)`",
                    "min" => "; for the worst die of a pool, `lowest(3d6)`",
                    _ => "",
                };
                format!("write it like `{example}`{one_die}")
            }
        };
        let given = counted(arguments.len() as i64, "value", "values");
        Err(self
            .cursor
            .since(span.start as usize)
            .slip(format!("`{name}` cannot take {given}"), help))
    }

    /// What stands between commas, up to `bracket`.
    pub(super) fn items(&mut self, bracket: &str) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.cursor.sign(bracket) {
            let start = self.cursor.start();
            items.push(match self.comparison() {
                Some(comparison) => {
                    let bound = self.nested(Self::sum)?;
                    self.made(start, Shape::Bound(comparison, bound.into()))
                }
                None => self.range(Self::expression)?,
            });
            if !self.cursor.sign(",") {
                return self.close(bracket).map(|()| items);
            }
        }
        Ok(items)
    }

    /// What `end` reads, or a range of two such.
    fn range(&mut self, end: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.cursor.start();
        let first = if self.cursor.dots() {
            None
        } else {
            let first = end(self)?;
            if !self.cursor.dots() {
                return Ok(first);
            }
            Some(first.into())
        };
        let is_open = self.cursor.ahead().sees(|letter| ",)]}".contains(letter));
        let last = if is_open { None } else { Some(self.nested(Self::sum)?.into()) };
        let ends = [&first, &last]
            .map(|end: &Option<Box<Expr>>| end.as_ref().and_then(|end| end.literal()));
        if matches!(ends, [Some(first), Some(last)] if first > last) {
            return Err(self
                .cursor
                .since(start)
                .slip("this range runs backwards", "put the lower number first"));
        }
        Ok(self.made(start, Shape::Range(first, last)))
    }
}

/// `5-6`, where faces are named.
fn refuse_dashed_range(test: &Expr) -> Result<()> {
    let Shape::Chain(first, rest) = &test.shape else { return Ok(()) };
    match (first.literal(), &rest[..]) {
        (Some(first), [(Operator::Minus, last)]) if let Some(last) = last.literal() => Err(test
            .span
            .slip("this subtracts, and is not a range", format!("write `{first}..{last}`"))),
        _ => Ok(()),
    }
}
