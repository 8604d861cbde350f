//! A whole text: its definitions and the files that it uses.

use super::cursor::Cursor;
use super::names::Names;
use super::{Expr, Function, Program, Result, Slip, Span};
use crate::question::spelling::quoted;
use crate::question::{Mistake, Source, Value};
use compact_str::CompactString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Fetches a file that another names; the library opens none itself.
pub type Loader<'a> = &'a dyn Fn(&Path) -> std::result::Result<Source, Mistake>;

/// With these limits a [`Span`] fits in one number.
pub const MAX_BYTES: usize = 1 << 20;
const MAX_FILES: usize = 100;
/// The words that a definition begins with.
pub const OPENINGS: [&str; 9] =
    ["let", "param", "assume", "require", "output", "function", "table", "process", "use"];

pub struct Parser<'a> {
    pub(super) cursor: Cursor<'a>,
    pub(super) program: &'a mut Program,
    pub(super) names: &'a mut Names,
    pub(super) depth: usize,
    pub(super) inputs: &'a [Value],
    load: Loader<'a>,
    /// The files being read, this one last.
    pub(super) using: Vec<PathBuf>,
}

/// Of `inputs`, which go with the parameters, only dice matter: they become part of the program.
pub fn read(
    source: Arc<Source>,
    load: Loader,
    inputs: &[Value],
) -> std::result::Result<Program, Mistake> {
    let (mut program, mut names) = (Program::default(), Names::default());
    let comments = source.text.trim_start().lines().map_while(|line| line.strip_prefix('#'));
    program.about = comments
        .take_while(|line| !line.trim().is_empty())
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    let cursor = Cursor { text: "", file: 0, at: 0 };
    let (depth, using) = (0, Vec::new());
    let read =
        Parser { cursor, program: &mut program, names: &mut names, depth, inputs, load, using }
            .within(source, |parser| parser.file());
    match read.and_then(|()| names.check_sought(&program)) {
        Ok(()) => Ok(program),
        Err(slip) => Err(program.mistake(slip)),
    }
}

