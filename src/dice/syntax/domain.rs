//! The values that a parameter takes, from its default and its range or list.

use super::file::Parser;
use super::{Expr, Function, Operator, Result, Shape, Span};
use crate::question::spelling::fraction;
use crate::question::{Domain, Field, Value};

pub const EXAMPLE: &str = "param bonus = 0 in -5..5";
/// Where no range is stated.
const WIDEST: i64 = 1_000_000_000;

/// A value as it was typed, and the narrowest domain that has it.
pub struct Literal {
    text: String,
    span: Span,
    domain: Domain,
}

/// What stands after `in`.
#[derive(Default)]
pub struct Values {
    ends: Vec<Literal>,
    pub among: Vec<Literal>,
}

impl Parser<'_> {
    pub(super) fn values(&mut self) -> Result<Values> {
        let mut values = Values::default();
        let functions = &self.names.functions;
        let table = self.cursor.attempt(|cursor| {
            let (name, span) = cursor.name()?;
            Some((*functions.get(&name)?, span))
        });
        if let Some((table, span)) = table {
            values.among = self.keys_of(&self.program.functions[table], span)?;
        } else if self.cursor.sign("[") {
            while !self.cursor.sign("]") {
                values.among.push(self.plain_value()?);
                self.cursor.sign(",");
            }
        } else {
            values.ends.push(self.plain_value()?);
            if !self.cursor.dots() {
                return Err(self.cursor.wanted("`..`", format!("write it like `{EXAMPLE}`")));
            }
            values.ends.push(self.plain_value()?);
        }
        Ok(values)
    }

    fn keys_of(&self, table: &Function, span: Span) -> Result<Vec<Literal>> {
        match &table.result.shape {
            Shape::Table(table) if table.has_words => {
                let words = table.rows.iter().map(|([word, _], _)| *word as usize);
                let texts = words.map(|word| self.program.words[word].to_string());
                Ok(texts.map(|text| Literal { text, span, domain: Domain::Word }).collect())
            }
            _ => {
                Err(span.slip("this is not a table of words", "give a range, or a list of values"))
            }
        }
    }

    fn plain_value(&mut self) -> Result<Literal> {
        let value = self.sum()?;
        let help = "give a number, `true`, `false` or words in quotes";
        self.literal(&value).ok_or_else(|| value.span.slip("a plain value is needed here", help))
    }

    pub(super) fn literal(&self, value: &Expr) -> Option<Literal> {
        let (text, domain) = match &value.shape {
            Shape::Truth(truth) => (truth.to_string(), Domain::Flag),
            Shape::Word(word) => (self.program.words[*word as usize].to_string(), Domain::Word),
            _ if let Some(number) = value.literal() => {
                (number.to_string(), Domain::Integer { min: number, max: number })
            }
            _ if is_fraction(value) => {
                let text = self.cursor.text[value.span.bytes()].to_owned();
                (text, Domain::Fraction { min: 0, max: 0 })
            }
            _ => return None,
        };
        Some(Literal { text, span: value.span, domain })
    }
}

fn is_fraction(value: &Expr) -> bool {
    match &value.shape {
        Shape::Number(..) => true,
        Shape::Negative(inner) => is_fraction(inner),
        Shape::Chain(above, rest) => {
            matches!(&rest[..], [(Operator::Over, below)] if above.literal().and(below.literal()).is_some())
        }
        _ => false,
    }
}

impl Literal {
    pub fn read(&self, field: &Field) -> Result<Value> {
        field.read(&self.text).map_err(|mistake| self.span.blame(mistake))
    }
}

impl Values {
    pub fn domain(&self, name: Span, default: &Option<Literal>) -> Result<Domain> {
        let Self { ends, among } = self;
        let all = || default.iter().chain(ends).chain(among);
        let [min, max] = match &ends[..] {
            [] => [-WIDEST, WIDEST],
            [first, last]
                if let [Some([min, 1]), Some([max, 1])] =
                    [first, last].map(|end| fraction(&end.text))
                    && min <= max =>
            {
                [min, max]
            }
            [first, .., last] | [first @ last] => {
                let help = "give two whole numbers, the lower first; one with a point, as in `0.0..1`, allows fractions between them";
                return Err(first.span.to(last.span).slip("this is not a range", help));
            }
        };
        let Some(first) = all().next().map(|first| first.domain) else {
            return Err(name.slip(
                "this parameter needs a range, or a plain default",
                format!("write it like `{EXAMPLE}`"),
            ));
        };
        let is_number = |domain| matches!(domain, Domain::Integer { .. } | Domain::Fraction { .. });
        let is_alike = |other: &&Literal| {
            is_number(first) && is_number(other.domain)
                || std::mem::discriminant(&other.domain) == std::mem::discriminant(&first)
        };
        match first {
            Domain::Word if among.is_empty() => Err(name.slip(
                "this parameter does not list its words",
                "write it like `param stance = \"calm\" in [\"calm\", \"bold\"]`",
            )),
            _ if let Some(other) = all().find(|other| !is_alike(other)) => Err(other.span.slip(
                "this is not like the parameter's other values",
                "give only numbers, or only words",
            )),
            Domain::Word | Domain::Flag => Ok(first),
            _ if all().any(|value| matches!(value.domain, Domain::Fraction { .. })) => {
                Ok(Domain::Fraction { min, max })
            }
            _ => Ok(Domain::Integer { min, max }),
        }
    }
}
