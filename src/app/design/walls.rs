//! The outer wall of a level, and what lies beyond it.
//!
//! A flood fill from the edge of the board finds the outside. If that holds nothing, the level is closed, and the
//! walls that face the outside are its outer wall. Otherwise each side of the board is judged alone.

use itertools::Itertools;

use crate::engine::task::domains::Domain;
use crate::language::model::{Board, Direction, GameLevel, Model, Source, Var};

/// For each cell, whether it belongs to the outer wall or lies outside it. A wall is any symbol that never moves,
/// that no rule writes, and that is not a number.
pub fn frame(model: &Model, domains: &[Domain]) -> Vec<bool> {
    if let Some(level) = model.game() {
        return frame_of_game(model, level, domains);
    }
    let board = &model.board;
    let cells = || 0..model.cell_count();
    let held = |cell: Var| model.start.values[cell];
    let mut is_still = vec![true; model.symbols.count()];
    for cell in cells() {
        is_still[held(cell) as usize] &= domains[cell].size() == 1;
    }
    for write in model.rewrites().flat_map(|rewrite| rewrite.changes()) {
        if write.var < model.cell_count()
            && let Source::Constant(symbol) = write.source
        {
            is_still[symbol as usize] = false;
        }
    }
    let is_empty = |cell: Var| Some(held(cell)) == model.symbols.blank();
    let is_clue = |cell: Var| model.symbols.term(held(cell)).number().is_ok();
    let is_wall = |cell: Var| is_still[held(cell) as usize] && !is_empty(cell) && !is_clue(cell);
    let on_side = |cell: Var, way: Direction| beside(board, cell, way).is_none();
    let is_on_edge = |cell: Var| board.shape.directions().iter().any(|&way| on_side(cell, way));

    let spread_from_edge = |passes: &dyn Fn(Var) -> bool| {
        let mut is_reached = vec![false; model.cell_count()];
        let mut waiting = cells().filter(|&cell| is_on_edge(cell)).collect_vec();
        while let Some(cell) = waiting.pop() {
            if passes(cell) && !is_reached[cell] {
                is_reached[cell] = true;
                waiting.extend(board.neighbours(cell));
            }
        }
        is_reached
    };

    let is_outside = spread_from_edge(&|cell| !is_wall(cell));
    if cells()
        .all(|cell| !is_outside[cell] || is_empty(cell) && model.marks_at(&model.start, cell).is_empty())
    {
        // A thick wall is outside too, but for its inner face.
        let is_floor = cells().map(|cell| !is_outside[cell] && !is_wall(cell)).collect_vec();
        let is_buried =
            |cell: Var| !is_floor[cell] && around(board, cell).flatten().all(|next| !is_floor[next]);
        let beyond = spread_from_edge(&|cell| is_outside[cell] || is_buried(cell));
        let faces_out = |cell: Var| around(board, cell).any(|next| next.is_none_or(|next| beyond[next]));
        return cells().map(|cell| beyond[cell] || is_wall(cell) && faces_out(cell)).collect();
    }
    // The level is open somewhere, as a well is. A side counts if it is a wall but for a door.
    let is_walled = |&&way: &&Direction| {
        let (walls, others): (Vec<_>, Vec<_>) =
            cells().filter(|&cell| on_side(cell, way)).partition(|&cell| is_wall(cell));
        walls.len() >= 3 * others.len()
    };
    let sides = board.shape.directions().iter().filter(is_walled).collect_vec();
    cells().map(|cell| is_wall(cell) && sides.iter().any(|&&way| on_side(cell, way))).collect()
}

/// In a game, a wall is a cell where no player can ever be. It is outer if it touches the edge, or a wall that no floor
/// touches.
fn frame_of_game(model: &Model, level: &GameLevel, domains: &[Domain]) -> Vec<bool> {
    let players = level.program.objects().filter(|&object| level.program.is_player(object)).collect_vec();
    let is_wall = |cell: Var| {
        let cell = level.drawn.extent.cell_read_at(cell);
        players.iter().all(|&player| domains[level.variable(player, cell)].last() == 0)
    };
    let is_buried = |cell: Var| is_wall(cell) && around(&model.board, cell).flatten().all(is_wall);
    let faces_out = |cell: Var| around(&model.board, cell).any(|next| next.is_none_or(is_buried));
    model.cells().map(|cell| is_buried(cell) || (is_wall(cell) && faces_out(cell))).collect()
}

/// The neighbours of a cell, diagonal ones included. Each is `None` where the board ends.
fn around(board: &Board, cell: Var) -> impl Iterator<Item = Option<Var>> {
    Direction::ALL
        .into_iter()
        .filter(|&way| board.shape.step(way).is_some())
        .map(move |way| beside(board, cell, way))
}

pub fn beside(board: &Board, cell: Var, way: Direction) -> Option<Var> {
    let (x, y) = board.point(cell);
    let (dx, dy) = board.shape.step(way)?;
    board.cell_at((x + dx, y + dy))
}
