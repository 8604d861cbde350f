//! Pushes probability through every state once, in order. That gives all the measures together.

use super::masses::{Masses, PAGE};
use super::optimum::{Decision, Optimum};
use super::space::{Meeting, Space};
use super::{Pair, Process, Rows, Rules, TICK, Ticks};
use crate::engine::Chance;

/// Sums over all courses of a process, each weighted by its chance.
pub struct Flow<W> {
    /// The rounds begun.
    pub rounds: W,
    pub costs: [W; 3],
    /// How often each decision of an optimum is made, with its exchange and states.
    pub decisions: Vec<(usize, Pair, Decision, W)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    /// It can reach a state in which nothing ever changes.
    Endless,
    /// Some chance is too small for this kind of number.
    Underflow,
}

/// One turn of the current state.
struct Beat<W> {
    /// Where its meetings end in the list of all.
    end: usize,
    stay: W,
    /// The chance of each of its meetings.
    share: W,
}

/// Starts from the members' states in `starts`, and tells `end` the chance of each way to end.
pub fn flow<W: Chance>(
    process: &Process,
    rules: impl Rules<W>,
    optimum: Option<&Optimum>,
    starts: &[(Vec<u32>, W)],
    ticks: Ticks,
    mut end: impl FnMut(&[u32], W),
) -> Result<Flow<W>, Failure> {
    let (space, turns) = (Space::new(process), process.turns.len());
    let mut rows = Rows::new(process, rules);
    let mut masses = Masses::new(space.len(), turns);
    starts.iter().for_each(|(digits, chance)| masses.add(space.state(digits), 0, chance));

    let one = W::whole(1);
    let shares: Vec<_> =
        (0..=process.sizes.len()).map(|n| one.over(&W::whole(n.max(1) as u64))).collect();
    let (mut rounds, mut visits) = (W::zero(), Vec::new());
    let mut digits = vec![0; process.sizes.len()];
    let (mut meetings, mut beats) = (Vec::<(Meeting, usize)>::new(), Vec::<Beat<W>>::new());
    let mut pass_on = |state: usize, digits: &[u32], masses: &mut Masses<W>| {
        let mass = masses.of(state);
        if mass.iter().all(W::is_zero) {
            return Ok(());
        } else if process.is_over(digits) {
            end(digits, W::total(&*mass));
            return Ok(());
        }

        // What reaches the top of a round, and the chance that a round from there changes anything.
        let (mut returning, mut idle, mut escape) = (W::zero(), one.clone(), W::zero());
        meetings.clear();
        beats.clear();
        for (index, turn) in process.turns.iter().enumerate() {
            let (first, mut stay, mut leave) = (meetings.len(), W::zero(), W::zero());
            space.meetings(turn, digits, |meeting| {
                let row = rows.find(optimum, (state, index), &meeting);
                stay.add(&rows.rows[row].stay);
                leave.add(&rows.rows[row].leave);
                meetings.push((meeting, row));
            });
            let share = shares[meetings.len() - first].clone();
            let stay = if meetings.len() == first { one.clone() } else { stay.times(&share) };
            escape.add(&idle.times(&leave.times(&share)));
            idle = idle.times(&stay);
            if index > 0 {
                returning.add(&mass[index]);
                returning = returning.times(&stay);
            }
            beats.push(Beat { end: meetings.len(), stay, share });
        }
        if escape.is_zero() {
            return Err(Failure::Endless);
        }
        returning.add(&mass[0]);
        let mut passing = returning.over(&escape);
        rounds.add(&passing);

        visits.resize(rows.rows.len(), W::zero());
        let mut first = 0;
        for (index, beat) in beats.iter().enumerate() {
            if passing.is_faint() {
                return Err(Failure::Underflow);
            }
            let each = passing.times(&beat.share);
            let next = if index + 1 == turns { 0 } else { index + 1 };
            for (meeting, row) in &meetings[first..beat.end] {
                visits[*row].add(&each);
                for step in &rows.rows[*row].moves {
                    masses.add(meeting.after(state, step.change), next, &each.times(&step.chance));
                }
            }
            first = beat.end;
            passing = passing.times(&beat.stay);
            passing.add(&masses.of(state)[next]);
        }
        Ok(())
    };
    for (page, first) in (0..space.len()).step_by(PAGE).enumerate() {
        if (first + PAGE).is_multiple_of(TICK) {
            ticks(TICK as u64);
        }
        if masses.is_open(page) {
            space.read(first, &mut digits);
            for state in first..space.len().min(first + PAGE) {
                pass_on(state, &digits, &mut masses)?;
                space.count_up(&mut digits);
            }
            masses.close(page);
        }
    }

    let mut flow = Flow { rounds, costs: [(); 3].map(|()| W::zero()), decisions: Vec::new() };
    for (row, visits) in rows.rows.into_iter().zip(visits) {
        for (kind, total) in flow.costs.iter_mut().enumerate() {
            let mut mean = W::zero();
            for step in &row.moves {
                mean.add(&step.chance.times(&W::whole(step.costs[kind].into())));
            }
            total.add(&visits.times(&mean));
        }
        flow.decisions.extend(row.decision.map(|made| (row.exchange, row.at, *made, visits)));
    }
    Ok(flow)
}
