//! Dice expressions and rule files as kinds of question.

mod figures;
mod listing;
mod measures;
mod output;
mod pilot;
mod setting;
mod summary;

use super::syntax::{self, Loader, Program};
use crate::question::{
    Domain, Explanation, Field, Kind, Mistake, Objection, Question, Source, Value,
};
use setting::{Memory, Setting};
use std::sync::Arc;

const ROLL: &[Field] =
    &[Field::new("roll", "Roll", Domain::Expression, "A dice expression, such as 4d6kh3")];
const GAME: &[Field] = &[Field::new(
    "game",
    "Game",
    Domain::Text,
    "The name of a bundled game, or the path of a rule file",
)];

const AMOUNTS: &[&str] = &["mean", "sd", "min", "median", "max", "value"];

/// `[[dice]]`: each row has an expression of its own.
#[derive(Default)]
pub struct Expressions(Arc<Memory>);

/// `[[game]]`: the file that it names, and then that file's parameters.
pub struct RuleFile {
    program: Option<Arc<Program>>,
    fields: Vec<Field>,
    memory: Arc<Memory>,
}

impl Kind for Expressions {
    fn name(&self) -> &'static str {
        "dice"
    }

    fn fields(&self) -> &[Field] {
        ROLL
    }

    fn amounts(&self) -> &'static [&'static str] {
        AMOUNTS
    }

    fn is_surveyed_by_solving(&self) -> bool {
        true
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        let text = inputs[0].text();
        let no_files =
            |_: &_| Err(Mistake::new("an expression cannot use a file", "put it in a rule file"));
        let program =
            syntax::read(Source::new("", text).into(), &no_files, &[]).and_then(|program| {
                match program.params.first() {
                    Some(param) => Err(program.mistake(
                        param
                            .span
                            .slip("an expression cannot have parameters", "put it in a rule file"),
                    )),
                    None if program.outputs.len() != 1 => Err(Mistake::new(
                        "one `roll` is needed here",
                        "give an expression, such as `4d6kh3`",
                    )),
                    None => Ok(program),
                }
            });
        let program = program.map_err(|mistake| Objection::new([0usize], mistake))?.into();
        let key = text.bytes().map(i32::from).collect();
        Ok(Box::new(Setting { program, inputs: Vec::new(), key, memory: self.0.clone() }))
    }

    fn explain(&self, _: &[Value]) -> Option<Explanation> {
        None
    }
}

impl RuleFile {
    /// What a `[[game]]` is until its file has been read.
    pub fn unread() -> Self {
        Self { program: None, fields: GAME.into(), memory: Arc::default() }
    }

    pub fn read(source: Source, load: Loader) -> Result<Self, Mistake> {
        let program = syntax::read(source.into(), load, &[])?;
        let fields =
            GAME.iter().chain(program.params.iter().map(|param| &param.field)).cloned().collect();
        Ok(Self { program: Some(program.into()), fields, memory: Arc::default() })
    }

    pub fn has_outputs(&self) -> bool {
        self.program.as_ref().is_some_and(|program| !program.outputs.is_empty())
    }

    /// Each parameter, with its default unless that has to be given or is worked out.
    pub fn params(&self) -> impl Iterator<Item = (&Field, &Value)> {
        let params = self.program.iter().flat_map(|program| &program.params);
        params.map(|param| (&param.field, &param.default))
    }

    /// The comment at its top.
    pub fn about(&self) -> Option<String> {
        self.program.as_ref().map(|program| program.about.clone()).filter(|about| !about.is_empty())
    }
}

impl Kind for RuleFile {
    fn name(&self) -> &'static str {
        "game"
    }

    fn fields(&self) -> &[Field] {
        &self.fields
    }

    fn amounts(&self) -> &'static [&'static str] {
        AMOUNTS
    }

    fn is_surveyed_by_solving(&self) -> bool {
        true
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        let Some(program) = self.program.clone().filter(|_| self.has_outputs()) else {
            let help = "add a line such as `output damage = 2d6`";
            return Err(Objection::new(
                [0usize],
                Mistake::new("this rule file has no output", help),
            ));
        };
        let (mut values, mut key) = (Vec::new(), crate::question::Key::new());
        for (param, given) in program.params.iter().zip(&inputs[GAME.len()..]) {
            let value = if given.is_empty() { &param.default } else { given };
            key.extend(value.spelled().bytes().map(i32::from).chain([-1]));
            values.push(value.clone());
        }
        Ok(Box::new(Setting { program, inputs: values, key, memory: self.memory.clone() }))
    }

    fn explain(&self, _: &[Value]) -> Option<Explanation> {
        None
    }
}
