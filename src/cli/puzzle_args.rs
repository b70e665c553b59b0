//! The arguments that choose a puzzle.

use std::path::{Path, PathBuf};

use super::limited::{self, Uncompiled};
use super::terminal;
use crate::budget::Limits;
use crate::compile::Setup;
use crate::error::{Error, Problem, SourceText, nearest, printable};
use crate::formats::board::BoardFile;
use crate::formats::input_file::{self, RULES};
use crate::gallery;
use crate::puzzle::Puzzle;

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// A .pz file, - for standard input, or a bundled puzzle's name (see `rulesolve list`)
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub puzzle: String,
    #[command(flatten)]
    pub setup: SetupArgs,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Puzzle")]
pub struct SetupArgs {
    /// Give a param another value; may be repeated
    #[arg(long = "set", value_name = "NAME=NUMBER", value_parser = parse_param)]
    params: Vec<(String, i64)>,
    /// Start from this board, such as '7 2 4/5 0 6/8 3 1'
    #[arg(long, value_name = "PICTURE", allow_hyphen_values = true, conflicts_with = "board")]
    start: Option<String>,
    /// Aim for this board instead of the file's goals; ? accepts any symbol
    #[arg(long, value_name = "PICTURE", allow_hyphen_values = true)]
    goal: Option<String>,
    /// Read the start, and any goal, from a picture, `rows cols`, JSON, RON or game ID file
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
}

impl PuzzleArgs {
    pub fn load_within(&self, limits: &Limits) -> Result<Result<Puzzle, Uncompiled>, Error> {
        limited::compile(limits, || self.load())
    }

    pub fn load(&self) -> Result<Puzzle, Error> {
        self.setup.load(&read_rules(&self.puzzle)?)
    }
}

impl SetupArgs {
    /// What the flags change, leaving `--board` aside.
    pub fn flags(&self) -> Setup {
        Setup { params: self.params.clone(), start: self.start.clone(), goal: self.goal.clone(), level: None }
    }

    pub fn read<'a>(&self, rules: &'a SourceText) -> Result<Chosen<'a>, Error> {
        let open = |path| BoardFile::open(path, &self.load_unchanged(rules)?.model);
        Ok(Chosen { rules, flags: self.flags(), board: self.board.as_deref().map(open).transpose()? })
    }

    pub fn load(&self, rules: &SourceText) -> Result<Puzzle, Error> {
        self.read(rules)?.load()
    }

    /// The puzzle on one row, if its start was folded. Version 1 saved solutions for such boards.
    pub fn unfold(&self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        if puzzle.model.board.height == 1 || puzzle.notes().is_empty() {
            return Ok(puzzle);
        }
        let mut setup = self.read(&puzzle.source)?.setup();
        let Some(start) = setup.start.as_mut().filter(|start| !start.trim().contains(['/', '\n', '\r']))
        else {
            return Ok(puzzle);
        };
        start.push('/');
        terminal::note("The saved solution is for a board of one row, so it is checked on that.");
        Puzzle::compile(&puzzle.source.name, &puzzle.source.text, &setup)
    }

    /// The rules on their own board, whose shape and symbols say how a board file is meant.
    pub fn load_unchanged(&self, rules: &SourceText) -> Result<Puzzle, Error> {
        Puzzle::compile(&rules.name, &rules.text, &Setup { params: self.params.clone(), ..Setup::default() })
    }
}

/// The rules, with the flags and any board file. A `Setup` alone would lose the board's counters and checks.
pub struct Chosen<'a> {
    rules: &'a SourceText,
    flags: Setup,
    pub board: Option<BoardFile>,
}

impl Chosen<'_> {
    /// The params and pictures.
    pub fn setup(&self) -> Setup {
        self.board.as_ref().map_or_else(|| self.flags.clone(), |board| board.setup(&self.flags))
    }

    /// The puzzle, after showing any notes on how its board was read.
    pub fn load(&self) -> Result<Puzzle, Error> {
        self.with_params(&[]).inspect(|puzzle| terminal::show_notes(puzzle.notes()))
    }

    /// The puzzle with these params, which win over the flags.
    pub fn with_params(&self, params: &[(String, i64)]) -> Result<Puzzle, Error> {
        let others = self.flags.params.iter().filter(|(name, _)| params.iter().all(|(set, _)| set != name));
        let flags = Setup { params: params.iter().chain(others).cloned().collect(), ..self.flags.clone() };
        match &self.board {
            Some(board) => board.compile(self.rules, &flags),
            None => Puzzle::compile(&self.rules.name, &self.rules.text, &flags),
        }
    }
}

/// The text of a rule file, given as a path, `-` or a bundled name. A file wins over a name.
pub fn read_rules(name: &str) -> Result<SourceText, Error> {
    let path = Path::new(name);
    match gallery::find(name) {
        Some(text) if !path.is_file() => Ok(SourceText::new(&format!("{name}.pz"), text)),
        _ if name != "-" && path.try_exists().is_ok_and(|exists| !exists) => Err(not_found(name).into()),
        _ => input_file::read(path, &RULES),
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
