//! A progress bar that appears only on a terminal, and only once a run turns out to be long.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(500);

pub struct Bar {
    /// None where stderr is no terminal.
    start: Option<Instant>,
    total: u64,
    done: AtomicU64,
    shown: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new(total: u64) -> Self {
        let start = io::stderr().is_terminal().then(Instant::now);
        Self { start, total, done: AtomicU64::new(0), shown: OnceLock::new() }
    }

    pub fn advance(&self, work: u64) {
        let Some(start) = self.start else { return };
        let done = self.done.fetch_add(work, Relaxed).saturating_add(work);
        if start.elapsed() > PATIENCE {
            // The bar covers only the work that is left when it appears, so that its pace is true.
            let left = self.total.saturating_sub(done);
            let bar = self.shown.get_or_init(|| show(left));
            bar.set_position(bar.length().unwrap_or(0).saturating_sub(left));
        }
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn above<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.shown.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn around<W: IsTerminal>(&self, writer: W) -> Around<'_, W> {
        Around { bar: writer.is_terminal().then_some(self), writer }
    }
}

fn show(work: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
    ProgressBar::new(work)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

/// A writer that keeps clear of the bar, if they share the screen.
pub struct Around<'a, W> {
    bar: Option<&'a Bar>,
    writer: W,
}

impl<W: Write> Write for Around<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut write = || self.writer.write_all(bytes).map(|()| bytes.len());
        match self.bar {
            Some(bar) => bar.above(write),
            None => write(),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
