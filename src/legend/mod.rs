//! The rules of *Earthdawn: The Age of Legend*.

mod chase;
mod check;
mod encounter;
mod fight;
mod house;
mod karma;
mod ladder;
mod outcome;
mod roll;
pub mod roster;
mod terms;

pub use chase::Chases;
pub use fight::Fights;
pub use roll::Rolls;

/// What a file can name, each after those that it may refer to.
pub static SCHEMAS: [&crate::question::Schema; 8] = [
    &roster::power::POWER,
    &roster::talent::TALENT,
    &roster::DISCIPLINE,
    &roster::CREATURE,
    &roster::VEHICLE,
    &roster::fighter::HERO,
    &roster::fighter::FOE,
    &fight::STAKES,
];
