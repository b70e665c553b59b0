//! Board files. Each reader turns one format into pictures, which the compiler then reads.
//!
//! The format is recognised from the contents. JSON, RON and game IDs have openings that nothing else has. Any other
//! file is read as a picture, and failing that as a pack of one level. The puzzle's own board settles what the file
//! leaves open, and what is still ambiguous is refused.

mod contents;
mod game_id;
mod header;
mod json_list;
mod labels;
mod lines;
mod one_level;
mod picture;
mod ron_board;
mod several;
mod symbols;
mod tiles;
mod tiles_json;
mod title;
mod toggles;
mod writer;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::input_file::{self, BOARD};
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, Input, Problem, SourceText, printable};
use crate::language::model::{Model, State};
use contents::Contents;
use contents::Context;
pub use writer::{BoardWriter, Form};

pub struct BoardFile {
    name: String,
    contents: Contents,
}

impl BoardFile {
    /// Reads a board, or else a pack of one level. `own` is what the rules compile to on their own board.
    pub fn open(
        path: &Path,
        book: &Rulebook,
        flags: &Setup,
        own: Result<&Model, &Error>,
    ) -> Result<Self, Error> {
        let file = Arc::new(input_file::read(path, &BOARD)?);
        let pack = || book.read_pack(&file, &flags.params);
        let as_level = |levels| {
            let contents = one_level::read(levels, &file.name, own.ok())?;
            Ok(Self { name: file.name.clone(), contents })
        };
        // Rules need no board of their own to take a level.
        let model = match own {
            Ok(model) => model,
            Err(error) => return pack().and_then(as_level).map_err(|_| error.clone()),
        };
        if one_level::is_drawn_by_character(&file.text, model) {
            return pack().and_then(as_level);
        }
        let count_levels = |text: &str| {
            let rows = Arc::new(SourceText::new(&file.name, text));
            book.read_pack(&rows, &flags.params).map_or(0, |levels| levels.len())
        };
        let context = Context { model, needs_tiles: false, count_levels: &count_levels };
        let as_board = Self::read(SourceText::new(&file.name, &file.text), context);
        let lines = lines::split(&file.text);
        let data = first_of_data(&lines);
        // A list that is no JSON may be a grid as Python prints it.
        let has_fields = data.is_some_and(|first| !json_list::begins(&lines[first..]));
        let could_be_a_pack = |levels: &Vec<_>| !has_fields && one_level::could_be_a_pack(&file.text, levels);
        let Some(levels) = pack().ok().filter(could_be_a_pack) else {
            return as_board;
        };
        let if_it_fits = |board: Self| board.compile(book, flags).map(|_| board);
        let picture_error = match as_board.and_then(if_it_fits) {
            Ok(board) => return Ok(board),
            Err(error) => error,
        };
        // If both readings fail, the error is that of the reader which knows more about such a file. The reader of
        // pictures knows about numbered tiles, and about folding a short line into a smaller board.
        let is_short_line = matches!(&lines[..], [line] if 2 * line.characters().len() < model.cell_count());
        if (is_short_line && !book.spaces_are_cells() || tiles::are_played_by(model))
            && !one_level::has_remark(&file.text)
        {
            return as_level(levels).and_then(if_it_fits).map_err(|_| picture_error);
        }
        as_level(levels)
    }

    /// As [`Self::open`], but a picture too must hold each numbered tile once.
    pub fn open_tiles(path: &Path, model: &Model) -> Result<Self, Error> {
        // Several boards would repeat a tile, so they need not be counted.
        let context = Context { model, needs_tiles: true, count_levels: &|_| 1 };
        Self::read(input_file::read(path, &BOARD)?, context)
    }

    fn read(source: SourceText, context: Context) -> Result<Self, Error> {
        let SourceText { name, text } = source;
        let text = game_id::without_links(&text).unwrap_or(text);
        let source = Arc::new(SourceText { name: name.clone(), text });
        let lines = lines::split(&source.text);
        let contents = if let Some(first) = first_of_data(&lines) {
            let data = Arc::new(title::erase(&source, lines[first]));
            let contents = match &lines[first..] {
                rest if tiles_json::begins(rest) => tiles_json::read(&data, context.model),
                rest if json_list::begins(rest) => json_list::read(&data, context),
                _ => ron_board::read(&data),
            };
            Contents { notes: title::note(&lines[..first]), ..contents? }
        } else {
            let contents = game_id::read(&lines, context.model);
            let contents = contents.unwrap_or_else(|| picture::read(&source.text, &lines, context));
            contents.map_err(|problem| Error::in_source(&source, vec![problem]))?
        };
        Ok(Self { name, contents })
    }

