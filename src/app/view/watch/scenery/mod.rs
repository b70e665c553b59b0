//! The fixed features that a person would draw on the board: targets, a maze's rooms, trails, tubes and a sudoku's boxes.
//!
//! They are guessed from the rules and the analyses, and are only ever shown. No search depends on them.

mod boxes;
mod tubes;

use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use crate::app::puzzle::Puzzle;
use crate::engine::budget::{Budget, Control, Limits};
use crate::engine::facts::Facts;
use crate::engine::solver::Options;
use crate::engine::task::Task;
use crate::engine::task::partial_states::goal_partial_states;
use crate::language::model::{Appearances, Figure, Model, Move, Shape, Source, Value, Var};
use tubes::Tubes;

/// A page does without scenery rather than wait longer.
const TIME_LIMIT: Duration = Duration::from_secs(3);
const MAX_MOVES: usize = 200_000;
/// A goal that can lie in more ways has no place of its own on the board.
const MAX_GOAL_PICTURES: usize = 4;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scenery {
    /// The cells that a goal wants a piece in, each with its symbol.
    wanted: Vec<(Var, Value)>,
    /// Moves only fill blanks, so what the start holds is given.
    fills: bool,
    /// Whether the even or the odd columns, and rows, hold the rooms. The others hold only walls and openings.
    rooms: Option<(i64, i64)>,
    /// The symbols that a piece leaves behind it for good.
    trails: Vec<Value>,
    /// Each cell's box.
    boxes: Option<Vec<usize>>,
    /// A move carries the ends of a line round to each other.
    circles: bool,
    tubes: Option<Tubes>,
}

impl Scenery {
    pub fn of(puzzle: &Puzzle, is_pencil: bool) -> Self {
        if puzzle.model.graph.is_some()
            || puzzle.model.game().is_some()
            || puzzle.model.moves.len() > MAX_MOVES
        {
            return Self::default();
        }
        let limits = Limits { time: Some(TIME_LIMIT), ..Limits::default() };
        if is_pencil {
            // Nothing travels in a pencil puzzle, and what the analyses know of its goal would give the answer away.
            let boxes = Budget::new(&limits, &Control::default()).enforce(|| boxes::find(&puzzle.model));
            return Self { fills: fills(&puzzle.model), boxes: boxes.ok().flatten(), ..Self::default() };
        }
        let options = Options { limits, ..Options::default() };
        let found = puzzle.within_limits(&options, |request| Ok(Self::from_facts(&request.facts)));
        found.ok().and_then(Result::ok).unwrap_or_default()
    }

    fn from_facts(facts: &Facts) -> Self {
        let model = facts.compiled;
        let fills = fills(&facts.relaxed().model);
        Self {
            // Where blanks are filled, this would give away the cells that have one candidate.
            wanted: if fills { Vec::new() } else { wanted(facts) },
            fills,
            rooms: rooms(facts.relaxed(), &model.looks),
            trails: trails(facts.relaxed()),
            boxes: if fills { boxes::find(model) } else { None },
            circles: model.board.shape == Shape::Line
                && model.moves.iter().any(|the_move| turns_the_line(model, the_move)),
            tubes: Tubes::find(facts),
        }
    }
}

fn changing_cells(task: &Task) -> impl Iterator<Item = Var> {
    (0..task.model.cell_count()).filter(|&cell| task.domains[cell].size() > 1)
}

/// The cells that a goal wants a piece in. It is empty if that is most of the board, since the goal is then shown whole.
fn wanted(facts: &Facts) -> Vec<(Var, Value)> {
    let pictures = goal_partial_states(facts.relaxed(), facts.counts());
    if pictures.len() > MAX_GOAL_PICTURES {
        return Vec::new();
    }
    let blank = facts.compiled.symbols.blank();
    let piece_at =
        |cell| pictures.iter().filter_map(|it| it.get(&cell)?.single()).find(|&it| Some(it) != blank);
    let wanted =
        changing_cells(facts.relaxed()).filter_map(|cell| Some((cell, piece_at(cell)?))).collect_vec();
    if 2 * wanted.len() <= changing_cells(facts.relaxed()).count() { wanted } else { Vec::new() }
}

/// The cells that a move may change.
fn changed_cells<'a>(model: &'a Model, the_move: &'a Move) -> impl Iterator<Item = Var> + 'a {
    the_move.changes().map(|write| write.var).filter(|&var| var < model.cell_count())
}

fn fills(model: &Model) -> bool {
    let mut changes = model
        .moves
        .iter()
        .flat_map(|the_move| changed_cells(model, the_move).map(|cell| the_move.needs(cell)));
    changes.all_equal_value().is_ok_and(|held| held.is_some() && held == model.symbols.blank())
}

fn rooms(task: &Task, looks: &Appearances) -> Option<(i64, i64)> {
    let model = &task.model;
    let is_wall = |symbol: Value| match looks.symbols.get(&symbol).and_then(|look| look.form) {
        Some(form) => form == Figure::Wall,
        None => ["#", "|", "-", "+"].contains(&model.symbols.name(symbol)),
    };
    // A door changes, but no piece stops in it.
    let holds_pieces =
        |&cell: &Var| task.domains[cell].values().any(|it| Some(it) != model.symbols.blank() && !is_wall(it));
    let points =
        (0..model.cell_count()).filter(holds_pieces).map(|cell| model.board.point(cell)).collect_vec();
    let parities = points.iter().map(|(x, y)| (x % 2, y % 2)).all_equal_value().ok()?;
    let has_two_dimensions =
        !points.iter().map(|(x, _)| x).all_equal() && !points.iter().map(|(_, y)| y).all_equal();
    let has_walls = model.start.values[..model.cell_count()].iter().any(|&symbol| is_wall(symbol));
    if model.board.shape == Shape::Grid && has_two_dimensions && has_walls { Some(parities) } else { None }
}

fn trails(task: &Task) -> Vec<Value> {
    let model = &task.model;
    let left_behind = |the_move: &Move| {
        let [one, other] = the_move.changes().collect_array()?;
        [(one, other), (other, one)].into_iter().find_map(|(from, to)| {
            let head = the_move.needs(from.var).filter(|&head| to.source == Source::Constant(head))?;
            let Source::Constant(trail) = from.source else { return None };
            let are_cells = from.var.max(to.var) < model.cell_count();
            let are_pieces = ![Some(head), Some(trail)].contains(&model.symbols.blank());
            if are_cells && are_pieces { Some(trail) } else { None }
        })
    };
    let stays = |&trail: &Value| {
        let can_change = |the_move| {
            changed_cells(model, the_move).any(|cell| task.allowed(the_move, cell).contains(&trail))
        };
        !model.moves.iter().any(can_change)
    };
    model.moves.iter().filter_map(left_behind).unique().filter(stays).collect()
}

fn turns_the_line(model: &Model, the_move: &Move) -> bool {
    let cells = model.cell_count();
    let is_shifted_by = |step: usize| {
        (0..cells).all(|cell| the_move.write_to(cell) == Some(&Source::Copy((cell + step) % cells)))
    };
    cells > 3 && [1, cells - 1].into_iter().any(is_shifted_by)
}
