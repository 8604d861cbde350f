//! A fight as a question: its measures, and how they are reached.

use super::setup::Setup;
use super::stage::{Bout, Score};
use super::{details, ending, explain};
use crate::legend::encounter::{Encounter, Played, Policy, Route, Series, gain};
use crate::question::{
    Answer, Key, MeasureId, Method, Mistake, Question, Reply, Role, Solver, Survey, Value,
};

const NO_FIGHT: &str = "there is no fight at a Scale gap of 3 or more between a hero and a foe";
/// A fight's columns follow a roll's where a file has both.
const FIRST_ID: MeasureId = 1 << 20;
/// Fractions run to about this many digits, in the units of [`Question::cost`].
const FRACTION_SIZE: u64 = 10_000;

pub type Evening = Encounter<Bout>;

pub struct Fight {
    pub evening: Evening,
    pub weighs_talents: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Win,
    AllStanding,
    Rounds,
    WoundsTaken,
    HeroesOut,
    KarmaSpent,
    Reached,
    KarmaLeft,
    SlotsLeft,
    TalentGain,
    TalentKarma,
    GainPerKarma,
}

const MEASURES: [(Measure, &str, &str); 12] = [
    (Measure::Win, "win", "Win"),
    (Measure::AllStanding, "all_standing", "Win, all standing"),
    (Measure::Rounds, "rounds", "Mean rounds"),
    (Measure::WoundsTaken, "wounds_taken", "Mean Wounds taken"),
    (Measure::HeroesOut, "heroes_out", "Mean heroes out"),
    (Measure::KarmaSpent, "karma_spent", "Mean Karma spent"),
    (Measure::Reached, "reached", "Party gets here"),
    (Measure::KarmaLeft, "karma_left", "Mean Karma left"),
    (Measure::SlotsLeft, "slots_left", "Mean free slots left"),
    (Measure::TalentGain, "talent_gain", "Win gained by talents"),
    (Measure::TalentKarma, "talent_karma", "Mean Karma on talents"),
    (Measure::GainPerKarma, "gain_per_karma", "Gain per Karma"),
];

pub const AMOUNTS: &[&str] = &[
    "rounds",
    "wounds_taken",
    "heroes_out",
    "karma_spent",
    "karma_left",
    "slots_left",
    "talent_karma",
];

pub fn evening(setups: Vec<Setup>) -> Result<Evening, Mistake> {
    let mut stages: Vec<Bout> = Vec::new();
    for setup in setups {
        stages.push(Bout::new(setup, stages.last())?);
    }
    Ok(Encounter { key: stages.iter().flat_map(|bout| &bout.key).copied().collect(), stages })
}

/// The same evening with a change to each fight. `change` is told whether that is the last.
pub fn varied(original: &Evening, change: impl Fn(&mut Setup, bool)) -> Option<Evening> {
    let mut setups: Vec<_> = original.stages.iter().map(|bout| bout.setup.clone()).collect();
    let last = setups.len() - 1;
    setups.iter_mut().enumerate().for_each(|(index, setup)| change(setup, index == last));
    evening(setups).ok()
}

impl Fight {
    fn is_possible(&self) -> bool {
        self.evening.stages.iter().all(|bout| bout.setup.scales_can_meet())
    }

    fn measures(&self) -> impl Iterator<Item = (MeasureId, (Measure, &'static str, &'static str))> {
        (FIRST_ID..).zip(MEASURES).filter(|(_, (measure, ..))| match measure {
            Measure::Reached | Measure::KarmaLeft | Measure::SlotsLeft => {
                self.evening.stages.len() > 1
            }
            Measure::TalentGain | Measure::TalentKarma | Measure::GainPerKarma => {
                self.weighs_talents
            }
            _ => true,
        })
    }

