//! A few trials tell whether simulating will work, before it is begun or advised.

use crate::dice::form::cell::{self, Flaw};
use crate::dice::lower::Target;
use crate::dice::simulate::simulate;
use crate::dice::syntax::Slip;
use crate::engine::{COLUMN, Effort, Simulation};

/// An output that hardly repeats itself in a column of trials has about this many outcomes, or more.
const WIDE: usize = 100_000;
/// They are all held at once.
const MAX_WIDE_OUTPUTS: usize = 5;

/// Tells about how many outcomes a long run will meet.
pub fn pilot(targets: &[Target]) -> Result<usize, Slip> {
    let few = Simulation { seed: 0, effort: Effort::Trials(COLUMN as u64), progress: &|_| () };
    let (mut outcomes, mut wide) = (0, 0);
    for target in targets {
        let seen = match simulate(target, &[], &few, |_| 0.0) {
            Ok(sample) => sample.counts.rows().len(),
            Err(mark) => cell::fault(mark).map_or(Ok(0), Err)?,
        };
        outcomes += if seen > COLUMN / 2 { WIDE } else { 4 * seen };
        wide += usize::from(seen > COLUMN * 99 / 100);
        if wide > MAX_WIDE_OUTPUTS {
            return Err(Flaw::Scattered.slip(target.span));
        }
    }
    Ok(outcomes)
}
