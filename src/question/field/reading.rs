//! Text into one value of a field, and what to say where it is none.

use super::{Domain, Field};
use crate::question::spelling::{
    fraction, grouped, nearest, quoted, same_word, tidy, whole_number,
};
use crate::question::{Mistake, Value};

// Spreadsheets write their booleans in the user's language.
#[rustfmt::skip]
const TRUE: &[&str] = &[
    "true", "yes", "y", "on", "x", "wahr", "vrai", "verdadero", "verdadeiro", "vero",
    "waar", "sant", "sand", "sann", "tosi", "prawda", "pravda", "igaz", "doğru", "истина",
    "істина", "αληθεσ",
];
#[rustfmt::skip]
const FALSE: &[&str] = &[
    "false", "no", "n", "off", "falsch", "faux", "falso", "onwaar", "falskt", "falsk",
    "usann", "epätosi", "fałsz", "nepravda", "hamis", "yanliş", "ложь", "хибність", "ψευδεσ",
];

impl Field {
    /// Reads one value. Records are not read here, since they may be named in a file.
    pub fn read(&self, text: &str) -> Result<Value, Mistake> {
        match self.domain {
            Domain::List => self.read_list(text.split([',', ';', '\n'])),
            Domain::Numbers { .. } => self.read_list(text.split([',', ';', '\n', ' '])),
            Domain::Text | Domain::Expression | Domain::Earlier => Ok(Value::Text(tidy(text))),
            _ => self.recognise(text).ok_or_else(|| self.refusal(text)),
        }
    }

