//! The files that a user means by a folder.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use crate::language::error::{Problem, printable};

/// A folder's files in the order of their names, without hidden files and backups. A path that is no folder stands
/// for itself.
pub fn files_in(path: &Path, what: &str) -> Result<Vec<PathBuf>, Problem> {
    files_down_to(1, path, what)
}

/// As [`files_in`], with the files of the folders in it too.
pub fn files_under(path: &Path, what: &str) -> Result<Vec<PathBuf>, Problem> {
    files_down_to(usize::MAX, path, what)
}

fn files_down_to(depth: usize, path: &Path, what: &str) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let refuse = |reason: String| {
        Problem::new(printable(&format!("cannot read {what} from {}: {reason}", path.display())))
    };
    let walk = WalkDir::new(path).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !is_hidden_or_temporary(&entry.file_name().to_string_lossy()));
    let files = visible.map_ok(DirEntry::into_path).filter_ok(|file| file.is_file());
    let files: Vec<_> = files.try_collect().map_err(|fault| refuse(fault.to_string()))?;
    if files.is_empty() { Err(refuse("the folder has no files".to_owned())) } else { Ok(files) }
}

/// Whether a file is hidden, or one that a file manager or an editor leaves beside the user's own.
fn is_hidden_or_temporary(name: &str) -> bool {
    const OF_FILE_MANAGERS: [&str; 6] =
        ["Thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "Icon\r", "__MACOSX"];
    let is_backup = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
    let is_office_lock = name.starts_with("~$");
    let is_download_mark = name.ends_with("Zone.Identifier");
    name.starts_with('.')
        || is_backup
        || is_office_lock
        || is_download_mark
        || OF_FILE_MANAGERS.iter().any(|known| known.eq_ignore_ascii_case(name))
}
