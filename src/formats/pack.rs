//! Writes levels as a pack that `--levels` reads.

use std::io::{self, Write};

use itertools::Itertools;

use crate::compile::Rulebook;
use crate::error::printable;
use crate::model::{Cost, Model, State, Var, quote};
use crate::puzzle::Puzzle;
use crate::report::review::sentences::measure;

pub struct PackWriter {
    /// Those that the levels have in place of the rule file's.
    goals: Vec<String>,
    spaces_are_cells: bool,
    /// As flags.
    params: String,
}

impl PackWriter {
    pub fn new(puzzle: &Puzzle, book: &Rulebook) -> Self {
        let params =
            puzzle.given_params().iter().map(|(name, value)| format!(" --set {name}={value}")).collect();
        Self { params, goals: puzzle.replacing_goals(), spaces_are_cells: book.spaces_are_cells() }
    }

    /// A level is a picture, with the counters that the file starts with.
    pub fn holds(model: &Model, state: &State) -> bool {
        model.cell_count() > 0 && model.counter_values(state).eq(model.counter_values(&model.start))
    }

    /// `number` is the level's position in the pack.
    pub fn write(
        &self,
        out: &mut dyn Write,
        number: usize,
        distance: Cost,
        model: &Model,
        state: &State,
    ) -> io::Result<()> {
        match number {
            1 if self.params.is_empty() => {}
            1 => writeln!(out, "; Made with{}\n", printable(&self.params))?,
            _ => writeln!(out)?,
        }
        writeln!(out, "; No. {number}, {}", measure(model, distance))?;
        let lines = match Self::holds(model, state) {
            true => self.lines(model, state),
            false => vec![model.with_counters(model.marked_picture(state), state)],
        };
        lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    /// The rows and then the goals, as a pack or a `level` statement holds them.
    pub fn lines(&self, model: &Model, state: &State) -> Vec<String> {
        let rows = if self.spaces_are_cells { by_character(model, state) } else { as_picture(model, state) };
        rows.into_iter().chain(self.goals.iter().flat_map(|goal| goal.lines().map(str::to_owned))).collect()
    }
}

fn as_picture(model: &Model, state: &State) -> Vec<String> {
    let board = &model.board;
    let is_plain = |cell: Var| quote(model.spelling(state, cell), false).chars().count() == 1;
    // A lone word could be folded into several rows.
    let is_tight = board.height > 1 && (0..model.cell_count()).all(is_plain);
    let spell = |cell: &Option<Var>| {
        cell.map_or("-".into(), |cell| quote(model.spelling(state, cell), board.width > 1))
    };
    let end = if board.height == 1 { " /" } else { "" };
    board.rows().map(|row| row.iter().map(spell).join(if is_tight { "" } else { " " }) + end).collect()
}

/// Blanks are spaces, unless the level would then lose a row or a column.
fn by_character(model: &Model, state: &State) -> Vec<String> {
    let spell = |cell: &Option<Var>| cell.map_or("_", |cell| model.spelling(state, cell));
    let rows = model.board.rows().map(|row| row.iter().map(spell).join("")).collect_vec();
    let keeps_its_size = model.symbols.find(" ") == model.symbols.blank()
        && rows.iter().all(|row| row.contains(|c| c != '_'))
        && !rows.iter().all(|row| row.starts_with('_'))
        && !rows.iter().all(|row| row.ends_with('_'));
    if keeps_its_size {
        rows.iter().map(|row| row.replace('_', " ").trim_end().to_owned()).collect()
    } else {
        rows
    }
}
