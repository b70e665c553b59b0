//! The weights of the `hamming`, `manhattan` and `distance` heuristics, for any puzzle.
//!
//! Each heuristic gives a weight to every symbol in every cell, which is 0 where the goal accepts it, and adds up the
//! weights of a state. The total is then scaled so that no move lowers it by more than the move costs. That makes it
//! consistent, and so admissible, however the weights were chosen.

use itertools::Itertools;

use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::engine::task::tokens::counts::background;
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Board, Cost, Goal, Move, Source, Value, Var, Write, next_in_cycle, test_on};

/// The weight of a symbol that no moves can bring to a cell where the goal accepts it.
pub const STRANDED: i64 = 1 << 41;

/// Weights are capped here, so that no total of them can be mistaken for [`STRANDED`].
const MAX_WEIGHT: i64 = 1 << 20;

/// The most facts that are examined, where a fact is a symbol in a cell, counted again for each write to that cell.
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
    /// The fraction by which a total of weights is multiplied, as its numerator and denominator.
    pub scale: (Cost, Cost),
}

/// The weights for each goal, or `None` if the puzzle is too large for them.
pub fn distances(relaxed: &Relaxed, counts: &[Option<usize>], metric: Metric) -> Option<Vec<Distances>> {
    let to_goal = |goal| {
        let mut weights = misplaced(relaxed, counts, goal);
        match metric {
            Metric::Hamming => {}
            Metric::Manhattan => weigh_by_manhattan(relaxed, goal, &mut weights),
            Metric::Distance => weigh_by_shortest_paths(relaxed, &mut weights),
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
        let mut moves_any = false;
        let mut only_steps = true;
        for_each_outcome(relaxed, |_, (cell, symbol), outcome| {
            if weights[cell][relaxed.domains[cell].code(symbol).unwrap_or(0) as usize] > 0 {
                moves_any = true;
                only_steps &= outcome.is_some_and(|(to, same)| {
                    same == symbol && manhattan_distance(&model.board, cell, to) <= 1
                });
            }
        });
        moves_any && only_steps
    };
    model.board.shape.is_rectangular() && is_affordable(relaxed) && model.goals.iter().all(steps)
}

fn manhattan_distance(board: &Board, one: Var, other: Var) -> i64 {
    let ((x, y), (other_x, other_y)) = (board.point(one), board.point(other));
    let wraps = board.shape.wraps_x();
    let along = |gap: i64, length: usize| if wraps { gap.min(length as i64 - gap) } else { gap };
    along((x - other_x).abs(), board.width) + along((y - other_y).abs(), board.height)
}

/// Replaces each weight of 1 with the Manhattan distance to the nearest cell in which the symbol weighs 0, or in
/// which the goal asks for it.
fn weigh_by_manhattan(relaxed: &Relaxed, goal: &Goal, weights: &mut [Vec<i64>]) {
    let mut places = vec![Vec::new(); relaxed.model.symbols.count()];
    for (cell, row) in weights.iter().enumerate() {
        let fitting = relaxed.domains[cell]
            .values()
            .zip(row)
            .filter(|(_, weight)| **weight == 0)
            .map(|(symbol, _)| symbol);
        let asked = test_on(&goal.tests, cell).and_then(|test| test.single());
        for symbol in fitting.chain(asked).dedup() {
            places[symbol as usize].push(cell);
        }
    }
    for (cell, row) in weights.iter_mut().enumerate() {
        for (symbol, weight) in relaxed.domains[cell].values().zip(row).filter(|(_, weight)| **weight > 0) {
            let places = &places[symbol as usize];
            checkpoint::spend(places.len());
            let nearest =
                places.iter().map(|&place| manhattan_distance(&relaxed.model.board, cell, place)).min();
            *weight = nearest.map_or(STRANDED, |distance| distance.min(MAX_WEIGHT));
        }
    }
}

/// The Hamming weights: 1 for a symbol that cannot stay in its cell, and 0 otherwise. The background always weighs 0.
fn misplaced(relaxed: &Relaxed, counts: &[Option<usize>], goal: &Goal) -> Vec<Vec<i64>> {
    let accepted = |cell| allowed(&relaxed.domains, &goal.tests, cell);
    let required: Vec<Option<Value>> =
        relaxed.model.cells().map(|cell| accepted(cell).exactly_one().ok()).collect();
    let places = required.iter().flatten().counts();
    // If the goal names a place for every box, no box can end under a `?`.
    let all_placed =
        |symbol: Value| counts[symbol as usize] == Some(places.get(&symbol).copied().unwrap_or(0));
    let background = background(relaxed);
    let weigh = |(cell, required): (Var, &Option<Value>)| {
        let test = test_on(&goal.tests, cell);
        let fits = |symbol| {
            *required == Some(symbol)
                || (!all_placed(symbol) && test.is_none_or(|test| test.contains(symbol)))
        };
        // A symbol that a token overwrites as it arrives, such as a dot on its goal square, weighs nothing. Otherwise
        // that move would be counted twice.
        let awaits_token = required.is_some_and(|token| Some(token) != background && all_placed(token));
        let is_used_up = |symbol: Value| awaits_token && counts[symbol as usize].is_none();
        relaxed.domains[cell]
            .values()
            .map(|symbol| i64::from(!fits(symbol) && !is_used_up(symbol) && Some(symbol) != background))
            .collect()
    };
    required.iter().enumerate().map(weigh).collect()
}

/// The source and the target of each cell that the move copies, in order.
///
/// The move's [flow](crate::engine::task::tokens::flow) would not serve here. It pairs each removed symbol with one
/// place where it is written, but a distance must allow for every such place, and the scale needs the writes as they
/// are.
fn copies(the_move: &Move) -> Vec<(Var, Var)> {
    let copy = |write: &Write| match write.source {
        Source::Copy(cell) => Some((cell, write.var)),
        _ => None,
    };
    the_move.writes.iter().filter_map(copy).sorted_unstable().collect()
}

/// The cells to which `cell` is copied.
fn copied_to(copies: &[(Var, Var)], cell: Var) -> impl Iterator<Item = Var> + '_ {
    let first = copies.partition_point(|&(source, _)| source < cell);
    copies[first..].iter().take_while(move |&&(source, _)| source == cell).map(|&(_, target)| target)
}

