//! The habits that come closest to what `optimal` does.

use super::exchange::Moment;
use super::habit::{Blood, Habit, Offer, Situation, Spend};
use super::hero::members;
use super::question::Evening;
use crate::legend::encounter::{Played, Policy};
use crate::legend::outcome::ANY_YES;
use std::collections::BTreeMap;

/// One decision of the optimum.
struct Case {
    offer: Offer,
    spend: Spend,
    /// For each rung that could be rerolled, the chance that it comes up and is kept, and is not.
    rerolls: [[f64; 2]; 6],
    visits: f64,
}

/// By hero and situation, wherever there was a choice.
pub fn habits(evening: &Evening, best: &Played) -> BTreeMap<(usize, Situation), Habit> {
    cases(evening, best).into_iter().map(|(key, cases)| (key, habit(&cases))).collect()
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
    let buying = nets.into_iter().flat_map(|net| habit.buying(net));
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

    let blood = closest(Blood::few(), cases, |blood, case| {
        let taken = if blood.wounds() <= case.offer.blood { blood } else { Blood::default() };
        f64::from(karma(case) == 0 && taken != case.spend.blood)
    });
    Habit {
        least_rung: least_rung.unwrap_or(ANY_YES),
        blood: blood.unwrap_or_default(),
        ..buying.unwrap_or(habit)
    }
}
