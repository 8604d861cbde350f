//! One roll as a question: when two are the same, what it will report, and its answer.

use super::activation::Sequence;
use super::magic::Magic;
use super::measures::{self, Measure, Scoresheet};
use crate::engine::{Sample, Simulation, Whole, Wide};
use crate::legend::check::Check;
use crate::legend::house::{HouseRules, OFFSET, Rules};
use crate::legend::karma::{Attempt, Spend};
use crate::legend::ladder::Ladder;
use crate::legend::outcome::ANY_YES;
use crate::question::{
    Answer, Arithmetic, Figure, Key, Method, Mistake, Question, Reply, Solver, Survey, Value,
};

/// Trials with a stream of their own.
const BLOCK: u64 = 1 << 18;

pub struct Roll {
    /// With every talent at work, and without the dice that Karma buys.
    pub check: Check,
    pub karma: KarmaUse,
    pub goal: Option<u8>,
    pub ladder: Ladder,
    pub obstacle: Option<Obstacle>,
    pub magic: Option<Box<Magic>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KarmaUse {
    Unmentioned,
    Given(Spend),
    /// The best use of at most this many points.
    Best(i32),
}

/// Why a roll cannot be made.
#[derive(Clone, Copy)]
pub enum Obstacle {
    ScaleGap,
    TooDear,
}

impl Obstacle {
    fn reason(self) -> &'static str {
        match self {
            Self::ScaleGap => "there is no roll at a Scale gap of 3 or more",
            Self::TooDear => "the Karma does not cover what is to be paid for",
        }
    }
}

impl KarmaUse {
    /// The fewest and the most dice that it may buy.
    pub fn dice(self) -> [i32; 2] {
        match self {
            Self::Unmentioned => [0, 0],
            Self::Given(spend) => [spend.dice; 2],
            Self::Best(points) => [0, points],
        }
    }

    fn code(self) -> u8 {
        match self {
            Self::Unmentioned => 0,
            Self::Given(spend) => 1 + u8::from(spend.reroll),
            Self::Best(_) => 3,
        }
    }
}

impl Roll {
    pub fn sequence(&self) -> Sequence {
        let attempt = self.attempt();
        let test = self.magic.as_ref().and_then(|magic| magic.test_net).map(|net| {
            let without = Attempt::new(self.if_test_fails(), attempt.spend, attempt.goal);
            (Check { net, auto_plus: 0, ..self.check }, without)
        });
        Sequence { attempt, test }
    }

    fn if_test_fails(&self) -> Check {
        match self.magic.iter().flat_map(|magic| &magic.aids).find(|aid| aid.is_tested) {
            Some(aid) => Check {
                auto_plus: self.check.auto_plus - aid.auto_plus,
                ..self.check.with_dice(-aid.dice)
            },
            None => self.check,
        }
    }

    /// The Karma paid for talents and spells.
    pub fn price(&self) -> i32 {
        self.magic.as_ref().map_or(0, |magic| magic.total(|aid| aid.cost))
    }

    /// What the magic changes beyond the check.
    fn magic_key(&self) -> impl Iterator<Item = i32> {
        self.magic.iter().flat_map(|magic| {
            let Check { net, auto_plus, house } = self.if_test_fails();
            [
                self.price(),
                magic.cast.is_some().into(),
                magic.test_net.unwrap_or(i32::MAX),
                net,
                auto_plus,
                house.key()[0],
            ]
        })
    }

    fn attempt(&self) -> Attempt {
        let goal = self.goal.unwrap_or(ANY_YES);
        match self.karma {
            KarmaUse::Unmentioned => Attempt::new(self.check, Spend::default(), goal),
            KarmaUse::Given(spend) => Attempt::new(self.check, spend, goal),
            KarmaUse::Best(points) => Attempt::best(self.check, points, goal),
        }
    }

    fn signs_told_apart(&self) -> u32 {
        let by_goal = if self.goal.is_some() { Ladder::Six.signs_told_apart() } else { 0 };
        self.ladder.signs_told_apart().max(by_goal)
    }

    /// The check with the fewest and with the most dice that Karma may buy.
    fn extremes(&self) -> [Check; 2] {
        self.karma.dice().map(|dice| self.check.with_dice(dice))
    }

    /// Whether the figures may turn on the reading of pairs, and on that of automatic +.
    fn open_readings(&self) -> [bool; 2] {
        let [worst, best] = self.extremes();
        let unaided = self.if_test_fails().with_dice(self.karma.dice()[0]).signs();
        let (fewest, most) = (worst.signs()[0], best.signs()[1].max(unaided[1]));
        let second_pair_shows =
            self.signs_told_apart() >= 4 && (fewest.min(unaided[0]) <= -4 || most >= 4);
        let signs_meet = self.check.auto_plus > 0 && fewest < self.check.auto_plus;
        [second_pair_shows, signs_meet].map(|matters| matters && self.obstacle.is_none())
    }