impl Parser<'_> {
    /// Reads another text into the same program.
    fn within<T>(
        &mut self,
        source: Arc<Source>,
        read: impl FnOnce(&mut Parser) -> Result<T>,
    ) -> Result<T> {
        if self.program.sources.len() == MAX_FILES {
            let help = "see whether they use each other in a circle";
            return Err(self
                .cursor
                .since(self.cursor.at)
                .slip(format!("this uses over {MAX_FILES} files"), help));
        }
        let cursor = Cursor { text: &source.text, file: self.program.sources.len() as u8, at: 0 };
        self.program.sources.push(source.clone());
        if source.text.len() > MAX_BYTES {
            return Err(cursor.since(0).slip(
                "a rule file may be 1 MiB at most",
                "split it, and join the parts with `use`",
            ));
        }
        let using = [&self.using[..], std::slice::from_ref(&source.path)].concat();
        read(&mut Parser { cursor, program: self.program, names: self.names, using, ..*self })
    }

    /// What a user gives for a parameter that takes dice. It knows none of the file's names.
    pub(super) fn typed_roll(&mut self, text: &str) -> Result<Expr> {
        let (names, words) = (std::mem::take(self.names), self.program.words.len());
        let roll = self.within(Source::new("", text).into(), |parser| {
            let roll = parser.expression()?;
            match parser.cursor.ahead().peek() {
                Some(_) => Err(parser.left_over()),
                None if parser.program.words.len() > words => Err(roll
                    .span
                    .slip("words cannot stand here", "give a number, or dice such as `d6`")),
                None => Ok(roll),
            }
        });
        *self.names = names;
        roll
    }

    fn file(&mut self) -> Result<()> {
        let mut has_read = false;
        while self.cursor.ahead().peek().is_some() {
            if self.cursor.keyword("param") {
                self.param(false)?;
            } else if self.opens("assume") {
                self.assumption()?;
            } else if self.opens("require") {
                self.requirement()?;
            } else if self.cursor.keyword("function") {
                self.function()?;
            } else if self.opens("table") {
                self.table()?;
            } else if self.cursor.keyword("output") {
                self.output()?;
            } else if self.opens("use") {
                self.use_file()?;
            } else if let Some(statement) = self.statement()? {
                self.program.statements.push(statement);
            } else {
                return self.lone_expression(has_read);
            }
            has_read = true;
        }
        Ok(())
    }

    /// Takes a word that opens a definition, unless it has been made a name.
    fn opens(&mut self, word: &str) -> bool {
        let is_followed =
            |cursor: &Cursor| cursor.ahead().sees(|letter| !"+-*/<>=!".contains(letter));
        self.cursor
            .attempt(|cursor| (cursor.keyword(word) && is_followed(cursor)).then_some(()))
            .is_some()
    }

    /// A text may end in an expression, which is its only output.
    fn lone_expression(&mut self, has_read: bool) -> Result<()> {
        let (before, is_only) =
            (self.cursor, self.program.outputs.is_empty() && self.using.len() == 1);
        let is_same_line = has_read && !before.text[before.at..before.ahead().at].contains('\n');
        if !is_only && (is_same_line || !self.cursor.ahead().sees(char::is_alphanumeric)) {
            return Err(self.left_over());
        }
        let value = self.expression()?;
        let given = self.after("given")?;
        let mut next = self.cursor;
        if !is_only || OPENINGS.iter().any(|opening| next.keyword(opening)) {
            return Err(value.span.slip(
                "nothing is done with this",
                "write `output NAME = …` to see its odds; only a process can change a value\nfor a named number of dice, write `(dice)d6`",
            ));
        } else if self.cursor.ahead().peek().is_some() {
            return Err(self.left_over());
        }
        self.lone_output(value, given)
    }

    fn left_over(&self) -> Slip {
        let (span, mut next) = (self.cursor.next_span(), self.cursor.ahead());
        let help = match next.peek() {
            Some(')' | ']' | '}') => "this closes no bracket",
            Some('`') => "take out the lines with ```, which came along with the copied text",
            Some(',' | ';') => {
                "a decimal takes a point; to compare rolls, give each as an argument or an `output` of its own"
            }
            Some('%') => "for a remainder, write `mod(a, b)`",
            Some('&' | '|') => "write `and` or `or`",
            Some('x') if next.attached("x") && !next.sees(char::is_alphabetic) => {
                "to multiply, write `*`"
            }
            Some('d' | 'k' | 'c' | 'r' | '!') => {
                "dice and their modifiers have no spaces in them, as in `4d6kh3` or `(dice)d6`; a mixed pool is kept like `highest(2, 2d6, d8)`"
            }
            _ => "put an operator such as `+` or `*` before it, or take it out",
        };
        span.slip(format!("{} is left over", quoted(&self.cursor.text[span.bytes()])), help)
    }

    pub(super) fn new_name(&mut self, example: &str) -> Result<(CompactString, Span)> {
        let help = || format!("write it like `{example}`; a name has letters, digits and `_`");
        self.cursor.name().ok_or_else(|| self.cursor.wanted("a name", help()))
    }

    /// The expression after a word, if that word comes next.
    pub(super) fn after(&mut self, word: &str) -> Result<Option<Expr>> {
        self.cursor.keyword(word).then(|| self.expression()).transpose()
    }

    pub(super) fn add_function(
        &mut self,
        (name, span): (CompactString, Span),
        function: Function,
    ) -> Result<()> {
        self.program.functions.push(function);
        match self.names.functions.insert(name.clone(), self.program.functions.len() - 1) {
            Some(_) => Err(span.slip(format!("{} is defined twice", quoted(&name)), "rename one")),
            None => Ok(()),
        }
    }

    fn function(&mut self) -> Result<()> {
        const EXAMPLE: &str = "function attack(bonus) = d20 + bonus";
        let (name, outer) = (self.new_name(EXAMPLE)?, self.names.enter());
        self.cursor.require("(", EXAMPLE)?;
        let (mut params, mut statements) = (Vec::new(), Vec::new());
        while !self.cursor.sign(")") {
            let (param, span) = self.new_name(EXAMPLE)?;
            params.push(self.names.define(&param, span, self.program)?);
            self.cursor.sign(",");
        }
        self.cursor.require("=", EXAMPLE)?;
        while let Some(statement) = self.statement()? {
            statements.push(statement);
        }
        let result = self.expression()?;
        let parts = self.names.innermost().skip(params.len()).collect();
        self.names.leave(outer);
        self.add_function(name, Function { params, parts, statements, result })
    }

    fn use_file(&mut self) -> Result<()> {
        let Some((name, span)) = self.cursor.quote()? else {
            return Err(self
                .cursor
                .wanted("a file name in quotes", "write it like `use \"core.dice\"`"));
        };
        let path = self.program.sources[usize::from(self.cursor.file)].beside(&name);
        if self.using.contains(&path) {
            let message = format!("using {} leads back to itself", quoted(&name));
            return Err(span.slip(message, "move what both need into a third file"));
        } else if self.program.sources.iter().any(|source| source.path == path) {
            return Ok(());
        }
        let source = (self.load)(&path).map_err(|mistake| span.blame(mistake))?;
        self.within(source.into(), |parser| parser.file())
    }
}
