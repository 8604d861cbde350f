//! What the commands share: check everything, and only then answer, to the screen or to files.

use super::flags::Flags;
use super::messages;
use super::progress::Bar;
use super::reports::{self, Report};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use yesand::report::{self, Format, Output, Screen};
use yesand::run::{self, Plan};
use yesand::scenario::{Overrides, Place, Problem, Problems, Scenario};

pub struct Job {
    /// What its reports are named after.
    pub name: PathBuf,
    pub file: Option<PathBuf>,
    pub scenario: Scenario,
}

pub fn answer(jobs: Vec<Job>, flags: &Flags, overrides: Overrides) -> Result<(), Problems> {
    let formats = flags.formats()?;
    let options = flags.options(&formats)?;
    if let Some(threads) = flags.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        pool.map_err(|error| {
            Place::Flag(format!("--threads {threads}")).problem(error.to_string(), "ask for fewer")
        })?;
    }
    let files: Vec<_> = jobs.iter().filter_map(|job| job.file.clone()).collect();
    let (names, mut scenarios): (Vec<_>, Vec<_>) =
        jobs.into_iter().map(|job| (job.name, job.scenario)).unzip();
    overrides.apply(&mut scenarios)?;
    if overrides.target.is_some() {
        run::keep_tunable(&mut scenarios);
    }

    let share_one_report = flags.out.is_none() && scenarios.len() > 1;
    let (mut reports, mut problems) = (Vec::new(), Problems::default());
    for (name, scenario) in names.into_iter().zip(scenarios) {
        let file = share_one_report.then(|| with_slashes(&name));
        let plans = problems.keep(run::plan(scenario, file.as_deref(), &options));
        reports.extend(plans.filter(|plans| !plans.is_empty()).map(|plans| Report { name, plans }));
    }
    problems.or(())?;

    if options.is_summary
        && reports.iter().flat_map(|report| &report.plans).all(|plan| plan.header.listing.is_none())
    {
        messages::note(
            "--summary changes nothing here: it is for the outcomes of dice and rule files",
        );
    }
    let bar = Bar::new(
        reports
            .iter()
            .flat_map(|report| &report.plans)
            .map(Plan::work)
            .fold(0, u64::saturating_add),
    );
    Ok(match &flags.out {
        Some(folder) => reports::write(&reports, folder, &formats, &files, &bar),
        None => show(
            &reports.into_iter().flat_map(|report| report.plans).collect::<Vec<_>>(),
            formats[0],
            &bar,
        ),
    }?)
}

fn show(plans: &[Plan], format: Format, bar: &Bar) -> Result<(), Problem> {
    let output = Output { format, writer: &mut bar.around(io::stdout()) };
    let remarks = report::write(plans, &mut [output], screen(), &|work| bar.advance(work));
    shown(
        remarks
            .map(|remarks| bar.above(|| remarks.iter().for_each(|remark| messages::note(remark)))),
    )
}

pub fn screen() -> Screen {
    match io::stdout().is_terminal() {
        true => Screen {
            width: console::Term::stdout().size().1.into(),
            colour: console::colors_enabled(),
        },
        false => Screen::default(),
    }
}

/// What became of writing to standard output.
pub fn shown(result: io::Result<()>) -> Result<(), Problem> {
    match result {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(|error| {
            Place::Nowhere
                .problem(format!("cannot write the output: {error}"), "check where it is sent")
        }),
    }
}

/// The same on every system, as it ends up in a report.
fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
