//! The formats, by their names and by how their files begin.

use super::document::{html, markdown};
use super::{chart, json, people};
use crate::question::Mistake;
use crate::question::spelling::same_word;

/// What a report is written as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// Plain text with bars, for a terminal.
    Table,
    /// One rectangle for all sections.
    Csv,
    /// Headings and tables.
    Markdown,
    /// A list of tables, each with its rows.
    Json,
    /// One page with charts, that needs no other file.
    Html,
}

const NAMES: [(&str, Format); 5] = [
    ("table", Format::Table),
    ("csv", Format::Csv),
    ("md", Format::Markdown),
    ("json", Format::Json),
    ("html", Format::Html),
];

#[doc(hidden)]
impl Format {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.into_iter().map(|(name, _)| name)
    }

    pub fn read(text: &str) -> Result<Self, Mistake> {
        let mut all = NAMES.into_iter().chain([("markdown", Self::Markdown)]);
        let found = all.find(|(name, _)| same_word(text, name)).map(|(_, format)| format);
        found.ok_or_else(|| Mistake::unknown(text, "a format", Self::names()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Markdown => "md",
            Self::Json => "json",
            Self::Html => "html",
        }
    }

    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown | Self::Html)
    }
}

/// Whether a file with this extension, that begins with `start`, is a report or a chart.
pub fn is_ours(extension: &str, start: &str) -> bool {
    let has_line = |signature| start.lines().take(5).any(|line| line == signature);
    match extension {
        "txt" => people::METHOD_OPENINGS.iter().any(|opening| start.contains(opening)),
        "csv" => {
            start.starts_with("name,")
                && start.lines().next().is_some_and(|header| header.contains(",method"))
        }
        "md" => has_line(markdown::SIGNATURE),
        "html" => has_line(html::SIGNATURE),
        "svg" => has_line(chart::SIGNATURE),
        "json" => start.starts_with(json::OPENING),
        _ => false,
    }
}
