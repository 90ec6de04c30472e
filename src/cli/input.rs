//! Reads the files that commands are given. `-` is standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::failure::Failure;
use super::output::{cause, warn};
use crate::formats::{MAX_FILE_BYTES, MapFile, ReadError};

const MOST_WARNINGS: usize = 10;

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A file's name in a message.
pub(super) fn name_of(path: &Path) -> String {
    match is_stdin(path) {
        true => "standard input".to_owned(),
        false => path.display().to_string(),
    }
}

/// Bad input, blamed on a file.
pub(super) fn bad_file(path: &Path, problem: impl Display) -> Failure {
    Failure::bad_input(format_args!("{}: {problem}", name_of(path)))
}

/// Reads a whole file, unless it is past the size limit.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    match read_within_limit(path) {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(bad_file(path, ReadError::TooLarge)),
        Err(error) => Err(unreadable(path, &error)),
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Failure {
    bad_file(path, format_args!("cannot be read: {}", cause(error)))
}

/// Refuses to take both the map and another file, called `what`, from standard input.
pub(super) fn refuse_shared_stdin(map: &Path, other: &Path, what: &str) -> Result<(), Failure> {
    match is_stdin(map) && is_stdin(other) {
        true => Err(Failure::bad_input(format_args!("the map and {what} cannot both be `-`"))),
        false => Ok(()),
    }
}

fn read_within_limit(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    if is_stdin(path) {
        io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > MAX_FILE_BYTES {
            return Ok(None);
        }
        // Asking first turns a lack of memory into an error, where `vec!` would abort.
        bytes.try_reserve_exact(size as usize)?;
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    }
    Ok((bytes.len() as u64 <= MAX_FILE_BYTES).then_some(bytes))
}

/// Reads a map in any format, and warns of what was passed over.
pub(super) fn load_map(path: &Path) -> Result<MapFile, Failure> {
    let file = MapFile::parse(&read_bytes(path)?).map_err(|error| bad_file(path, error))?;
    let name = name_of(path);
    for warning in file.warnings().take(MOST_WARNINGS) {
        warn(format_args!("{name}: {warning}"));
    }
    if let more @ 1.. = file.warnings().len().saturating_sub(MOST_WARNINGS) {
        warn(format_args!("{name}: and {more} more; `amaze check` sorts them by kind"));
    }
    Ok(file)
}