/// Calls `visit` for each thing that a move can make of a symbol in a cell that it writes. The arguments are the
/// move's least cost, the cell and symbol before, and the cell and symbol after, which are `None` if the symbol is
/// lost.
fn for_each_outcome(relaxed: &Relaxed, mut visit: impl FnMut(Cost, (Var, Value), Option<(Var, Value)>)) {
    for the_move in relaxed.model.moves.iter() {
        let copies = copies(the_move);
        let cost = relaxed.least_cost(the_move);
        let cell_writes = || the_move.writes.iter().filter(|write| relaxed.model.is_cell(write.var));
        for write in cell_writes() {
            for symbol in relaxed.allowed(the_move, write.var) {
                let mut cells: Vec<Var> = copied_to(&copies, write.var).collect();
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

/// Replaces each weight of 1 with the least cost of reaching a weight of 0. The graph has a node for each symbol in
/// each cell, and an edge for each thing that a move can make of it.
fn weigh_by_shortest_paths(relaxed: &Relaxed, weights: &mut [Vec<i64>]) {
    let mut first_nodes = Vec::new();
    let mut facts = 0;
    for row in weights.iter() {
        first_nodes.push(facts);
        facts += row.len();
    }
    let node =
        |cell: Var, symbol| first_nodes[cell] + relaxed.domains[cell].code(symbol).unwrap_or(0) as usize;
    // One more node stands for a symbol that has left the board, and weighs 0.
    let gone = facts;

    let mut backward_edges = Vec::new();
    for_each_outcome(relaxed, |cost, (cell, symbol), outcome| {
        let after = outcome.map_or(gone, |(cell, symbol)| node(cell, symbol));
        backward_edges.push(Edge::new(after, node(cell, symbol), cost.min(MAX_WEIGHT as Cost)));
    });
    let accepted = weights.iter().flatten().positions(|&weight| weight == 0).chain([gone]);
    let costs = Digraph::new(facts + 1, backward_edges).costs_from(accepted);
    for (weight, cost) in weights.iter_mut().flatten().zip(costs) {
        *weight = cost.map_or(STRANDED, |cost| cost.min(MAX_WEIGHT as Cost) as i64);
    }
}

/// The least cost that any move pays for each unit by which it can lower the total.
fn scale(relaxed: &Relaxed, weights: &[Vec<i64>]) -> (Cost, Cost) {
    let mut least: Option<(Cost, Cost)> = None;
    for the_move in relaxed.model.moves.iter() {
        let Some(Ok(fall @ 1..)) = largest_fall(relaxed, weights, the_move).map(Cost::try_from) else {
            continue;
        };
        let cost = relaxed.least_cost(the_move);
        // The two fractions are compared by multiplying across.
        let is_less = |(least_cost, its_fall): (Cost, Cost)| {
            u128::from(cost) * u128::from(its_fall) < u128::from(least_cost) * u128::from(fall)
        };
        if least.is_none_or(is_less) {
            least = Some((cost, fall));
        }
    }
    least.unwrap_or((1, 1))
}

/// The most by which the move can lower the total. Returns `None` if it applies only where a symbol is stranded.
fn largest_fall(relaxed: &Relaxed, weights: &[Vec<i64>], the_move: &Move) -> Option<i128> {
    let weight = |cell: Var, symbol| {
        relaxed.domains[cell].code(symbol).map_or(0, |code| i128::from(weights[cell][code as usize]))
    };
    let copies = copies(the_move);
    let written = the_move.writes.iter().map(|write| write.var).filter(|&var| relaxed.model.is_cell(var));
    let copied = copies.iter().map(|&(source, _)| source);
    let mut total = 0;
    // The cells' old symbols are independent, so each can be chosen for the largest fall by itself.
    for cell in written.merge(copied).dedup() {
        let fall = |symbol| {
            let in_this_cell = match the_move.write_to(cell) {
                None => 0,
                Some(Source::Constant(other)) => weight(cell, symbol) - weight(cell, *other),
                Some(Source::Cycle(cycle)) => {
                    weight(cell, symbol) - weight(cell, next_in_cycle(cycle, symbol))
                }
                Some(_) => weight(cell, symbol),
            };
            in_this_cell - copied_to(&copies, cell).map(|target| weight(target, symbol)).sum::<i128>()
        };
        let symbols =
            relaxed.allowed(the_move, cell).filter(|&symbol| weight(cell, symbol) < STRANDED.into());
        total += symbols.map(fall).max()?;
    }
    Some(total)
}
