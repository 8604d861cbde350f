//! What the commands share: check everything, and only then answer, to the screen or to files.

use super::flags::Flags;
use super::inputs::with_slashes;
use super::progress::Bar;
use super::reports::{self, Report};
use super::stdout::{screen, shown};
use super::{Ending, Status};
use std::io;
use std::path::PathBuf;
use yesand::report::{self, Format, Output};
use yesand::run::{self, Options, Plan};
use yesand::scenario::{Overrides, Problems, Scenario};

pub struct Job {
    /// What its reports are named after.
    pub name: PathBuf,
    pub file: Option<PathBuf>,
    pub scenario: Scenario,
    pub is_from_folder: bool,
}

impl Job {
    /// A question from the command line.
    pub fn typed(name: &str, scenario: Scenario) -> Self {
        Self { name: name.into(), file: None, scenario, is_from_folder: false }
    }
}

pub fn answer(jobs: Vec<Job>, flags: &Flags, overrides: Overrides) -> Ending {
    answer_by(jobs, flags, &flags.options()?, &overrides)
}

pub fn answer_by(
    jobs: Vec<Job>,
    flags: &Flags,
    options: &Options,
    overrides: &Overrides,
) -> Ending {
    let formats = flags.formats()?;
    let files: Vec<_> = jobs.iter().filter_map(|job| job.file.clone()).collect();
    let is_whole_folder = jobs.iter().any(|job| job.is_from_folder)
        && overrides.only.is_empty()
        && overrides.target.is_none();
    let (names, mut scenarios): (Vec<_>, Vec<_>) =
        jobs.into_iter().map(|job| (job.name, job.scenario)).unzip();
    overrides.apply(&mut scenarios)?;
    if overrides.target.is_some() {
        run::keep_tunable(&mut scenarios);
    }

    let (bar, share_one_report) = (Bar::new(), flags.out.is_none() && scenarios.len() > 1);
    let (mut reports, mut problems) = (Vec::new(), Problems::default());
    for (name, scenario) in names.into_iter().zip(scenarios) {
        let file = share_one_report.then(|| with_slashes(&name));
        let plans = problems.keep(run::plan(scenario, file.as_deref(), options));
        reports.extend(plans.filter(|plans| !plans.is_empty()).map(|plans| Report { name, plans }));
    }
    problems.or(())?;

    let plans = || reports.iter().flat_map(|report| &report.plans);
    if options.is_summary && plans().all(|plan| plan.header.listing.is_none()) {
        bar.note("--summary changes nothing here: it is for the outcomes of dice and rule files");
    }
    plans().for_each(|plan| bar.expect(plan.work()));
    match &flags.out {
        Some(path) => {
            if path.extension().is_some_and(|own| Format::read(&own.to_string_lossy()).is_ok()) {
                bar.note("--out names a folder; for a single file, use --format and `> FILE`");
            }
            let folder = reports::Folder {
                path,
                formats: &formats,
                has_charts: flags.charts,
                is_whole: is_whole_folder,
                is_verified: flags.verify,
                bar: &bar,
            };
            Ok(folder.fill(&reports, &files)?)
        }
        None => show(
            &Vec::from_iter(reports.into_iter().flat_map(|report| report.plans)),
            formats[0],
            &bar,
        ),
    }
}

fn show(plans: &[Plan], format: Format, bar: &Bar) -> Ending {
    let output = Output { format, writer: &mut bar.around(io::stdout()) };
    let remarks = report::write(plans, &mut [output], screen(), None, &|work| bar.advance(work));
    shown(remarks.map(|remarks| remarks.iter().for_each(|remark| bar.note(remark))))?;
    Ok(Status::Done)
}
