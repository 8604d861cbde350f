//! Refuses a fight that cannot end, before anything is answered.

use super::question::Evening;
use super::stage::Bout;
use crate::engine::Effort;
use crate::engine::process::MAX_ROUNDS;
use crate::legend::encounter::{ENDLESS, Route, Stage};
use crate::question::spelling::grouped;
use crate::question::{Arithmetic, Method, Mistake, Sampling, Solver, Survey};
use rustc_hash::FxHashSet;

/// Enough to find a stalemate that is at all common.
const PILOT_TRIALS: u64 = 256;

pub fn check(evening: &Evening, route: Route, survey: &mut Survey) -> Result<(), Mistake> {
    if evening.stages.iter().all(surely_ends) {
        return Ok(());
    }
    let method = match route {
        Route::Simulated(sampling) => {
            survey.reasons.insert(ENDLESS.into());
            Method::Simulated(Sampling { effort: Effort::Trials(PILOT_TRIALS), ..sampling })
        }
        _ => Method::Exact(Arithmetic::Floats),
    };
    let can_act = evening.stages.iter().all(|bout| !bout.process().turns.is_empty());
    if can_act
        && evening.play(&Solver { method, is_aside: false, progress: &|_| () }, false).is_ok()
    {
        return Ok(());
    }
    let doubtful = evening.stages.iter().rfind(|bout| !surely_ends(bout)).unwrap_or(evening.last());
    let setup = &doubtful.setup;
    let help = if setup.heroes.iter().chain(&setup.foes).any(|fighter| fighter.attacks == 0) {
        "those left standing may have no attacks: give each side `attacks` of 1 or more"
    } else if setup.stakes.hit == 0 {
        "a hit deals no Wound: give the `stakes` a `hit` of 1 or more"
    } else {
        "neither side can get through the other's defence: lower a `defence`, raise an `attack`, or look at the house rules and talents"
    };
    let or_long = match method {
        Method::Simulated(_) => format!(", or goes on for over {} rounds", grouped(MAX_ROUNDS)),
        _ => String::new(),
    };
    Err(Mistake::new(format!("this fight cannot end{or_long}"), help))
}

/// Whether each hero and foe, at any Wounds and with the worst of their boons, land hits often
/// enough to be done in good time. If not, only playing the fight can tell.
fn surely_ends(bout: &Bout) -> bool {
    let (setup, mut dice) = (&bout.setup, bout.referee::<f64>().dice);
    let mut yes = |net, auto_plus| {
        dice.odds(net, auto_plus)
            .iter()
            .filter(|(outcome, _)| outcome.yes)
            .map(|(_, chance)| chance)
            .sum::<f64>()
    };
    let (mut least, mut seen) = (1.0f64, FxHashSet::default());
    for (hero, foe) in
        bout.heroes.iter().flat_map(|hero| setup.foes.iter().map(move |foe| (hero, foe)))
    {
        let all = hero.those(|_| true);
        let holds_back = hero.those(|boon| boon.holds_back()) != 0;
        let blunted = hero.sum(all, |effect| effect.more_wounds.min(0)) < 0;
        let strikes = hero.fighter.attacks > 0 && !holds_back && !blunted;
        let hindrance =
            hero.sum(all, |effect| effect.dice.min(0)) - hero.depatterning - bout.drain_from(0);
        let attack = setup.net(&hero.fighter, foe, true) + hindrance;
        let defence =
            setup.net(&hero.fighter, foe, false) + hero.sum(all, |effect| effect.dice.max(0));
        let auto_plus = hero.sum(all, |effect| effect.auto_plus);
        let [fewest, most] =
            [setup.dice_for_wounds(hero.wounds[1], 0), setup.dice_for_wounds(0, foe.slots)];
        if seen.insert(([attack, defence, auto_plus, fewest, most], strikes, foe.attacks > 0)) {
            for wounds in fewest..=most {
                let lands = f64::from(strikes) * yes(attack + wounds, 0);
                least = least.min(
                    lands + f64::from(foe.attacks > 0) * (1.0 - yes(defence + wounds, auto_plus)),
                );
            }
        }
    }
    let slots = bout
        .heroes
        .iter()
        .map(|hero| hero.wounds[1] + hero.karma[1])
        .chain(setup.foes.iter().map(|foe| foe.slots));
    let hits: i32 = slots.map(|slots| slots + 1).sum();
    setup.stakes.hit > 0 && f64::from(hits + 20) < least * f64::from(MAX_ROUNDS / 2)
}
