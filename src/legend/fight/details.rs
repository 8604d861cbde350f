//! More than means, for a fight that is asked alone.

use super::advice;
use super::question::{Evening, varied};
use super::setup::{Stakes, WoundDice};
use super::stage::Score;
use crate::legend::encounter::{Played, Policy, Scores, Series};
use crate::question::{Detail, Role, Sampling, Solver, Value};
use rayon::prelude::*;

/// A spread has at most this many rows, and lumps together ends that are rarer than the tail.
const MOST_BINS: usize = 12;
const TAIL: f64 = 0.005;
/// Fights that take more memory than this are solved one at a time.
const SMALL_BYTES: f64 = (64 << 20) as f64;

pub fn tables(evening: &Evening, played: Played, solver: &Solver) -> Vec<Detail> {
    let mut tables = vec![heroes(evening, &played)];
    tables.extend(rounds(evening, &played, solver));
    let wounds = spread(
        ("wounds", "Wounds"),
        "The party's Wounds at the end",
        &*played.scores,
        Score::Wounds.series(),
    );
    tables.push(wounds.by(played.sampling));
    let played = played.without_optima();
    tables.push(other_models(evening, &played, &solver.aside()));
    if evening.last().setup.policy == Policy::Optimal {
        tables.extend(advice::tables(evening, played, &solver.aside()).into_iter().flatten());
    }
    tables
}

fn heroes(evening: &Evening, played: &Played) -> Detail {
    let columns = [
        ("hero", "Hero", Role::Name),
        ("falls", "Falls", Role::Headline),
        ("wounds", "Mean Wounds", Role::Measure),
        ("karma_left", "Mean Karma left", Role::Measure),
    ];
    let mut table = Detail::new("hero", "Each hero at the end", &columns);
    for (place, hero) in evening.last().heroes.iter().enumerate() {
        let figures = [
            played.scores.chance(Score::HeroOut.of_hero(place), 1..2),
            played.scores.mean(Score::HeroWounds.of_hero(place)),
            played.scores.mean(Score::HeroKarma.of_hero(place)),
        ];
        table.row(
            [Value::text_of(&hero.fighter.name)].into_iter().chain(figures.map(Value::Figure)),
        );
    }
    table.by(played.sampling)
}

fn rounds(evening: &Evening, played: &Played, solver: &Solver) -> Option<Detail> {
    let table = |scores: &dyn Scores, sampling: Option<Sampling>| {
        spread(("rounds", "Rounds"), "How long it takes", scores, Series::Rounds as usize)
            .by(sampling)
    };
    if played.sampling.is_some() {
        return Some(table(&*played.scores, played.sampling));
    } else if let Some(scores) = evening.rounds(played, solver.method) {
        return Some(table(&*scores, None));
    }
    let simulated = evening.replay(played, solver.few_trials(), &solver.aside())?;
    Some(table(&*simulated, Some(solver.few_trials())))
}

fn spread(
    (name, label): (&'static str, &str),
    heading: &str,
    scores: &dyn Scores,
    series: usize,
) -> Detail {
    let chances = scores.spread(series);
    let inside_tail = |chances: &mut dyn Iterator<Item = &f64>| {
        let mut sum = 0.0;
        chances.take_while(|chance| (sum += **chance, sum < TAIL).1).count()
    };
    let first = chances.iter().position(|&chance| chance > 0.0).unwrap_or(0);
    let low = inside_tail(&mut chances.iter()).max(first);
    let high = chances.len().saturating_sub(inside_tail(&mut chances.iter().rev()) + 1).max(low);
    let width = (high - low + 1).div_ceil(MOST_BINS);

    let columns = [
        (name, label, Role::Name),
        ("from", "", Role::Given),
        ("to", "", Role::Given),
        ("probability", "Chance", Role::Headline),
        ("at_most", "This or fewer", Role::Measure),
    ];
    let mut table = Detail::new(name, heading, &columns);
    for start in (low..=high).step_by(width) {
        let from = if start == low { first } else { start };
        let is_open =
            start + width > high && chances[high + 1..].iter().any(|&chance| chance > 0.0);
        let to = (!is_open).then(|| high.min(start + width - 1));
        let words = match to {
            None => format!("{from} or more"),
            Some(to) if to > from => format!("{from} to {to}"),
            Some(_) => from.to_string(),
        };
        let end = to.map_or(usize::MAX, |to| to + 1);
        let bounds = [Some(from), to]
            .map(|bound| bound.map_or(Value::Empty, |bound| Value::Integer(bound as i64)));
        let figures =
            [from..end, 0..end].map(|values| Value::Figure(scores.chance(series, values)));
        table.row([Value::text_of(words)].into_iter().chain(bounds).chain(figures));
    }
    table
}

/// The same evening under each other choice of stakes, and of whose Wounds give dice.
fn other_models(evening: &Evening, played: &Played, solver: &Solver) -> Detail {
    let setup = &evening.last().setup;
    let mut models = vec![(setup.stakes, setup.wound_dice)];
    let others = Stakes::NAMED.map(|(_, stakes)| (stakes, setup.wound_dice));
    let others = others.into_iter().chain(WoundDice::NAMED.map(|(_, dice)| (setup.stakes, dice)));
    models.extend(others.filter(|&model| model != (setup.stakes, setup.wound_dice)));

    let figures = |played: &Played| {
        let figures = [
            played.scores.chance(Score::Win.series(), 1..2),
            played.scores.mean(Series::Rounds as usize),
        ];
        (figures.map(Value::Figure), played.sampling)
    };
    let answer = |&(stakes, wound_dice): &(Stakes, WoundDice)| {
        let evening = varied(evening, |other, _| {
            if stakes != setup.stakes {
                other.stakes = stakes
            } else {
                other.wound_dice = wound_dice
            }
        });
        Some(figures(&evening?.play(solver, false).ok()?))
    };
    let mut answers = vec![Some(figures(played))];
    match evening.cost() {
        cost if cost.is_worth_threads() && cost.bytes < SMALL_BYTES => {
            answers.par_extend(models[1..].par_iter().map(answer))
        }
        _ => answers.extend(models[1..].iter().map(answer)),
    }

    let columns = [
        ("stakes", "Stakes", Role::Name),
        ("wound_dice", "Wound dice", Role::Name),
        ("win", "Win", Role::Headline),
        ("rounds", "Mean rounds", Role::Measure),
    ];
    let mut table =
        Detail::new("sensitivity", "As asked, and under other readings of the rules", &columns);
    let sampling = answers.iter().rev().find_map(|answer| answer.as_ref()?.1);
    if answers.iter().any(Option::is_none) {
        table.header.remarks.push("A row is empty where the fight would not end, or `optimal` would take long. To ask for it, use `--set`.".into());
    }
    for ((stakes, dice), answer) in models.into_iter().zip(answers) {
        let names =
            [Value::text_of(stakes.name()), Value::text_of(WoundDice::NAMED[dice as usize].0)];
        table.row(names.into_iter().chain(answer.unwrap_or_default().0));
    }
    table.by(sampling)
}
