//! The rule files that come with the program. A game is text in the dice language, and nothing else.

mod listing;

pub use listing::{list, parameters};

use crate::question::spelling::{nearest, quoted, same_word};
use crate::question::{Mistake, Source};

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!($name, ".dice")))),*] };
}

const GAMES: &[(&str, &str)] = files! {
    "aeranos/test" "aeranos/scene" "aeranos/project" "aeranos/spell"
    "earthdawn/step"
    "lone-wolf/test" "lone-wolf/opposed" "lone-wolf/character" "lone-wolf/random"
    "lone-wolf/round" "lone-wolf/duel" "lone-wolf/classes"
    "name/tempering" "name/sapping" "name/musing" "name/fortunosity"
    "name/laboritry" "name/chronistry" "name/therianthropy" "name/semblancy"
    "savage-worlds/trait" "savage-worlds/damage" "savage-worlds/raw-magic"
};

/// What several games `use`, from the folder `parts` beside them.
const PARTS: &[(&str, &str)] = files! {
    "aeranos/parts/roll"
    "lone-wolf/parts/bases" "lone-wolf/parts/combat" "lone-wolf/parts/results"
    "name/parts/price"
    "savage-worlds/parts/core"
};

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|&(name, _)| name)
}

fn entry(typed: &str) -> Option<(&'static str, &'static str)> {
    GAMES.iter().copied().find(|(name, _)| same_word(typed, name))
}

/// The proper name of a game, however it is typed.
pub fn named(typed: &str) -> Option<&'static str> {
    entry(typed).map(|(name, _)| name)
}

/// A game's rule file, whose path is its proper name.
pub fn find(typed: &str) -> Option<Source> {
    let (name, text) = entry(typed)?;
    Some(Source::new(name, with_parts(family(name), text)))
}

/// The complaint about a name that [`find`] does not know, if it looks meant for a bundled game.
pub fn unknown(name: &str) -> Option<Mistake> {
    let last = |known: &'static str| known.rsplit('/').next().unwrap_or_default();
    let kin = |word: &str| {
        Vec::from_iter(
            names().filter(|known| same_word(word, family(known)) || same_word(word, last(known))),
        )
    };
    let help = match (kin(name), nearest(name, names())) {
        _ if name.contains('.') => return None,
        (kin, _) if !kin.is_empty() => format!("choose from {}", kin.join(", ")),
        (_, nearest) => {
            format!("did you mean {}? `yesand list games` shows them all", quoted(nearest?))
        }
    };
    Some(Mistake::new(format!("{} is not a bundled game", quoted(name)), help))
}

fn family(name: &str) -> &str {
    name.split('/').next().unwrap_or_default()
}

/// Each part stands in the place of its `use`, so that a copy of the text needs no other file.
fn with_parts(family: &str, text: &str) -> String {
    let mut whole = String::new();
    for line in text.split_inclusive('\n') {
        let used = line.strip_prefix("use \"").and_then(|rest| rest.split_once(".dice\""));
        match used.map(|(path, _)| path.trim_start_matches("parts/")) {
            Some(part) => {
                let found =
                    PARTS.iter().find(|(name, _)| *name == format!("{family}/parts/{part}"));
                whole += &with_parts(family, found.expect("each part is listed").1);
            }
            None => whole += line,
        }
    }
    whole
}
