//! The outputs of a text.

use super::file::Parser;
use super::{Expr, Output, Result, Shape, Statement, Word};
use crate::question::spelling::quoted;

const MAX_OUTPUTS: usize = 100;

impl Parser<'_> {
    pub(super) fn output(&mut self) -> Result<()> {
        const EXAMPLE: &str = "output damage = 2d6";
        let (name, span) = self.new_name(EXAMPLE)?;
        let order = self.cursor.keyword("in").then(|| self.outcomes()).transpose()?;
        self.cursor.require("=", EXAMPLE)?;
        let (mut value, given, when) =
            (self.expression()?, self.after("given")?, self.after("when")?);
        // One that is not always asked for is not always worked out, so it cannot be used below.
        if when.is_none() {
            let slot = self.program.new_slot();
            let named = Expr { span: value.span, shape: Shape::Name(slot) };
            self.program
                .statements
                .push(Statement::Set(slot, std::mem::replace(&mut value, named)));
            if self.names.find(&name).is_none() {
                self.names.bind(name.clone(), slot);
            }
        }
        self.add_output(Output { name, span, value, order, given, when })
    }

    pub(super) fn lone_output(&mut self, value: Expr, given: Option<Expr>) -> Result<()> {
        let (name, span) = ("result".into(), value.span);
        self.add_output(Output { name, span, value, order: None, given, when: None })
    }

    fn outcomes(&mut self) -> Result<Vec<Word>> {
        const EXAMPLE: &str = "output result in [\"miss\", \"hit\"] = …";
        self.cursor.require("[", EXAMPLE)?;
        let mut words = Vec::new();
        for item in self.items("]")? {
            match item.shape {
                Shape::Word(word) if !words.contains(&word) => words.push(word),
                _ => {
                    let help = format!("write it like `{EXAMPLE}`");
                    return Err(item.span.slip("each outcome stands here once, in quotes", help));
                }
            }
        }
        Ok(words)
    }

    fn add_output(&mut self, output: Output) -> Result<()> {
        let (outputs, Output { name, span, .. }) = (&mut self.program.outputs, &output);
        if self.using.len() > 1 {
            return Ok(());
        } else if outputs.iter().any(|other| other.name == name) {
            return Err(span.slip(format!("two outputs are named {}", quoted(name)), "rename one"));
        } else if outputs.len() == MAX_OUTPUTS {
            return Err(
                span.slip(format!("a file may have {MAX_OUTPUTS} outputs"), "split it here")
            );
        }
        outputs.push(output);
        Ok(())
    }
}
