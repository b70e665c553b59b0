//! Board files. Each reader turns one format into pictures, which the compiler then reads.

mod game_id;
mod header;
mod lines;
mod picture;
mod ron_board;
mod tiles;
mod tiles_json;
mod title;
mod writer;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::input_file::{self, BOARD};
use crate::compile::Setup;
use crate::error::{Error, Problem, SourceText, printable};
use crate::model::{Model, State};
use crate::puzzle::Puzzle;
use game_id::Toggles;
pub use writer::{BoardWriter, Form};

/// What a board file says.
#[derive(Default)]
pub struct BoardFile {
    name: String,
    /// Text above the board that was passed over.
    pub title: Option<String>,
    params: BTreeMap<String, i64>,
    start: Option<String>,
    pub goal: Option<String>,
    counters: BTreeMap<String, i64>,
    /// What each press toggles, in a Flip game ID.
    toggles: Option<Toggles>,
}

/// The puzzle that a board is meant for, which settles what the file alone leaves open.
#[derive(Clone, Copy)]
struct Context<'a> {
    model: &'a Model,
    /// Only the tiles 0, 1, 2 and so on will do, once each.
    needs_tiles: bool,
}

impl BoardFile {
    /// Reads a board for the rules that compiled to `model`.
    pub fn open(path: &Path, model: &Model) -> Result<Self, Error> {
        Self::read(input_file::read(path, &BOARD)?, Context { model, needs_tiles: false })
    }

    /// As [`Self::open`], but a picture too must hold each numbered tile once.
    pub fn open_tiles(path: &Path, model: &Model) -> Result<Self, Error> {
        Self::read(input_file::read(path, &BOARD)?, Context { model, needs_tiles: true })
    }

    fn read(source: SourceText, context: Context) -> Result<Self, Error> {
        let source = Arc::new(source);
        let lines = lines::split(&source.text);
        let is_data =
            |index: &usize| tiles_json::begins(&lines[*index..]) || ron_board::begins(&lines[*index..]);
        let board = if let Some(first) = (0..lines.len()).find(is_data) {
            let data = Arc::new(title::erase(&source, lines[first]));
            let is_json = tiles_json::begins(&lines[first..]);
            let board =
                if is_json { tiles_json::read(&data, context.model) } else { ron_board::read(&data) }?;
            Self { title: title::text(&lines[..first]), ..board }
        } else {
            let board =
                game_id::read(&lines, context.model).unwrap_or_else(|| picture::read(&lines, context));
            board.map_err(|problem| Error::in_source(&source, vec![problem]))?
        };
        Ok(Self { name: source.name.clone(), ..board })
    }

    fn starting(start: String) -> Self {
        Self { start: Some(start), ..Self::default() }
    }

    /// The flags, with the file's values wherever they give none.
    pub fn setup(&self, flags: &Setup) -> Setup {
        let is_unset = |(name, _): &(String, i64)| flags.params.iter().all(|(set, _)| set != name);
        Setup {
            params: self.params.clone().into_iter().filter(is_unset).chain(flags.params.clone()).collect(),
            start: self.start.clone(),
            goal: flags.goal.clone().or_else(|| self.goal.clone()),
        }
    }

    pub fn compile(&self, rules: &SourceText, flags: &Setup) -> Result<Puzzle, Error> {
        let puzzle = Puzzle::compile(&rules.name, &rules.text, &self.setup(flags));
        let puzzle = puzzle.map_err(|error| self.take_blame(error, flags))?;
        self.place(&puzzle, puzzle.model.start.clone())
    }

    /// The puzzle from `start` with this file's counters, if the file and the rules agree.
    pub fn place(&self, puzzle: &Puzzle, mut start: State) -> Result<Puzzle, Error> {
        let model = &puzzle.model;
        let refuse = |message: String| Problem::new(printable(&format!("{}: {message}", self.name)));
        if let Some(difference) = self.toggles.as_ref().and_then(|toggles| toggles.difference(model)) {
            let problem =
                refuse(format!("this game's matrix is not the rule file's neighbourhood: {difference}"));
            return Err(problem.hint("the bundled `flip` plays the game type \"Crosses\"").into());
        }
        for (name, &value) in &self.counters {
            let position = model.counters.iter().position(|counter| counter.name == *name);
            let position =
                position.ok_or_else(|| refuse(format!("the puzzle has no counter `{name:.60}`")))?;
            let range = &model.counters[position].range;
            if !range.contains(&value) {
                return Err(refuse(format!(
                    "`{name}` is {value}, outside {}..{}",
                    range.start(),
                    range.end()
                ))
                .into());
            }
            start.values[model.cell_count() + position] = value;
        }
        match model.broken_never(&start).map_err(|mishap| puzzle.blame(&mishap))? {
            None => Ok(puzzle.starting_from(start)),
            Some(never) => {
                let problem = refuse("this start meets a `never`".to_owned());
                Err(Error::in_source(
                    &puzzle.source,
                    vec![problem.at(model.nevers[never].span.clone(), "this one")],
                ))
            }
        }
    }

    /// The compiler takes a picture for a flag's value, but the user gave a file.
    fn take_blame(&self, error: Error, flags: &Setup) -> Error {
        let Some(source) = &error.source else { return error };
        let part = match source.name.as_str() {
            "--start" => "start",
            "--goal" if flags.goal.is_none() => "goal",
            _ => return error,
        };
        let renamed = SourceText::new(&format!("the {part} in {}", self.name), &source.text);
        Error::in_source(&Arc::new(renamed), error.problems)
    }
}
