//! Boils `optimal` down to habits that a player can follow, and plays those to see what they win.

use super::exchange::Moment;
use super::habit::{Blood, Habit, Offer, Situation, Spend};
use super::hero::{Hero, members};
use super::question::{Evening, varied};
use super::stage::Score;
use crate::legend::encounter::{Played, Policy, comparison};
use crate::legend::outcome::ANY_YES;
use crate::question::spelling::{counted, listed};
use crate::question::{Arithmetic, Detail, Method, Role, Solver, Value};
use std::collections::BTreeMap;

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

/// One decision of the optimum.
struct Case {
    offer: Offer,
    spend: Spend,
    /// For each rung that could be rerolled, the chance that it comes up and is kept, and is not.
    rerolls: [[f64; 2]; 6],
    visits: f64,
}

pub fn tables(evening: &Evening, played: Played, solver: &Solver) -> Vec<Detail> {
    let exact = Solver { method: Method::Exact(Arithmetic::Floats), ..*solver };
    let best = if played.sampling.is_none() { Ok(played) } else { evening.play(&exact, false) };
    let under = |policy| {
        varied(evening, |setup, is_last| setup.policy = if is_last { policy } else { setup.policy })
    };
    let (Ok(best), Some(plain), Some(mut advised)) =
        (best.map(Played::without_optima), under(Policy::Reroll), under(Policy::Optimal))
    else {
        return Vec::new();
    };
    let (bout, cases) = (evening.last(), cases(evening, &best));
    let habits: BTreeMap<_, _> = cases.iter().map(|(&key, cases)| (key, habit(cases))).collect();
    let usual = Habit::of(Policy::Reroll);
    let of_hero = |hero| {
        let situations =
            [Situation::Attack, Situation::FinishingBlow, Situation::Defence, Situation::LastStand];
        situations.map(|situation| habits.get(&(hero, situation)).copied().unwrap_or(usual))
    };
    let last = advised.stages.pop().map(|last| last.by_habit(of_hero));
    advised.stages.extend(last);
    let (Ok(plain), Ok(advised)) = (plain.play(&exact, false), advised.play(&exact, false)) else {
        return Vec::new();
    };
    if habits.is_empty() {
        return Vec::new();
    }

    let has_talents = cases.values().flatten().any(|case| !case.offer.boons.is_empty());
    let columns = [
        Some(("hero", "Hero", Role::Name)),
        Some(("roll", "Roll", Role::Name)),
        Some(("dice", "Buy dice", Role::Picked)),
        Some(("reroll", "Reroll", Role::Picked)),
        has_talents.then_some(("talents", "Use", Role::Picked)),
        bout.setup.blood_magic.then_some(("blood", "With no Karma, take", Role::Picked)),
    ];
    let mut table = Detail::new(
        "advice",
        "How to spend the Karma",
        &columns.iter().flatten().copied().collect::<Vec<_>>(),
    );
    for (&(hero, situation), habit) in &habits {
        let key = bout.heroes[hero].key();
        let alike: Vec<_> = bout
            .heroes
            .iter()
            .filter(|other| other.key() == key)
            .map(|hero| &hero.fighter.name)
            .collect();
        let cells = [listed(&alike), SITUATIONS[situation as usize].into()]
            .into_iter()
            .chain(words(habit, &bout.heroes[hero]));
        table.row(
            cells
                .zip(columns)
                .filter(|(_, column)| column.is_some())
                .map(|(cell, _)| Value::text_of(cell)),
        );
    }
    table.header.remarks.push("Save the Karma for all else. Net dice include Wounds. The best play also weighs everyone's Wounds and Karma at each roll, so it wins a little more than this advice.".into());
    let ways = [("reroll", &plain), ("this advice", &advised), ("optimal", &best)];
    vec![table, comparison(("win", "Win"), Score::Win.series(), &ways)]
}

