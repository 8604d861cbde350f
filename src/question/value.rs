//! What a field holds and a table shows.

use super::{Choice, Distribution, Figure, Record};
use compact_str::{CompactString, format_compact};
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
    Numbers(Arc<[i64]>),
    Records(Arc<[Record]>),
    Earlier(Arc<Earlier>),
    Figure(Figure),
    /// A numerator and a denominator, which is above 1.
    Fraction([i64; 2]),
    Distributions(Arc<[Distribution]>),
}

/// The section that a question goes on from.
#[derive(Debug, PartialEq)]
pub struct Earlier {
    pub name: CompactString,
    pub inputs: Vec<Value>,
}

impl Value {
    pub fn text_of(text: impl AsRef<str>) -> Self {
        Self::Text(CompactString::new(text))
    }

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

    /// The numerator and denominator of a number.
    pub fn fraction(&self) -> Option<[i64; 2]> {
        match self {
            Self::Fraction(parts) => Some(*parts),
            _ => self.number().map(|number| [number, 1]),
        }
    }

    pub fn distributions(&self) -> &[Distribution] {
        match self {
            Self::Distributions(all) => all,
            _ => &[],
        }
    }

    pub fn items(&self) -> &[CompactString] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text,
            Self::Choice(choice) => choice.label,
            _ => "",
        }
    }

    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Numbers(numbers) => numbers,
            _ => &[],
        }
    }

    pub fn records(&self) -> &[Record] {
        match self {
            Self::Records(records) => records,
            _ => &[],
        }
    }

    /// The size of a figure, or of any other value that has a number.
    pub fn size(&self) -> Option<f64> {
        self.figure().map(|figure| figure.value).or(self.number().map(|number| number as f64))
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
            Self::Empty | Self::Distributions(_) => CompactString::default(),
            // A decimal where one is exact, since a spreadsheet takes 1/2 for a date.
            Self::Fraction([above, below])
                if 1_000_000 % below == 0 && above.abs() < 1_000_000_000 =>
            {
                format_compact!("{}", *above as f64 / *below as f64)
            }
            Self::Fraction([above, below]) => format_compact!("{above}/{below}"),
            Self::Flag(flag) => if *flag { "true" } else { "false" }.into(),
            Self::Integer(number) => itoa::Buffer::new().format(*number).into(),
            Self::Choice(choice) => choice.name.into(),
            Self::Text(text) => text.clone(),
            Self::List(items) => items.join("; ").into(),
            Self::Numbers(numbers) => {
                numbers.iter().map(i64::to_string).collect::<Vec<_>>().join("; ").into()
            }
            Self::Records(records) => {
                records.iter().map(Record::spelled).collect::<Vec<_>>().join("; ").into()
            }
            Self::Earlier(earlier) => earlier.name.clone(),
            Self::Figure(figure) => figure.text.clone(),
        }
    }
}
