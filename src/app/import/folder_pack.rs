//! Reads a folder of board files, such as `generate --out` writes, as one pack of levels.

use std::path::Path;

use super::board::BoardFile;
use super::folder::files_in;
use super::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, SourceText, printable};

/// Each file is a level, in the order of their names, and has its name as its title. It keeps its own params, counters
/// and goal. `params` win over a file's.
pub fn read(folder: &Path, book: &Rulebook, params: &[(String, i64)]) -> Result<SourceText, Error> {
    let flags = Setup { params: params.to_vec(), ..Setup::default() };
    let own = Puzzle::lay_out(book, &flags);
    let mut pack = String::new();
    for file in files_in(folder, "levels")? {
        let board = BoardFile::open(&file, book, &flags, own.as_ref().map(|own| &own.model))?;
        let puzzle = board.compile(book, &flags)?;
        let title = printable(&file.file_name().unwrap_or_default().to_string_lossy());
        let lines = PackWriter::new(&puzzle, book).whole_level(&puzzle.model, &puzzle.model.start);
        pack += &format!("; {title}\n{}\n\n", lines.join("\n"));
    }
    Ok(SourceText::new(&printable(&folder.to_string_lossy()), &pack))
}
