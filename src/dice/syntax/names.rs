//! What each name and each text in quotes stands for, so far.

use super::builtin::SIGNATURES;
use super::{Program, Result, Slip, Slot, Span, Word, symbols};
use crate::question::spelling::{nearest, quoted};
use compact_str::CompactString;
use rustc_hash::FxHashMap;

pub const KEYWORDS: [&str; 18] = [
    "if", "then", "else", "and", "or", "not", "in", "given", "true", "false", "let", "param",
    "output", "function", "process", "repeat", "until", "df",
];
/// Measures of an output are numbered by their words.
pub const MAX_WORDS: usize = 10_000;

#[derive(Default)]
pub struct Names {
    values: FxHashMap<CompactString, Slot>,
    /// The names of `values`, oldest first, each with the slot that it hides.
    history: Vec<(CompactString, Option<Slot>)>,
    /// Where in `history` the innermost function or process begins.
    floor: usize,
    places: FxHashMap<Slot, usize>,
    pub functions: FxHashMap<CompactString, usize>,
    /// The function of each name that stands for a call.
    pub calls: FxHashMap<Slot, usize>,
    words: FxHashMap<CompactString, Word>,
    /// How often each word stands, less the times that it is only looked for.
    made: Vec<u32>,
    sought: Vec<(Word, Span)>,
}

impl Names {
    pub fn find(&self, name: &str) -> Option<Slot> {
        self.values.get(name).copied()
    }

    pub fn define(&mut self, name: &str, span: Span, program: &mut Program) -> Result<Slot> {
        let is_dice = name.strip_prefix('d').is_some_and(|rest| rest.starts_with(char::is_numeric));
        if is_dice || KEYWORDS.contains(&name) {
            return Err(span.slip(
                format!("{} cannot be a name", quoted(name)),
                "it means something else: pick another",
            ));
        } else if self.find(name).is_some_and(|slot| self.places[&slot] >= self.floor) {
            let help = "a name stands for one value: pick a new one for this";
            return Err(span.slip(format!("{} is named twice", quoted(name)), help));
        }
        let slot = program.new_slot();
        self.bind(name.into(), slot);
        Ok(slot)
    }

    pub fn bind(&mut self, name: CompactString, slot: Slot) {
        self.places.insert(slot, self.history.len());
        self.history.push((name.clone(), self.values.insert(name, slot)));
    }

    /// Starts a part whose names end with it. Hand the result to [`Self::leave`].
    pub fn enter(&mut self) -> usize {
        std::mem::replace(&mut self.floor, self.history.len())
    }

    /// The names of the innermost part, oldest first.
    pub fn innermost(&self) -> impl Iterator<Item = (CompactString, Slot)> {
        self.history[self.floor..].iter().map(|(name, _)| (name.clone(), self.values[name]))
    }

    pub fn leave(&mut self, outer: usize) {
        for (name, hidden) in self.history.drain(std::mem::replace(&mut self.floor, outer)..).rev()
        {
            match hidden {
                Some(slot) => self.values.insert(name, slot),
                None => self.values.remove(&name),
            };
        }
    }

    fn callable(&self) -> Vec<&str> {
        let mut own: Vec<_> = self.functions.keys().map(CompactString::as_str).collect();
        own.sort_unstable();
        own.into_iter().chain(SIGNATURES.iter().map(|signature| signature.name())).collect()
    }

    pub fn unknown_value(&self, name: &str, span: Span) -> Slip {
        let known = || self.history.iter().map(|(name, _)| name.as_str());
        let results: Vec<_> = known()
            .filter(|known| known.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')))
            .chain(
                known().filter(|known| known.split_once('.').is_some_and(|(_, own)| own == name)),
            )
            .map(quoted)
            .collect();
        let keywords = KEYWORDS
            .into_iter()
            .chain(["table", "use", "assume", "require"])
            .filter(|_| name.len() > 2);
        let counted = name.rsplit_once('d').filter(|(count, sides)| {
            self.find(count).is_some() && sides.starts_with(char::is_numeric)
        });
        let help = match nearest(name, known().chain(keywords)) {
            _ if let Some((count, sides)) = counted => format!("for that many dice, write `({count})d{sides}`"),
            _ if name.ends_with(".dice") => format!("for a rule file, use `yesand run {name}` or a `[[game]]` section"),
            _ if ["while", "for", "loop", "do"].contains(&name) => "the only loop is a process, as in `process duel  start hp = 20  repeat hp = hp - d6  until hp <= 0`".into(),
            _ if name == "expect" => "that belongs in a TOML scenario, in a `[[game]]` whose `game` is this file".into(),
            _ if !results.is_empty() => {
                format!("a process gives its results as {}", results.join(", "))
            }
            _ if name.rsplit('.').next() == Some("rounds") => "the rounds are known only after a process; within it, count them yourself with `start turn = 0` and `turn = turn + 1`".into(),
            _ if self.callable().contains(&name) => {
                format!("it is a function: put `(` right after it, as in `{name}(…)`")
            }
            Some(nearest) if nearest != name => format!("did you mean {}?", quoted(nearest)),
            _ => format!(
                "name it first, as in `let {name} = d6`; an outcome goes in quotes, and dice are written like `2d6`"
            ),
        };
        span.slip(format!("{} is not known here", quoted(name)), help)
    }

    pub fn unknown_function(&self, name: &str, span: Span) -> Slip {
        let help = match nearest(name, self.callable()) {
            _ if self.find(name).is_some() => format!("it is a value: to multiply it, write `{name} * (…)`"),
            Some(nearest) => format!("did you mean {}?", quoted(nearest)),
            None => "write a function above the line that uses it; none can use itself, and the only loop is a `process`".into(),
        };
        span.slip(format!("{} is not a function", quoted(name)), help)
    }

    pub fn word(&mut self, text: CompactString, span: Span, program: &mut Program) -> Result<Word> {
        let word = *self.words.entry(text.clone()).or_insert_with(|| {
            program.words.push(text);
            self.made.push(0);
            program.words.len() as Word - 1
        });
        self.made[word as usize] += 1;
        match program.words.len() > MAX_WORDS {
            true => Err(span.slip(
                format!("there are over {MAX_WORDS} different texts in quotes"),
                "use fewer",
            )),
            false => Ok(word),
        }
    }

    /// Notes that a word which was just read is only looked for there.
    pub fn seek(&mut self, word: Word, span: Span) {
        self.made[word as usize] -= 1;
        self.sought.push((word, span));
    }

    /// A word that is looked for and that nothing ever is must be a slip of the pen.
    pub fn check_sought(&self, program: &Program) -> Result<()> {
        let made = || program.words.iter().zip(&self.made).filter(|(_, made)| **made > 0);
        for &(word, span) in self.sought.iter().filter(|(word, _)| self.made[*word as usize] == 0) {
            let text = &program.words[word as usize];
            if !made().any(|(face, _)| symbols(face, text) > 0) {
                let parts = made().flat_map(|(face, _)| face.split(' ').chain([face.as_str()]));
                let help = match nearest(text, parts) {
                    Some(nearest) => format!("did you mean \"{nearest}\"?"),
                    None => "check its spelling against the faces or outcomes".into(),
                };
                return Err(span.slip(format!("nothing here is ever {}", quoted(text)), help));
            }
        }
        Ok(())
    }
}

impl Program {
    pub(super) fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }
}
