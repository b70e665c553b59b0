//! How a person makes a move by hand: what they take hold of, which way it goes and where it lands.
//!
//! It is read from what the move does to the board, so the way that the rule is phrased does not matter.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use serde::Serialize;

use crate::app::view::watch::steering::{heading, named_symbol};
use crate::language::checkpoint;
use crate::language::model::{Direction, Model, Move, Point, Source, State, Value, Var, next_in_cycle};

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gesture {
    /// The way that the piece goes.
    #[cfg_attr(test, ts(as = "Option<String>"))]
    direction: Option<Direction>,
    /// The cells where a click means this move.
    handles: Vec<Var>,
    /// Where each part of the piece goes, and after those what it pushes aside.
    carried: Vec<(Var, Var)>,
    /// The cells that the front of the piece reaches.
    targets: Vec<Var>,
}

impl Gesture {
    pub fn new(model: &Model, the_move: &Move, before: &State, after: &State) -> Self {
        if the_move.label.matched.is_empty() {
            return Self::without_place(model, the_move, before, after);
        }
        let pattern = Pattern::new(model, the_move, before);
        pattern.piece().map_or_else(|| pattern.in_place(), |piece| pattern.carrying(piece))
    }

    /// Such a move is held by the symbol that its loop names, or else by the cells that it changes itself.
    fn without_place(model: &Model, the_move: &Move, before: &State, after: &State) -> Self {
        let cells = 0..model.cell_count();
        let changes = |cell: Var| before.values[cell] != after.values[cell];
        let direction = heading(the_move);
        let handles = match named_symbol(the_move) {
            Some(named) => {
                cells.clone().filter(|&cell| model.symbols.term(before.values[cell]) == named).collect()
            }
            None => {
                let is_written = |cell| changes(cell) && the_move.write_to(cell).is_some();
                cells
                    .clone()
                    .filter(|&cell| is_written(cell) || changes_marks(model, the_move, before, cell))
                    .collect_vec()
            }
        };
        let carried = match handles[..] {
            [from] if direction.is_some() => cells
                .filter(|&to| changes(to) && after.values[to] == before.values[from])
                .map(|to| (from, to))
                .collect(),
            _ => Vec::new(),
        };
        Self { direction, handles, targets: carried.iter().map(|&(_, to)| to).collect(), carried }
    }
}

/// Whether the move itself lays a mark in a cell that lacks it, or lifts one that lies there.
fn changes_marks(model: &Model, the_move: &Move, before: &State, cell: Var) -> bool {
    let mut variables = model.marks.changing.iter().filter_map(|&mark| model.mark_variable(mark, cell));
    variables.any(|var| {
        the_move.write_to(var).is_some_and(|source| *source != Source::Constant(before.values[var]))
    })
}

/// The cells under a move's pattern.
struct Pattern<'a> {
    model: &'a Model,
    the_move: &'a Move,
    state: &'a State,
    /// What each holds before the move, and after it but before its follow-ups.
    cells: IndexMap<Var, [Value; 2]>,
    /// Of the symbols that seem to stay put, those that stand nowhere but under the pattern.
    enclosed: Vec<Value>,
}

impl<'a> Pattern<'a> {
    fn new(model: &'a Model, the_move: &'a Move, state: &'a State) -> Self {
        let held = &state.values[..model.cell_count()];
        let written = |cell: Var| match the_move.write_to(cell) {
            Some(&Source::Constant(symbol)) => symbol,
            Some(&Source::Copy(other)) => held[other],
            Some(Source::Cycle(cycle)) => next_in_cycle(cycle, held[cell]),
            Some(Source::Compute(_)) | None => held[cell],
        };
        let matched = &the_move.label.matched;
        let cells: IndexMap<_, _> = matched.iter().map(|&cell| (cell, [held[cell], written(cell)])).collect();
        let is_enclosed = |&symbol: &Value| {
            checkpoint::spend(held.len());
            held.iter().positions(|&other| other == symbol).all(|cell| cells.contains_key(&cell))
        };
        let unchanged = cells.values().filter(|[old, new]| old == new).map(|&[old, _]| old);
        let enclosed = unchanged.unique().filter(is_enclosed).collect();
        Self { model, the_move, state, cells, enclosed }
    }

    fn held(&self, cell: Var) -> Value {
        self.state.values[cell]
    }

    fn is_piece(&self, cell: Var) -> bool {
        Some(self.held(cell)) != self.model.symbols.blank()
    }

    fn changes(&self, cell: Var) -> bool {
        self.cells.get(&cell).is_some_and(|[old, new]| old != new)
    }

    fn receives(&self, to: Var, from: Var) -> bool {
        to != from && self.cells.get(&to).is_some_and(|&[_, new]| new == self.held(from))
    }

    fn offset(&self, from: Var, to: Var) -> Point {
        let [(x, y), (to_x, to_y)] = [from, to].map(|cell| self.model.board.point(cell));
        (to_x - x, to_y - y)
    }

