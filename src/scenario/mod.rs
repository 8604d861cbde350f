//! Text into sections of questions, keeping the place of everything for error messages.

mod library;
mod options;
mod overrides;
mod path;
mod problem;
mod rows;
mod section;
mod sequel;
mod sheet;
mod source;
mod spec;
mod toml_file;

pub use library::Library;
pub use options::{GridRequest, MethodChoice, RankRequest, read_precision, read_trials};
pub use overrides::Overrides;
pub use path::Path;
pub use problem::{Place, Problem, Problems};
pub use section::{Scenario, Section, Setting};
pub use sheet::looks_like_scenario;
pub use source::{MAX_FILE_BYTES, Source};

use crate::legend::{Chases, Fights, Rolls};
use crate::question::{Kind, Mistake};
use std::sync::Arc;

/// Fetches an included file; the library opens none itself.
pub type Loader<'a> = &'a dyn Fn(&std::path::Path) -> Result<Source, Mistake>;

/// The kind that a spreadsheet's rows and `yesand odds` ask.
pub fn rolls() -> Arc<dyn Kind> {
    Arc::new(Rolls)
}

pub fn fights() -> Arc<dyn Kind> {
    Arc::new(Fights)
}

/// Every kind of section that a TOML scenario may hold.
pub fn kinds() -> Vec<Arc<dyn Kind>> {
    vec![rolls(), Arc::new(Chases), fights()]
}

impl Scenario {
    pub fn read(source: Source, load: Loader) -> Result<Self, Problems> {
        if source.is_toml() {
            toml_file::read(Arc::new(source), load)
        } else {
            sheet::read(source, rolls())
        }
    }
}

impl Section {
    /// A section with the defaults and the names that a TOML file gives.
    pub fn including(kind: &dyn Kind, source: Source, load: Loader) -> Result<Self, Problems> {
        toml_file::read_template(kind, Arc::new(source), load)
    }
}
