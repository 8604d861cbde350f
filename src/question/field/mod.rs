//! One declaration of an input gives its flag, TOML key, CSV column, help and checks.

mod reading;
mod sweep;

use super::spelling::{american, same_word};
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

    /// Its alias, and its name as it is spelled in America.
    pub fn other_names(&self) -> impl Iterator<Item = Cow<'static, str>> {
        self.alias.map(Cow::from).into_iter().chain(american(&self.name).map(Cow::from))
    }

    pub fn is_called(&self, word: &str) -> bool {
        // Looking for an American spelling is slow, and it never changes the first letter.
        let starts_alike = || {
            word.get(..1).zip(self.name.get(..1)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        same_word(word, &self.name)
            || self.alias.is_some_and(|alias| same_word(word, alias))
            || starts_alike() && american(&self.name).is_some_and(|name| same_word(word, &name))
    }
}
