//! The game's scales of value, which rolls, fights and the roster all use.

use crate::question::{Choice, Domain};

/// At this gap the smaller side cannot harm the larger, nor the larger aim at the smaller.
pub const SCALE_GAP: i32 = 3;

pub const MAX_DICE: i64 = 10_000;
pub const MODIFIER: Domain = Domain::Integer { min: -MAX_DICE, max: MAX_DICE };
pub const POINTS: Domain = Domain::Integer { min: 0, max: 1_000 };
pub const SCALE: Domain =
    Domain::Steps(&["personal", "boat", "drakkar", "vedette", "kila", "behemoth"]);
pub const CIRCLES: [Choice; 4] = [
    Choice::new(1, "novice", "Novice"),
    Choice::new(2, "journeyman", "Journeyman"),
    Choice::new(3, "warden", "Warden"),
    Choice::new(4, "master", "Master"),
];
pub const CIRCLE: Domain = Domain::Rank(&CIRCLES);

/// A fighter's slots, Wounds and Karma.
pub const STOCK: Domain = Domain::Integer { min: 0, max: 100 };
/// The dice in a fighter's favour, or of an obstacle.
pub const MAX_EDGE: i64 = 100;
pub const EDGE: Domain = Domain::Integer { min: -MAX_EDGE, max: MAX_EDGE };
pub const ATTACKS: Domain = Domain::Integer { min: 0, max: 20 };

pub fn circle_label(circle: i32) -> &'static str {
    CIRCLES[circle as usize - 1].label
}