/// The decisions in which there was a choice, by hero and situation.
fn cases(evening: &Evening, played: &Played) -> BTreeMap<(usize, Situation), Vec<Case>> {
    let (bout, mut cases) = (evening.last(), BTreeMap::<_, Vec<_>>::new());
    let mut dice = bout.referee::<f64>().dice;
    for (exchange, at, decision, visits) in &played.decisions {
        let moment = Moment::new(bout, *exchange, *at);
        let offer = moment.offer();
        let spends = offer.spends();
        let spend = spends[decision.play];
        let (play, mut rerolls) = (moment.play(&offer, spend, &mut dice), [[0.0; 2]; 6]);
        for (step, &is_refused) in
            play.steps.iter().zip(&decision.refusals).filter(|_| !play.retry.is_empty())
        {
            rerolls[usize::from(step.grade)][usize::from(is_refused)] += step.chance;
        }
        if spends.len() > 1 {
            let key = (bout.exchanges[*exchange].hero, offer.situation);
            cases.entry(key).or_default().push(Case { offer, spend, rerolls, visits: *visits });
        }
    }
    cases
}

/// Of `options`, the first that differs least from the optimum over all the cases.
fn closest<T: Copy>(
    options: impl IntoIterator<Item = T>,
    cases: &[Case],
    miss: impl Fn(T, &Case) -> f64,
) -> Option<T> {
    let missed =
        |option| (option, cases.iter().map(|case| case.visits * miss(option, case)).sum::<f64>());
    options
        .into_iter()
        .map(missed)
        .reduce(|best, other| if other.1 < best.1 { other } else { best })
        .map(|(option, _)| option)
}

fn habit(cases: &[Case]) -> Habit {
    let mut habit = Habit { boons: 0, ..Habit::of(Policy::Reroll) };
    let karma = |case: &Case| case.offer.karma - case.offer.price(case.spend.boons);
    for boon in members(cases.iter().fold(0, |boons, case| boons | case.spend.boons)) {
        let buys = closest([false, true], cases, |buys, case| {
            let is_on_sale = case
                .offer
                .boons
                .iter()
                .any(|&(other, price)| other == boon && price <= case.offer.karma);
            f64::from(is_on_sale && buys != (case.spend.boons >> boon & 1 == 1))
        });
        habit.boons |= u64::from(buys == Some(true)) << boon;
    }

    let mut nets: Vec<_> = cases
        .iter()
        .filter(|case| case.spend.dice > 0)
        .filter_map(|case| Some(case.offer.net? + case.spend.dice))
        .collect();
    nets.sort_unstable();
    nets.dedup();
    let buying = nets
        .into_iter()
        .flat_map(|net| [1, 0].map(|reserve| Habit { dice_to: Some(net), reserve, ..habit }));
    let buying = closest([habit].into_iter().chain(buying), cases, |habit, case| {
        let net = case.offer.net.filter(|_| case.offer.rolls(case.spend.boons));
        let bought = net.map_or(0, |net| habit.dice(net, karma(case)));
        f64::from((bought - (case.spend.dice - case.spend.blood.dice)).abs())
    });
    let least_rung = closest([ANY_YES, 0, 1, 2, 4, 5], cases, |least, case| {
        case.rerolls
            .iter()
            .zip(0..)
            .map(|([kept, refused], rung)| if rung < least { kept } else { refused })
            .sum()
    });
    let bloods = (0..3).flat_map(|dice| [false, true].map(|reroll| Blood { dice, reroll }));
    let blood = closest(bloods, cases, |blood, case| {
        let taken = if blood.wounds() <= case.offer.blood { blood } else { Blood::default() };
        f64::from(karma(case) == 0 && taken != case.spend.blood)
    });
    Habit {
        least_rung: least_rung.unwrap_or(ANY_YES),
        blood: blood.unwrap_or_default(),
        ..buying.unwrap_or(habit)
    }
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
