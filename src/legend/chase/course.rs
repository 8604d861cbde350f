//! A chase as a process of two members: the runner, whose state is the Karma spent, and the
//! course, whose state is the obstacles passed.

use crate::engine::Chance;
use crate::engine::process::{Costs, Pair, Play, Process, Rules, Turn};
use crate::legend::encounter::{Dice, OWN_SERIES, Policy, Roll, Size, Stage};
use crate::legend::house::HouseRules;
use crate::legend::outcome::ANY_YES;

/// The series of the obstacles passed, and of whether those were all.
pub const PASSED: usize = OWN_SERIES + 1;
pub const SUCCESS: usize = OWN_SERIES;

pub struct Course {
    pub nets: Vec<i32>,
    pub karma: i32,
    pub policy: Policy,
    pub house: HouseRules,
    process: Process,
}

struct Referee<'a, W> {
    course: &'a Course,
    dice: Dice<W>,
}

impl Course {
    pub fn new(nets: Vec<i32>, karma: i32, policy: Policy, house: HouseRules) -> Self {
        let spendable = match policy {
            Policy::Never => 0,
            Policy::Reroll => karma.min(nets.len() as i32),
            Policy::Optimal => karma,
        };
        let sizes = [spendable as u32 + 2, nets.len() as u32 + 1];
        let turn = Turn {
            actor: 0,
            least: 0,
            targets: 1..2,
            is_random: false,
            exchanges: vec![0],
            gate: None,
        };
        let process = Process {
            sizes: sizes.into(),
            second_side: 1,
            turns: vec![turn],
            exchanges: vec![sizes],
        };
        Self { nets, karma, policy, house, process }
    }

    pub fn under(&self, policy: Policy) -> Self {
        Self::new(self.nets.clone(), self.karma, policy, self.house)
    }

    pub fn key(&self) -> Vec<i32> {
        [&[self.karma, self.policy as i32][..], &self.house.key(), &self.nets].concat()
    }

    fn caught(&self) -> u32 {
        self.process.sizes[0] - 1
    }
}

impl Stage for Course {
    fn process(&self) -> &Process {
        &self.process
    }

    fn is_optimal(&self) -> bool {
        self.policy == Policy::Optimal
    }

    fn size(&self) -> Size {
        let bought = if self.is_optimal() { self.karma as u32 } else { 0 };
        let dice = self.nets.iter().map(|net| net.unsigned_abs()).max().unwrap_or(0) + bought;
        Size {
            plays: 1.0 + f64::from(bought) / 2.0,
            steps: 4,
            dice,
            denominators: 4.0 * self.nets.len() as f64,
        }
    }

    fn rules<W: Chance>(&self) -> impl Rules<W> + Send {
        Referee { course: self, dice: Dice::new(self.house, 0) }
    }

    fn enter(&self, _: Option<(&Self, &[u32])>, _: &mut [u32]) -> Costs {
        Costs::default()
    }

    fn score(&self, digits: &[u32], is_detailed: bool, mut note: impl FnMut(usize, usize)) {
        note(SUCCESS, self.process.is_won(digits).into());
        if is_detailed {
            note(PASSED, digits[1] as usize);
        }
    }
}

impl<W: Chance> Rules<W> for Referee<'_, W> {
    /// The play's number is the dice that it buys.
    fn plays(&mut self, _: usize, [spent, passed]: Pair) -> Vec<Play<W>> {
        let course = self.course;
        let left = course.caught() - 1 - spent;
        let play = |bought: u32| {
            let net = course.nets[passed as usize] + bought as i32;
            let roll = Roll {
                net,
                auto_plus: 0,
                retry_net: (bought < left).then_some(net),
                least_rung: ANY_YES,
            };
            self.dice.play(roll, |outcome, is_retry| {
                let cost = bought + u32::from(is_retry);
                let to = if outcome.yes {
                    [spent + cost, passed + 1]
                } else {
                    [course.caught(), passed]
                };
                (to, [cost as u16, 0, 0])
            })
        };
        (0..=if course.is_optimal() { left } else { 0 }).map(play).collect()
    }
}
