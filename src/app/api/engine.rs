//! What lasts from one question to the next: the files that are served, the limits, and two caches.
//!
//! A page sends its whole rule file with every question. The engine remembers the last puzzle that it compiled and the
//! last levels that it listed, and works them out again only when the source differs.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};

use super::levels::{LevelIdentity, LevelList};
use super::opening::{Opening, file_name};
use super::source::{EDITOR_FILE, PageSetup, Source, WITHOUT_MARKS};
use crate::app::puzzle::Puzzle;
use crate::engine::budget::Limits;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};

/// A browser draws no more cells than this at a usable speed.
const MAX_CELLS: usize = 20_000;

pub struct Engine {
    pub(super) opening: Opening,
    /// Tells this run of the command from an earlier one on the same port.
    pub(super) run: String,
    /// The limits of each job.
    pub(super) limits: Limits,
    /// The command line named another puzzle than `opening`, which this engine's pages may not see.
    pub withholds_puzzle: bool,
    /// A game asks about one puzzle again and again, and should find its tables still built.
    last_compiled: Mutex<Option<(Source, Puzzle)>>,
    /// Going from level to level should not read them all again.
    last_listed: Mutex<Option<(Source, LevelList)>>,
}

impl Engine {
    pub fn new(opening: Opening, run: String, limits: Limits) -> Self {
        Self {
            opening,
            run,
            limits,
            withholds_puzzle: false,
            last_compiled: Mutex::default(),
            last_listed: Mutex::default(),
        }
    }

    pub(super) fn puzzle(&self, source: &Source) -> Result<Puzzle, Error> {
        if let Some((known, puzzle)) = &*lock(&self.last_compiled)
            && known == source
        {
            return Ok(puzzle.clone());
        }
        let puzzle = self.compile(source).map_err(|error| self.with_pack_lines(error))?;
        *lock(&self.last_compiled) = Some((source.clone(), puzzle.clone()));
        Ok(puzzle)
    }

    /// The page's set-up as the compiler takes it, with its level looked up.
    pub(super) fn setup(&self, source: &Source) -> Result<Setup, Error> {
        let PageSetup { start, goal, level, pack, .. } = source.setup.clone();
        let level =
            if level.is_some() || pack.is_some() { self.levels(source)?.choose(source)? } else { None };
        let unmarked =
            start.as_deref().and_then(|start| start.strip_suffix(WITHOUT_MARKS)).map(str::to_owned);
        let start_has_all_marks = unmarked.is_some();
        let start = unmarked.or(start);
        Ok(Setup { params: source.params()?, start, goal, level, start_has_all_marks, ..Setup::default() })
    }

    pub(super) fn levels(&self, source: &Source) -> Result<LevelList, Error> {
        if let Some((known, list)) = &*lock(&self.last_listed)
            && known.has_levels_of(source)
        {
            return Ok(list.clone());
        }
        let rules = source.rules();
        let book = Rulebook::parse(&rules)?;
        let list = match &source.setup.pack {
            None => LevelList {
                levels: book.levels().clone(),
                has_start: book.default_level().is_none(),
                identities: LevelIdentity::all_in(&rules.text)?,
                pack_checksum: None,
            },
            Some(name) => {
                let pack = self.pack_named(name)?;
                let mut levels = book.read_pack(pack, &source.params()?)?;
                // The pack stands in for the levels of the file that is served, but not for those added since.
                let served = LevelIdentity::all_in(&self.opening.rules.text).unwrap_or_default();
                let own = book.levels().iter().cloned().zip(LevelIdentity::all_in(&rules.text)?);
                let (added, identities): (Vec<_>, _) = own.filter(|(_, it)| !served.contains(it)).unzip();
                levels.extend(added);
                let pack_checksum = Some(mz_adler32_oxide(MZ_ADLER32_INIT, pack.text.as_bytes()));
                LevelList { levels: levels.into(), has_start: false, identities, pack_checksum }
            }
        };
        *lock(&self.last_listed) = Some((source.clone(), list.clone()));
        Ok(list)
    }

    fn compile(&self, source: &Source) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::compile(EDITOR_FILE, &source.text, &self.setup(source)?)?;
        if puzzle.model.cell_count() > MAX_CELLS {
            let problem = Problem::new(format!("the playground draws boards of up to {MAX_CELLS} cells"));
            return Err(problem.into());
        }
        puzzle.model.require_ground_moves()?;
        Ok(puzzle)
    }

    /// A draft outlives the server that it was made with, so it may name a pack that is no longer served.
    fn pack_named(&self, name: &str) -> Result<&Arc<SourceText>, Problem> {
        match self.opening.pack() {
            Some(pack) if file_name(pack) == name => Ok(pack),
            _ => Err(Problem::new(format!("the pack `{name:.60}` is not being served"))
                .hint("choose Open above the rules, and then its file")),
        }
    }

    /// The editor does not show the pack, so a problem in the pack must give its line in its message.
    fn with_pack_lines(&self, mut error: Error) -> Error {
        let Some(pack) = self.opening.pack() else { return error };
        if !error.source.as_ref().is_some_and(|source| Arc::ptr_eq(pack, source)) {
            return error;
        }
        for problem in &mut error.problems {
            let Some((span, _)) = &problem.label else { continue };
            let line = 1 + pack.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            problem.message = format!("{}, line {line}: {}", file_name(pack), problem.message);
        }
        error
    }
}

/// A cache is only ever replaced whole, so it is still sound after a job has panicked.
fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
