//! `--out`: reports written whole or not at all, and never at the cost of a user's file.

use super::existing::{is_report, is_sheet};
use super::messages;
use super::progress::Bar;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use yesand::report::{self, Format, Output, Screen};
use yesand::run::Plan;
use yesand::scenario::{Place, Problem};

const ELSEWHERE: &str = "send the reports to another folder, such as `--out reports`";

pub struct Report {
    /// The scenario's name, which the report takes with another extension.
    pub name: PathBuf,
    pub plans: Vec<Plan>,
}

impl Report {
    fn path(&self, folder: &Path, format: Format) -> PathBuf {
        folder.join(self.name.with_extension(format.extension()))
    }
}

/// `inputs` are the scenario files of this run.
pub fn write(
    reports: &[Report],
    folder: &Path,
    formats: &[Format],
    inputs: &[PathBuf],
    bar: &Bar,
) -> Result<(), Problem> {
    refuse_clashes(reports)?;
    let inputs: Vec<_> = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
    for report in reports {
        formats.iter().try_for_each(|&format| {
            refuse_to_replace(&report.path(folder, format), format, &inputs)
        })?;
    }
    for report in reports {
        write_one(report, folder, formats, bar).map_err(|error| {
            let message =
                format!("cannot write the report of `{}`: {error}", report.name.display());
            Place::Flag(format!("--out {}", folder.display()))
                .problem(message, "name a folder that you may write to, with room to spare")
        })?;
    }
    Ok(())
}

fn refuse_clashes(reports: &[Report]) -> Result<(), Problem> {
    let mut names = HashMap::new();
    for report in reports {
        // Many file systems do not tell letter cases apart.
        let stem = report.name.with_extension("").to_string_lossy().to_lowercase();
        if let Some(other) = names.insert(stem, &report.name) {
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

fn refuse_to_replace(path: &Path, format: Format, inputs: &[PathBuf]) -> Result<(), Problem> {
    let Ok(existing) = path.canonicalize() else { return Ok(()) };
    let what = if !existing.is_file() {
        "something that is not a file"
    } else if inputs.contains(&existing) || format == Format::Csv && is_sheet(path) {
        "a scenario file"
    } else {
        return Ok(());
    };
    Err(Place::File(path.into()).problem(format!("a report would replace {what}"), ELSEWHERE))
}

fn write_one(report: &Report, folder: &Path, formats: &[Format], bar: &Bar) -> io::Result<()> {
    let paths: Vec<_> = formats.iter().map(|&format| report.path(folder, format)).collect();
    let mut drafts = paths
        .iter()
        .map(|path| draft(path.parent().unwrap_or(folder)))
        .collect::<io::Result<Vec<_>>>()?;
    let mut outputs: Vec<_> = formats
        .iter()
        .zip(&mut drafts)
        .map(|(&format, writer)| Output { format, writer })
        .collect();
    let remarks =
        report::write(&report.plans, &mut outputs, Screen::default(), &|work| bar.advance(work))?;
    bar.above(|| remarks.iter().for_each(|remark| messages::note(remark)));
    for ((draft, path), format) in drafts.into_iter().zip(&paths).zip(formats) {
        if path.exists() && !is_report(path, *format) {
            let kept = set_aside(path)?;
            bar.above(|| {
                messages::note(&format!(
                    "{} was not a report, and is kept as {}",
                    path.display(),
                    kept.display()
                ))
            });
        }
        draft.persist(path)?;
        bar.above(|| messages::status(&format!("wrote {}", path.display())));
    }
    Ok(())
}

fn draft(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Made like any other file, not with the private permissions of a temporary one.
    tempfile::Builder::new().prefix(".yesand-").make_in(folder, |path| File::create_new(path))
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut kept = path.with_added_extension("bak");
    while kept.symlink_metadata().is_ok() {
        kept.add_extension("bak");
    }
    fs::rename(path, &kept).map(|()| kept)
}
