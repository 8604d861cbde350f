//! Text into sections of questions, keeping the place of everything for error messages.

mod language;
mod library;
mod options;
mod overrides;
mod path;
mod problem;
mod rows;
mod section;
mod sequel;
mod sheet;

mod spec;
mod toml_file;

pub use library::Library;
pub use options::{GridRequest, MethodChoice, RankRequest, read_precision, read_trials};
pub use overrides::Overrides;
pub use path::Path;
pub use problem::{Place, Problem, Problems};
pub use section::{Scenario, Section, Setting};
pub use sheet::looks_like_scenario;
pub use toml_file::schema;

use crate::dice::{Expressions, Loader, RuleFile};
use crate::games;
use crate::legend::{Chases, Fights, Rolls};
use crate::question::{Kind, Source};
use language::Language;
use std::sync::Arc;

/// The kind that a spreadsheet's rows and `yesand odds` ask.
pub fn rolls() -> Arc<dyn Kind> {
    Arc::new(Rolls)
}

pub fn fights() -> Arc<dyn Kind> {
    Arc::new(Fights)
}

pub fn dice() -> Arc<dyn Kind> {
    Arc::new(Expressions::default())
}

/// Every kind of section that a TOML scenario may hold.
pub fn kinds() -> Vec<Arc<dyn Kind>> {
    vec![rolls(), Arc::new(Chases), fights(), dice(), Arc::new(RuleFile::unread())]
}

impl Scenario {
    pub fn read(source: Source, load: Loader) -> Result<Self, Problems> {
        match Language::of(&source) {
            Language::Toml => toml_file::read(Arc::new(source), load),
            Language::Sheet => sheet::read(source, rolls()),
            Language::Dice => {
                let (section, asks) = Section::of_rules(source, load)?;
                Ok(Self { title: None, sections: Vec::from_iter(asks.then_some(section)) })
            }
        }
    }
}

impl Section {
    /// A rule file with all its defaults, and whether it has outputs.
    fn of_rules(source: Source, load: Loader) -> Result<(Self, bool), Problem> {
        let bundled = games::names().find(|name| source.path == std::path::Path::new(name));
        let (name, place) =
            (bundled.map_or(source.stem(), Into::into), Place::File(source.path.clone()));
        let rules = RuleFile::read(source, load).map_err(|mistake| place.blame(mistake))?;
        let (note, asks) = (rules.about(), rules.has_outputs());
        Ok((Self { name, note, ..Self::new(Arc::new(rules), 1, place) }, asks))
    }

    /// A section with the defaults and the names that a TOML file gives.
    pub fn including(kind: &dyn Kind, source: Source, load: Loader) -> Result<Self, Problems> {
        toml_file::read_template(kind, Arc::new(source), load)
    }
}
