//! The `[[chase]]` kind of question: a roll for each obstacle, all of which must be a Yes.

mod course;
mod question;

use super::encounter::{KARMA_POLICY, Policy};
use super::house::{self, HouseRules};
use super::terms::{MAX_EDGE, MODIFIER, POINTS};
use crate::question::spelling::{counted, grouped};
use crate::question::{
    Domain, Explanation, Field, Inputs, Kind, Mistake, Objection, Question, Value, fields,
};
use ChaseField::*;
use course::Course;
use question::Chase;

const MAX_OBSTACLES: usize = 1_000;

fields! {
    FIELDS by ChaseField:
    Obstacles: Field::new("obstacles", "Obstacles", Domain::Numbers { min: -MAX_EDGE, max: MAX_EDGE },
        "The net dice of each roll, in order"),
    Modifier: Field::new("modifier", "Modifier", MODIFIER,
        "Dice added to every roll, of either sign").lever(0),
    Karma: Field::new("karma", "Karma", POINTS, "Karma Points for the whole chase").lever(0),
    KarmaPolicy: KARMA_POLICY,
    Rules: house::RULES,
    Pairs: house::PAIRS,
    PlusOn: house::PLUS_ON,
    MinusOn: house::MINUS_ON,
    CircleDice: house::CIRCLE_DICE,
}

pub struct Chases;

impl Kind for Chases {
    fn name(&self) -> &'static str {
        "chase"
    }

    fn fields(&self) -> &[Field] {
        FIELDS
    }

    fn amounts(&self) -> &'static [&'static str] {
        &["karma_spent"]
    }

    fn ask(&self, inputs: &[Value]) -> Result<Box<dyn Question>, Objection> {
        Ok(Box::new(Chase::new(course(Inputs(inputs))?)))
    }

    fn explain(&self, inputs: &[Value]) -> Option<Explanation> {
        let course = course(Inputs(inputs)).ok()?;
        let obstacles = counted(course.nets.len() as i64, "obstacle", "obstacles");
        let opening =
            format!("{obstacles}, each of which needs a Yes, with {} Karma.", course.karma);
        let remarks = [opening].into_iter().chain(course.house.remarks()).collect();
        Some(Explanation { remarks, ..Explanation::default() })
    }
}

fn course(inputs: Inputs) -> Result<Course, Objection> {
    let obstacles = inputs.value(Obstacles).numbers();
    let mistake = match obstacles.len() {
        0 => Mistake::new(
            "this chase has no obstacles",
            "list the net dice of each roll: `obstacles = [0, -1, -2]`",
        ),
        1..=MAX_OBSTACLES => {
            let nets = obstacles.iter().map(|&net| net as i32 + inputs.count(Modifier)).collect();
            let (policy, house) =
                (Policy::read(inputs, KarmaPolicy), HouseRules::read(inputs, Rules));
            return Ok(Course::new(nets, inputs.count(Karma), policy, house));
        }
        _ => Mistake::new(
            format!("a chase may have {} obstacles", grouped(MAX_OBSTACLES)),
            "take some out",
        ),
    };
    Err(Objection::new([Obstacles], mistake))
}
