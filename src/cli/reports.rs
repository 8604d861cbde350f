//! `--out`: which files a run gives, and that none of them costs a user's own.

use super::draft::{Draft, folder};
use super::existing::{is_report, is_sheet};
use super::inputs::{has_extension, search, with_slashes};
use super::progress::Bar;
use super::{Status, messages};
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use yesand::question::spelling::counted;
use yesand::report::{self, Format, Gallery, Listed, Output, Screen};
use yesand::run::Plan;
use yesand::scenario::{Place, Problem};

const ELSEWHERE: &str = "send the reports to another folder, such as `--out reports`";
const INDEX: &str = "index";

/// Each file of a run, and whether it is up to date.
type Files = HashMap<PathBuf, bool>;

pub struct Report {
    /// The scenario's name, which the report takes with another extension.
    pub name: PathBuf,
    pub plans: Vec<Plan>,
}

pub struct Folder<'a> {
    pub path: &'a Path,
    pub formats: &'a [Format],
    pub has_charts: bool,
    /// Whether the run is of whole folders, so that it gives every report that belongs here.
    pub is_whole: bool,
    /// Whether its files are compared with what would be written, and left as they are.
    pub is_verified: bool,
    pub bar: &'a Bar,
}

impl Report {
    fn file(&self, format: Format) -> PathBuf {
        self.name.with_extension(format.extension())
    }

    /// Many file systems do not tell letter cases apart.
    fn stem(&self) -> String {
        self.name.with_extension("").to_string_lossy().to_lowercase()
    }

    fn listed(&self, format: Format) -> Listed {
        let (headers, stem) = (self.plans.iter().map(|plan| &plan.header), self.name.file_stem());
        let stem = || stem.unwrap_or_default().to_string_lossy().into();
        Listed {
            path: with_slashes(&self.file(format)),
            title: self.plans[0].header.title.clone().unwrap_or_else(stem),
            sections: headers.filter(|own| own.is_headed).map(|own| own.name.clone()).collect(),
        }
    }
}

