//! A rule file's parameters, which become fields like those of any other question, and what it
//! requires and assumes of them.

use super::domain::{EXAMPLE, Values};
use super::file::Parser;
use super::{Expr, Function, Param, Result, Shape, Span, Statement};
use crate::question::spelling::{label_of, quoted, same_word};
use crate::question::{Domain, Field, Value};
use compact_str::CompactString;

const ROLL_EXAMPLE: &str = "param bonus() = d6";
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

impl Parser<'_> {
    pub(super) fn assumption(&mut self) -> Result<()> {
        let Some((words, _)) = self.cursor.quote()? else { return self.param(true) };
        let when = self.after("when")?;
        self.program.statements.push(Statement::Assume(words, when));
        Ok(())
    }

    pub(super) fn requirement(&mut self) -> Result<()> {
        const EXAMPLE: &str = "require kept <= dice else \"you cannot keep more than you roll\"";
        let condition = self.expression()?;
        self.cursor.require("else", EXAMPLE)?;
        let words = self.rule(EXAMPLE)?;
        self.program.statements.push(Statement::Require(condition, words));
        Ok(())
    }

    fn rule(&mut self, example: &str) -> Result<CompactString> {
        let words = self.cursor.quote()?.map(|(words, _)| words).filter(|words| !words.is_empty());
        words.ok_or_else(|| {
            self.cursor.wanted("the rule, in quotes,", format!("write it like `{example}`"))
        })
    }

    pub(super) fn param(&mut self, is_assumed: bool) -> Result<()> {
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
        let mut field = Field {
            name: name.to_string().into(),
            label: label_of(&name).into(),
            is_assumed,
            ..Field::new("", "", Domain::Expression, "")
        };
        let (default, slot) = match self.cursor.attached("(") {
            true => (self.roll_param((name, span))?, self.program.new_slot()),
            false => {
                (self.value_param(&mut field, span)?, self.names.define(&name, span, self.program)?)
            }
        };
        field.help = self.cursor.comment().unwrap_or_default().to_owned().into();
        self.program.params.push(Param { span, slot, field, default });
        Ok(())
    }

    fn value_param(&mut self, field: &mut Field, span: Span) -> Result<Value> {
        let given = self.cursor.sign("=").then(|| self.sum()).transpose()?;
        let default = given.as_ref().and_then(|given| self.literal(given));
        match given.filter(|_| default.is_none()) {
            Some(Expr { span, shape: Shape::Dice(_) }) => {
                let help = format!(
                    "for a parameter that takes dice, write `{ROLL_EXAMPLE}`, and roll it with `bonus()`"
                );
                return Err(span.slip("this parameter takes plain values", help));
            }
            Some(formula) => {
                self.program.statements.push(Statement::Default(self.program.params.len(), formula))
            }
            None => {}
        }
        let values = if self.cursor.keyword("in") { self.values()? } else { Values::default() };
        field.domain = values.domain(span, &default)?;
        if !values.among.is_empty() {
            field.among =
                Some(values.among.iter().map(|item| item.read(field)).collect::<Result<_>>()?);
        }
        if self.cursor.keyword("else") {
            field.rule =
                Some(self.rule("param team in 2..9 else \"it takes two\"")?.as_str().into());
        }
        let default = default.map_or(Ok(Value::Empty), |default| default.read(field))?;
        if matches!(field.domain, Domain::Integer { .. } | Domain::Flag) {
            field.lever = default.number();
        }
        Ok(default)
    }

    /// It is a function, whose result a user may put another in the place of.
    fn roll_param(&mut self, name: (CompactString, Span)) -> Result<Value> {
        self.cursor.require(")", ROLL_EXAMPLE)?;
        self.cursor.require("=", ROLL_EXAMPLE)?;
        let mut result = self.expression()?;
        let default = Value::text_of(self.program.text(result.span));
        if let Some(Value::Text(text)) = self.inputs.get(self.program.params.len())
            && *text != default.text()
        {
            result = self.typed_roll(text)?;
        }
        self.program.has_dice = true;
        self.add_function(name, Function::of(Vec::new(), result)).map(|()| default)
    }
}
