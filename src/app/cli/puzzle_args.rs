//! The arguments that choose a puzzle: the rules, and the params, start, goal, board file or levels that change them.
//!
//! The rules are parsed once. The result is a [`Chosen`] for one start or a [`ChosenLevels`] for many, and either can
//! be compiled as often as a command needs.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::limited::{self, CompileStopped};
use super::terminal;
use super::which_levels::LevelChoice;
use crate::app::import::board::BoardFile;
use crate::app::import::folder_pack::UnreadableFiles;
use crate::app::import::input_file::{PACK, RULES};
use crate::app::import::scramble::scrambled_start;
use crate::app::import::{folder_pack, input_file};
use crate::app::puzzle::{Puzzle, ShapeCache};
use crate::engine::budget::Limits;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText, nearest, plural, printable};
use crate::language::gallery;

pub const CHOOSE_ONE: &str = "choose one level by its number or title, as in `--level 1`";

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// A .pz file, - for standard input, or a bundled puzzle's name (see `rulesolve list`)
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub puzzle: String,
    #[command(flatten)]
    pub setup: SetupArgs,
}

#[derive(Clone, clap::Args, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct SetupArgs {
    /// Give a param another value; may be repeated
    #[arg(long = "set", value_name = "NAME=NUMBER", value_parser = parse_param)]
    params: Vec<(String, i64)>,
    /// Start from this board, such as '7 2 4/5 0 6/8 3 1'
    #[arg(long, value_name = "PICTURE", allow_hyphen_values = true, conflicts_with = "board")]
    start: Option<String>,
    /// Start from the goal after these moves, such as "R U2 F'"
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["start", "board"])]
    pub scramble: Option<String>,
    /// Aim for this board instead of the file's goals; ? accepts any symbol
    #[arg(long, value_name = "PICTURE", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Read the start, and any goal, from a picture, `rows cols`, JSON, RON, game ID or level file
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// Take the levels from this pack or folder of boards, in place of the rule file's
    #[arg(long, value_name = "FILE")]
    pub levels: Option<PathBuf>,
    /// A level's number or title; for solve, review, compare and verify also a range such as 3..10, or all
    #[arg(long, value_name = "WHICH", allow_hyphen_values = true, value_parser = LevelChoice::parse)]
    pub level: Option<LevelChoice>,
}

impl PuzzleArgs {
    pub fn load_within(&self, limits: &Limits) -> Result<Result<Puzzle, CompileStopped>, Error> {
        limited::compile(limits, || self.load())
    }

    pub fn load(&self) -> Result<Puzzle, Error> {
        self.setup.load(&read_rules(&self.puzzle)?)
    }
}

impl SetupArgs {
    /// What the flags change, leaving `--board` and levels aside.
    pub fn flags(&self) -> Setup {
        Setup {
            params: self.params.clone(),
            start: self.start.clone(),
            goal: self.goal.clone(),
            ..Setup::default()
        }
    }

    /// Whether a level is chosen by a flag.
    pub fn names_levels(&self) -> bool {
        self.levels.is_some() || self.level.is_some()
    }

    /// Whether a flag gives a start or a goal, or chooses a level.
    pub fn chooses_a_board(&self) -> bool {
        let pictures = [&self.start, &self.scramble, &self.goal];
        self.names_levels() || self.board.is_some() || pictures.iter().any(|picture| picture.is_some())
    }

    /// Whether the flags ask for a list of levels, even if that should hold only one.
    pub fn names_a_list(&self) -> bool {
        self.level.as_ref().map_or(self.levels.is_some(), LevelChoice::is_list)
    }

    /// Parses the rules, and reads the one level or board that the flags choose.
    pub fn read(&self, rules: &Arc<SourceText>) -> Result<Chosen, Error> {
        let mut chosen = self.read_without_board(rules)?;
        if let Some(path) = &self.board {
            let own = self.load_unchanged(&chosen.book);
            let own = own.as_ref().map(|own| &own.model);
            chosen.board = Some(BoardFile::open(path, &chosen.book, &chosen.flags, own)?);
        }
        Ok(chosen)
    }

