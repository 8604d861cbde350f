//! What a field holds and a table shows.

use super::{Choice, Figure};
use compact_str::CompactString;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// Not given, or not applicable.
    #[default]
    Empty,
    Flag(bool),
    Integer(i64),
    Choice(&'static Choice),
    /// A user's own words, which each format has to escape.
    Text(CompactString),
    /// Names, in a user's own words too.
    List(Arc<[CompactString]>),
    Figure(Figure),
}

impl Value {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The number behind an integer, a flag or a choice.
    pub fn number(&self) -> Option<i64> {
        match self {
            Self::Flag(flag) => Some(i64::from(*flag)),
            Self::Integer(number) => Some(*number),
            Self::Choice(choice) => Some(choice.number),
            _ => None,
        }
    }

    pub fn items(&self) -> &[CompactString] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub fn figure(&self) -> Option<&Figure> {
        match self {
            Self::Figure(figure) => Some(figure),
            _ => None,
        }
    }

    /// The value as a scenario file would spell it.
    pub fn spelled(&self) -> CompactString {
        match self {
            Self::Empty => CompactString::default(),
            Self::Flag(flag) => if *flag { "true" } else { "false" }.into(),
            Self::Integer(number) => itoa::Buffer::new().format(*number).into(),
            Self::Choice(choice) => choice.name.into(),
            Self::Text(text) => text.clone(),
            Self::List(items) => items.join("; ").into(),
            Self::Figure(figure) => figure.text.clone(),
        }
    }
}