    /// The fight without talents, by the method that answered it with them.
    fn without_talents(&self, played: &Played, solver: &Solver) -> Option<Played> {
        let bare = varied(&self.evening, |setup, is_last| {
            setup.heroes.iter_mut().filter(|_| is_last).for_each(|hero| hero.talents.clear());
        });
        let method = if played.sampling.is_none() {
            solver.method.narrowed(true, false)
        } else {
            solver.method
        };
        bare?.play(&Solver { method, progress: &|_| (), ..*solver }, false).ok()
    }

    fn value(&self, measure: Measure, played: &Played, bare: Option<&Played>) -> Value {
        let bout = self.evening.last();
        let has_talents = bout.heroes.iter().any(|hero| !hero.boons.is_empty());
        let has_karma = bout.heroes.iter().any(|hero| hero.karma[1] > 0);
        let (chance, mean) =
            (|series| played.scores.chance(series, 1..2), |series| played.scores.mean(series));
        let gain =
            |per| bare.map_or(Value::Empty, |bare| gain(played, bare, Score::Win.series(), per));
        Value::Figure(match measure {
            Measure::Win => chance(Score::Win.series()),
            Measure::AllStanding => chance(Score::AllStanding.series()),
            Measure::Rounds => mean(Series::Rounds as usize),
            Measure::WoundsTaken => mean(Series::WoundsTaken as usize),
            Measure::HeroesOut => mean(Score::HeroesOut.series()),
            Measure::KarmaSpent => played.mean(
                Series::KarmaSpent as usize,
                has_karma && (has_talents || bout.setup.policy != Policy::Never),
            ),
            Measure::Reached => chance(Series::Begun as usize),
            Measure::KarmaLeft => played.mean(Score::KarmaLeft.series(), has_karma),
            Measure::SlotsLeft => mean(Score::SlotsLeft.series()),
            Measure::TalentKarma => played.mean(Series::KarmaOnTalents as usize, has_talents),
            Measure::TalentGain => return gain(None),
            Measure::GainPerKarma => return gain(Some(Series::KarmaOnTalents as usize)),
        })
    }
}

impl Question for Fight {
    fn key(&self) -> Key {
        self.evening.key.iter().copied().chain([self.weighs_talents.into()]).collect()
    }

    /// Creatures that fight alike still differ in what a report says of them.
    fn shape(&self) -> Key {
        let words = explain::assumptions(self.evening.last());
        self.key()
            .into_iter()
            .chain(words.iter().flat_map(|said| said.text.bytes()).map(i32::from))
            .collect()
    }

    fn survey(&self, method: Method, survey: &mut Survey) -> Result<(), Mistake> {
        for (id, (measure, name, label)) in self.measures() {
            survey.measure(
                id,
                name,
                label,
                if measure == Measure::Win { Role::Headline } else { Role::Measure },
            );
        }
        if !self.is_possible() {
            survey.reasons.insert(NO_FIGHT.into());
            return Ok(());
        }
        survey.assumptions.extend(explain::assumptions(self.evening.last()));
        match self.evening.survey("fight", method, survey)? {
            Route::TooLargeForOptimal => Ok(()),
            route => ending::check(&self.evening, route, survey),
        }
    }

    fn cost(&self) -> u64 {
        FRACTION_SIZE
    }

    fn answer(&self, solver: &Solver, mut reply: Reply) -> Answer {
        let played = if self.is_possible() {
            self.evening.play(solver, reply.details.is_some())
        } else {
            Err(NO_FIGHT)
        };
        let played = match played {
            Ok(played) => played,
            Err(reason) => return Answer::Unanswerable(reason.into()),
        };
        let bare = self.weighs_talents.then(|| self.without_talents(&played, solver)).flatten();
        for (id, (measure, ..)) in self.measures() {
            reply.set(id, self.value(measure, &played, bare.as_ref()));
        }
        let answer = played.answer();
        if let Some(tables) = reply.details {
            tables.extend(details::tables(&self.evening, played, solver));
        }
        answer
    }
}
