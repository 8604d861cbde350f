//! A pool with its inputs filled in, and what is worth knowing before each column of its trials.

use super::code::Code;
use crate::dice::form::{Pool, Roll};
use crate::engine::extra_dice;
use std::cell::OnceCell;

/// No roll has more dice than its bound, but for a chance of 2 to the minus this.
const CERTAINTY: f64 = 100.0;

pub struct Ready {
    pub pool: Pool<i64>,
    /// For each roll, the dice that it takes with their explosions: on average, and at most.
    pub dice: Vec<[f64; 2]>,
    code: OnceCell<Option<Code>>,
}

impl Ready {
    pub fn new(pool: Pool<i64>) -> Self {
        let dice = |roll: &Roll<i64>| {
            let (dice, chance) = (roll.count.max(1) as f64, roll.die.explosion_chance());
            let extra = if chance > 0.0 { extra_dice(dice, chance, CERTAINTY) } else { 0.0 };
            [dice / (1.0 - chance), dice + extra]
        };
        Self { dice: pool.rolls.iter().map(dice).collect(), pool, code: OnceCell::new() }
    }

    pub fn code(&self) -> Option<&Code> {
        let new = || Code::new(&self.pool, self.dice.iter().map(|[_, most]| *most));
        self.code.get_or_init(new).as_ref()
    }
}