    /// Compiles the puzzle within the limits, for a command that needs all its moves and compiles the rules again.
    pub fn read_and_load(
        &self,
        rules: &Arc<SourceText>,
        limits: &Limits,
    ) -> Result<Result<(Puzzle, Chosen), CompileStopped>, Error> {
        limited::compile(limits, || {
            let chosen = self.read(rules)?;
            let puzzle = chosen.load()?;
            puzzle.model.require_ground_moves()?;
            Ok((puzzle, chosen))
        })
    }

    pub fn read_without_board(&self, rules: &Arc<SourceText>) -> Result<Chosen, Error> {
        let book = Rulebook::parse(rules)?;
        let mut level = None;
        if self.names_levels() {
            let (levels, unreadable) = self.pick_levels(&book)?;
            let only = only_level(levels)?;
            unreadable.check(&only)?;
            level = Some(only);
        }
        let mut flags = Setup { level, ..self.flags() };
        if let Some(moves) = &self.scramble {
            flags.start = Some(scrambled_start(&Puzzle::lay_out(&book, &flags)?.model, moves)?);
        }
        Ok(Chosen { book, flags, board: None })
    }

    /// Parses the rules, and reads all the levels that the flags choose.
    pub fn read_levels(&self, rules: &Arc<SourceText>) -> Result<ChosenLevels, Error> {
        if self.scramble.is_some() {
            let problem = Problem::new("`--scramble` gives one start, so it cannot serve many levels");
            return Err(problem.hint(CHOOSE_ONE).into());
        }
        if self.start.is_some() || self.board.is_some() {
            let problem =
                Problem::new("`--start` and `--board` give one start, so they cannot serve many levels");
            return Err(problem.hint(CHOOSE_ONE).into());
        }
        let book = Rulebook::parse(rules)?;
        let (levels, unreadable) = self.pick_levels(&book)?;
        Ok(ChosenLevels { book, flags: self.flags(), levels, unreadable, shapes: ShapeCache::default() })
    }

    /// The levels that `--level` picks, or all, from the pack or else from the rule file.
    fn pick_levels(&self, book: &Rulebook) -> Result<(Vec<Level>, UnreadableFiles), Error> {
        let which = self.level.as_ref().unwrap_or(&LevelChoice::All);
        let Some(path) = &self.levels else {
            return Ok((
                which.pick(book.levels(), &book.source().name)?.to_vec(),
                UnreadableFiles::default(),
            ));
        };
        let (pack, unreadable) = if path.is_dir() {
            folder_pack::read(path, book, &self.params)?
        } else {
            (input_file::read(path, &PACK)?, UnreadableFiles::default())
        };
        let pack = Arc::new(pack);
        let levels = book.read_pack(&pack, &self.params)?;
        Ok((which.pick(&levels, &pack.name)?.to_vec(), unreadable))
    }

    pub fn load(&self, rules: &Arc<SourceText>) -> Result<Puzzle, Error> {
        self.read(rules)?.load()
    }

    /// The puzzle on its own board.
    pub fn load_unchanged(&self, book: &Rulebook) -> Result<Puzzle, Error> {
        Puzzle::lay_out(book, &Setup { params: self.params.clone(), ..Setup::default() })
    }
}

/// Rules with the flags that change them. The board file has been read, since a pipe can be read only once.
pub struct Chosen {
    pub book: Rulebook,
    pub flags: Setup,
    pub board: Option<BoardFile>,
}

impl Chosen {
    /// The params, the pictures and the level.
    pub fn setup(&self) -> Setup {
        self.board.as_ref().map_or_else(|| self.flags.clone(), |board| board.setup(&self.flags))
    }

