//! How long a process takes. The forward pass sums idle rounds away, so this one steps through them.

use super::space::Space;
use super::{Optimum, Process, Rows, Rules};

/// The chance to end in round 0, 1, 2 and so on, until less than `rest` is left or `most` rounds
/// are over. Then follows one more figure: the chance to take longer.
pub fn ends_by_round(
    process: &Process,
    rules: impl Rules<f64>,
    optimum: Option<&Optimum>,
    starts: &[(Vec<u32>, f64)],
    (rest, most): (f64, usize),
) -> Vec<f64> {
    let space = Space::new(process);
    let mut rows = Rows::new(process, rules);
    let (mut mass, mut digits) = (vec![0.0; space.len()], vec![0; process.sizes.len()]);
    starts.iter().for_each(|(digits, chance)| mass[space.state(digits)] += chance);
    let is_over: Vec<_> = (0..space.len())
        .map(|state| {
            space.read(state, &mut digits);
            process.is_over(&digits)
        })
        .collect();
    let (mut ends, mut meetings) = (Vec::new(), Vec::new());
    loop {
        let over = mass.iter_mut().zip(&is_over).filter(|(_, is_over)| **is_over);
        ends.push(over.map(|(mass, _)| std::mem::take(mass)).sum());
        let left = mass.iter().sum();
        if left < rest || ends.len() > most {
            ends.push(left);
            return ends;
        }
        for (index, turn) in process.turns.iter().enumerate() {
            // Downwards, so that what moves on is not moved again in the same turn.
            for state in (0..space.len()).rev() {
                if mass[state] == 0.0 || is_over[state] {
                    continue;
                }
                space.read(state, &mut digits);
                meetings.clear();
                space.meetings(turn, &digits, |meeting| meetings.push(meeting));
                if meetings.is_empty() {
                    continue;
                }
                let each = std::mem::take(&mut mass[state]) / meetings.len() as f64;
                for meeting in &meetings {
                    let row = rows.find(optimum, (state, index), meeting);
                    let row = &rows.rows[row];
                    mass[state] += each * row.stay;
                    for step in &row.moves {
                        mass[meeting.after(state, step.change)] += each * step.chance;
                    }
                }
            }
        }
    }
}
