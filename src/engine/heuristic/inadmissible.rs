//! Guesses at which states are nearest a goal. They prove nothing.

use std::sync::Arc;

use super::DeadEndTest;
use crate::engine::analysis::distances::{Metric, STRANDED, distances};
use crate::engine::analysis::invariants::possible_goals;
use crate::engine::facts::Facts;
use crate::engine::successors::{Faulted, Total, Words};
use crate::engine::task::shortest_paths::steps_from;
use crate::engine::task::tokens::counts::background;
use crate::language::model::{Comparison, Condition, Cost, Reader, State, Var};

type Rank<'a, W> = Arc<dyn Fn(&W) -> Result<Option<Cost>, Faulted> + Send + Sync + 'a>;

/// The lower the rank, the better. Only a dead-end test can leave a state without one.
#[derive(Clone)]
pub struct InadmissibleHeuristic<'a, W> {
    pub name: &'a str,
    rank: Rank<'a, W>,
}

impl<'a, W: Words> InadmissibleHeuristic<'a, W> {
    fn new(name: &'a str, rank: impl Fn(&W) -> Result<Cost, Faulted> + Send + Sync + 'a) -> Self {
        Self { name, rank: Arc::new(move |state| rank(state).map(Some)) }
    }

    pub fn avoiding(self, dead_ends: DeadEndTest<'a, W>) -> Self {
        let name = self.name;
        Self {
            name,
            rank: Arc::new(move |state| if dead_ends.is_dead(state) { Ok(None) } else { self.of(state) }),
        }
    }

    #[inline]
    pub fn of(&self, state: &W) -> Result<Option<Cost>, Faulted> {
        (self.rank)(state)
    }
}

/// The file's own heuristic with this position.
pub fn authors<'a, W: Words>(facts: &'a Facts, index: usize) -> InadmissibleHeuristic<'a, W> {
    let generator = facts.generator();
    InadmissibleHeuristic::new(&facts.compiled.heuristics[index].name, move |state| {
        Ok(generator.estimate(index, state)?.max(0) as Cost)
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    Most,
    Fewest,
}

/// By the number of moves that a state has.
pub fn mobility<'a, W: Words>(facts: &'a Facts, best: Moves) -> InadmissibleHeuristic<'a, W> {
    let generator = facts.generator();
    let all_moves = facts.move_count() as Cost;
    InadmissibleHeuristic::new("mobility", move |state| {
        let mut moves = 0;
        generator.successors(state, |_, _, _| moves += 1)?;
        Ok(match best {
            _ if generator.is_goal(state)? => 0,
            Moves::Most => 1 + all_moves - moves,
            Moves::Fewest => 1 + moves,
        })
    })
}

/// By how far the tokens lie from the cells where a possible goal has them. Squaring the distances clears
/// the outskirts first, where a token is soonest left behind.
pub fn compactness<'a, W: Words>(facts: &Facts) -> Option<InadmissibleHeuristic<'a, W>> {
    let board = &*facts.compiled.board;
    let empty = background(&facts.relaxed)?;
    let squared_steps_to = |goal: &State| -> Vec<i64> {
        let tokens = (0..board.cell_count()).filter(|&cell| goal.values[cell] != empty);
        let steps = steps_from(tokens, board.cell_count(), |cell| board.neighbours(cell));
        steps.into_iter().map(|steps| (steps.unwrap_or(0) as i64).pow(2)).collect()
    };
    let goals = possible_goals(&facts.relaxed, &facts.budget)?;
    let weights = goals.iter().map(squared_steps_to).min_by_key(|weights| weights.iter().sum::<i64>())?;
    weights.iter().find(|&&weight| weight > 0)?;
    let weight = |cell: Var, symbol| if symbol == empty { 0 } else { weights[cell] };
    let total = Total::new(&facts.layout, |var| var < weights.len(), weight);
    Some(InadmissibleHeuristic::new("compactness", move |state| Ok(total.of(state) as Cost)))
}

/// By each symbol's distance from home, plus its square, so that none is left far behind.
pub fn stragglers<'a, W: Words>(facts: &Facts) -> Option<InadmissibleHeuristic<'a, W>> {
    let to_goal = distances(&facts.relaxed, facts.counts(), Metric::Distance)?.pop()?;
    to_goal.weights.iter().flatten().find(|&&weight| weight > 1)?;
    let weight = |cell: Var, symbol| {
        let distance = to_goal.weights[cell][facts.layout.code(cell, symbol) as usize];
        if distance < STRANDED { distance * (distance + 3) } else { STRANDED }
    };
    let total = Total::new(&facts.layout, |var| var < to_goal.weights.len(), weight);
    Some(InadmissibleHeuristic::new("stragglers", move |state| Ok(total.of(state) as Cost)))
}

/// By how far the nearest goal is from holding: its tests that fail, and the gaps in its comparisons.
pub fn shortfall<'a, W: Words>(facts: &'a Facts) -> InadmissibleHeuristic<'a, W> {
    let model = &facts.relaxed.model;
    InadmissibleHeuristic::new("shortfall", move |state| {
        let state = facts.layout.unpack(state);
        let shortfalls = model.goals.iter().map(|goal| {
            let failed =
                goal.tests.iter().filter(|test| !test.values.contains(state.values[test.var])).count();
            gap(&goal.condition, &model.reader(&state)).saturating_add(failed as Cost)
        });
        Ok(shortfalls.min().unwrap_or(0))
    })
}

/// 0 if the condition holds. What cannot be computed counts as 1, and is left for the goal test to report.
fn gap(condition: &Condition, state: &impl Reader) -> Cost {
    match condition {
        Condition::All(parts) => parts.iter().map(|part| gap(part, state)).fold(0, Cost::saturating_add),
        Condition::Any(parts) => parts.iter().map(|part| gap(part, state)).min().unwrap_or(1),
        _ if condition.holds(state) == Ok(true) => 0,
        Condition::Compare(comparison, sides) => {
            match sides.each_ref().map(|side| side.evaluate_number(state)) {
                [Ok(left), Ok(right)] => {
                    let is_strict =
                        matches!(comparison, Comparison::NotEqual | Comparison::Less | Comparison::Greater);
                    left.abs_diff(right).saturating_add(is_strict.into())
                }
                _ => 1,
            }
        }
        _ => 1,
    }
}