    /// Reads the value of a list field from its items.
    pub fn read_list<'a>(&self, items: impl Iterator<Item = &'a str>) -> Result<Value, Mistake> {
        let items: Vec<_> = items.map(tidy).filter(|item| !item.is_empty()).collect();
        if let Domain::Numbers { min, max } = self.domain {
            let number = |item: &str| {
                whole_number(item)
                    .filter(|n| (min..=max).contains(n))
                    .ok_or_else(|| self.refusal(item))
            };
            return items
                .iter()
                .map(|item| number(item))
                .collect::<Result<_, _>>()
                .map(Value::Numbers);
        }
        // `bonus_tags = 2` surely does not mean one tag whose name is "2".
        match items.iter().find(|item| whole_number(item).is_some()) {
            Some(number) => Err(Mistake::new(
                format!("`{}` takes names, but {} is a number", self.name, quoted(number)),
                format!(
                    "name each one, or give a count as `{}`",
                    self.name.trim_end_matches("_tags")
                ),
            )),
            None => Ok(Value::List(items.into())),
        }
    }

    pub(super) fn bounds(&self) -> (i64, i64) {
        match self.domain {
            Domain::Integer { min, max }
            | Domain::Numbers { min, max }
            | Domain::Fraction { min, max }
            | Domain::Amount { min, max, .. } => (min, max),
            Domain::Steps(names) => (0, names.len() as i64 - 1),
            Domain::Choice(all) | Domain::Rank(all) => (all[0].number, all[all.len() - 1].number),
            _ => (0, 1),
        }
    }

    /// The value whose [`Value::number`] this is.
    pub fn numbered(&self, number: i64) -> Option<Value> {
        let (min, max) = self.bounds();
        match self.domain {
            _ if !(min..=max).contains(&number) => None,
            Domain::Flag => Some(Value::Flag(number == 1)),
            Domain::Choice(all) | Domain::Rank(all) => {
                all.iter().find(|choice| choice.number == number).map(Value::Choice)
            }
            _ => self.listed(Value::Integer(number)),
        }
    }

    fn listed(&self, value: Value) -> Option<Value> {
        self.among.as_ref().is_none_or(|among| among.contains(&value)).then_some(value)
    }

    pub(super) fn recognise(&self, text: &str) -> Option<Value> {
        let is = |name: &&str| same_word(text, name);
        let number = match self.domain {
            Domain::Integer { .. } if self.is_die => {
                whole_number(text.trim().strip_prefix(['d', 'D']).unwrap_or(text))
            }
            Domain::Integer { .. } => whole_number(text),
            Domain::Fraction { min, max } => match fraction(text)? {
                [number, 1] => Some(number),
                [above, below] => {
                    let is_inside = (min..max).contains(&above.div_euclid(below));
                    return self.listed(Value::Fraction([above, below])).filter(|_| is_inside);
                }
            },
            Domain::Word => {
                let Some(among) = &self.among else { return Some(Value::Text(tidy(text))) };
                let is_alike = |word: &&Value| {
                    !text.contains([',', ';'])
                        && !text.contains("..")
                        && same_word(text, word.text())
                };
                return among
                    .iter()
                    .find(|word| word.text() == tidy(text))
                    .or(among.iter().find(is_alike))
                    .cloned();
            }
            Domain::Amount { words, .. } => match words.iter().find(|word| is(&word.name)) {
                Some(word) => return Some(Value::Choice(word)),
                None => whole_number(text),
            },
            // "Yes..." is a word with the book's dots after it, but `novice..` is half a range.
            _ if text.ends_with("..") && !text.ends_with("...") || text.starts_with("..") => None,
            // First, so that a sheet full of `false` is not tried against every language's "true".
            Domain::Flag if is(&FALSE[0]) => Some(0),
            Domain::Flag if TRUE.iter().any(is) => Some(1),
            Domain::Flag if FALSE.iter().any(is) => Some(0),
            Domain::Flag => whole_number(text),
            Domain::Steps(names) => {
                whole_number(text).or_else(|| Some(names.iter().position(is)? as i64))
            }
            Domain::Choice(all) | Domain::Rank(all) => {
                match all.iter().find(|choice| is(&choice.name)) {
                    Some(choice) => Some(choice.number),
                    None => whole_number(text).filter(|_| matches!(self.domain, Domain::Rank(_))),
                }
            }
            _ => None,
        };
        self.numbered(number?)
    }

    /// Its values, in words.
    pub fn takes(&self) -> String {
        let ((min, max), words) = (self.bounds(), self.words().join(", "));
        let range = format!("from {} to {}", grouped(min), grouped(max));
        match self.domain {
            _ if let Some(among) = &self.among => {
                format!("one of {}", Vec::from_iter(among.iter().map(Value::spelled)).join(", "))
            }
            Domain::Integer { .. } if min == max => format!("only {min}"),
            Domain::Integer { .. } => format!("a whole number {range}"),
            Domain::Fraction { .. } => format!("a number {range}, such as 0.5 or 1/3"),
            Domain::Numbers { .. } => format!("a list, each item a whole number {range}"),
            Domain::Steps(_) | Domain::Amount { .. } => {
                format!("a whole number {range}, or one of {words}")
            }
            Domain::Expression => "a number or dice, such as 2 or d6".into(),
            _ => format!("one of {words}"),
        }
    }

    fn refusal(&self, text: &str) -> Mistake {
        let (text, takes, words) = (text.trim(), self.takes(), self.words());
        let rule = self.rule.as_ref().map_or(String::new(), |rule| format!(": {rule}"));
        let message = match text {
            "" => format!("a value of `{}` is missing", self.name),
            _ => format!("{} is not a value of `{}`{rule}", quoted(text), self.name),
        };
        let help = match nearest(text, words) {
            Some(word) => format!("did you mean `{word}`? It takes {takes}"),
            None => format!("it takes {takes}"),
        };
        Mistake::new(message, help)
    }

    /// The words that name this field's values.
    pub fn words(&self) -> Vec<&str> {
        match self.domain {
            Domain::Word => self.among.iter().flat_map(|all| all.iter()).map(Value::text).collect(),
            Domain::Flag => vec!["true", "false"],
            Domain::Steps(names) => names.to_vec(),
            Domain::Choice(all) | Domain::Rank(all) | Domain::Amount { words: all, .. } => {
                all.iter().map(|choice| choice.name).collect()
            }
            _ => Vec::new(),
        }
    }
}
