//! The pieces on a board: each cell that is not blank, or all the cells that slide together.
//!
//! The shapes of larger pieces come from the rules: those that a `slide` names, those that a pattern spells out, and
//! groups of one symbol that can only move as a whole. A board is divided by matching the shapes, the largest first.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::language::compile::{Outline, outline_of, spelled_pieces};
use crate::language::model::{Board, Model, Point, State, Value, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// In the order of its outline.
    pub cells: Vec<Var>,
    pub outline: Outline,
}

impl Piece {
    /// That of its first symbol, or in a game that of its object.
    pub fn name<'a>(&self, model: &'a Model) -> &'a str {
        let (_, held) = self.outline[0];
        model.game().map_or_else(|| model.symbols.name(held), |level| level.legend.name(held as _))
    }
}

/// The outlines of a puzzle's pieces of several cells, the largest first.
pub struct Outlines {
    all: Vec<Outline>,
    /// Those that a `slide` names.
    sliding: Vec<Outline>,
}

impl Outlines {
    pub fn of(model: &Model) -> Self {
        let Some(blank) = model.symbols.blank() else { return Self { all: Vec::new(), sliding: Vec::new() } };
        let sliding = sliding(model, blank);
        let mut outlines = sliding.clone();
        if outlines.is_empty() {
            outlines.extend(spelled_pieces(model, blank).into_values());
        }
        let is_known = |symbol: Value| outlines.iter().flatten().any(|&(_, known)| known == symbol);
        let runs = runs(model, blank)
            .filter(|run| !is_known(model.start.values[run[0]]) && is_rigid(model, run, blank));
        let cells = |run: Vec<Var>| run.into_iter().map(|cell| (cell, model.start.values[cell]));
        let runs = runs.map(|run| outline_of(model, cells(run), blank)).collect_vec();
        let all = outlines.into_iter().chain(runs).filter(|outline| outline.len() > 1);
        let all =
            all.sorted_by_cached_key(|outline| (Reverse(outline.len()), outline.clone())).dedup().collect();
        Self { all, sliding }
    }

    pub fn has_rigid_pieces(&self) -> bool {
        !self.all.is_empty()
    }

    /// Other rules can take a sliding piece apart, and a start would then make a piece of another shape from its parts.
    pub fn keeps_sliding_pieces_whole(&self, model: &Model, state: &State) -> bool {
        let lies_at = |outline: &Outline, first: Var| {
            let holds = |(&cell, &(_, symbol)): (&Var, &(Point, Value))| state.values[cell] == symbol;
            holds((&first, &outline[0]))
                && cells_under(&model.board, outline, first)
                    .is_some_and(|cells| cells.iter().zip(outline).all(holds))
        };
        self.sliding.iter().all(|outline| (0..model.cell_count()).any(|first| lies_at(outline, first)))
    }

    /// Divides a state into its pieces, in reading order.
    pub fn pieces(&self, model: &Model, state: &State) -> Vec<Piece> {
        let blank = model.symbols.blank();
        let mut is_free =
            state.values[..model.cell_count()].iter().map(|&held| Some(held) != blank).collect_vec();
        let mut pieces = Vec::new();
        for (outline, first) in self.all.iter().cartesian_product(0..model.cell_count()) {
            crate::language::checkpoint::spend(1);
            let holds = |(&cell, &(_, symbol)): (&Var, &(Point, Value))| {
                is_free[cell] && state.values[cell] == symbol
            };
            if holds((&first, &outline[0]))
                && let Some(cells) = cells_under(&model.board, outline, first)
                && cells.iter().zip(outline).all(holds)
            {
                for &cell in cells.iter() {
                    is_free[cell] = false;
                }
                pieces.push(Piece { cells, outline: outline.clone() });
            }
        }
        let single = |cell: Var| Piece { cells: vec![cell], outline: vec![((0, 0), state.values[cell])] };
        pieces.extend(is_free.iter().positions(|&is_free| is_free).map(single));
        pieces.sort_by_cached_key(|piece| piece.cells[0]);
        pieces
    }
}

/// `None` if the outline leaves the board when it begins on `first`.
pub fn cells_under(board: &Board, outline: &Outline, first: Var) -> Option<Vec<Var>> {
    let (x, y) = board.point(first);
    outline.iter().map(|((dx, dy), _)| board.cell_at((x + dx, y + dy))).collect()
}

/// The pieces that a `slide` names, even those that have no room to move.
fn sliding(model: &Model, blank: Value) -> Vec<Outline> {
    let outline = |symbols: &Vec<Value>| {
        let cells = model.start.values[..model.cell_count()].iter().copied().enumerate();
        outline_of(model, cells.filter(|(_, symbol)| symbols.contains(symbol)), blank)
    };
    model.sliding_pieces.iter().map(outline).filter(|outline| !outline.is_empty()).collect()
}

/// The start's groups of several neighbours that hold one symbol.
fn runs(model: &Model, blank: Value) -> impl Iterator<Item = Vec<Var>> {
    let values = &model.start.values;
    let mut is_taken = vec![false; model.cell_count()];
    let run_from = move |first: Var| {
        let mut run = Vec::new();
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            if values[cell] == values[first] && !is_taken[cell] {
                is_taken[cell] = true;
                run.push(cell);
                waiting.extend(model.board.neighbours(cell));
            }
        }
        run.sort_unstable();
        run
    };
    (0..model.cell_count())
        .filter(move |&cell| values[cell] != blank)
        .map(run_from)
        .filter(|run| run.len() > 1)
}

/// Whether a group of cells is one piece: alone on the board it can move, and only as a whole, whereas a single one of
/// its cells cannot. This recognises the cars of `?c{n} _ -> _ ?c{n}`.
fn is_rigid(model: &Model, run: &[Var], blank: Value) -> bool {
    let count = model.cell_count();
    let alone = |cells: &[Var]| {
        let mut state = model.start.clone();
        state.values[..count].fill(blank);
        for &cell in cells.iter() {
            state.values[cell] = model.start.values[cell];
        }
        state
    };
    let outline = |state: &State| outline_of(model, state.values[..count].iter().copied().enumerate(), blank);
    let whole = alone(run);
    let Ok(moves) = model.successors(&whole) else { return false };
    !moves.is_empty()
        && moves.iter().all(|(_, next, _)| outline(next) == outline(&whole))
        && model.successors(&alone(&run[..1])).is_ok_and(|moves| moves.is_empty())
}
