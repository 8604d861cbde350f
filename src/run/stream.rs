//! Makes a table's batches on all cores, and hands them on in order.

use super::answers::Answers;
use super::{Plan, Progress, SIDE_BY_SIDE};
use crate::engine::Spares;
use crate::question::Batch;
use rayon::prelude::*;

/// A batch is also a page of the terminal's tables, so its size never depends on the machine.
const BATCH_ROWS: u64 = 1_000;
const BATCH_BYTES: u64 = 4 << 20;
/// A short table may take more, since only one that comes whole gets a chart.
const CHART_BYTES: u64 = 64 << 20;
const BATCHES_PER_THREAD: usize = 8;

impl Plan {
    /// Has `render` fill a `T` from each batch, on any thread, and hands those to `write` in row
    /// order. Memory stays constant: a few batches are under way at once, and each `T` is used again.
    pub fn stream<T: Default + Send, E: Send>(
        &self,
        progress: Progress,
        render: impl Fn(&Batch, &mut T) + Sync,
        mut write: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let rows = self.section.row_count();
        let is_held_whole = self.header.grid.is_some()
            || self.ranking.is_some()
            || self.lists_outcomes && rows <= SIDE_BY_SIDE
            || rows <= BATCH_ROWS && rows * self.row_bytes <= CHART_BYTES;
        let size =
            if is_held_whole { rows } else { (BATCH_BYTES / self.row_bytes).clamp(1, BATCH_ROWS) };
        let (caches, buffers) = (Spares::<Answers>::default(), Spares::<T>::default());
        let make = |batch: u64| {
            let (mut answers, mut made) =
                (caches.take().unwrap_or_default(), buffers.take().unwrap_or_default());
            render(
                answers.batch(self, batch * size..rows.min((batch + 1) * size), progress),
                &mut made,
            );
            caches.put(answers);
            made
        };
        let mut write = |mut made: T| write(&mut made).map(|()| buffers.put(made));
        let batches = rows.div_ceil(size);
        if batches == 1 {
            return write(make(0));
        }
        // From inside the pool, a round need not wait for the calling thread to wake.
        rayon::scope(|_| {
            // Costly answers keep the threads busy within one batch, and must not be found twice.
            let round = if self.has_costly_answers() {
                1
            } else {
                BATCHES_PER_THREAD * rayon::current_num_threads()
            };
            let mut ready = Vec::new();
            for first in (0..batches).step_by(round) {
                let next = || {
                    (first..batches.min(first + round as u64)).into_par_iter().map(make).collect()
                };
                let (written, made) =
                    rayon::join(|| ready.into_iter().try_for_each(&mut write), next);
                written?;
                ready = made;
            }
            ready.into_iter().try_for_each(&mut write)
        })
    }
}
