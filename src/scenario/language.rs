//! Which language a file is in.

use crate::dice::OPENINGS;
use crate::question::Source;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Toml,
    Sheet,
    Dice,
}

impl Language {
    /// Goes by the extension, or by the first line of substance where that does not tell.
    pub fn of(source: &Source) -> Self {
        let mut lines = source.text.lines().map(str::trim);
        let extension = source.path.extension().map(|extension| extension.to_ascii_lowercase());
        match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("toml") => Self::Toml,
            Some("csv" | "tsv") => Self::Sheet,
            Some("dice") => Self::Dice,
            _ => match lines.find(|line| !line.is_empty() && !line.starts_with('#')) {
                Some(line) if opens_toml(line) => Self::Toml,
                Some(line) if opens_rules(line) => Self::Dice,
                _ => Self::Sheet,
            },
        }
    }
}

/// A spreadsheet's title may begin with the same words, but goes on differently.
fn opens_rules(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(word, rest)| {
        OPENINGS.contains(&word)
            && (rest.contains(['=', '"', '['])
                || rest.contains("..")
                || !rest.contains([' ', ',', ';', '\t']) && word == "process")
    })
}

fn opens_toml(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    let table = line.strip_prefix('[').and_then(|rest| rest.split(']').next());
    // `sep=;` is Excel's way to name a separator.
    let key = line.split_once('=').map(|(key, _)| key).filter(|&key| key != "sep");
    line.starts_with("[[") || table.or(key).is_some_and(|key| is_key(key.trim()))
}
