//! `yesand check`: test every `expect`.

use super::flags::{self, Solving};
use super::progress::Bar;
use super::stdout::{screen, shown};
use super::{Ending, Status, inputs, messages, run};
use clap::{Arg, ArgMatches, Args, Command};
use std::io;
use yesand::audit::check::{self, Checks, DEFAULT_MOST_TRIALS, Outcome, Style};
use yesand::report::Format;
use yesand::scenario::{Overrides, Place, Problems, Scenario, read_trials};

const EXAMPLES: &str = "\
Any section of a TOML scenario may have a list of expectations:

  expect = [
    \"success >= 60%\",                            # also > <= < = !=, and 0.6 or 3/5
    \"win in 0.3..0.9 where foe.count <= 3\",      # in the rows that `where` selects
    \"success rises with karma\",                  # it never falls along the sweep
    \"win within 5% of win of 'The archer'\",      # against another section
  ]

The exit status is 0 if all hold, 1 if one does not, and 2 if there is a mistake or nothing to check.

Examples:
  yesand check scenarios
  yesand check bridge.toml --set plus_on=4
  yesand check scenarios --format github
  yesand check scenarios --format junit > balance.xml";

pub fn command() -> Command {
    Command::new("check")
        .about("Test every `expect` of scenario files")
        .after_help(EXAMPLES)
        .defer(|command| {
            let help = "The most trials for a row whose interval lies across a bound [default: 16 million]";
            let most = Arg::new("max-trials").long("max-trials").value_name("N").help(help);
            let own = [flags::format_flag(", junit or github"), most.help_heading("Method")];
            Solving::augment_args(command.args(run::flags()).args(own))
        })
}

pub fn main(matches: &ArgMatches) -> Ending {
    let solving = Solving::of(matches);
    let style =
        flags::value(matches, "format", Style::read)?.unwrap_or(Style::Report(Format::Table));
    let most_trials =
        flags::value(matches, "max-trials", read_trials)?.unwrap_or(DEFAULT_MOST_TRIALS);
    let options = solving.options()?;
    let jobs = run::jobs(matches, &inputs::include)?;
    let mut scenarios = Vec::from_iter(jobs.into_iter().map(|job| job.scenario));
    solving.overrides().apply(&mut scenarios)?;
    keep_expectations(&run::overrides(matches, Overrides::default()), &mut scenarios)?;

    let (bar, mut problems) = (Bar::new(), Problems::default());
    let all =
        scenarios.into_iter().filter_map(|scenario| problems.keep(Checks::new(scenario, &options)));
    let all = Vec::from_iter(all.filter(|checks| !checks.is_empty()));
    problems.or(())?;
    if all.is_empty() {
        let help = "give a section a line such as `expect = [\"success >= 60%\"]`";
        return Err(Place::Nowhere.problem("there is nothing to check", help).into());
    }
    all.iter().for_each(|checks| bar.expect(checks.work()));
    let run = |checks: Checks| checks.run(most_trials, &|work| bar.advance(work));
    let verdicts = Vec::from_iter(all.into_iter().flat_map(run));
    drop(bar);

    shown(check::write(&verdicts, style, screen(), &mut io::stdout()))?;
    if matches!(style, Style::JUnit | Style::Report(Format::Csv | Format::Json)) {
        messages::status(&check::summary(&verdicts));
    }
    let all_hold = verdicts.iter().all(|verdict| verdict.outcome == Outcome::Holds);
    Ok(if all_hold { Status::Done } else { Status::Failed })
}

/// The sections that `--only` passes over stay, since an expectation may name them.
fn keep_expectations(only: &Overrides, scenarios: &mut [Scenario]) -> Result<(), Problems> {
    if only.only.is_empty() {
        return Ok(());
    }
    let mut picked = scenarios.to_vec();
    only.apply(&mut picked)?;
    for (scenario, picked) in scenarios.iter_mut().zip(picked) {
        scenario.sections.retain(|_| !picked.sections.is_empty());
        for section in &mut scenario.sections {
            let is_picked = picked.sections.iter().any(|own| own.name == section.name);
            section.expectations.retain(|_| is_picked);
        }
    }
    Ok(())
}
