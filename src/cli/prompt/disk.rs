//! The files that a player names at the prompt.

use std::env;
use std::path::{Path, PathBuf};

use crate::cli::input::{is_stdin, read_bytes};
use crate::cli::store::write_file;
use crate::games::Files;

pub(super) struct Disk;

impl Files for Disk {
    fn exists(&self, name: &str) -> bool {
        path_of(name).is_file()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        read_bytes(&ordinary_file(name)?).map_err(|failure| failure.message)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        write_file(&ordinary_file(name)?, bytes).map_err(|failure| failure.message)
    }
}

/// No shell stands between the player and us, so `~` is ours to expand, and `-` is only a name.
fn path_of(name: &str) -> PathBuf {
    let path = Path::new(name);
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ if is_stdin(path) => Path::new(".").join(path),
        _ => path.to_owned(),
    }
}

/// A pipe or a device could keep the game waiting for ever.
fn ordinary_file(name: &str) -> Result<PathBuf, String> {
    match path_of(name) {
        path if path.is_dir() => Err(format!("{name}: it is a folder")),
        path if path.exists() && !path.is_file() => Err(format!("{name}: it is not a plain file")),
        path => Ok(path),
    }
}
