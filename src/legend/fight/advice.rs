//! Boils `optimal` down to habits that a player can follow, and plays those to see what they win.

use super::habit::{Blood, Habit, Situation};
use super::hero::{Boons, Hero, members};
use super::imitation;
use super::question::{Evening, varied};
use super::stage::{Bout, Score};
use crate::legend::encounter::{Played, Policy, comparison};
use crate::legend::roster::talent::On;
use crate::question::spelling::{counted, listed};
use crate::question::{Arithmetic, Detail, Method, Role, Solver, Value};

/// Better habits are sought with this much work, and as much again as half the optimum took.
const SEARCH_WORK: f64 = 2e8;
/// What setting up a fight costs, however small it is.
const LEAST_WORK: f64 = 3e5;
/// A change of habit has to win this share of all that there is to gain.
const WORTHWHILE: f64 = 0.002;

const SITUATIONS: [&str; 4] = ["attack", "finishing blow", "defence", "defence with no free slot"];
/// What is rerolled, by the least rung that is kept.
const REROLLS: [&str; 6] = [
    "never",
    "only \"No, and\"",
    "a No, unless it has a \"but\"",
    "every No",
    "every No, and \"Yes, but\"",
    "all but \"Yes, and\"",
];

/// What heroes who play alike do in one situation.
#[derive(Clone)]
struct Rule {
    heroes: Vec<usize>,
    situation: Situation,
    /// The boons that are on sale in it.
    wares: Boons,
    habit: Habit,
}

/// Rules, and the fight as it goes under them.
struct Advice {
    rules: Vec<Rule>,
    played: Played,
}

pub fn tables(evening: &Evening, played: Played, solver: &Solver) -> Option<[Detail; 2]> {
    let exact = Solver { method: Method::Exact(Arithmetic::Floats), ..*solver };
    let best = if played.sampling.is_none() {
        played
    } else {
        evening.play(&exact, false).ok()?.without_optima()
    };
    let mut by_habit = varied(evening, |_, _| ())?;
    let mut follow = |rules: Vec<Rule>| {
        let rule = |hero, situation| {
            rules.iter().find(|rule| rule.heroes.contains(&hero) && rule.situation == situation)
        };
        by_habit.stages.last_mut()?.follow(|hero, situation| {
            rule(hero, situation).map_or(Habit::of(Policy::Reroll), |rule| rule.habit)
        });
        let work = by_habit.cost().work + LEAST_WORK;
        Some((Advice { played: by_habit.play(&exact, false).ok()?.without_optima(), rules }, work))
    };
    let (plain, work) =
        follow(rerolling(evening.last())).filter(|(plain, _)| !plain.rules.is_empty())?;
    let mut tries = 1 + ((SEARCH_WORK + evening.cost().work / 2.0) / work) as usize;
    let mut within_budget = |rules| {
        tries = tries.checked_sub(1)?;
        Some(follow(rules)?.0)
    };
    let advised = search(evening, &plain, &best, &mut within_budget);
    let advised = advised.as_ref().unwrap_or(&plain);
    let ways = [("reroll", &plain.played), ("this advice", &advised.played), ("optimal", &best)];
    Some([
        table(evening.last(), &advised.rules),
        comparison(("win", "Win"), Score::Win.series(), &ways),
    ])
}

fn win(played: &Played) -> f64 {
    played.scores.mean(Score::Win.series()).value
}

/// The `reroll` policy, as a rule for each situation that a hero can spend in.
fn rerolling(bout: &Bout) -> Vec<Rule> {
    let (setup, keys, mut rules) =
        (&bout.setup, Vec::from_iter(bout.heroes.iter().map(Hero::key)), Vec::new());
    for (place, hero) in bout.heroes.iter().enumerate() {
        let heroes: Vec<_> = (0..keys.len()).filter(|&other| keys[other] == keys[place]).collect();
        let on_sale = hero.those(|boon| {
            !boon.is_scene()
                && boon.giver.is_none()
                && (boon.talent.cost > 0 || boon.talent.is_once)
        });
        let prepared = on_sale & hero.those(|boon| boon.is_prepared());
        let on = |side| on_sale & !prepared & hero.those(|boon| boon.is_on(side));
        let can_wound = prepared != 0 || setup.foes.iter().any(|foe| foe.wounds < foe.slots);
        let wares = [
            can_wound.then(|| prepared | on(On::Attack)),
            Some(on(On::Attack)),
            (hero.wounds[0] < hero.wounds[1]).then(|| on(On::Defence)),
            Some(on(On::Defence)),
        ];
        // Under `reroll`, a talent for either side goes to the attack.
        let is_second_use =
            |&boon: &usize| boon > 0 && hero.boons[boon - 1].name == hero.boons[boon].name;
        let second_uses: Boons =
            members(on(On::Defence)).filter(is_second_use).map(|boon| 1 << boon).sum();
        let rule = |(situation, wares): (Situation, Option<Boons>)| {
            let habit = Habit { boons: wares? & !second_uses, ..Habit::of(Policy::Reroll) };
            Some(Rule { heroes: heroes.clone(), situation, wares: wares?, habit })
        };
        if heroes[0] == place && (hero.karma[1] > 0 || setup.blood_magic) {
            rules.extend(Situation::ALL.into_iter().zip(wares).filter_map(rule));
        }
    }
    rules
}

