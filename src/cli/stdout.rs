//! Standard output: its width and colour, and a reader that leaves early.

use super::{Ending, Status};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use yesand::report::Screen;
use yesand::scenario::{Place, Problem};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

pub fn is_closed() -> bool {
    IS_CLOSED.load(Relaxed)
}

pub fn screen() -> Screen {
    match io::stdout().is_terminal() {
        true => Screen {
            width: console::Term::stdout().size().1.into(),
            colour: console::colors_enabled(),
            is_terminal: true,
        },
        false => Screen::default(),
    }
}

/// What became of writing to standard output.
pub fn shown(result: io::Result<()>) -> Result<(), Problem> {
    match result {
        // A reader such as `head` has had enough.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Relaxed);
            Ok(())
        }
        result => result.map_err(|error| {
            Place::Nowhere
                .problem(format!("cannot write the output: {error}"), "check where it is sent")
        }),
    }
}

pub fn print(text: &[u8]) -> Ending {
    shown(io::stdout().write_all(text))?;
    Ok(Status::Done)
}
