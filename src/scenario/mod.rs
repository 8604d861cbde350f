//! Text into sections of questions, keeping the place of everything for error messages.

mod options;
mod overrides;
mod problem;
mod rows;
mod section;
mod sheet;
mod source;
mod toml_file;

pub use options::{GridRequest, MethodChoice, read_precision, read_trials};
pub use overrides::Overrides;
pub use problem::{Place, Problem, Problems};
pub use section::{Scenario, Section, Setting};
pub use sheet::looks_like_scenario;
pub use source::{MAX_FILE_BYTES, Source};

use crate::legend::Rolls;
use crate::question::{Kind, Mistake};
use std::{path::Path, sync::Arc};

/// Fetches an included file; the library opens none itself.
pub type Loader<'a> = &'a dyn Fn(&Path) -> Result<Source, Mistake>;

/// The kind that a spreadsheet's rows and `yesand odds` ask.
pub fn rolls() -> Arc<dyn Kind> {
    Arc::new(Rolls)
}

/// Every kind of section that a TOML scenario may hold.
fn kinds() -> Vec<Arc<dyn Kind>> {
    vec![rolls()]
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
