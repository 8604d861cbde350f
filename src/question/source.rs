//! The text of one file.

use super::Mistake;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// The detector is slow, and has made up its mind this far past the first accent.
const DETECTOR_SAMPLE: usize = 1 << 16;

/// The detector takes its hint as a web domain. A few accented names are too little to tell the
/// Latin code pages apart, and this settles them as Windows-1252.
const WESTERN: &[u8] = b"uk";

#[derive(Debug, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    /// With `\n` for every line end.
    pub text: String,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            let mut bytes = text.into_bytes();
            let mut previous = 0;
            bytes.retain_mut(|byte| {
                let ends_pair = std::mem::replace(&mut previous, *byte) == b'\r' && *byte == b'\n';
                *byte = if *byte == b'\r' { b'\n' } else { *byte };
                !ends_pair
            });
            text = String::from_utf8(bytes).expect("only ASCII bytes have changed");
        }
        Self { path: path.into(), text }
    }

    pub fn decode(path: impl Into<PathBuf>, mut bytes: Vec<u8>) -> Result<Self, Mistake> {
        let sample = bytes.len().min(Encoding::ascii_valid_up_to(&bytes) + DETECTOR_SAMPLE);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..sample], sample == bytes.len());
        let (text, _, is_malformed) =
            detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(&bytes);
        if is_malformed || text.bytes().take(16).any(|byte| byte < b'\t') {
            let help = "save it as UTF-8 text; from a spreadsheet, choose \"CSV UTF-8\"";
            return Err(Mistake::new(
                "this file is not plain text, or its encoding is unclear",
                help,
            ));
        }
        let text = match text {
            Cow::Owned(text) => text,
            // Reusing the bytes halves the memory that a large sheet takes.
            Cow::Borrowed(text) => {
                bytes.drain(..bytes.len() - text.len());
                String::from_utf8(bytes).expect("the decoder found nothing to change")
            }
        };
        Ok(Self::new(path, text))
    }

    /// Whether it is an expression from a field or the command line, and no file.
    pub fn is_typed(&self) -> bool {
        self.path.as_os_str().is_empty()
    }

    /// The path of a file that this one names.
    pub fn beside(&self, name: &str) -> PathBuf {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        folder.join(name.replace('\\', "/").trim_start_matches("./"))
    }

    /// The file's name without its folder or extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}
