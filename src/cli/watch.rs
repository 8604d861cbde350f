//! `--watch`: answers again whenever a file that the last answer read is saved.
//! It looks at their times and sizes, which works on shared drives too, and however an editor saves.

use super::{Ending, Status, inputs, messages, stdout};
use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};
use yesand::dice::Loader;
use yesand::scenario::Place;

const PAUSE: Duration = Duration::from_millis(100);

/// A file, with its time and size if it is there.
type Stamp = (PathBuf, Option<(SystemTime, u64)>);

fn stamp(path: &Path) -> Stamp {
    (path.into(), path.metadata().ok().and_then(|own| Some((own.modified().ok()?, own.len()))))
}

/// Ends only when the output has no reader left.
pub fn forever(paths: &[&PathBuf], answer: impl Fn(Loader) -> Ending) -> Ending {
    if paths.iter().any(|path| path.as_os_str() == "-") {
        return Err(Place::Flag("--watch".into())
            .problem("standard input cannot be watched", "name a file")
            .into());
    }
    let named = || {
        let found = inputs::find(paths).unwrap_or_default();
        Vec::from_iter(found.iter().filter_map(|input| input.path.as_deref()).map(stamp))
    };
    loop {
        if io::stdout().is_terminal() {
            _ = console::Term::stdout().clear_screen();
        }
        // Each is stamped before it is read, so that a save during the answer is not missed.
        let (before, included) = (named(), RefCell::new(Vec::new()));
        let load = |path: &Path| {
            included.borrow_mut().push(stamp(path));
            inputs::include(path)
        };
        answer(&load).err().iter().for_each(messages::errors);
        if stdout::is_closed() {
            return Ok(Status::Done);
        }
        messages::status("Watching for changes. Ctrl-C stops.");
        let included = included.into_inner();
        let now = || (named(), Vec::from_iter(included.iter().map(|(path, _)| stamp(path))));
        let (answered, mut last) = ((before, included.clone()), None);
        // A file that is still being written has to come to rest first.
        loop {
            thread::sleep(PAUSE);
            let seen = now();
            if seen != answered && last.as_ref() == Some(&seen) {
                break;
            }
            last = Some(seen);
        }
    }
}