impl Folder<'_> {
    /// `inputs` are the scenario files of this run.
    pub fn fill(&self, reports: &[Report], inputs: &[PathBuf]) -> Result<Status, Problem> {
        refuse_clashes(reports)?;
        let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        for report in reports {
            let mut paths = self.formats.iter().map(|&format| self.path.join(report.file(format)));
            paths.try_for_each(|path| refuse_to_replace(&path, &inputs))?;
        }
        let unwritable = |what: String| {
            move |error| {
                Place::Flag(format!("--out {}", self.path.display())).problem(
                    format!("cannot write {what}: {error}"),
                    "name a folder that you may write to, with room to spare",
                )
            }
        };
        let mut files = Files::new();
        for report in reports {
            let what = format!("the report of `{}`", report.name.display());
            self.report(report, &mut files).map_err(unwritable(what))?;
        }
        if self.is_whole {
            self.index(reports, &mut files).map_err(unwritable("the index".into()))?;
        }
        if !self.is_verified {
            return Ok(Status::Done);
        } else if self.is_whole && self.path.is_dir() {
            self.name_orphans(&mut files)?;
        }
        let stale = files.values().filter(|is_current| !**is_current).count();
        let files = counted(files.len() as i64, "file", "files");
        self.say(&match stale {
            0 => format!("{files} up to date"),
            _ => format!("{stale} of {files} out of date: run this again without --verify"),
        });
        Ok(if stale == 0 { Status::Done } else { Status::Failed })
    }

    /// Reports of this run's formats that it does not give. A folder inside that has an index of
    /// its own belongs to another run.
    fn name_orphans(&self, files: &mut Files) -> Result<(), Problem> {
        let extensions = self.formats.iter().map(|format| format.extension());
        let extensions = Vec::from_iter(extensions.chain(self.has_charts.then_some("svg")));
        let is_orphan = |path: &Path| {
            extensions.iter().any(|known| has_extension(path, known))
                && !files.contains_key(path)
                && is_report(path)
        };
        let orphans =
            Vec::from_iter(search(self.path, is_orphan)?.into_iter().flat_map(|own| own.path));
        let indexes = orphans.iter().filter(|path| path.file_stem() == Some(INDEX.as_ref()));
        let others =
            Vec::from_iter(indexes.map(|path| folder(path)).filter(|own| *own != self.path));
        for path in orphans.iter().filter(|path| !others.iter().any(|own| path.starts_with(own))) {
            self.say(&format!("stale: {} has no scenario; delete it", path.display()));
            files.insert(path.clone(), false);
        }
        Ok(())
    }

    fn report(&self, report: &Report, files: &mut Files) -> io::Result<()> {
        let paths = self.formats.iter().map(|&format| self.path.join(report.file(format)));
        let mut drafts = paths.map(|path| self.draft(path)).collect::<io::Result<Vec<_>>>()?;
        let outputs = self.formats.iter().zip(&mut drafts);
        let mut outputs =
            Vec::from_iter(outputs.map(|(&format, own)| Output { format, writer: &mut own.file }));
        let stem = report.name.file_stem().unwrap_or_default().to_string_lossy();
        let gallery = self.has_charts.then(|| Gallery::new(&stem));
        let progress = |work| self.bar.advance(work);
        let remarks = report::write(
            &report.plans,
            &mut outputs,
            Screen::default(),
            gallery.as_ref(),
            &progress,
        )?;
        remarks.iter().for_each(|remark| self.bar.note(remark));
        // Charts come first, so that no report names one that is not there.
        for (name, svg) in gallery.into_iter().flat_map(Gallery::into_files) {
            let path = self.path.join(report.name.with_file_name(name));
            self.deliver_text(path, svg.as_bytes(), files)?;
        }
        drafts.into_iter().try_for_each(|draft| self.deliver(draft, files))
    }

    fn index(&self, reports: &[Report], files: &mut Files) -> io::Result<()> {
        for &format in self.formats {
            let listed = Vec::from_iter(reports.iter().map(|report| report.listed(format)));
            let Some(text) = report::index(&listed, format) else { continue };
            let path = self.path.join(INDEX).with_extension(format.extension());
            if reports.iter().any(|report| report.stem() == INDEX)
                || path.exists() && !is_report(&path)
            {
                self.bar.note(&format!("{} is taken, so there is no index", path.display()));
            } else {
                self.deliver_text(path, &text, files)?;
            }
        }
        Ok(())
    }

    fn draft(&self, path: PathBuf) -> io::Result<Draft> {
        if self.is_verified { Draft::elsewhere(path) } else { Draft::beside(path) }
    }

    fn deliver_text(&self, path: PathBuf, text: &[u8], files: &mut Files) -> io::Result<()> {
        let mut draft = self.draft(path)?;
        draft.file.write_all(text)?;
        self.deliver(draft, files)
    }

    fn deliver(&self, mut draft: Draft, files: &mut Files) -> io::Result<()> {
        let path = draft.path.display().to_string();
        let difference = if self.is_verified { draft.difference()? } else { None };
        files.insert(draft.path.clone(), difference.is_none());
        if let Some(difference) = difference {
            self.say(&format!("stale: {path} {difference}"));
        } else if !self.is_verified {
            if let Some(kept) = draft.publish()? {
                let kept = kept.display();
                self.bar.note(&format!("{path} was not a report, and is kept as {kept}"));
            }
            self.say(&format!("wrote {path}"));
        }
        Ok(())
    }

    fn say(&self, text: &str) {
        self.bar.above(|| messages::status(text));
    }
}

fn refuse_clashes(reports: &[Report]) -> Result<(), Problem> {
    let mut names = HashMap::new();
    for report in reports {
        if let Some(other) = names.insert(report.stem(), &report.name) {
            let message = format!(
                "the reports of `{}` and `{}` would have the same name",
                other.display(),
                report.name.display()
            );
            return Err(Place::Nowhere
                .problem(message, "rename one of the two, or run them into different folders"));
        }
    }
    Ok(())
}

fn refuse_to_replace(path: &Path, inputs: &[PathBuf]) -> Result<(), Problem> {
    let Ok(existing) = path.canonicalize() else { return Ok(()) };
    let what = if !existing.is_file() {
        "something that is not a file"
    } else if inputs.contains(&existing) || has_extension(path, "csv") && is_sheet(path) {
        "a scenario file"
    } else {
        return Ok(());
    };
    Err(Place::File(path.into()).problem(format!("a report would replace {what}"), ELSEWHERE))
}