/// Climbs from `plain` and from an imitation of the optimum, a rule at a time, while `follow` answers.
fn search(
    evening: &Evening,
    plain: &Advice,
    best: &Played,
    follow: &mut dyn FnMut(Vec<Rule>) -> Option<Advice>,
) -> Option<Advice> {
    let (imitated, blood_magic) =
        (imitation::habits(evening, best), evening.last().setup.blood_magic);
    let imitate = |rule: &Rule| {
        let habit = imitated.get(&(rule.heroes[0], rule.situation)).copied().unwrap_or(rule.habit);
        Rule { habit: Habit { boons: habit.boons & rule.wares, ..habit }, ..rule.clone() }
    };
    let imitation: Vec<_> = plain.rules.iter().map(imitate).collect();
    let step = WORTHWHILE * (win(best) - win(&plain.played)) + 1e-12;
    let mut found: Option<Advice> = None;
    for start in [&imitation, &plain.rules] {
        let Some(mut advice) = follow(start.clone()) else { continue };
        let mut before = -1.0;
        while win(&advice.played) > before && win(&advice.played) + step < win(best) {
            before = win(&advice.played);
            for place in 0..start.len() {
                let whole = [imitation[place].habit, plain.rules[place].habit];
                for change in 0..whole.len() + PARTS {
                    let Rule { habit, wares, .. } = advice.rules[place];
                    let others = whole.get(change).map_or_else(
                        || variants(habit, change - whole.len(), wares, blood_magic),
                        |&other| vec![other],
                    );
                    for other in others.into_iter().filter(|&other| other != habit) {
                        let mut rules = advice.rules.clone();
                        rules[place].habit = other;
                        advice = follow(rules)
                            .filter(|new| win(&new.played) > win(&advice.played) + step)
                            .unwrap_or(advice);
                    }
                }
            }
        }
        if win(&advice.played) > win(&found.as_ref().unwrap_or(plain).played) + step {
            found = Some(advice);
        }
    }
    found
}

const PARTS: usize = 4;

/// The habit with one of its `PARTS` changed.
fn variants(habit: Habit, part: usize, wares: Boons, blood_magic: bool) -> Vec<Habit> {
    match part {
        0 => (0..5).map(|least_rung| Habit { least_rung, ..habit }).collect(),
        1 => members(wares).map(|boon| Habit { boons: habit.boons ^ 1 << boon, ..habit }).collect(),
        2 => {
            let nets = habit.dice_to.map_or([0, 2, 4], |net| [net - 1, net, net + 1]);
            let buying = nets.into_iter().flat_map(|net| habit.buying(net));
            [Habit { dice_to: None, reserve: 0, ..habit }].into_iter().chain(buying).collect()
        }
        _ => Blood::few().filter(|_| blood_magic).map(|blood| Habit { blood, ..habit }).collect(),
    }
}

fn table(bout: &Bout, rules: &[Rule]) -> Detail {
    let columns = [
        Some(("hero", "Hero", Role::Name)),
        Some(("roll", "Roll", Role::Name)),
        Some(("dice", "Buy dice", Role::Picked)),
        Some(("reroll", "Reroll", Role::Picked)),
        rules.iter().any(|rule| rule.wares != 0).then_some(("talents", "Use", Role::Picked)),
        bout.setup.blood_magic.then_some(("blood", "With no Karma, take", Role::Picked)),
    ];
    let mut table = Detail::new(
        "advice",
        "How to spend the Karma",
        &Vec::from_iter(columns.into_iter().flatten()),
    );
    for Rule { heroes, situation, habit, .. } in rules {
        let names: Vec<_> = heroes.iter().map(|&hero| &bout.heroes[hero].fighter.name).collect();
        let cells = [listed(&names), SITUATIONS[*situation as usize].into()]
            .into_iter()
            .chain(words(habit, &bout.heroes[heroes[0]]));
        table.row(
            cells
                .zip(columns)
                .filter(|(_, column)| column.is_some())
                .map(|(cell, _)| Value::text_of(cell)),
        );
    }
    table.header.remarks.push("Otherwise, save it. Net dice include Wounds. The best play also weighs everyone's Wounds and Karma at each roll, so it can win more than this advice.".into());
    table
}

fn words(habit: &Habit, hero: &Hero) -> [String; 4] {
    let keep = if habit.reserve > 0 { ", keeping 1 Karma" } else { "" };
    let talents: Vec<_> = members(habit.boons).map(|boon| &hero.boons[boon].name).collect();
    let blood = [
        (habit.blood.dice > 0).then(|| counted(habit.blood.dice, "die", "dice")),
        habit.blood.reroll.then(|| "a reroll".into()),
    ];
    let blood: Vec<_> = blood.into_iter().flatten().collect();
    [
        habit.dice_to.map_or("never".into(), |net| {
            format!("up to net {}{net}{keep}", if net > 0 { "+" } else { "" })
        }),
        REROLLS[usize::from(habit.least_rung)].into(),
        if talents.is_empty() { "nothing".into() } else { listed(&talents) },
        match habit.blood.wounds() {
            0 => "no Wound".into(),
            wounds => format!("{} for {}", counted(wounds, "Wound", "Wounds"), listed(&blood)),
        },
    ]
}
