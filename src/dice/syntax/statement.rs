//! `let` and `process`, which may stand in a file, in a function and in a round.

use super::file::Parser;
use super::{Process, Result, Shape, Statement};
use crate::question::Mistake;
use compact_str::format_compact;

const EXAMPLE: &str = "process duel  start hp = 20  repeat hp = hp - d6  until hp <= 0";
const ROUNDS: &str = "rounds";

impl Parser<'_> {
    pub(super) fn statement(&mut self) -> Result<Option<Statement>> {
        if self.cursor.keyword("let") {
            let (name, span) = self.new_name("let attack = d20")?;
            self.cursor.require("=", "let attack = d20")?;
            let value = self.expression()?;
            let slot = self.names.define(&name, span, self.program)?;
            if let Shape::Call(function, _) = value.shape {
                self.names.calls.insert(slot, function);
            }
            Ok(Some(Statement::Set(slot, value)))
        } else if self.cursor.keyword("process") {
            self.nested(Self::process).map(|process| Some(Statement::Process(process)))
        } else {
            Ok(None)
        }
    }

    fn process(&mut self) -> Result<Process> {
        let ((name, span), outer) = (self.new_name(EXAMPLE)?, self.names.enter());
        let (mut variables, mut names) = (Vec::new(), Vec::new());
        let has_start = self.cursor.keyword("start");
        while !self.cursor.keyword("repeat") {
            let setting = self
                .cursor
                .attempt(|cursor| cursor.name().filter(|_| has_start && cursor.sign("=")));
            let Some((variable, span)) = setting else {
                let what = if has_start { "`repeat`" } else { "`start` or `repeat`" };
                return Err(self.cursor.wanted(what, format!("write it like `{EXAMPLE}`")));
            };
            if variable == ROUNDS {
                return Err(
                    span.slip("a process counts its `rounds` by itself", "give this another name")
                );
            }
            let value = self.expression()?;
            variables.push((self.names.define(&variable, span, self.program)?, value));
            names.push(variable);
            self.cursor.sign(",");
        }
        let mut round = Vec::new();
        while !self.cursor.keyword("until") {
            if let Some(statement) = self.statement()? {
                round.push(statement);
                continue;
            }
            let setting = self.cursor.attempt(|cursor| cursor.name().filter(|_| cursor.sign("=")));
            let Some((variable, span)) = setting else {
                let mut next = self.cursor.ahead();
                let help = match next.name() {
                    Some(_) if next.sign("+=") || next.sign("-=") => {
                        "write `hp += d6` as `hp = hp + d6`"
                    }
                    None if next.sees(char::is_numeric) => {
                        "for three rounds, write `start turn = 0`, `turn = turn + 1` and `until turn == 3`"
                    }
                    _ => {
                        "a round has lines like `hp = hp - d6` or `hp = if hit then hp - d6 else hp`, and ends with `until` and a condition"
                    }
                };
                return Err(self.cursor.wanted("`until`", help));
            };
            let Some(place) = names.iter().position(|name| *name == variable) else {
                let unknown = Mistake::unknown(
                    &variable,
                    "a variable of this process",
                    names.iter().map(|name| name.as_str()),
                );
                let help = format!(
                    "{}\ngive a new one a value after `start`, or name a roll of this round with `let`",
                    unknown.help
                );
                return Err(span.slip(unknown.message, help));
            };
            round.push(Statement::Set(variables[place].0, self.expression()?));
            self.cursor.sign(",");
        }
        let until = self.expression()?;
        self.names.leave(outer);
        let rounds = self.names.define(&format!("{name}.{ROUNDS}"), span, self.program);
        let rounds = rounds.map_err(|_| {
            span.slip(format!("a process cannot be named `{name}` here"), "pick another name")
        })?;
        for (variable, &(slot, _)) in names.iter().zip(&variables) {
            self.names.bind(format_compact!("{name}.{variable}"), slot);
        }
        Ok(Process { span, variables, rounds, round, until })
    }
}
