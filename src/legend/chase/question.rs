//! A chase's measures, the chance to fail at each obstacle, and how best to spend its Karma.

use super::course::{Course, PASSED, SUCCESS};
use crate::legend::encounter::{Encounter, Played, Policy, Series, comparison};
use crate::question::{
    Answer, Arithmetic, Detail, Key, MeasureId, Method, Mistake, Question, Reply, Role, Solver,
    Survey, Value,
};
use std::collections::BTreeMap;

const SUCCESS_ID: MeasureId = 0;
const KARMA_SPENT_ID: MeasureId = 1;

pub struct Chase(Encounter<Course>);

impl Chase {
    pub fn new(course: Course) -> Self {
        Self(Encounter { key: course.key(), stages: vec![course] })
    }

    fn obstacles(&self, played: &Played) -> Detail {
        let columns = [
            ("obstacle", "Obstacle", Role::Swept),
            ("net", "Net dice", Role::Derived),
            ("reached", "Reached", Role::Measure),
            ("fails_here", "Fails here", Role::Headline),
        ];
        let mut table = Detail::new("obstacle", "Each obstacle", &columns);
        for (place, &net) in self.0.last().nets.iter().enumerate() {
            let chances = [place..usize::MAX, place..place + 1];
            let chances = chances.map(|passed| Value::Figure(played.scores.chance(PASSED, passed)));
            table
                .row([place as i64 + 1, net.into()].map(Value::Integer).into_iter().chain(chances));
        }
        table.by(played.sampling)
    }

    /// What `optimal` does wherever it can come to stand. That is all there is to follow.
    fn advice(&self, played: Played, solver: &Solver) -> Option<[Detail; 2]> {
        let (course, exact) =
            (self.0.last(), Solver { method: Method::Exact(Arithmetic::Floats), ..solver.aside() });
        let is_in_floats =
            played.sampling.is_none() && solver.method != Method::Exact(Arithmetic::Fractions);
        let best = if is_in_floats { played } else { self.0.play(&exact, false).ok()? };
        let plain = Self::new(course.under(Policy::Reroll)).0.play(&exact, false).ok()?;
        let columns = [
            ("obstacle", "Obstacle", Role::Swept),
            ("karma", "Karma left", Role::Swept),
            ("karma_dice", "Dice to buy", Role::Picked),
            ("reroll", "Reroll a No", Role::Picked),
        ];
        let mut table = Detail::new("advice", "How to spend the Karma", &columns);
        let by_place: BTreeMap<_, _> = best
            .decisions
            .iter()
            .map(|(_, [spent, passed], made, _)| ((*passed, *spent), made))
            .collect();
        for ((passed, spent), made) in
            by_place.into_iter().filter(|((_, spent), _)| (*spent as i32) < course.karma)
        {
            let numbers = [
                i64::from(passed) + 1,
                i64::from(course.karma) - i64::from(spent),
                made.play as i64,
            ];
            table.row(
                numbers
                    .map(Value::Integer)
                    .into_iter()
                    .chain([Value::Flag(made.refusals.contains(&true))]),
            );
        }
        let rows = [("reroll", &plain), ("optimal", &best)];
        Some([table, comparison(("success", "Success"), SUCCESS, &rows)])
    }
}

impl Question for Chase {
    fn key(&self) -> Key {
        self.0.key.as_slice().into()
    }

    fn shape(&self) -> Key {
        self.key()
    }

    fn survey(&self, method: Method, survey: &mut Survey) -> Result<(), Mistake> {
        survey.measure(SUCCESS_ID, "success", "Success", Role::Headline);
        survey.measure(KARMA_SPENT_ID, "karma_spent", "Mean Karma spent", Role::Measure);
        let course = self.0.last();
        survey.assumptions.extend((course.karma > 0).then(|| course.policy.assumption()));
        self.0.survey("chase", method, survey).map(drop)
    }

    fn cost(&self) -> u64 {
        self.0.last().nets.iter().map(|net| u64::from(net.unsigned_abs()) + 1).sum()
    }

    fn answer(&self, solver: &Solver, mut reply: Reply) -> Answer {
        let played = match self.0.play(solver, reply.details.is_some()) {
            Ok(played) => played,
            Err(reason) => return Answer::Unanswerable(reason.into()),
        };
        let course = self.0.last();
        let may_spend = course.karma > 0 && course.policy != Policy::Never;
        reply.set(SUCCESS_ID, Value::Figure(played.scores.chance(SUCCESS, 1..2)));
        reply.set(
            KARMA_SPENT_ID,
            Value::Figure(played.mean(Series::KarmaSpent as usize, may_spend)),
        );
        let answer = played.answer();
        if let Some(details) = reply.details {
            details.push(self.obstacles(&played));
            if may_spend && course.policy == Policy::Optimal {
                details.extend(self.advice(played, solver).into_iter().flatten());
            }
        }
        answer
    }
}
