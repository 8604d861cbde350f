//! Finds and reads scenario files. A path at which there is none may name a bundled game.

use super::draft::folder;
use super::existing::is_report;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use yesand::games;
use yesand::question::spelling::{nearest, quoted};
use yesand::question::{MAX_FILE_BYTES, Mistake, Source};
use yesand::scenario::{Place, Problem};

const EXTENSIONS: [&str; 4] = ["toml", "csv", "tsv", "dice"];
const STDIN: &str = "stdin";

#[derive(Clone)]
pub struct Input {
    /// None for standard input.
    pub path: Option<PathBuf>,
    /// Its file name, after any folders below the one that was named. Reports hold no more than this.
    pub name: PathBuf,
    pub is_from_folder: bool,
}

impl Input {
    pub fn read(&self) -> Result<Source, Problem> {
        let source = match &self.path {
            Some(path) if path.exists() => open(path),
            Some(path) => {
                let name = path.to_string_lossy();
                let missing =
                    || open(path).map_err(|mistake| games::unknown(&name).unwrap_or(mistake));
                games::find(&name).map_or_else(missing, Ok)
            }
            None => decode(Path::new(STDIN), io::stdin().lock(), 0),
        };
        source.map_err(|mistake| {
            Place::File(self.path.clone().unwrap_or(STDIN.into())).blame(mistake)
        })
    }
}

/// Folders are searched all the way down, in order of name.
pub fn find(paths: &[&PathBuf]) -> Result<Vec<Input>, Problem> {
    let mut inputs = Vec::new();
    for &path in paths {
        if path.as_os_str() == "-" {
            inputs.push(Input { path: None, name: STDIN.into(), is_from_folder: false });
        } else if !path.is_dir() {
            let game = games::named(&path.to_string_lossy()).filter(|_| !path.exists());
            let name =
                game.map(Into::into).or(path.file_name().map(Into::into)).unwrap_or(path.clone());
            inputs.push(Input { path: Some(path.clone()), name, is_from_folder: false });
        } else {
            inputs.extend(search(path, is_scenario)?);
        }
    }
    Ok(inputs)
}

pub fn has_extension(path: &Path, known: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(known))
}

fn is_scenario(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_extension(path, known))
        && !(has_extension(path, "csv") && is_report(path))
}

pub fn search(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Vec<Input>, Problem> {
    let entries =
        WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(|entry| {
            // Editors and spreadsheets keep their locks and backups under such names.
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~'])
        });
    let mut inputs = Vec::new();
    for entry in entries {
        let entry = entry.map_err(|error| {
            Place::File(folder.into()).problem(error.to_string(), "check that you may read it")
        })?;
        if entry.path().is_file() && is_wanted(entry.path()) {
            inputs.push(Input {
                name: entry.relative_path().into(),
                path: Some(entry.into_path()),
                is_from_folder: true,
            });
        }
    }
    Ok(inputs)
}

pub fn include(path: &Path) -> Result<Source, Mistake> {
    // A device or a pipe might never end.
    if path.exists() && !path.is_file() {
        return Err(Mistake::new(format!("{} is not a file", shown(path)), "name a file"));
    }
    open(path)
}

fn open(path: &Path) -> Result<Source, Mistake> {
    let file = File::open(path).map_err(|error| unreadable(path, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    decode(path, file, size)
}

fn decode(path: &Path, reader: impl Read, size: u64) -> Result<Source, Mistake> {
    let mut bytes = Vec::new();
    if size <= MAX_FILE_BYTES {
        bytes.reserve_exact(size as usize);
        reader
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| unreadable(path, &error))?;
    }
    if size.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let message = format!("{} is larger than {} GiB", shown(path), MAX_FILE_BYTES >> 30);
        return Err(Mistake::new(message, "split it into several files"));
    }
    Source::decode(path, bytes)
}

fn unreadable(path: &Path, error: &io::Error) -> Mistake {
    if error.kind() != io::ErrorKind::NotFound {
        return Mistake::new(
            format!("cannot read {}: {error}", shown(path)),
            "check that you may read it",
        );
    }
    let neighbours = fs::read_dir(folder(path)).into_iter().flatten().flatten().take(1_000);
    let names: Vec<_> =
        neighbours.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let help = match nearest(&name, names.iter().map(String::as_str)) {
        Some(name) => format!("did you mean {}?", quoted(name)),
        None => "check the name and the folder".into(),
    };
    Mistake::new(format!("there is no file {}", shown(path)), help)
}

/// The same on every system, as it ends up in a report.
pub fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn shown(path: &Path) -> String {
    format!("`{}`", path.display())
}
