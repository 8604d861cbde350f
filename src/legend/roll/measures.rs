//! The columns of a roll, and their values from a tally of outcomes.

use super::activation::{Sequence, Tested};
use super::question::{KarmaUse, Roll};
use crate::engine::{Weight, Wide, wilson};
use crate::legend::karma::Tally;
use crate::legend::ladder::{Ladder, Step};
use crate::question::{self, Figure, MeasureId, Role, Sense, Tone, Value};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    KarmaDice,
    Reroll,
    Net,
    Success,
    Step(Step),
    Pair,
    KarmaSpent,
    GoalMet,
    Activated,
    Taint,
}

const STEPS: Range<MeasureId> = 4..4 + Step::PLACES;

impl Measure {
    pub fn id(self) -> MeasureId {
        match self {
            Self::KarmaDice => 0,
            Self::Reroll => 1,
            Self::Net => 2,
            Self::Success => 3,
            Self::Step(step) => STEPS.start + step.place(),
            Self::Pair => STEPS.end,
            Self::KarmaSpent => STEPS.end + 1,
            Self::GoalMet => STEPS.end + 2,
            Self::Activated => STEPS.end + 3,
            Self::Taint => STEPS.end + 4,
        }
    }

    pub fn describe(self) -> question::Measure {
        let (name, label, role) = match self {
            Self::KarmaDice => ("karma_dice", "Karma dice", Role::Picked),
            Self::Reroll => ("reroll", "Reroll", Role::Picked),
            Self::Net => ("net", "Net dice", Role::Derived),
            Self::Success => ("success", "Success", Role::Headline),
            Self::Pair => ("pair", "Pair of signs", Role::Measure),
            Self::KarmaSpent => ("karma_spent", "Mean Karma spent", Role::Measure),
            Self::GoalMet => ("goal_met", "Goal met", Role::Measure),
            Self::Activated => ("activated", "Talent activated", Role::Measure),
            Self::Taint => ("taint", "Taint", Role::Measure),
            Self::Step(step) => {
                let role = Role::Outcome(if step.yes { Tone::Good } else { Tone::Bad });
                return question::Measure { name: step.name(), label: step.label(), role };
            }
        };
        question::Measure { name: name.into(), label: label.into(), role }
    }
}

/// The measures that apply to a roll, its ladder aside.
pub fn beside_the_ladder(roll: &Roll) -> impl Iterator<Item = Measure> {
    let picks = matches!(roll.karma, KarmaUse::Best(_));
    let measures = [
        (Measure::KarmaDice, picks),
        (Measure::Reroll, picks),
        (Measure::Net, true),
        (Measure::Success, true),
        (Measure::Pair, true),
        (Measure::KarmaSpent, roll.karma != KarmaUse::Unmentioned || roll.magic.is_some()),
        (Measure::GoalMet, roll.goal.is_some()),
        (Measure::Activated, roll.magic.as_ref().is_some_and(|magic| magic.test_net.is_some())),
        (Measure::Taint, roll.magic.is_some()),
    ];
    measures.into_iter().filter_map(|(measure, applies)| applies.then_some(measure))
}

/// Turns a tally into the values of a table's measures.
pub struct Scoresheet<'a> {
    pub roll: &'a Roll,
    pub sequence: Sequence,
    pub ids: &'a [MeasureId],
}

/// The weight of the outcomes in one column, and how many of the tally's entries they are.
#[derive(Clone)]
struct Share<W> {
    weight: W,
    entries: usize,
}

impl Scoresheet<'_> {
    pub fn solve<W: Weight>(&self, (tally, tested): (Tally<W>, Tested<W>), values: &mut [Value]) {
        self.fill(&tally, tested, values, |whole, part, sense| {
            let part = if whole == 0 { part } else { &tally.total.times(&W::of(whole)).plus(part) };
            Figure::new(part.share_of(&tally.total), sense)
        });
    }

    pub fn estimate(&self, (tally, tested): (Tally<Wide>, Tested<Wide>), values: &mut [Value]) {
        self.fill(&tally, tested, values, |whole, hits, sense| {
            let (whole, hits, trials) = (whole as f64, hits.to_f64(), tally.total.to_f64());
            let is_fixed_cost = sense == Sense::Amount && !self.sequence.attempt.spend.reroll;
            let interval =
                if is_fixed_cost { [0.0; 2] } else { wilson(hits as u64, trials as u64) };
            Figure::estimate(whole + hits / trials, interval.map(|end| whole + end), sense)
        });
    }

    fn slot(&self, measure: Measure) -> usize {
        let id = measure.id();
        self.ids.partition_point(|&other| other < id)
    }

    /// `figure` makes a figure of a whole number plus a part of the tally's total.
    fn fill<W: Weight>(
        &self,
        tally: &Tally<W>,
        tested: Tested<W>,
        values: &mut [Value],
        figure: impl Fn(u64, &W, Sense) -> Figure,
    ) {
        let Self { roll, sequence: Sequence { attempt, .. }, ids } = self;
        let shares = self.shares(tally);
        let chance = |slot: usize| {
            let sense = match shares[slot].entries {
                0 => Sense::Impossible,
                entries if entries == tally.outcomes.len() => Sense::Certain,
                _ => Sense::Uncertain,
            };
            Value::Figure(figure(0, &shares[slot].weight, sense))
        };
        for measure in beside_the_ladder(roll).chain(roll.ladder.fixed_steps().map(Measure::Step)) {
            let slot = self.slot(measure);
            values[slot] = match (measure, &tested) {
                (Measure::Activated, Some([(weight, sense), _]))
                | (Measure::Taint, Some([_, (weight, sense)])) => {
                    Value::Figure(figure(0, weight, *sense))
                }
                (Measure::KarmaDice, _) => Value::Integer(attempt.spend.dice.into()),
                (Measure::Reroll, _) => Value::Flag(attempt.spend.reroll),
                (Measure::Net, _) => Value::Integer(attempt.check.net.into()),
                (Measure::KarmaSpent, _) => Value::Figure(figure(
                    (attempt.spend.dice + roll.price()) as u64,
                    &tally.rerolled,
                    Sense::Amount,
                )),
                _ => chance(slot),
            };
        }
        if roll.ladder == Ladder::Full {
            // Steps that only other rows reach are 0 here, not empty.
            for (slot, _) in ids.iter().enumerate().filter(|(_, id)| STEPS.contains(id)) {
                values[slot] = chance(slot);
            }
        }
    }

    fn shares<W: Weight>(&self, tally: &Tally<W>) -> Vec<Share<W>> {
        let mut shares = vec![Share { weight: W::of(0), entries: 0 }; self.ids.len()];
        let [success, pair, goal_met] =
            [Measure::Success, Measure::Pair, Measure::GoalMet].map(|measure| self.slot(measure));
        let is_cast = self.roll.magic.as_ref().is_some_and(|magic| magic.cast.is_some());
        for (outcome, weight) in &tally.outcomes {
            let step = self.slot(Measure::Step(self.roll.ladder.step(*outcome)));
            let meets_goal = self.roll.goal.is_some_and(|goal| outcome.meets(goal));
            let mut add = |slot: usize| {
                let share = &mut shares[slot];
                *share = Share { weight: share.weight.plus(weight), entries: share.entries + 1 };
            };
            add(step);
            if outcome.yes {
                add(success);
            }
            if outcome.pair {
                add(pair);
            }
            if meets_goal {
                add(goal_met);
            }
            if is_cast && outcome.is_no_and() {
                add(self.slot(Measure::Taint));
            }
        }
        shares
    }
}
