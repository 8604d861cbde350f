//! A rule file's parameters, which become fields like those of any other question.

use super::file::Parser;
use super::{Expr, Param, Result, Shape, Span};
use crate::question::spelling::{quoted, same_word};
use crate::question::{Domain, Field, Value};

const EXAMPLE: &str = "param bonus = 0 in -5..5";
/// Where no range is stated.
const WIDEST: i64 = 1_000_000_000;
const MAX_PARAMS: usize = 400;
/// Keys of a section, and columns of its table.
const TAKEN: [&str; 22] = [
    "name",
    "note",
    "sweep",
    "expect",
    "grid",
    "method",
    "trials",
    "seed",
    "game",
    "file",
    "reason",
    "outcome",
    "probability",
    "at_least",
    "at_most",
    "remainder",
    "mean",
    "sd",
    "min",
    "median",
    "max",
    "off_by",
];

/// A value as it was typed, and the narrowest domain that has it.
struct Literal {
    text: String,
    span: Span,
    domain: Domain,
}

impl Parser<'_> {
    pub(super) fn param(&mut self) -> Result<()> {
        let (name, span) = self.new_name(EXAMPLE)?;
        let params = &self.program.params;
        if TAKEN.iter().any(|taken| same_word(&name, taken))
            || params.iter().any(|param| param.field.is_called(&name))
        {
            let help = "a scenario file or a table uses this name already: pick another";
            return Err(span.slip(format!("a parameter cannot be named {}", quoted(&name)), help));
        } else if params.len() == MAX_PARAMS {
            return Err(
                span.slip(format!("there are over {MAX_PARAMS} parameters"), "take some out")
            );
        }
        let default = self.cursor.sign("=").then(|| self.literal()).transpose()?;
        let (mut ends, mut among) = (Vec::new(), Vec::new());
        if self.cursor.keyword("in") {
            if self.cursor.sign("[") {
                while !self.cursor.sign("]") {
                    among.push(self.literal()?);
                    self.cursor.sign(",");
                }
            } else {
                ends.push(self.literal()?);
                if !self.cursor.dots() {
                    return Err(self.cursor.wanted("`..`", format!("write it like `{EXAMPLE}`")));
                }
                ends.push(self.literal()?);
            }
        }
        let mut label = name.replace('_', " ");
        label.get_mut(..1).map(str::make_ascii_uppercase);
        let mut field = Field {
            name: name.to_string().into(),
            label: label.into(),
            help: self.cursor.comment().unwrap_or_default().to_owned().into(),
            ..Field::new("", "", domain(span, &default, &ends, &among)?, "")
        };
        let read = |field: &Field, Literal { text, span, .. }: &Literal| {
            field.read(text).map_err(|mistake| span.blame(mistake))
        };
        if !among.is_empty() {
            field.among = Some(among.iter().map(|item| read(&field, item)).collect::<Result<_>>()?);
        }
        let default = default.map_or(Ok(Value::Empty), |default| read(&field, &default))?;
        if matches!(field.domain, Domain::Integer { .. } | Domain::Flag) {
            field.lever = default.number();
        }
        let slot = self.names.define(&name, span, self.program)?;
        self.program.params.push(Param { span, slot, field, default });
        Ok(())
    }

    fn literal(&mut self) -> Result<Literal> {
        let value = self.sum()?;
        let (text, domain) = match &value.shape {
            Shape::Truth(truth) => (truth.to_string(), Domain::Flag),
            Shape::Word(word) => (self.program.words[*word as usize].to_string(), Domain::Word),
            _ if let Some(number) = value.literal() => {
                (number.to_string(), Domain::Integer { min: number, max: number })
            }
            _ if is_fraction(&value) => {
                let text = self.cursor.text[value.span.bytes()].to_owned();
                (text, Domain::Fraction { min: 0, max: 0 })
            }
            _ => {
                let help = "give a number, `true`, `false` or words in quotes; dice go in a `let`, as in `let roll = (dice)d6`";
                return Err(value.span.slip("a parameter takes plain values", help));
            }
        };
        Ok(Literal { text, span: value.span, domain })
    }
}

fn is_fraction(value: &Expr) -> bool {
    match &value.shape {
        Shape::Number(..) => true,
        Shape::Negative(inner) => is_fraction(inner),
        Shape::Chain(above, rest) => {
            matches!(&rest[..], [(super::Operator::Over, below)] if above.literal().and(below.literal()).is_some())
        }
        _ => false,
    }
}

fn domain(
    name: Span,
    default: &Option<Literal>,
    ends: &[Literal],
    among: &[Literal],
) -> Result<Domain> {
    let all = || default.iter().chain(ends).chain(among);
    let [min, max] = match ends {
        [] => [-WIDEST, WIDEST],
        [
            Literal { domain: Domain::Integer { min, .. }, .. },
            Literal { domain: Domain::Integer { max, .. }, .. },
        ] if min <= max => [*min, *max],
        [first, .., last] | [first @ last] => {
            let help = "give two whole numbers, the lower first; a default such as `0.5` or `1.0` allows fractions between them";
            return Err(first.span.to(last.span).slip("this is not a range", help));
        }
    };
    match all().next().map(|first| first.domain) {
        None => Err(name.slip(
            "this parameter needs a default or a range",
            format!("write it like `{EXAMPLE}`"),
        )),
        Some(Domain::Word) if among.is_empty() => Err(name.slip(
            "this parameter does not list its words",
            "write it like `param stance = \"calm\" in [\"calm\", \"bold\"]`",
        )),
        Some(domain @ (Domain::Word | Domain::Flag)) => match all()
            .find(|other| std::mem::discriminant(&other.domain) != std::mem::discriminant(&domain))
        {
            Some(other) => Err(other.span.slip(
                "this is not like the parameter's other values",
                "give only numbers, or only words",
            )),
            None => Ok(domain),
        },
        _ if all().any(|value| matches!(value.domain, Domain::Fraction { .. })) => {
            Ok(Domain::Fraction { min, max })
        }
        _ => Ok(Domain::Integer { min, max }),
    }
}
