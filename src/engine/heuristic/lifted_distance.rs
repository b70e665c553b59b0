//! Manhattan distance on a lifted board, derived from the schemas alone.
//!
//! Suppose that a goal wants a symbol in some cell, and that every move which puts that symbol down has it within a few
//! steps already. Then the distance from that cell to the nearest such symbol falls by at most so many steps in a move,
//! which makes it an admissible heuristic. It is measured both along the axes and by king's moves, and the greater counts.

use itertools::Itertools;

use crate::engine::successors::{PlaneBoard, PlaneId};
use crate::language::model::{
    Cost, Expr, Model, Move, Operator, Point, Source, Value, ValueSet, Var, test_on,
};

/// Every estimate looks at each of these, so there must be few: goals, cells of one goal, and cells with one symbol.
const MAX_GOALS: usize = 64;
const MAX_TARGETS: usize = 8;
const MAX_TOKENS: usize = 16;

pub struct LiftedDistance<'a> {
    model: &'a Model,
    /// For each goal.
    targets: Vec<Vec<Target>>,
}

/// A cell that a goal wants a symbol in.
struct Target {
    point: Point,
    plane: PlaneId,
    pace: Pace,
}

/// No move carries a symbol farther than `reach`, in either measure, or does so for less than `cost`.
#[derive(Clone, Copy)]
struct Pace {
    reach: [Cost; 2],
    cost: Cost,
}

fn distances(from: Point, to: Point) -> [Cost; 2] {
    let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    [across + down, across.max(down)]
}

impl<'a> LiftedDistance<'a> {
    /// `None` unless each goal wants a rare symbol somewhere, which moves only carry.
    pub fn new(model: &'a Model, board: &mut PlaneBoard, counts_moves: bool) -> Option<Self> {
        if model.goals.len() > MAX_GOALS {
            return None;
        }
        let populations = model.start.values[model.cells()].iter().fold(
            vec![0; model.symbols.count()],
            |mut counts, &symbol| {
                counts[symbol as usize] += 1;
                counts
            },
        );
        let mut targets = Vec::new();
        for goal in model.goals.iter() {
            let of_cells = goal.tests.iter().filter(|test| model.is_cell(test.var));
            let wanted = of_cells.filter_map(|test| Some((test.var, test.values.single()?)));
            let rare = wanted.filter(|&(_, symbol)| populations[symbol as usize] <= MAX_TOKENS);
            let target = |(cell, symbol): (Var, Value)| {
                let pace = pace_of(model, symbol, counts_moves)?;
                Some(Target {
                    point: model.board.point(cell),
                    plane: board.plane_for(0, &ValueSet::one(symbol)),
                    pace,
                })
            };
            let of_goal = rare.take(MAX_TARGETS).filter_map(target).collect_vec();
            if of_goal.is_empty() {
                return None;
            }
            targets.push(of_goal);
        }
        Some(Self { model, targets })
    }

    /// `None` if every goal wants a symbol that is gone.
    pub fn estimate(&self, board: &PlaneBoard) -> Option<Cost> {
        let to_target = |&Target { point, plane, pace }: &Target| {
            let mut nearest: Option<Cost> = None;
            board.for_each_cell(plane, |cell| {
                let steps = distances(self.model.board.point(cell), point);
                let moves = steps[0].div_ceil(pace.reach[0]).max(steps[1].div_ceil(pace.reach[1]));
                nearest = Some(nearest.map_or(moves, |nearest| nearest.min(moves)));
            });
            Some(nearest?.saturating_mul(pace.cost))
        };
        let to_goal = |targets: &Vec<Target>| {
            targets.iter().try_fold(0, |most: Cost, target| Some(most.max(to_target(target)?)))
        };
        self.targets.iter().filter_map(to_goal).min()
    }
}

/// `None` if a move creates the symbol, or a follow-up puts it down.
fn pace_of(model: &Model, symbol: Value, counts_moves: bool) -> Option<Pace> {
    let mut pace = Pace { reach: [1, 1], cost: Cost::MAX };
    for (list, moves) in model.move_lists().enumerate() {
        for (prototype, _) in moves.prototypes() {
            for write in model.cell_writes(prototype) {
                let Some(from) = origin(model, prototype, &write.source, symbol)? else { continue };
                if list > 0 {
                    return None;
                }
                let steps = distances(model.board.point(from), model.board.point(write.var));
                pace.reach = [pace.reach[0].max(steps[0]), pace.reach[1].max(steps[1])];
                pace.cost = pace.cost.min(if counts_moves {
                    1
                } else {
                    least(&prototype.cost).unwrap_or(0).max(0) as Cost
                });
            }
        }
    }
    Some(if pace.cost == Cost::MAX { Pace { cost: 0, ..pace } } else { pace })
}

/// The cell that a write takes the symbol from, or `Some(None)` if it never writes that symbol.
fn origin(model: &Model, prototype: &Move, source: &Source, symbol: Value) -> Option<Option<Var>> {
    match source {
        Source::Constant(written) if *written == symbol => {
            let mut needing = prototype.tests.iter().filter(|test| test.values.single() == Some(symbol));
            needing.find(|test| model.is_cell(test.var)).map(|test| Some(test.var))
        }
        Source::Copy(cell)
            if test_on(&prototype.tests, *cell).is_none_or(|values| values.contains(symbol)) =>
        {
            Some(Some(*cell))
        }
        Source::Cycle(cycle) if cycle.contains(&symbol) => None,
        _ => Some(None),
    }
}

/// A number that a cost is never below, if its form shows one.
fn least(cost: &Expr) -> Option<i64> {
    match cost {
        Expr::Read(map, _) => map.values.iter().filter_map(|value| value.number().ok()).min(),
        Expr::Binary(Operator::Add, sides) => least(&sides[0])?.checked_add(least(&sides[1])?),
        Expr::Binary(Operator::Multiply, sides) => {
            let [left, right] = [least(&sides[0])?, least(&sides[1])?];
            left.checked_mul(right).filter(|_| left >= 0 && right >= 0)
        }
        _ => cost.as_number(),
    }
}
