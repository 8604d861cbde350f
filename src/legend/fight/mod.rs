//! The `[[fight]]` kind of question.
//!
//! `setup` and `side` read a fight, `stage` compiles it with the help of `hero` and `order`, and `exchange`
//! holds the rules of an attack. The rest turn the solved fight into figures and words.

mod advice;
mod details;
mod ending;
mod exchange;
mod explain;
mod fields;
mod habit;
mod hero;
mod imitation;
mod order;
mod question;
mod setup;
mod side;
mod stage;

use crate::question::{Explanation, Field, Inputs, Kind, Objection, Question, Value};
use fields::{FIELDS, FightField};
use question::Fight;
use setup::Setup;

pub use fields::STAKES;

pub struct Fights;

impl Kind for Fights {
    fn name(&self) -> &'static str {
        "fight"
    }

    fn fields(&self) -> &[Field] {
        FIELDS
    }

    fn amounts(&self) -> &'static [&'static str] {
        question::AMOUNTS
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        Ok(Box::new(fight(Inputs(inputs))?))
    }

    fn explain(&self, inputs: &[Value]) -> Option<Explanation> {
        Some(explain::explain(fight(Inputs(inputs)).ok()?.evening.last()))
    }
}

fn fight(inputs: Inputs) -> Result<Fight, Objection> {
    let evening = question::evening(Setup::evening(inputs)?);
    let evening = evening.map_err(|mistake| Objection::new([FightField::Hero], mistake))?;
    Ok(Fight { evening, weighs_talents: inputs.flag(FightField::WeighTalents) })
}
