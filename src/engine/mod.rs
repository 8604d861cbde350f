//! Probability that belongs to no game: weights, throws of dice, processes, trials and intervals.

mod alias;
mod chance;
mod interval;
mod lanes;
pub mod process;
mod spares;
mod throw;
mod trials;
mod weight;
mod wide;

pub use chance::{Chance, Fraction};
pub use interval::{margin, mean_interval, widest_margin, wilson};
pub use spares::Spares;
pub use throw::{Keep, Reading, Throw};
pub use trials::{Effort, Sample, Simulation, Stream};
pub use weight::{Ratio, Weight, Whole};
pub use wide::Wide;
