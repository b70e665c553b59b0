//! Writes files whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use crate::error::{Error, Problem, printable};

/// The draft that is being written, for Ctrl-C to remove.
static DRAFT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Writes a file. One that exists is replaced only by a complete one, and keeps its permissions.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let written = match fs::metadata(path) {
        _ if path == Path::new("-") || path == Path::new("/dev/stdout") => fill(io::stdout(), contents),
        _ if path == Path::new("/dev/stderr") => fill(io::stderr(), contents),
        // A device or a pipe cannot be replaced, and has no contents to lose.
        Ok(existing) if !existing.is_file() => File::create(path).and_then(|file| fill(file, contents)),
        Ok(existing) => replace(path, existing.permissions(), contents),
        Err(_) => {
            let target = fs::read_link(path).map_or(path.to_owned(), |link| path.with_file_name(link));
            draft(&target, contents).and_then(|draft| Ok(draft.persist(&target).map(drop)?))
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

/// Refuses a mistyped folder before long work is done for a file in it.
pub fn check_folder(path: &Path) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    folder.map_or(Ok(()), |folder| fs::metadata(folder).map(drop).map_err(|fault| failure(path, &fault)))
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
) -> io::Result<()> {
    // Renaming would get round a read-only file, and would put a file in a link's place.
    OpenOptions::new().append(true).open(path)?;
    let target = fs::canonicalize(path)?;
    let draft = draft(&target, contents)?;
    draft.as_file().set_permissions(permissions)?;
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
