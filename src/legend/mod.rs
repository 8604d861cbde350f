//! The rules of *Earthdawn: The Age of Legend*.

mod check;
mod karma;
mod ladder;
mod outcome;
mod roll;

pub use roll::Rolls;
