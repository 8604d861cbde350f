//! The flags that every answering command takes.

use clap::{Arg, ArgMatches, Args, FromArgMatches};
use std::path::PathBuf;
use yesand::engine::Effort;
use yesand::question::Mistake;
use yesand::question::spelling::{quoted, same_word};
use yesand::report::{self, Format};
use yesand::run::Options;
use yesand::scenario::{MethodChoice, Overrides, Place, Problem, read_precision, read_trials};

const OUTPUT: &str = "Output";
const METHOD: &str = "Method";
const MAX_THREADS: i64 = 1024;

#[derive(Args)]
pub struct Flags {
    /// table, csv, md, json or html. With --out, a list [default: table; with --out, md,csv]
    #[arg(long, help_heading = OUTPUT)]
    format: Option<String>,

    /// Write reports into this folder, named after their scenario files
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    pub out: Option<PathBuf>,

    /// With --out: give markdown reports their charts, as SVG files
    #[arg(long, requires = "out", help_heading = OUTPUT)]
    pub charts: bool,

    /// With --out: write nothing, and fail if the reports there are stale
    #[arg(long, requires = "out", help_heading = OUTPUT)]
    pub verify: bool,

    /// Lay a sweep out as a matrix of one measure, `success` or `win` unless named
    #[arg(long, value_name = "ROWS,COLUMNS[,MEASURE]", help_heading = OUTPUT)]
    grid: Option<String>,

    /// For dice: the mean, spread and extremes in place of every outcome
    #[arg(long, help_heading = OUTPUT)]
    summary: bool,

    #[command(flatten)]
    solving: Solving,
}

// Those that `check` and `diff` take too.
#[derive(Args)]
pub struct Solving {
    /// Replace a field's value or sweep in every section
    #[arg(long, value_name = "FIELD=VALUES")]
    set: Vec<String>,

    /// Give exact fractions, such as 23/27
    #[arg(long, help_heading = METHOD)]
    fractions: bool,

    /// auto, exact or simulate [default: auto, which simulates only what is too large to solve]
    #[arg(long, help_heading = METHOD)]
    method: Option<String>,

    /// Simulate this many trials for each row, such as 1e9. With --method auto, only what is too large to solve [default: a million]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = METHOD)]
    trials: Option<String>,

    /// Simulate until every 95% interval is within ±P, such as 0.001
    #[arg(long, value_name = "P", allow_negative_numbers = true, conflicts_with = "trials", help_heading = METHOD)]
    precision: Option<String>,

    /// The same seed gives the same figures on any machine [default: 1]
    #[arg(long, value_name = "N|random", allow_negative_numbers = true, help_heading = METHOD)]
    seed: Option<String>,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS), help_heading = METHOD)]
    threads: Option<u16>,
}

impl Solving {
    pub fn of(matches: &ArgMatches) -> Self {
        Self::from_arg_matches(matches).expect("the command was built with these flags")
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { set: self.set.clone(), ..Overrides::default() }
    }

    /// Starts the threads too, so it is called once.
    pub fn options(&self) -> Result<Options, Problem> {
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
            pool.map_err(|error| {
                Place::Flag(format!("--threads {threads}"))
                    .problem(error.to_string(), "ask for fewer")
            })?;
        }
        let method = read("method", &self.method, MethodChoice::read)?;
        let trials = read("trials", &self.trials, read_trials)?.map(Effort::Trials);
        let effort =
            trials.or(read("precision", &self.precision, read_precision)?.map(Effort::Precision));
        if self.fractions
            && method.or(effort.map(|_| MethodChoice::Simulate)) == Some(MethodChoice::Simulate)
        {
            let help = "leave out either --fractions, or the flag that asks for a simulation";
            return Err(Place::Nowhere.problem("a simulation cannot give exact fractions", help));
        }
        Ok(Options {
            method,
            effort,
            seed: read("seed", &self.seed, read_seed)?,
            fractions: self.fractions,
            ..Options::default()
        })
    }
}

impl Flags {
    pub fn of(matches: &ArgMatches) -> Self {
        Self::from_arg_matches(matches).expect("the command was built with these flags")
    }

    pub fn overrides(&self) -> Overrides {
        Overrides { grid: self.grid.clone(), ..self.solving.overrides() }
    }

    pub fn options(&self) -> Result<Options, Problem> {
        let formats = self.formats()?;
        Ok(report::options_for(
            &formats,
            Options { is_summary: self.summary, ..self.solving.options()? },
        ))
    }

    pub fn formats(&self) -> Result<Vec<Format>, Problem> {
        let default = if self.out.is_some() {
            vec![Format::Markdown, Format::Csv]
        } else {
            vec![Format::Table]
        };
        let formats = read("format", &self.format, |list| {
            let mut formats = Vec::new();
            for format in list.split(',').map(Format::read) {
                let format = format?;
                formats.extend((!formats.contains(&format)).then_some(format));
            }
            if formats.len() > 1 && self.out.is_none() {
                return Err(Mistake::new(
                    "only one format can be shown",
                    "pick one, or add `--out DIR` to get a file of each",
                ));
            }
            Ok(formats)
        })?;
        let formats = formats.unwrap_or(default);
        if self.charts
            && !formats.iter().any(|format| matches!(format, Format::Markdown | Format::Html))
        {
            return Err(Place::Flag("--charts".into())
                .problem("these formats have no charts", "add `md` to --format"));
        }
        Ok(formats)
    }
}

/// For a command that shows one table, and writes no reports.
pub fn format_flag(more: &str) -> Arg {
    let help = format!("{}{more} [default: table]", Vec::from_iter(Format::names()).join(", "));
    Arg::new("format").long("format").value_name("FORMAT").help(help)
}

pub fn value<T>(
    matches: &ArgMatches,
    flag: &str,
    reader: impl Fn(&str) -> Result<T, Mistake>,
) -> Result<Option<T>, Problem> {
    read(flag, &matches.get_one(flag).cloned(), reader)
}

fn read<T>(
    flag: &str,
    text: &Option<String>,
    read: impl Fn(&str) -> Result<T, Mistake>,
) -> Result<Option<T>, Problem> {
    let read = |text: &String| {
        read(text).map_err(|mistake| Place::Flag(format!("--{flag} {text}")).blame(mistake))
    };
    text.as_ref().map(read).transpose()
}

fn read_seed(text: &str) -> Result<u64, Mistake> {
    if same_word(text, "random") {
        // Short enough to type again, and for any JSON reader to keep whole.
        return Ok(rand::random::<u32>().into());
    }
    text.replace('_', "").parse().map_err(|_| {
        Mistake::new(
            format!("{} is not a seed", quoted(text)),
            "give a whole number from 0 up, or `random`",
        )
    })
}
