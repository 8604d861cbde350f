//! A file that is written whole or not at all. It has no name until it is whole, so that a run that
//! is interrupted leaves nothing behind.

use super::existing::is_report;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};

pub struct Draft {
    /// Where it is meant to go.
    pub path: PathBuf,
    pub file: File,
}

impl Draft {
    pub fn beside(path: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(folder(&path))?;
        Ok(Self { file: tempfile::tempfile_in(folder(&path))?, path })
    }

    pub fn elsewhere(path: PathBuf) -> io::Result<Self> {
        Ok(Self { file: tempfile::tempfile()?, path })
    }

    /// Tells where a user's own file in its way is now.
    pub fn publish(mut self) -> io::Result<Option<PathBuf>> {
        // Made like any other file, not with the private permissions of a temporary one.
        let mut named = tempfile::Builder::new()
            .prefix(".yesand-")
            .make_in(folder(&self.path), |path| File::create_new(path))?;
        self.file.rewind()?;
        io::copy(&mut self.file, named.as_file_mut())?;
        let is_taken = self.path.exists() && !is_report(&self.path);
        let kept = is_taken.then(|| set_aside(&self.path)).transpose()?;
        named.persist(&self.path)?;
        Ok(kept)
    }

    /// How the file at its path differs from it, but for the line ends that git may have changed.
    pub fn difference(&mut self) -> io::Result<Option<String>> {
        let stored = match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Some("is missing".into()));
            }
            stored => stored?,
        };
        self.file.rewind()?;
        let [mut fresh, mut stored] =
            [&self.file, &stored].map(|file| BufReader::new(file).split(b'\n'));
        for number in 1u64.. {
            let lines = [fresh.next().transpose()?, stored.next().transpose()?];
            match lines
                .each_ref()
                .map(|line| line.as_deref().map(|own| own.strip_suffix(b"\r").unwrap_or(own)))
            {
                [None, None] => break,
                [fresh, stored] if fresh != stored => {
                    return Ok(Some(format!("differs from line {number}")));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

pub fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut kept = path.with_added_extension("bak");
    while kept.symlink_metadata().is_ok() {
        kept.add_extension("bak");
    }
    fs::rename(path, &kept).map(|()| kept)
}
