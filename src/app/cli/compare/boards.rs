//! Loads many boards, compiling the rules once for all that have the same shape and goal.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use crate::app::cli::limited::CompileStopped;
use crate::app::cli::puzzle_args::{PuzzleArgs, SetupArgs, read_rules};
use crate::app::cli::{limited, terminal};
use crate::app::import::board::BoardFile;
use crate::app::import::folder::files_in;
use crate::app::puzzle::Puzzle;
use crate::app::record::comparison::Entry;
use crate::app::view::report::words::level_name;
use crate::engine::budget::Limits;
use crate::language::compile::{Rulebook, Setup, read_state};
use crate::language::error::{Error, SourceText};
use crate::language::model::State;

/// How many of the latest compiled puzzles a board is tried against.
const MAX_REMEMBERED: usize = 32;

/// A puzzle that stands for the rules, and an entry for each board or level. A bad one is an entry that says so.
type Loaded = Result<(Puzzle, Vec<Entry>), CompileStopped>;

/// The limits hold for each board in turn.
pub fn load(args: &PuzzleArgs, paths: &[PathBuf], limits: &Limits) -> Result<Loaded, Error> {
    let rules = read_rules(&args.puzzle)?;
    match paths {
        [] if args.setup.names_a_list() => load_levels(&args.setup, &rules, limits),
        [] => load_start(&args.setup, &rules, limits),
        _ => load_files(&args.setup, &rules, paths, limits),
    }
}

fn load_start(args: &SetupArgs, rules: &Arc<SourceText>, limits: &Limits) -> Result<Loaded, Error> {
    Ok(limited::compile(limits, || args.load(rules))?.map(|puzzle| {
        let level = puzzle.chosen_level().filter(|_| args.names_levels());
        let file = args.board.as_ref().map(|path| path.display().to_string());
        let name = file.or(level.map(level_name)).unwrap_or("start".to_owned());
        let entry = Entry { name, level: level.cloned(), puzzle: Ok(puzzle.clone()), answers: Vec::new() };
        (puzzle, vec![entry])
    }))
}

fn load_levels(args: &SetupArgs, rules: &Arc<SourceText>, limits: &Limits) -> Result<Loaded, Error> {
    let chosen = match limited::compile(limits, || args.read_levels(rules))? {
        Ok(chosen) => chosen,
        Err(stop) => return Ok(Err(stop)),
    };
    let mut entries = Vec::new();
    for level in &chosen.levels {
        match limited::compile(limits, || Ok(chosen.load(level)))? {
            Ok(puzzle) => entries.push(Entry {
                name: level_name(level),
                level: Some(level.clone()),
                puzzle,
                answers: Vec::new(),
            }),
            Err(stop) => return Ok(Err(stop)),
        }
    }
    let sound = entries.iter().find(|entry| entry.puzzle.is_ok()).unwrap_or(&entries[0]).puzzle.clone()?;
    Ok(Ok((sound, entries)))
}

fn load_files(
    args: &SetupArgs,
    rules: &Arc<SourceText>,
    paths: &[PathBuf],
    limits: &Limits,
) -> Result<Loaded, Error> {
    let read = || {
        let chosen = args.read_without_board(rules)?;
        Ok((args.load_unchanged(&chosen.book)?, chosen))
    };
    let (own, chosen) = match limited::compile(limits, read)? {
        Ok(read) => read,
        Err(stop) => return Ok(Err(stop)),
    };
    let mut compiler = Compiler { book: &chosen.book, flags: &chosen.flags, compiled: Vec::new() };
    let mut entries = Vec::new();
    for path in args.board.iter().chain(paths) {
        for file in files_in(path, "boards")? {
            let open = || {
                let board = BoardFile::open(&file, &chosen.book, &chosen.flags, Ok(&own.model));
                Ok(board.and_then(|board| compiler.puzzle(&board)))
            };
            match limited::compile(limits, open)? {
                Ok(puzzle) => {
                    let name = file.display().to_string();
                    for puzzle in puzzle.iter() {
                        terminal::show_notes_on(&name, puzzle.notes());
                    }
                    entries.push(Entry { name, level: None, puzzle, answers: Vec::new() });
                }
                Err(stop) => return Ok(Err(stop)),
            }
        }
    }
    Ok(Ok((own, entries)))
}

struct Compiler<'a> {
    book: &'a Rulebook,
    flags: &'a Setup,
    compiled: Vec<(Setup, Puzzle)>,
}

impl Compiler<'_> {
    fn puzzle(&mut self, board: &BoardFile) -> Result<Puzzle, Error> {
        let setup = board.setup(self.flags);
        // Where a puzzle's own pictures needed care, only the compiler can tell how the next are meant.
        if let Some((known, start)) = setup.start.as_ref().and_then(|picture| self.find(&setup, picture))
            && known.notes().is_empty()
            && !known.model.is_flat
        {
            return board.place(known, start, &[]);
        }
        let puzzle = board.compile(self.book, self.flags)?;
        // Marks, a level's goals and tailored moves belong to one start.
        let is_own_kind = puzzle.model.is_tailored || !puzzle.model.marks.names.is_empty();
        if is_own_kind || puzzle.chosen_level().is_some() {
            return Ok(puzzle);
        }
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
        self.compiled.iter().rev().take(MAX_REMEMBERED).filter(alike).find_map(|(_, puzzle)| {
            let start = read_state(&puzzle.model, picture).ok()?;
            let has_same_goal = !puzzle.model.has_sorted_goal
                || start.values.iter().sorted_unstable().eq(puzzle
                    .model
                    .start
                    .values
                    .iter()
                    .sorted_unstable());
            has_same_goal.then_some((puzzle, start))
        })
    }
}