    /// What decides the columns of any ladder but the full one.
    fn columns_key(&self) -> i32 {
        packed([
            self.karma.code(),
            self.goal.map_or(0, |goal| goal + 1),
            self.ladder as u8,
            self.obstacle.map_or(0, |obstacle| obstacle as u8 + 1),
        ])
    }
}

fn simulate(sheet: &Scoresheet, simulation: &Simulation, values: &mut [Value]) -> Answer {
    let Sequence { attempt, test } = sheet.sequence;
    let tally = |sample: &Sample| sheet.sequence.tally(&sample.counts, sample.trials);
    let widest_margin = |sample: &Sample| {
        let mut values = vec![Value::Empty; sheet.ids.len()];
        sheet.estimate(tally(sample), &mut values);
        values.iter().filter_map(Value::figure).filter_map(Figure::margin).fold(0.0, f64::max)
    };
    // Only what changes an outcome picks the stream: the same roll shows the same trials on
    // every ladder.
    let mut stream = dice_key([attempt.check; 2]).to_vec();
    stream.push(if attempt.spend.reroll { attempt.goal.into() } else { -1 });
    stream.extend(
        test.iter()
            .flat_map(|(test, without)| [test.net, without.check.net, without.check.auto_plus]),
    );
    let roll = |trials, stream: &mut _| sheet.sequence.roll(trials, stream);
    let sample = simulation.run(&stream, BLOCK, roll, widest_margin);
    sheet.estimate(tally(&sample), values);
    Answer::Simulated { trials: sample.trials, seed: simulation.seed }
}

/// Tells ranges of checks apart, leaving out the house rules that none of their dice meet.
fn dice_key([worst, best]: [Check; 2]) -> [i32; 3] {
    let HouseRules { rules, pairs, plus_on, minus_on, .. } = worst.house;
    let face =
        |face: u8, is_rolled: bool| if is_rolled && rules == Rules::Legend { face } else { 0 };
    let house = packed([
        rules as u8,
        pairs as u8,
        face(plus_on, best.net > 0),
        face(minus_on, worst.net < 0),
    ]);
    [worst.net, worst.auto_plus, house]
}

fn packed(bytes: [u8; 4]) -> i32 {
    i32::from_le_bytes(bytes)
}

impl Question for Roll {
    fn key(&self) -> Key {
        let [net, auto_plus, house] = dice_key(self.extremes());
        let [fewest, most] = self.karma.dice();
        let mut key = Key::from([net, auto_plus, house, fewest, most, self.columns_key()]);
        if self.magic.is_some() {
            key.extend(self.magic_key());
        }
        key
    }

    fn shape(&self) -> Key {
        if self.ladder == Ladder::Full || self.magic.is_some() {
            return self.key();
        }
        let [pairs, offset] = self.open_readings().map(i32::from);
        Key::from([0, 0, pairs, offset, self.check.house.pairs as i32, self.columns_key()])
    }

    fn survey(&self, _: Method, survey: &mut Survey) -> Result<(), Mistake> {
        let mut add = |measure: Measure| {
            survey.measures.entry(measure.id()).or_insert_with(|| measure.describe());
        };
        measures::beside_the_ladder(self).for_each(&mut add);
        self.ladder.fixed_steps().map(Measure::Step).for_each(&mut add);
        if self.ladder == Ladder::Full && self.obstacle.is_none() {
            for (_, attempt) in self.sequence().attempts() {
                attempt
                    .check
                    .outcomes()
                    .for_each(|outcome| add(Measure::Step(self.ladder.step(outcome))));
            }
        }
        let [pairs, offset] = self.open_readings();
        survey.assumptions.extend(pairs.then(|| self.check.house.reading_of_pairs()));
        survey.assumptions.extend(offset.then_some(OFFSET));
        survey.reasons.extend(self.obstacle.map(|obstacle| obstacle.reason().into()));
        // Every roll within the limits is quick to solve, so `auto` has no cause to simulate.
        survey.solves = true;
        Ok(())
    }

    fn cost(&self) -> u64 {
        let [worst, best] = self.extremes();
        1 + u64::from(worst.net.unsigned_abs().max(best.net.unsigned_abs()))
    }

    fn answer(&self, solver: &Solver, Reply { measures: ids, values, .. }: Reply) -> Answer {
        if let Some(obstacle) = self.obstacle {
            return Answer::Unanswerable(obstacle.reason().into());
        }
        let (sequence, signs) = (self.sequence(), self.signs_told_apart());
        let sheet = Scoresheet { roll: self, sequence, ids };
        match solver.method {
            Method::Exact(Arithmetic::Floats) | Method::Auto(_) => {
                sheet.solve(sequence.weigh::<Wide>(signs), values)
            }
            Method::Exact(Arithmetic::Fractions) => {
                sheet.solve(sequence.weigh::<Whole>(signs), values)
            }
            Method::Simulated(sampling) => {
                return simulate(&sheet, &solver.simulation(sampling), values);
            }
        }
        Answer::Exact
    }
}
