//! The `hamming`, `manhattan` and `distance` heuristics, for any puzzle.
//!
//! Each gives a weight to every symbol in every cell, 0 where the goal accepts it. The total is then
//! scaled so that no move lowers it by more than the move costs, which makes it consistent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use crate::engine::task::tokens::counts::background;
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Board, Cost, Goal, Move, Shape, Source, Value, Var, next_in_cycle};

/// The weight of a symbol that no moves can bring to a cell where the goal accepts it.
pub const STRANDED: i64 = 1 << 41;

/// Weights are cut off here, so that no total of them can be taken for [`STRANDED`].
const HEAVIEST: i64 = 1 << 20;

/// The most cells, or written cells, times their symbols that are worked through.
const MAX_WORK: u64 = 4_000_000;

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Metric {
    /// 1 for a symbol that is out of place.
    Hamming,
    /// The rows and columns between the symbol and the nearest place for it, whatever stands in the way. It is
    /// offered only where tokens [step on a grid](steps_on_a_grid).
    Manhattan,
    /// The cost of the moves that carry the symbol to the nearest place for it.
    Distance,
}

impl Metric {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(PartialEq)]
pub struct Distances {
    /// By cell, then by `Domain::code`.
    pub weights: Vec<Vec<i64>>,
    /// `(numerator, denominator)`.
    pub scale: (Cost, Cost),
}

/// One for each goal, or `None` if the puzzle is too large for them.
pub fn distances(relaxed: &Relaxed, counts: &[Option<usize>], metric: Metric) -> Option<Vec<Distances>> {
    let to_goal = |goal| {
        let mut weights = misplaced(relaxed, counts, goal);
        match metric {
            Metric::Hamming => {}
            Metric::Manhattan => go_straight(relaxed, goal, &mut weights),
            Metric::Distance => walk(relaxed, &mut weights),
        }
        Distances { scale: scale(relaxed, &weights), weights }
    };
    is_affordable(relaxed).then(|| relaxed.model.goals.iter().map(to_goal).collect())
}

fn is_affordable(relaxed: &Relaxed) -> bool {
    let written = relaxed.model.moves.iter().flat_map(|the_move| &the_move.writes).map(|write| write.var);
    let cells = written.chain(relaxed.model.cells()).filter(|&var| relaxed.model.is_cell(var));
    let work: u64 = cells.map(|cell| relaxed.domains[cell].size()).sum();
    work.saturating_mul(relaxed.model.goals.len() as u64) <= MAX_WORK
}

/// Whether all that moves ever do with a misplaced symbol is to take it one cell along a row or a column.
pub fn steps_on_a_grid(relaxed: &Relaxed, counts: &[Option<usize>]) -> bool {
    let model = &relaxed.model;
    let steps = |goal| {
        let weights = misplaced(relaxed, counts, goal);
        let mut only_steps = None;
        for_each_outcome(relaxed, |_, (cell, symbol), outcome| {
            if weights[cell][relaxed.domains[cell].code(symbol).unwrap_or(0) as usize] > 0 {
                let is_step = outcome
                    .is_some_and(|(to, same)| same == symbol && blocks_apart(&model.board, cell, to) <= 1);
                only_steps = Some(only_steps.unwrap_or(true) && is_step);
            }
        });
        only_steps == Some(true)
    };
    model.board.shape != Shape::Triangle && is_affordable(relaxed) && model.goals.iter().all(steps)
}

fn blocks_apart(board: &Board, one: Var, other: Var) -> i64 {
    let ((x, y), (other_x, other_y)) = (board.point(one), board.point(other));
    let wraps = matches!(board.shape, Shape::Ring | Shape::Torus);
    let along = |gap: i64, length: usize| if wraps { gap.min(length as i64 - gap) } else { gap };
    along((x - other_x).abs(), board.width) + along((y - other_y).abs(), board.height)
}