    /// The puzzle, after showing any notes on how its board was read.
    pub fn load(&self) -> Result<Puzzle, Error> {
        self.with_params(&[]).inspect(|puzzle| terminal::show_notes(puzzle.notes()))
    }

    /// The puzzle with more params, which win over all others.
    pub fn with_params(&self, params: &[(String, i64)]) -> Result<Puzzle, Error> {
        let flags = self.flags_with(params);
        match &self.board {
            Some(board) => board.compile(&self.book, &flags),
            None => Puzzle::lay_out(&self.book, &flags),
        }
    }

    /// As [`Self::with_params`], on a level in place of any start that was chosen.
    pub fn on_level(&self, level: &Level, params: &[(String, i64)]) -> Result<Puzzle, Error> {
        Puzzle::lay_out(
            &self.book,
            &Setup { level: Some(level.clone()), start: None, ..self.flags_with(params) },
        )
    }

    fn flags_with(&self, params: &[(String, i64)]) -> Setup {
        Setup { params: [&self.flags.params, params].concat(), ..self.flags.clone() }
    }
}

/// Rules that are parsed once, and the levels to lay them out on. There is at least one.
pub struct ChosenLevels {
    pub book: Rulebook,
    flags: Setup,
    pub levels: Vec<Level>,
    unreadable: UnreadableFiles,
    shapes: ShapeCache,
}

impl ChosenLevels {
    /// Puts the levels of another file in place of those that the flags chose.
    pub fn replace_levels(&mut self, levels: Vec<Level>) {
        self.levels = levels;
        self.unreadable = UnreadableFiles::default();
    }

    pub fn load_quietly(&self, level: &Level) -> Result<Puzzle, Error> {
        self.unreadable.check(level)?;
        self.shapes.lay_out(&self.book, Setup { level: Some(level.clone()), ..self.flags.clone() })
    }

    /// The level's puzzle, after showing any notes on how it was read.
    pub fn load(&self, level: &Level) -> Result<Puzzle, Error> {
        let puzzle = self.load_quietly(level)?;
        terminal::show_notes_on(&format!("level {}", level.number()), puzzle.notes());
        Ok(puzzle)
    }
}

fn only_level(levels: Vec<Level>) -> Result<Level, Error> {
    let count = plural(levels.len(), "level");
    let several = |_| Problem::new(format!("this takes one level, and was given {count}")).hint(CHOOSE_ONE);
    Ok(levels.into_iter().exactly_one().map_err(several)?)
}

/// The text of a rule file, given as a path, `-` or a bundled name. A file wins over a name.
pub fn read_rules(name: &str) -> Result<Arc<SourceText>, Error> {
    let path = Path::new(name);
    match gallery::find(name) {
        Some(text) if !path.is_file() => Ok(Arc::new(SourceText::new(&format!("{name}.pz"), text))),
        _ if name != "-" && path.try_exists().is_ok_and(|exists| !exists) => Err(not_found(name).into()),
        _ => input_file::read(path, &RULES).map(Arc::new),
    }
}

fn not_found(name: &str) -> Problem {
    let with_extension = format!("{name}.pz");
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    let hint = if Path::new(&with_extension).is_file() {
        format!("did you mean `{}`?", printable(&with_extension))
    } else if let Some(bundled) = nearest(&stem, gallery::all().map(|(known, _)| known)) {
        format!("did you mean the bundled puzzle `{bundled}`?")
    } else {
        "`rulesolve list` shows the bundled puzzles, and `rulesolve --help` the commands".to_owned()
    };
    Problem::new(format!("there is no file or bundled puzzle called `{}`", printable(name))).hint(hint)
}

fn parse_param(text: &str) -> Result<(String, i64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name and a value, as in n=7")?;
    let value = value.trim().parse().map_err(|_| "the value must be a whole number that fits in 64 bits")?;
    Ok((name.trim().to_owned(), value))
}
