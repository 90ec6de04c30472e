//! Writes files so that a failure leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use super::failure::Failure;
use super::input::bad_file;
use super::output::cause;

/// Writes a file beside `path` and then moves it into place.
pub(super) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), Failure> {
    replace(path, write).map_err(|error| {
        let state = if path.is_file() { "; the old file is unchanged" } else { "" };
        bad_file(path, format_args!("cannot be written: {}{state}", cause(&error)))
    })
}

fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe, such as /dev/stdout, is written to and never replaced.
        return fill(&File::options().write(true).open(path)?);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    // A link keeps pointing at the file that it names.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Made by hand, the draft gets a new file's usual permissions and not a secret's.
    let draft = tempfile::Builder::new()
        .prefix(".amaze")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    fill(draft.as_file())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save.json");
        replace_file(&path, |out| out.write_all(b"old")).unwrap();
        let failure = replace_file(&path, |out| {
            out.write_all(&[0; 100_000])?;
            Err(ErrorKind::StorageFull.into())
        });
        assert!(failure.unwrap_err().message.ends_with("the old file is unchanged"));
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
