//! Progress on a terminal, once a run turns out to be long: a spinner until its work is counted, then a bar.

use super::messages;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub struct Bar {
    /// None where stderr is no terminal.
    shown: Option<(ProgressBar, Sender<()>, JoinHandle<()>)>,
}

impl Bar {
    pub fn new() -> Self {
        let shown = io::stderr().is_terminal().then(|| {
            let bar = ProgressBar::with_draw_target(Some(0), ProgressDrawTarget::hidden());
            let ((stop, stopped), drawn) = (mpsc::channel(), bar.clone());
            let is_waiting =
                move |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let painter = thread::spawn(move || {
                if is_waiting(PATIENCE) {
                    drawn.set_draw_target(ProgressDrawTarget::stderr());
                    while is_waiting(TICK) {
                        draw(&drawn);
                    }
                    drawn.finish_and_clear();
                }
            });
            (bar, stop, painter)
        });
        Self { shown }
    }

    pub fn expect(&self, work: u64) {
        self.shown.iter().for_each(|(bar, ..)| bar.inc_length(work));
    }

    pub fn advance(&self, work: u64) {
        self.shown.iter().for_each(|(bar, ..)| bar.inc(work));
    }

    /// Takes the bar off the screen while something else is written there.
    pub fn above<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.shown {
            Some((bar, ..)) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn note(&self, text: &str) {
        self.above(|| messages::note(text));
    }

    pub fn around<W: IsTerminal>(&self, writer: W) -> Around<'_, W> {
        Around { bar: writer.is_terminal().then_some(self), writer }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((_, stop, painter)) = self.shown.take() {
            drop(stop);
            _ = painter.join();
        }
    }
}

fn draw(bar: &ProgressBar) {
    let is_counted = (1..bar.length().unwrap_or(0)).contains(&bar.position());
    let template = if is_counted {
        "{wide_bar} {percent:>3}%, {eta} left"
    } else {
        "{spinner} working, {elapsed}"
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.tick();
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
