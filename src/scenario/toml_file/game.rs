//! The rule files that `[[game]]` sections name. Each is a kind of its own, with its own fields.

use super::Reader;
use super::entry::Entry;
use crate::dice::RuleFile;
use crate::games;
use crate::question::{Kind, Source};
use crate::scenario::{Place, Problem, Problems, Section};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAX_RULE_FILES: usize = 1_000;

impl Reader<'_> {
    /// Comes before any defaults are read, since those may be for a rule file's parameters.
    pub(super) fn read_games(&mut self, source: &Source, entries: &[Entry]) {
        let (key, mut by_path) = (RuleFile::unread().name(), FxHashMap::default());
        for table in entries
            .iter()
            .filter(|entry| entry.is(key))
            .flat_map(Entry::items)
            .filter(Entry::is_table)
        {
            let keys = table.table("", &mut Problems::default());
            let name = keys.iter().find(|entry| entry.is(key)).ok_or_else(|| {
                table.place().problem(
                    "this section names no rule file",
                    "add a line such as `game = \"lone-wolf/duel\"` or `game = \"my-rules.dice\"`",
                )
            });
            let template = name.and_then(|name| {
                let text = name.text()?;
                let path = games::named(&text).map_or_else(|| source.beside(&text), Into::into);
                if let Some(&known) = by_path.get(&path) {
                    return Ok(known);
                }
                let template = self.read_game(&text, &path, &name.place());
                Ok(*by_path.entry(path).or_insert(self.problems.keep(template)))
            });
            self.games.insert(table.start(), self.problems.keep(template).flatten());
        }
    }

    fn read_game(
        &mut self,
        name: &str,
        path: &std::path::Path,
        place: &Place,
    ) -> Result<usize, Problem> {
        if self.templates.len() - self.kinds == MAX_RULE_FILES {
            return Err(place.problem(
                format!("a scenario may name {MAX_RULE_FILES} rule files"),
                "split it here",
            ));
        }
        let file = || (self.load)(path).map_err(|mistake| games::unknown(name).unwrap_or(mistake));
        let rules = games::find(name)
            .map_or_else(file, Ok)
            .and_then(|source| RuleFile::read(source, self.load));
        self.templates.push(Section::new(
            Arc::new(rules.map_err(|mistake| place.blame(mistake))?),
            1,
            Place::Nowhere,
        ));
        Ok(self.templates.len() - 1)
    }
}