/// Turns each weight of 1 into the rows and columns to a weight of 0, or to a cell where the goal asks for the symbol.
fn go_straight(relaxed: &Relaxed, goal: &Goal, weights: &mut [Vec<i64>]) {
    let mut places = vec![Vec::new(); relaxed.model.symbols.count()];
    for (cell, row) in weights.iter().enumerate() {
        let fitting = relaxed.domains[cell]
            .values()
            .zip(row)
            .filter(|(_, weight)| **weight == 0)
            .map(|(symbol, _)| symbol);
        let asked = crate::language::model::test_on(&goal.tests, cell).and_then(|test| test.single());
        for symbol in fitting.chain(asked).dedup() {
            places[symbol as usize].push(cell);
        }
    }
    for (cell, row) in weights.iter_mut().enumerate() {
        for (symbol, weight) in relaxed.domains[cell].values().zip(row).filter(|(_, weight)| **weight > 0) {
            let places = &places[symbol as usize];
            checkpoint::spend(places.len());
            let nearest = places.iter().map(|&place| blocks_apart(&relaxed.model.board, cell, place)).min();
            *weight = nearest.map_or(STRANDED, |blocks| blocks.min(HEAVIEST));
        }
    }
}

fn misplaced(relaxed: &Relaxed, counts: &[Option<usize>], goal: &Goal) -> Vec<Vec<i64>> {
    let accepted =
        |cell| crate::engine::task::partial_evaluation::allowed(&relaxed.domains, &goal.tests, cell);
    let required: Vec<Option<Value>> =
        relaxed.model.cells().map(|cell| accepted(cell).exactly_one().ok()).collect();
    let places = required.iter().flatten().counts();
    // If the goal names a place for every box, no box can end under a `?`.
    let all_placed =
        |symbol: Value| counts[symbol as usize] == Some(places.get(&symbol).copied().unwrap_or(0));
    let background = background(relaxed);
    let weigh = |(cell, required): (Var, &Option<Value>)| {
        let test = crate::language::model::test_on(&goal.tests, cell);
        let fits = |symbol| {
            *required == Some(symbol)
                || (!all_placed(symbol) && test.is_none_or(|test| test.contains(symbol)))
        };
        // What a token uses up as it arrives, such as a dot on its target, would count that move twice.
        let awaits_token = required.is_some_and(|token| Some(token) != background && all_placed(token));
        let is_used_up = |symbol: Value| awaits_token && counts[symbol as usize].is_none();
        relaxed.domains[cell]
            .values()
            .map(|symbol| i64::from(!fits(symbol) && !is_used_up(symbol) && Some(symbol) != background))
            .collect()
    };
    required.iter().enumerate().map(weigh).collect()
}

/// The cells to which the move copies each cell.
fn copies(the_move: &Move) -> Vec<(Var, Var)> {
    let copy = |write: &crate::language::model::Write| match write.source {
        Source::Copy(cell) => Some((cell, write.var)),
        _ => None,
    };
    the_move.writes.iter().filter_map(copy).sorted_unstable().collect()
}

fn targets(copies: &[(Var, Var)], cell: Var) -> impl Iterator<Item = Var> + '_ {
    copies[copies.partition_point(|copy| copy.0 < cell)..]
        .iter()
        .take_while(move |copy| copy.0 == cell)
        .map(|copy| copy.1)
}

/// Shows `visit` each move's least cost, a symbol in a cell that it writes, and what may become of that, if anything.
fn for_each_outcome(relaxed: &Relaxed, mut visit: impl FnMut(Cost, (Var, Value), Option<(Var, Value)>)) {
    for the_move in relaxed.model.moves.iter() {
        let copies = copies(the_move);
        let cost = relaxed.least_cost(the_move);
        let cell_writes = || the_move.writes.iter().filter(|write| relaxed.model.is_cell(write.var));
        for write in cell_writes() {
            for symbol in relaxed.allowed(the_move, write.var) {
                let mut cells: Vec<Var> = targets(&copies, write.var).collect();
                if the_move.needs(write.var).is_some() {
                    let written = cell_writes().filter(|other| other.source == Source::Constant(symbol));
                    cells.extend(written.take(8).map(|other| other.var));
                }
                if cells.is_empty() {
                    let replacement = match &write.source {
                        Source::Constant(other) => Some(*other),
                        Source::Cycle(cycle) => Some(next_in_cycle(cycle, symbol)),
                        _ => None,
                    };
                    visit(cost, (write.var, symbol), replacement.map(|other| (write.var, other)));
                }
                for cell in cells {
                    visit(cost, (write.var, symbol), Some((cell, symbol)));
                }
            }
        }
    }
}

