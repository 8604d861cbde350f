//! What other programs call.

use crate::audit::check::{Checks, DEFAULT_MOST_TRIALS, Verdict};
use crate::question::{Batch, Mistake, Source};
use crate::report::{self, Format, Output, Screen};
use crate::run::{self, Options};
use crate::scenario::{Overrides, Place, Problems, Scenario};
use std::convert::Infallible;
use std::fmt;
use std::path::Path;

/// A scenario that has been read. Each method answers it with the default method and seed.
#[derive(Clone)]
pub struct Questions(Scenario);

/// Mistakes in a scenario. It shows each on a line, with its place and a way forward.
pub struct Error(Problems);

impl Questions {
    /// Reads TOML, CSV or a rule file, as the extension of `name` says.
    pub fn read(name: &str, text: &str) -> Result<Self, Error> {
        Self::read_with(name, text, |_| None)
    }

    /// Like [`Self::read`], with the text of each file that the scenario names from `load`.
    pub fn read_with(
        name: &str,
        text: &str,
        load: impl Fn(&Path) -> Option<String>,
    ) -> Result<Self, Error> {
        let source = |path: &Path, text: &str| Source::decode(path, text.into());
        let load = |path: &Path| {
            let message = format!("there is no file `{}`", path.display());
            source(path, &load(path).ok_or(Mistake::new(message, "hand its text to `read_with`"))?)
        };
        let source = source(name.as_ref(), text)
            .map_err(|mistake| Place::File(name.into()).blame(mistake))?;
        Ok(Self(Scenario::read(source, &load)?))
    }

    /// Replaces a field's value or sweep in every section that has it, as `--set` does.
    pub fn set(self, field: &str, values: &str) -> Result<Self, Error> {
        self.with(Overrides { set: vec![format!("{field}={values}")], ..Overrides::default() })
    }

    /// One measure in each row of a section, in the order of its sweeps. A row without one has `None`.
    pub fn figures(&self, section: &str, measure: &str) -> Result<Vec<Option<f64>>, Error> {
        let only =
            self.clone().with(Overrides { only: vec![section.into()], ..Overrides::default() })?;
        let options = Options { is_brief: true, is_summary: true, ..Options::default() };
        let mut figures = Vec::new();
        for plan in run::plan(only.0.unarranged(), None, &options)? {
            let column = plan.measure(measure).map_err(|mistake| Place::Nowhere.blame(mistake))?;
            let read = |batch: &Batch, read: &mut Vec<_>| {
                read.extend(batch.rows().map(|row| row.get(&column.cell).size()))
            };
            let Ok(()) = plan.stream(&|_| (), read, |read| {
                figures.append(read);
                Ok::<_, Infallible>(())
            });
        }
        Ok(figures)
    }

    /// The report that `yesand run` gives.
    pub fn report(&self, format: Format) -> Result<String, Error> {
        let plans =
            run::plan(self.0.clone(), None, &report::options_for(&[format], Options::default()))?;
        let mut text = Vec::new();
        let output = Output { format, writer: &mut text };
        report::write(&plans, &mut [output], Screen::default(), None, &|_| ())
            .expect("memory takes any text");
        Ok(String::from_utf8(text).expect("a report is UTF-8"))
    }

    /// Tests every `expect`, as `yesand check` does.
    pub fn check(&self) -> Result<Vec<Verdict>, Error> {
        Ok(Checks::new(self.0.clone(), &Options::default())?.run(DEFAULT_MOST_TRIALS, &|_| ()))
    }

    fn with(mut self, overrides: Overrides) -> Result<Self, Error> {
        overrides.apply(std::slice::from_mut(&mut self.0))?;
        Ok(self)
    }
}

impl<P: Into<Problems>> From<P> for Error {
    fn from(problems: P) -> Self {
        Self(problems.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines = self.0.in_order().into_iter().map(|problem| {
            let Mistake { message, help, .. } = &problem.mistake;
            let line = format!("{:?}: {message}; {help}", problem.place);
            report::printable(line.trim_start_matches(": ")).into_owned()
        });
        out.write_str(&Vec::from_iter(lines).join("\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
