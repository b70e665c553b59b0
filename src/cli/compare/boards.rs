//! Loads many boards, compiling the rules once for all that have the same shape and goal.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::budget::Limits;
use crate::cli::limited::{self, Uncompiled};
use crate::cli::puzzle_args::{PuzzleArgs, read_rules};
use crate::cli::terminal;
use crate::compile::{Setup, read_state};
use crate::error::{Error, Problem, SourceText, printable};
use crate::formats::board::BoardFile;
use crate::formats::comparison::Entry;
use crate::model::State;
use crate::puzzle::Puzzle;

/// How many of the latest compiled puzzles a board is tried against.
const REMEMBERED: usize = 32;

/// The puzzle on its own board, and an entry for each board. A bad file is an entry that says so.
/// The limits hold for each board in turn.
pub fn load(
    args: &PuzzleArgs,
    paths: &[PathBuf],
    limits: &Limits,
) -> Result<Result<(Puzzle, Vec<Entry>), Uncompiled>, Error> {
    let rules = read_rules(&args.puzzle)?;
    let entry = |name: String, puzzle| Entry { name, puzzle, answers: Vec::new() };
    if paths.is_empty() {
        let name = args.setup.board.as_ref().map_or("start".to_owned(), |path| path.display().to_string());
        let puzzle = limited::compile(limits, || args.setup.load(&rules))?;
        return Ok(puzzle.map(|puzzle| (puzzle.clone(), vec![entry(name, Ok(puzzle))])));
    }
    let own = match limited::compile(limits, || args.setup.load_unchanged(&rules))? {
        Ok(own) => own,
        Err(stop) => return Ok(Err(stop)),
    };
    let mut compiler = Compiler { rules: &rules, flags: args.setup.flags(), compiled: Vec::new() };
    let mut entries = Vec::new();
    for path in args.setup.board.iter().chain(paths) {
        for file in files_in(path)? {
            let open = || Ok(BoardFile::open(&file, &own.model).and_then(|board| compiler.puzzle(&board)));
            match limited::compile(limits, open)? {
                Ok(puzzle) => {
                    let notes = puzzle.iter().flat_map(Puzzle::notes);
                    terminal::show_notes(
                        &notes.map(|note| format!("{}: {note}", file.display())).collect_vec(),
                    );
                    entries.push(entry(file.display().to_string(), puzzle));
                }
                Err(stop) => return Ok(Err(stop)),
            }
        }
    }
    Ok(Ok((own, entries)))
}

/// A folder's files by name, without its litter; anything else stands for itself.
pub fn files_in(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let refuse = |reason: String| {
        Problem::new(printable(&format!("cannot read boards from {}: {reason}", path.display())))
    };
    let listed: Vec<_> =
        fs::read_dir(path).and_then(Iterator::collect).map_err(|fault| refuse(fault.to_string()))?;
    let visible =
        listed.iter().filter(|file: &&fs::DirEntry| !is_litter(&file.file_name().to_string_lossy()));
    let files = visible.map(fs::DirEntry::path).filter(|file| file.is_file()).sorted().collect_vec();
    if files.is_empty() { Err(refuse("the folder has no files".to_owned())) } else { Ok(files) }
}

/// Whether a file is hidden, or one that a file manager or an editor leaves beside the user's own.
fn is_litter(name: &str) -> bool {
    const OF_FILE_MANAGERS: [&str; 5] =
        ["Thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini", "Icon\r"];
    let is_backup = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
    let is_office_lock = name.starts_with("~$");
    let is_download_mark = name.ends_with("Zone.Identifier");
    name.starts_with('.')
        || is_backup
        || is_office_lock
        || is_download_mark
        || OF_FILE_MANAGERS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

struct Compiler<'a> {
    rules: &'a SourceText,
    flags: Setup,
    compiled: Vec<(Setup, Puzzle)>,
}

impl Compiler<'_> {
    fn puzzle(&mut self, board: &BoardFile) -> Result<Puzzle, Error> {
        let setup = board.setup(&self.flags);
        // Where a puzzle's own pictures needed care, only the compiler can tell how the next are meant.
        if let Some((known, start)) = setup.start.as_ref().and_then(|picture| self.find(&setup, picture))
            && known.notes().is_empty()
            && !known.model.keeps_one_row
        {
            return board.place(known, start, &[]);
        }
        let puzzle = board.compile(self.rules, &self.flags)?;
        if let Some((known, start)) = self.find(&setup, &puzzle.model.picture(&puzzle.model.start)) {
            return board.place(known, start, puzzle.notes());
        }
        if puzzle.model.counters.is_empty() {
            self.compiled.push((setup, puzzle.clone()));
        }
        Ok(puzzle)
    }

    /// A compiled puzzle that differs only in its start, and the picture as a state of it.
    fn find(&self, setup: &Setup, picture: &str) -> Option<(&Puzzle, State)> {
        let alike = |(other, _): &&(Setup, Puzzle)| other.params == setup.params && other.goal == setup.goal;
        self.compiled.iter().rev().take(REMEMBERED).filter(alike).find_map(|(_, puzzle)| {
            let start = read_state(&puzzle.model, picture).ok()?;
            let has_same_goal = !puzzle.model.has_sorted_goal
                || start.values.iter().sorted().eq(puzzle.model.start.values.iter().sorted());
            has_same_goal.then_some((puzzle, start))
        })
    }
}
