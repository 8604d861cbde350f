//! What a section or the command line may say about how to answer and lay out.

use super::{Place, Problem};
use crate::question::Mistake;
use crate::question::spelling::{amount, grouped, quoted, same_word, whole_number};

const MAX_TRIALS: i64 = 1_000_000_000_000;
/// The most trials reach this in the worst case.
const FINEST_PRECISION: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MethodChoice {
    Auto,
    Exact,
    Simulate,
}

impl MethodChoice {
    pub fn read(text: &str) -> Result<Self, Mistake> {
        let choices = [("auto", Self::Auto), ("exact", Self::Exact), ("simulate", Self::Simulate)];
        match choices.iter().find(|(name, _)| same_word(text, name)) {
            Some(&(_, choice)) => Ok(choice),
            None => Err(Mistake::unknown(text, "a method", choices.map(|(name, _)| name))),
        }
    }
}

pub fn read_trials(text: &str) -> Result<u64, Mistake> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    match whole_number(&text.replace(',', "")) {
        Some(trials @ 1..=MAX_TRIALS) if is_grouped => Ok(trials as u64),
        _ => Err(Mistake::new(
            format!("{} is not a number of trials", quoted(text)),
            format!("give a whole number from 1 to {}, such as 1e9", grouped(MAX_TRIALS)),
        )),
    }
}

pub fn read_precision(text: &str) -> Result<f64, Mistake> {
    amount(text).filter(|precision| (FINEST_PRECISION..1.0).contains(precision)).ok_or_else(|| {
        Mistake::new(
            format!("{} is not a precision", quoted(text)),
            format!("give a chance from {FINEST_PRECISION} to below 1, such as 0.001 or 0.1%"),
        )
    })
}

/// `ROWS,COLUMNS[,MEASURE]`, not yet matched to a section.
#[derive(Clone)]
pub struct GridRequest {
    pub down: String,
    pub across: String,
    pub measure: Option<String>,
    pub place: Place,
}

impl GridRequest {
    /// A section's own grid is for people: programs keep the plain rows unless they ask.
    pub fn is_for_every_format(&self) -> bool {
        matches!(self.place, Place::Flag(_))
    }

    pub fn read(text: &str, place: Place) -> Result<Self, Problem> {
        let names: Vec<_> = text.split(',').map(str::trim).collect();
        match names[..] {
            [down, across, ref measure @ ..] if measure.len() <= 1 && !names.contains(&"") => {
                let measure = measure.first().map(|&measure| measure.into());
                Ok(Self { down: down.into(), across: across.into(), measure, place })
            }
            _ => Err(place.problem(
                format!("{} is not a grid", quoted(text)),
                "name two swept fields and, if you like, a measure: `circle,opponent_circle,success`",
            )),
        }
    }
}

/// An order for a table's rows, not yet matched to its measures.
#[derive(Clone)]
pub struct RankRequest {
    pub measure: String,
    /// The rows closest to it come first. Without one, the highest do.
    pub target: Option<f64>,
    /// The fields that were varied to reach the target.
    pub varied: Vec<usize>,
    pub place: Place,
}

impl RankRequest {
    /// Reads `MEASURE=VALUE`.
    pub fn read_target(text: &str) -> Result<Self, Problem> {
        let place = Place::Flag(format!("--target {text}"));
        match text.split_once('=').and_then(|(measure, value)| Some((measure, amount(value)?))) {
            Some((measure, target)) => Ok(Self {
                measure: measure.trim().into(),
                target: Some(target),
                varied: Vec::new(),
                place,
            }),
            None => Err(place.problem(
                format!("{} is not a target", quoted(text)),
                "write MEASURE=VALUE, such as `win=80%`, `success=2/3` or `rounds=4`",
            )),
        }
    }
}
