//! Reads a folder of board files, such as `generate --out` writes, as one pack of levels.
//!
//! Each file is compiled and written out again as a level. A file that cannot be read keeps its place in the pack as one
//! faulty level, so that it neither stops the other levels nor changes their numbers.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;

use super::board::BoardFile;
use super::folder::files_in;
use super::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, SourceText, printable};

/// An unfinished statement. It makes a level faulty for whoever is handed only the pack's text, as the playground is.
const FAULTY_GOAL: &str = "goal when // this level's file could not be read";

/// The errors of the files that could not be read, by the number of their level.
#[derive(Default)]
pub struct UnreadableFiles(BTreeMap<usize, Error>);

impl UnreadableFiles {
    /// Fails with the file's own error if this level stands for a file that could not be read.
    pub fn check(&self, level: &Level) -> Result<(), Error> {
        match self.0.get(&level.number()) {
            Some(error) => Err(error.clone()),
            None => Ok(()),
        }
    }
}

/// Each file is a level, in the order of their names, and has its name as its title. It keeps its own params, counters
/// and goal. `params` win over a file's. A folder in which no file can be read is refused with the first one's error.
pub fn read(
    folder: &Path,
    book: &Rulebook,
    params: &[(String, i64)],
) -> Result<(SourceText, UnreadableFiles), Error> {
    let flags = Setup { params: params.to_vec(), ..Setup::default() };
    let own = Puzzle::lay_out(book, &flags);
    let as_level = |file: &Path| -> Result<String, Error> {
        let board = BoardFile::open(file, book, &flags, own.as_ref().map(|own| &own.model))?;
        let puzzle = board.compile(book, &flags)?;
        Ok(PackWriter::new(&puzzle, book).whole_level(&puzzle.model, &puzzle.model.start).join("\n"))
    };
    let files = files_in(folder, "levels")?;
    let levels = files.iter().map(|file| as_level(file)).collect_vec();

    // The reader of packs finds a level by its rows, so a faulty one borrows those of the first that is sound.
    let first_sound = levels.iter().find(|level| level.is_ok()).unwrap_or(&levels[0]).clone()?;
    let mut pack = String::new();
    let mut unreadable = UnreadableFiles::default();
    for (position, (file, level)) in files.iter().zip(levels).enumerate() {
        let title = printable(&file.file_name().unwrap_or_default().to_string_lossy());
        match level {
            Ok(level) => pack += &format!("; {title}\n{level}\n\n"),
            Err(error) => {
                pack += &format!("; {title}\n{first_sound}\n{FAULTY_GOAL}\n\n");
                unreadable.0.insert(position + 1, error);
            }
        }
    }
    Ok((SourceText::new(&printable(&folder.to_string_lossy()), &pack), unreadable))
}
