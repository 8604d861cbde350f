//! Probability that belongs to no game: weights, throws of dice, random trials and intervals.

mod interval;
mod lanes;
mod throw;
mod trials;
mod weight;
mod wide;

pub use interval::{margin, widest_margin, wilson};
pub use throw::{Keep, Reading, Throw};
pub use trials::{Effort, Sample, Simulation, Stream};
pub use weight::{Ratio, Weight, Whole};
pub use wide::Wide;
