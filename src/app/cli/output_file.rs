//! Writes files whole or not at all.
//!
//! The contents go into a temporary file in the same folder, which is renamed once it is complete.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::language::error::{Error, Problem, printable};

/// The draft that is being written, for Ctrl-C to remove.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Writes a file. One that exists is replaced only by a complete one, and keeps its permissions.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let written = match fs::metadata(path) {
        _ if is_standard_output(path) => fill(io::stdout(), contents),
        _ if path == Path::new("/dev/stderr") => fill(io::stderr(), contents),
        // A device or a pipe cannot be replaced, and has no contents to lose.
        Ok(existing) if !existing.is_file() => File::create(path).and_then(|file| fill(file, contents)),
        Ok(existing) => replace(path, existing.permissions(), contents, File::sync_all),
        Err(_) => {
            place_for_new(path).and_then(|place| Ok(draft(&place, contents)?.persist(&place).map(drop)?))
        }
    };
    match written {
        Err(fault) if fault.kind() != ErrorKind::BrokenPipe => Err(failure(path, &fault)),
        _ => Ok(()),
    }
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let written = draft(path, contents).and_then(|draft| Ok(draft.persist_noclobber(path).map(drop)?));
    written.map_err(|fault| failure(path, &fault))
}

pub fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].map(Path::new).contains(&path)
}

/// Whether a path stands for standard output or standard error, which are added to and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_standard_output(path) || path == Path::new("/dev/stderr")
}

/// The one spelling of where a file that does not exist yet will be, at the end of any links.
pub fn place_for_new(path: &Path) -> io::Result<PathBuf> {
    // Links that go round in a circle fail in another way.
    if let Err(fault) = fs::metadata(path)
        && fault.kind() != ErrorKind::NotFound
    {
        return Err(fault);
    }
    let mut path = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&path) {
        path = path.with_file_name(link);
    }
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    match path.parent().zip(path.file_name()) {
        Some((folder, name)) if !names_folder => Ok(fs::canonicalize(folder)?.join(name)),
        _ => Err(ErrorKind::NotFound.into()),
    }
}

pub fn failure(path: &Path, fault: &io::Error) -> Error {
    // The system's own words would name the draft, which the user has never heard of.
    let reason = match fault.kind() {
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        ErrorKind::AlreadyExists => "a file of that name exists already".to_owned(),
        kind if fault.raw_os_error().is_none() && kind != ErrorKind::Other => kind.to_string(),
        _ => fault.to_string(),
    };
    Problem::new(printable(&format!("cannot write {}: {reason}", path.display()))).into()
}

/// Removes the unfinished draft, if there is one. The process is about to end.
pub fn abandon() {
    if let Some(path) = DRAFT.lock().unwrap_or_else(PoisonError::into_inner).take() {
        let _ = fs::remove_file(path);
    }
}

fn replace(
    path: &Path,
    permissions: fs::Permissions,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    sync: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming would get round a read-only file, and would put a file in a link's place.
    OpenOptions::new().append(true).open(path)?;
    let target = fs::canonicalize(path)?;
    let draft = draft(&target, contents)?;
    draft.as_file().set_permissions(permissions)?;
    // Otherwise the new name may reach the disk before the contents, and a power cut would leave neither file.
    sync(draft.as_file())?;
    Ok(draft.persist(target).map(drop)?)
}

/// A complete temporary file beside `path`, which is removed unless it is persisted.
fn draft(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft =
        tempfile::Builder::new().prefix(".rulesolve").make_in(folder, |path| File::create_new(path))?;
    *DRAFT.lock().unwrap_or_else(PoisonError::into_inner) = Some(draft.path().to_owned());
    fill(draft.as_file(), contents)?;
    Ok(draft)
}

fn fill(file: impl Write, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    contents(&mut out)?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_whole_new_one_is_synced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        fs::write(&path, "old").unwrap();
        let permissions = fs::metadata(&path).unwrap().permissions();
        let failing_sync = |draft: &File| {
            assert_eq!(draft.metadata()?.len(), 5);
            Err(ErrorKind::StorageFull.into())
        };
        let replaced = replace(&path, permissions, |out| out.write_all(b"newer"), failing_sync);
        assert_eq!(replaced.unwrap_err().kind(), ErrorKind::StorageFull);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}