    fn shifted(&self, cell: Var, (dx, dy): Point) -> Option<Var> {
        let (x, y) = self.model.board.point(cell);
        self.model.board.cell_at(self.model.board.wrap((x + dx, y + dy)))
    }

    /// The cells whose symbols turn up again at this offset. One that looks the same afterwards may be the nose of a
    /// long piece, or a peg that was jumped: it is the first if its symbol is nowhere else.
    fn travelling(&self, offset: Point) -> Vec<(Var, Var)> {
        checkpoint::spend(self.cells.len());
        let may_travel = |&cell: &Var| {
            self.is_piece(cell) && (self.changes(cell) || self.enclosed.contains(&self.held(cell)))
        };
        let journey =
            |from| self.shifted(from, offset).filter(|&to| self.receives(to, from)).map(|to| (from, to));
        self.cells.keys().copied().filter(may_travel).filter_map(journey).collect()
    }

    /// The most cells that travel together. Of a peg that jumps and a peg that is jumped, it is the farther one.
    fn piece(&self) -> Option<Vec<(Var, Var)>> {
        if self.the_move.writes.iter().any(|write| matches!(write.source, Source::Cycle(_))) {
            return None;
        }
        // When a row is rotated, its first piece may be the one that goes round to the other end.
        let firsts =
            self.cells.keys().copied().filter(|&cell| self.is_piece(cell) && self.changes(cell)).take(2);
        let journeys = firsts.cartesian_product(self.cells.keys().copied());
        let offsets =
            journeys.filter(|&(from, to)| self.receives(to, from)).map(|(from, to)| self.offset(from, to));
        let pieces = offsets.unique().map(|(dx, dy)| (self.travelling((dx, dy)), dx.abs() + dy.abs()));
        let (piece, _) = pieces.min_by_key(|(piece, distance)| Reverse((piece.len(), *distance)))?;
        Some(piece)
    }

    /// The way from one cell to another, if it is straight. Round a ring or a torus, it keeps to the pattern.
    fn bearing(&self, from: Var, to: Var) -> Option<Direction> {
        let board = &self.model.board;
        let mut best = None;
        for direction in Direction::ALL {
            let Some((dx, dy)) = board.shape.step(direction) else { continue };
            let mut cells_off_pattern = 0;
            for steps in 1..board.width.max(board.height) as i64 {
                checkpoint::spend(1);
                let cell = self.shifted(from, (steps * dx, steps * dy));
                if cell == Some(to) {
                    let rank = (cells_off_pattern, steps, Some(direction) != self.the_move.label.direction);
                    if best.is_none_or(|(best_rank, _)| rank < best_rank) {
                        best = Some((rank, direction));
                    }
                    break;
                }
                if cell.is_none_or(|cell| !self.cells.contains_key(&cell)) {
                    cells_off_pattern += 1;
                }
            }
        }
        best.map(|(_, direction)| direction)
    }

    fn carrying(&self, mut carried: Vec<(Var, Var)>) -> Gesture {
        let (from, to) = carried[0];
        let (starts, ends): (IndexSet<_>, IndexSet<_>) = carried.iter().copied().unzip();
        let reached = ends.difference(&starts).copied().collect_vec();
        let displaced = reached.iter().filter(|&&cell| self.is_piece(cell)).filter_map(|&cell| {
            starts.difference(&ends).find(|&&left| self.receives(left, cell)).map(|&left| (cell, left))
        });
        // Two pieces that change places go opposite ways, unless the rule singles one of them out.
        let travellers = carried.len();
        carried.extend(displaced);
        let is_exchange = travellers == 1 && carried.len() == 2 && self.the_move.needs(from).is_none();
        let label = &self.the_move.label;
        // A piece that goes from one part of a pattern to another may only happen to go straight.
        let is_meant =
            |way| label.places.len() == 1 || label.direction == Some(way) && travellers >= label.places.len();
        let direction = self.bearing(from, to).filter(|&way| is_meant(way) && !is_exchange);
        let step = direction.and_then(|direction| self.model.board.shape.step(direction));
        let is_front = |&cell: &Var| {
            step.and_then(|step| self.shifted(cell, step)).is_none_or(|next| !ends.contains(&next))
        };
        Gesture {
            direction,
            handles: carried.iter().map(|&(from, _)| from).collect(),
            targets: reached.into_iter().filter(is_front).collect(),
            carried,
        }
    }

    /// A move that puts, removes or changes pieces where they stand, or lays or lifts marks.
    fn in_place(&self) -> Gesture {
        let cells = self.cells.keys().copied();
        let is_changed =
            |&cell: &Var| self.changes(cell) || changes_marks(self.model, self.the_move, self.state, cell);
        let changed = cells.clone().filter(is_changed).collect_vec();
        let has_piece = cells.clone().any(|cell| self.is_piece(cell));
        Gesture {
            direction: heading(self.the_move).filter(|_| has_piece && !self.the_move.label.mirrored),
            handles: if changed.is_empty() { cells.collect() } else { changed },
            ..Gesture::default()
        }
    }
}
