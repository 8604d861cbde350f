//! Tells what a file is from its start.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use yesand::question::Source;
use yesand::report::is_ours;
use yesand::scenario::looks_like_scenario;

/// Holds the header of the widest report.
const PEEK_BYTES: u64 = 1 << 21;

/// A chart counts as one.
pub fn is_report(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let start = peek(path);
    is_ours(&extension, &String::from_utf8_lossy(&start))
        && !(extension == "csv" && opens_sheet(path, &start))
}

pub fn is_sheet(path: &Path) -> bool {
    opens_sheet(path, &peek(path))
}

fn opens_sheet(path: &Path, start: &[u8]) -> bool {
    // The cut may have split a letter, which the decoder refuses.
    let lossy = |_| Source::new(path, String::from_utf8_lossy(start));
    looks_like_scenario(&Source::decode(path, start.to_vec()).unwrap_or_else(lossy))
}

/// A file that cannot be read is neither a report nor a scenario.
fn peek(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(PEEK_BYTES).read_to_end(&mut start));
    start
}