/// Turns each weight of 1 into the distance to a weight of 0, in the graph of what moves make of symbols.
fn walk(relaxed: &Relaxed, weights: &mut [Vec<i64>]) {
    let firsts: Vec<usize> =
        weights.iter().scan(0, |next, row| Some(std::mem::replace(next, *next + row.len()))).collect();
    let node = |cell: Var, symbol| firsts[cell] + relaxed.domains[cell].code(symbol).unwrap_or(0) as usize;
    let mut distance: Vec<i64> =
        weights.iter().flatten().map(|&weight| weight * STRANDED).chain([0]).collect();
    let gone = distance.len() - 1;

    // `(to, from, cost)`
    let mut edges: Vec<(u32, u32, u32)> = Vec::new();
    for_each_outcome(relaxed, |cost, (cell, symbol), outcome| {
        let to = outcome.map_or(gone, |(cell, symbol)| node(cell, symbol));
        edges.push((to as u32, node(cell, symbol) as u32, cost.min(HEAVIEST as Cost) as u32));
    });
    edges.sort_unstable();

    let mut queue: BinaryHeap<_> =
        distance.iter().positions(|&distance| distance == 0).map(|node| Reverse((0, node as u32))).collect();
    while let Some(Reverse((so_far, to))) = queue.pop() {
        checkpoint::spend(8);
        for &(_, from, cost) in
            edges[edges.partition_point(|edge| edge.0 < to)..].iter().take_while(|edge| edge.0 == to)
        {
            let through = (so_far + i64::from(cost)).min(HEAVIEST);
            if through < distance[from as usize] {
                distance[from as usize] = through;
                queue.push(Reverse((through, from)));
            }
        }
    }
    for (weight, distance) in weights.iter_mut().flatten().zip(distance) {
        *weight = distance;
    }
}

/// The least cost that any move pays for each unit by which it can lower the total.
fn scale(relaxed: &Relaxed, weights: &[Vec<i64>]) -> (Cost, Cost) {
    let weight = |cell: Var, symbol| {
        relaxed.domains[cell].code(symbol).map_or(0, |code| i128::from(weights[cell][code as usize]))
    };
    let largest_fall = |the_move: &Move| {
        let copies = copies(the_move);
        let written = the_move.writes.iter().map(|write| write.var).filter(|&var| var < weights.len());
        let fall_from = |cell: Var| {
            let fall = |symbol| {
                let own = match the_move.write_to(cell) {
                    None => 0,
                    Some(Source::Constant(other)) => weight(cell, symbol) - weight(cell, *other),
                    Some(Source::Cycle(cycle)) => {
                        weight(cell, symbol) - weight(cell, next_in_cycle(cycle, symbol))
                    }
                    Some(_) => weight(cell, symbol),
                };
                own - targets(&copies, cell).map(|target| weight(target, symbol)).sum::<i128>()
            };
            relaxed
                .allowed(the_move, cell)
                .filter(|&symbol| weight(cell, symbol) < STRANDED.into())
                .map(fall)
                .max()
        };
        written.merge(copies.iter().map(|copy| copy.0)).dedup().map(fall_from).sum::<Option<i128>>()
    };
    let prices = relaxed.model.moves.iter().filter_map(|the_move| {
        let fall = Cost::try_from(largest_fall(the_move)?).ok().filter(|&fall| fall > 0)?;
        Some((relaxed.least_cost(the_move), fall))
    });
    let cross = |first: &(Cost, Cost), second: &(Cost, Cost)| u128::from(first.0) * u128::from(second.1);
    prices.min_by(|first, second| cross(first, second).cmp(&cross(second, first))).unwrap_or((1, 1))
}
