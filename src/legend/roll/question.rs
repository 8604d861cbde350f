//! One roll as a question: when two are the same, what it will report, and its answer.

use super::measures::{self, Measure, Scoresheet};
use crate::engine::{Sample, Simulation, Whole, Wide};
use crate::legend::check::{Check, HouseRules, Rules};
use crate::legend::karma::{Attempt, Spend};
use crate::legend::ladder::Ladder;
use crate::legend::outcome::{ANY_YES, Pairs};
use crate::question::{
    Answer, Arithmetic, Assumption, Figure, Key, MeasureId, Question, Solver, Survey, Value,
};

pub struct Roll {
    /// Without the dice that Karma buys.
    pub check: Check,
    pub karma: KarmaUse,
    pub goal: Option<u8>,
    pub ladder: Ladder,
    pub is_possible: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum KarmaUse {
    Unmentioned,
    Given(Spend),
    /// The best use of at most this many points.
    Best(i32),
}

const NO_ROLL: &str = "there is no roll at a Scale gap of 3 or more";
const EACH_PAIR: Assumption =
    Assumption { field: "pairs", text: "Each pair of signs adds an \"and\" (pairs = each)." };
const ONE_PAIR: Assumption =
    Assumption { field: "pairs", text: "Only one pair of signs adds an \"and\" (pairs = one)." };
const OFFSET: Assumption =
    Assumption { field: "auto_plus", text: "An automatic + and a rolled - cancel one for one." };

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
    pub fn attempt(&self) -> Attempt {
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

    /// The readings of the rules that this roll's figures may turn on.
    fn assumptions(&self) -> [Option<Assumption>; 2] {
        let [worst, best] = self.extremes();
        let (fewest, most) = (worst.signs()[0], best.signs()[1]);
        let second_pair_shows = self.signs_told_apart() >= 4 && (fewest <= -4 || most >= 4);
        let pairs = if self.check.house.pairs == Pairs::Each { EACH_PAIR } else { ONE_PAIR };
        let signs_meet = self.check.auto_plus > 0 && fewest < self.check.auto_plus;
        [(second_pair_shows, pairs), (signs_meet, OFFSET)]
            .map(|(matters, assumption)| (matters && self.is_possible).then_some(assumption))
    }

    /// What decides the columns of any ladder but the full one.
    fn columns_key(&self) -> i32 {
        packed([
            self.karma.code(),
            self.goal.map_or(0, |goal| goal + 1),
            self.ladder as u8,
            self.is_possible.into(),
        ])
    }
}

fn simulate(sheet: &Scoresheet, simulation: &Simulation, values: &mut [Value]) -> Answer {
    let attempt = sheet.attempt;
    let widest_margin = |sample: &Sample| {
        let mut values = vec![Value::Empty; sheet.ids.len()];
        sheet.estimate(&attempt.tally(sample), &mut values);
        values.iter().filter_map(Value::figure).filter_map(Figure::margin).fold(0.0, f64::max)
    };
    // Only what changes an outcome picks the stream: the same roll shows the same trials on
    // every ladder.
    let [net, auto_plus, house] = dice_key([attempt.check; 2]);
    let stream =
        [net, auto_plus, house, if attempt.spend.reroll { attempt.goal.into() } else { -1 }];
    let sample =
        simulation.run(&stream, |trials, stream| attempt.roll(trials, stream), widest_margin);
    sheet.estimate(&attempt.tally(&sample), values);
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
        Key::from_buf([net, auto_plus, house, fewest, most, self.columns_key()])
    }

    fn shape(&self) -> Key {
        if self.ladder == Ladder::Full {
            return self.key();
        }
        let [pairs, offset] = self.assumptions().map(|assumption| assumption.is_some().into());
        Key::from_buf([0, 0, pairs, offset, self.check.house.pairs as i32, self.columns_key()])
    }

    fn survey(&self, survey: &mut Survey) {
        let mut add = |measure: Measure| {
            survey.measures.entry(measure.id()).or_insert_with(|| measure.describe());
        };
        measures::beside_the_ladder(self).for_each(&mut add);
        self.ladder.fixed_steps().map(Measure::Step).for_each(&mut add);
        if self.ladder == Ladder::Full && self.is_possible {
            let outcomes = self.attempt().check.outcomes();
            outcomes.map(|outcome| Measure::Step(self.ladder.step(outcome))).for_each(&mut add);
        }
        survey.assumptions.extend(self.assumptions().into_iter().flatten());
        survey.reasons.extend((!self.is_possible).then_some(NO_ROLL));
    }

    fn cost(&self) -> u64 {
        let [worst, best] = self.extremes();
        1 + u64::from(worst.net.unsigned_abs().max(best.net.unsigned_abs()))
    }

    fn answer(&self, ids: &[MeasureId], solver: &Solver, values: &mut [Value]) -> Answer {
        if !self.is_possible {
            return Answer::Unanswerable(NO_ROLL);
        }
        let (attempt, signs) = (self.attempt(), self.signs_told_apart());
        let sheet = Scoresheet { roll: self, attempt, ids };
        match solver {
            Solver::Exact(Arithmetic::Floats) => sheet.solve(&attempt.weigh::<Wide>(signs), values),
            Solver::Exact(Arithmetic::Fractions) => {
                sheet.solve(&attempt.weigh::<Whole>(signs), values)
            }
            Solver::Simulated(simulation) => return simulate(&sheet, simulation, values),
        }
        Answer::Exact
    }
}
