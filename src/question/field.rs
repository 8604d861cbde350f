//! One declaration of an input gives its flag, TOML key, CSV column, help and checks.

use super::spelling::{
    Mistake, american, fraction, grouped, nearest, plain, quoted, same_word, tidy,
    unbracketed_parts, whole_number,
};
use super::{Schema, Value};
use std::borrow::Cow;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Cow<'static, str>,
    /// A shorter name that works wherever the name does.
    pub alias: Option<&'static str>,
    /// The name in tables for people.
    pub label: Cow<'static, str>,
    /// A value in running text, with `{}` where it goes. Without one it follows the label.
    pub phrase: Option<&'static str>,
    pub help: Cow<'static, str>,
    pub domain: Domain,
    /// For a field that a gamemaster may turn to make things harder or easier, its usual value.
    pub lever: Option<i64>,
    /// Whether it is only a starting value, which a later section takes over from an earlier one.
    pub is_carried: bool,
    /// The fields that its record fills in, in place of their defaults.
    pub gives: &'static [&'static str],
    /// The only values of its domain that it takes.
    pub among: Option<Arc<[Value]>>,
    /// Why it takes no others, in the terms of its game.
    pub rule: Option<Arc<str>>,
    /// Whether it is a number of sides, which may be given as `d8`.
    pub is_die: bool,
    /// Whether it settles something that the rules leave open, so that a report has to say so.
    pub is_assumed: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Domain {
    Flag,
    Integer {
        min: i64,
        max: i64,
    },
    /// The numbers from 0, each of which also has a name.
    Steps(&'static [&'static str]),
    Choice(&'static [Choice]),
    /// Choices that may also be given by their number.
    Rank(&'static [Choice]),
    /// A number, or a word that stands for one.
    Amount {
        min: i64,
        max: i64,
        words: &'static [Choice],
    },
    Fraction {
        min: i64,
        max: i64,
    },
    /// One of the words that the field lists.
    Word,
    Text,
    /// Text in a language that has commas between brackets.
    Expression,
    /// Names of the user's own.
    List,
    Numbers {
        min: i64,
        max: i64,
    },
    Record(&'static Schema),
    /// Like `Record`, but left out it is one with every default.
    Group(&'static Schema),
    Records(&'static Schema),
    /// Like `Records`, but left out it is all those that the file names.
    Party(&'static Schema),
    /// The name of an earlier section.
    Earlier,
}

impl Domain {
    pub fn schema(self) -> Option<&'static Schema> {
        match self {
            Self::Record(schema)
            | Self::Group(schema)
            | Self::Records(schema)
            | Self::Party(schema) => Some(schema),
            _ => None,
        }
    }

    /// Whether one value has several items, so that commas do not make a sweep.
    pub fn is_list(self) -> bool {
        matches!(self, Self::List | Self::Numbers { .. } | Self::Records(_) | Self::Party(_))
    }
}

#[derive(Debug, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub label: &'static str,
    pub number: i64,
}

impl Choice {
    pub const fn new(number: i64, name: &'static str, label: &'static str) -> Self {
        Self { name, label, number }
    }
}

/// No sweep of one field needs more values; it keeps a list of wide ranges from filling memory.
const MAX_VALUES: usize = 100_000;
/// An integer field with no more values than this can be swept with `all`.
const FEW: i64 = 10;

// Spreadsheets write their booleans in the user's language.
const TRUE: &[&str] = &[
    "true",
    "yes",
    "y",
    "on",
    "x",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
    "sant",
    "sand",
    "sann",
    "tosi",
    "prawda",
    "pravda",
    "igaz",
    "doğru",
    "истина",
    "істина",
    "αληθεσ",
];
const FALSE: &[&str] = &[
    "false",
    "no",
    "n",
    "off",
    "falsch",
    "faux",
    "falso",
    "onwaar",
    "falskt",
    "falsk",
    "usann",
    "epätosi",
    "fałsz",
    "nepravda",
    "hamis",
    "yanliş",
    "ложь",
    "хибність",
    "ψευδεσ",
];

impl Field {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        domain: Domain,
        help: &'static str,
    ) -> Self {
        let (name, label, help) = (Cow::Borrowed(name), Cow::Borrowed(label), Cow::Borrowed(help));
        Self {
            name,
            alias: None,
            label,
            phrase: None,
            help,
            domain,
            lever: None,
            is_carried: false,
            gives: &[],
            among: None,
            rule: None,
            is_die: false,
            is_assumed: false,
        }
    }

    pub const fn or(mut self, alias: &'static str) -> Self {
        self.alias = Some(alias);
        self
    }

    pub const fn said(mut self, phrase: &'static str) -> Self {
        self.phrase = Some(phrase);
        self
    }

    pub const fn lever(mut self, usual: i64) -> Self {
        self.lever = Some(usual);
        self
    }

    pub const fn carried(mut self) -> Self {
        self.is_carried = true;
        self
    }

    pub const fn giving(mut self, fields: &'static [&'static str]) -> Self {
        self.gives = fields;
        self
    }

    pub fn is_called(&self, word: &str) -> bool {
        same_word(word, &self.name)
            || self.alias.is_some_and(|alias| same_word(word, alias))
            || american(&self.name).is_some_and(|name| same_word(word, &name))
    }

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

    /// Reads one value, or a sweep: a list (`1,3,5`), a range (`-4..4`) or `all`.
    pub fn read_values(&self, text: &str) -> Result<Vec<Value>, Mistake> {
        if matches!(self.domain, Domain::Expression) {
            return unbracketed_parts(text).map(|part| self.read(part)).collect();
        } else if self.domain.is_list()
            || matches!(self.domain, Domain::Text | Domain::Earlier)
            || self.recognise(text).is_some()
        {
            return Ok(vec![self.read(text)?]);
        }
        let mut values = Vec::new();
        for part in plain(text).split([',', ';']) {
            let more = match part.split_once("..") {
                _ if same_word(part, "all") => self.all()?,
                Some((first, last)) => self.range(first, last)?,
                None if part.len() == 3 && part.starts_with('0') && !part.contains('.') => {
                    let message = format!("{} may be a list, or one number", quoted(text));
                    return Err(Mistake::new(message, "write numbers without a thousands mark"));
                }
                None => vec![self.read(part)?],
            };
            self.gather(&mut values, more)?;
        }
        Ok(values)
    }

    /// Adds to the values of a sweep, within the limit.
    pub fn gather(&self, values: &mut Vec<Value>, more: Vec<Value>) -> Result<(), Mistake> {
        values.extend(more);
        if values.len() > MAX_VALUES {
            let message = format!("`{}` has over {} values", self.name, grouped(MAX_VALUES));
            return Err(Mistake::new(message, "sweep fewer values"));
        }
        Ok(())
    }

    fn all(&self) -> Result<Vec<Value>, Mistake> {
        let (min, max) = self.bounds();
        if let Some(among) = &self.among {
            return Ok(among.to_vec());
        } else if matches!(self.domain, Domain::Integer { .. } | Domain::Amount { .. })
            && max - min >= FEW
            || matches!(self.domain, Domain::Fraction { .. })
        {
            let message = format!("`{}` has too many values for `all`", self.name);
            return Err(Mistake::new(message, "give a range, such as `0..4`"));
        }
        Ok((min..=max).filter_map(|number| self.numbered(number)).collect())
    }

    fn range(&self, first: &str, last: &str) -> Result<Vec<Value>, Mistake> {
        // Three dots are a range too; reading `1...5` as 1 to .5 would help nobody.
        let last = last.strip_prefix(['.', '=']).unwrap_or(last);
        let end = |text| {
            let (value, mut among) =
                (self.read(text)?, self.among.iter().flat_map(|all| all.iter()));
            let place = among.position(|known| *known == value).map(|place| place as i64);
            place.or(value.number()).ok_or_else(|| {
                Mistake::new(
                    format!("a range cannot end at {}", quoted(text)),
                    "list the values, with commas between them",
                )
            })
        };
        let numbers = end(first)?..=end(last)?;
        if numbers.is_empty() {
            let message =
                format!("the range {} runs backwards", quoted(&format!("{first}..{last}")));
            return Err(Mistake::new(
                message,
                format!("write {}", quoted(&format!("{last}..{first}"))),
            ));
        }
        Ok(match &self.among {
            Some(among) => numbers.map(|place| among[place as usize].clone()).collect(),
            None => {
                numbers.filter_map(|number| self.numbered(number)).take(MAX_VALUES + 1).collect()
            }
        })
    }

    fn bounds(&self) -> (i64, i64) {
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

    fn recognise(&self, text: &str) -> Option<Value> {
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