    pub fn has_goal(&self) -> bool {
        self.contents.goal.is_some()
    }

    #[cfg(feature = "api")]
    pub fn has_counters(&self) -> bool {
        !self.contents.counters.is_empty()
    }

    /// What was passed over, such as a title.
    pub fn notes(&self) -> Vec<String> {
        self.contents.notes.iter().map(|note| printable(note)).collect()
    }

    /// The flags, with the file's values wherever they give none.
    pub fn setup(&self, flags: &Setup) -> Setup {
        let is_unset = |(name, _): &(String, i64)| flags.params.iter().all(|(set, _)| set != name);
        Setup {
            params: self
                .contents
                .params
                .clone()
                .into_iter()
                .filter(is_unset)
                .chain(flags.params.clone())
                .collect(),
            start: self.contents.start.clone(),
            level: self.contents.level.clone().or_else(|| flags.level.clone()),
            goal: flags.goal.clone().or_else(|| self.contents.goal.clone()),
            ..Setup::default()
        }
    }

    pub fn compile(&self, book: &Rulebook, flags: &Setup) -> Result<Puzzle, Error> {
        if self.contents.level.is_some() && flags.level.is_some() {
            let problem = Problem::new(format!("{} is a whole level, so no other can be chosen", self.name));
            return Err(problem.hint("give either `--board` or `--level`").into());
        }
        let puzzle = Puzzle::lay_out(book, &self.setup(flags));
        let puzzle = puzzle.map_err(|error| self.attribute_to_file(error, flags))?;
        self.place(&puzzle, puzzle.model.start.clone(), puzzle.notes())
    }

    /// The puzzle from `start` with this file's counters, if the file and the rules agree.
    /// `notes` say how the compiler read the pictures.
    pub fn place(&self, puzzle: &Puzzle, mut start: State, notes: &[String]) -> Result<Puzzle, Error> {
        let model = &puzzle.model;
        let refuse = |message: String| Problem::new(printable(&format!("{}: {message}", self.name)));
        if let Some(difference) = self.contents.toggles.as_ref().and_then(|toggles| toggles.difference(model))
        {
            let problem =
                refuse(format!("this game's matrix is not the rule file's neighbourhood: {difference}"));
            return Err(problem.hint("the bundled `flip` plays the game type \"Crosses\"").into());
        }
        for (name, &value) in &self.contents.counters {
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
        let notes = self.notes().into_iter().chain(notes.iter().cloned()).unique().collect();
        puzzle.restarted(start, notes).map_err(|error| self.named_in(error))
    }

    /// The compiler takes a picture for a flag's value, but the user gave a file.
    fn attribute_to_file(&self, error: Error, flags: &Setup) -> Error {
        let Some(source) = &error.source else { return error };
        let part = match error.input() {
            Input::Start => "start",
            Input::Goal if flags.goal.is_none() => "goal",
            Input::Goal => return error,
            // A level's problems point into this file already.
            _ if source.name == self.name => return error,
            _ => return self.named_in(error),
        };
        let renamed = SourceText::new(&format!("the {part} in {}", self.name), &source.text);
        Error::in_source(&Arc::new(renamed), error.problems)
    }

    /// A fault that shows in the rule file, where this board is the cause.
    fn named_in(&self, mut error: Error) -> Error {
        for problem in &mut error.problems {
            problem.message = format!("with {}, {}", self.name, problem.message);
        }
        error
    }
}

/// The line on which JSON or RON begins.
fn first_of_data(lines: &[lines::Snippet]) -> Option<usize> {
    let beginnings = [tiles_json::begins, json_list::begins, ron_board::begins];
    (0..lines.len()).find(|&index| beginnings.iter().any(|begins| begins(&lines[index..])))
}
