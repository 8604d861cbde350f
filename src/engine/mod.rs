//! Probability that belongs to no game: weights, throws of dice, processes, trials and intervals.

mod alias;
mod budget;
mod chain;
mod chance;
mod cup;
mod explosion;
mod interval;
mod lanes;
mod line;
mod mass;
pub mod process;
mod rows;
mod spares;
mod throw;
mod trials;
mod weight;
mod wide;

pub use budget::{Budget, TooLarge, words_of_power};
pub use chain::{Chain, Spread};
pub use chance::{Chance, Fraction};
pub use cup::{COLUMN, Cup, Lane};
pub use explosion::extra_dice;
pub use interval::{Z, margin, mean_interval, widest_margin, wilson};
pub use line::{Best, Line};
pub use mass::Mass;
pub use rows::Rows;
pub use spares::Spares;
pub use throw::{Keep, Reading, Throw};
pub use trials::{Effort, Sample, Simulation, Stream, Tally};
pub use weight::{Ratio, Weight, Whole};
pub use wide::Wide;
