//! Writes levels as a pack that `--levels` reads.
//!
//! A level carries the goals and the data that differ from the rule file's, so it is the same puzzle when it
//! is read without flags.

use std::io::{self, Write};

use itertools::{Itertools, izip};

use crate::app::puzzle::Puzzle;
use crate::app::view::report::review::sentences::measure;
use crate::language::compile::{Level, Rulebook};
use crate::language::error::printable;
use crate::language::model::{Cost, Counter, Model, State, Var};

pub struct PackWriter {
    /// The goal statements that the levels have in place of the rule file's.
    goals: Vec<String>,
    /// The maps, lists and tables of the puzzle's level, as statements.
    data: Vec<String>,
    spaces_are_cells: bool,
    params: Vec<(String, i64)>,
    /// For each counter, the first value that it has without a statement in the level. `None` if it needs one.
    first_values: Vec<Option<i64>>,
}

impl PackWriter {
    pub fn new(puzzle: &Puzzle, book: &Rulebook) -> Self {
        let of_level = puzzle.level().map(Level::own_names).unwrap_or_default();
        let counters = &puzzle.model.counters;
        // A board file may have given the puzzle's own start other values than the rules do.
        let compiled = if counters.is_empty() { None } else { puzzle.redrawn(book, &puzzle.model).ok() };
        let first_value = |(position, counter): (usize, &Counter)| {
            let model = &compiled.as_ref().filter(|_| !of_level.contains(&counter.name.as_str()))?.model;
            Some(model.start.values[model.cell_count() + position])
        };
        Self {
            goals: puzzle.replacing_goals(),
            data: puzzle.level().into_iter().flat_map(Level::data_statements).map(|(_, text)| text).collect(),
            spaces_are_cells: book.spaces_are_cells(),
            params: puzzle.replacing_params(),
            first_values: counters.iter().enumerate().map(first_value).collect(),
        }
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
        if number > 1 {
            writeln!(out)?;
        }
        writeln!(out, "; No. {number}, {}", measure(model, distance))?;
        // A puzzle of counters alone has no levels.
        if model.cell_count() == 0 {
            return writeln!(out, "{}", printable(&model.describe_state(state)));
        }
        self.whole_level(model, state).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    /// The rows and the goals, and then the other statements that are not the rule file's.
    pub fn whole_level(&self, model: &Model, state: &State) -> Vec<String> {
        let mut lines = self.lines(model, state);
        lines.extend(self.params.iter().map(|(name, value)| format!("param {name} = {value}")));
        let values = &state.values[model.cell_count()..];
        for (Counter { name, range }, &value, &first) in izip!(&model.counters, values, &self.first_values) {
            if first != Some(value) {
                lines.push(format!("counter {name} in {}..{} = {value}", range.start(), range.end()));
            }
        }
        lines.extend(self.data.iter().flat_map(|statement| statement.lines().map(str::to_owned)));
        lines
    }

    /// The rows and then the goals, as a pack or a `level` statement holds them.
    pub fn lines(&self, model: &Model, state: &State) -> Vec<String> {
        let rows = if self.spaces_are_cells { by_character(model, state) } else { as_picture(model, state) };
        rows.into_iter().chain(self.goals.iter().flat_map(|goal| goal.lines().map(str::to_owned))).collect()
    }
}

fn as_picture(model: &Model, state: &State) -> Vec<String> {
    let board = &model.board;
    let is_plain = |cell: Var| model.marked_cell(state, cell).chars().count() == 1;
    // A lone word could be folded into several rows.
    let is_tight = board.height > 1 && (0..model.cell_count()).all(is_plain);
    let spell = |cell: &Option<Var>| cell.map_or("-".into(), |cell| model.marked_cell(state, cell));
    let mut rows =
        board.rows().map(|row| row.iter().map(spell).join(if is_tight { "" } else { " " })).collect_vec();
    if let Some(last) = rows.last_mut().filter(|_| board.height == 1 || model.is_flat) {
        *last += " /";
    }
    rows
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
