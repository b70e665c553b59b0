//! Inadmissible heuristics: guesses at which states are nearest to a goal.
//!
//! Any of them may overestimate, and most do not measure cost at all. They put states in order for greedy and beam
//! search, and no claim of optimality rests on them.

use std::sync::Arc;

use super::DeadEndTest;
use crate::engine::analysis::distances::{Metric, STRANDED, distances};
use crate::engine::analysis::invariants::possible_goals;
use crate::engine::facts::Facts;
use crate::engine::successors::{Faulted, PackedState, WeightedSum};
use crate::engine::task::shortest_paths::steps_from;
use crate::engine::task::tokens::counts::background;
use crate::language::model::{Comparison, Condition, Cost, Model, Reader, State, Var};

type Evaluate<'a, W> = Arc<dyn Fn(&W) -> Result<Option<Cost>, Faulted> + Send + Sync + 'a>;

/// Gives each state a value, and lower is better. A state has no value only if a dead-end test rejects it.
#[derive(Clone)]
pub struct InadmissibleHeuristic<'a, W> {
    pub name: &'a str,
    evaluate: Evaluate<'a, W>,
}

impl<'a, W: PackedState> InadmissibleHeuristic<'a, W> {
    fn new(name: &'a str, evaluate: impl Fn(&W) -> Result<Cost, Faulted> + Send + Sync + 'a) -> Self {
        Self { name, evaluate: Arc::new(move |state| evaluate(state).map(Some)) }
    }

    /// The same heuristic, but with no value for the states that the test rejects.
    pub fn avoiding(self, dead_ends: DeadEndTest<'a, W>) -> Self {
        let name = self.name;
        Self {
            name,
            evaluate: Arc::new(move |state| if dead_ends.is_dead(state) { Ok(None) } else { self.of(state) }),
        }
    }

    #[inline]
    pub fn of(&self, state: &W) -> Result<Option<Cost>, Faulted> {
        (self.evaluate)(state)
    }
}

/// The rule file's own heuristic with this index. Nothing shows that it is admissible, so it is not taken to be.
pub fn authors<'a, W: PackedState>(facts: &'a Facts, index: usize) -> InadmissibleHeuristic<'a, W> {
    let generator = facts.generator();
    InadmissibleHeuristic::new(&facts.compiled.heuristics[index].name, move |state| {
        Ok(generator.estimate(index, state)?.max(0) as Cost)
    })
}

/// Whether [`mobility`] prefers states with many moves or with few.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    Most,
    Fewest,
}

/// Orders states by their number of legal moves. It is inadmissible, since that says nothing of cost.
pub fn mobility<'a, W: PackedState>(facts: &'a Facts, best: Moves) -> InadmissibleHeuristic<'a, W> {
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

/// The sum of the squared distances of the tokens from the cells where a possible goal has them. Squaring makes it
/// inadmissible, but clears the edges of the board first, where a token is most easily stranded.
pub fn compactness<'a, W: PackedState>(facts: &Facts) -> Option<InadmissibleHeuristic<'a, W>> {
    let board = &*facts.compiled.board;
    let empty = background(facts.relaxed())?;
    let squared_steps_to = |goal: &State| -> Vec<i64> {
        let tokens = (0..board.cell_count()).filter(|&cell| goal.values[cell] != empty);
        let steps = steps_from(tokens, board.cell_count(), |cell| board.neighbours(cell));
        steps.into_iter().map(|steps| (steps.unwrap_or(0) as i64).pow(2)).collect()
    };
    let goals = possible_goals(facts.relaxed(), &facts.budget)?;
    let weights = goals.iter().map(squared_steps_to).min_by_key(|weights| weights.iter().sum::<i64>())?;
    if weights.iter().all(|&weight| weight == 0) {
        return None;
    }
    let weight = |cell: Var, symbol| if symbol == empty { 0 } else { weights[cell] };
    let total = WeightedSum::new(facts.layout(), |var| var < weights.len(), weight);
    Some(InadmissibleHeuristic::new("compactness", move |state| Ok(total.of(state) as Cost)))
}

/// The sum of a quadratic in each symbol's distance from its goal cell. That overestimates, but favours moving the
/// symbols that are furthest behind.
pub fn stragglers<'a, W: PackedState>(facts: &Facts) -> Option<InadmissibleHeuristic<'a, W>> {
    let to_goal = distances(facts.relaxed(), facts.counts(), Metric::Distance)?.pop()?;
    if to_goal.weights.iter().flatten().all(|&weight| weight <= 1) {
        return None;
    }
    let weight = |cell: Var, symbol| {
        let distance = to_goal.weights[cell][facts.layout().code(cell, symbol) as usize];
        if distance < STRANDED { distance * (distance + 3) } else { STRANDED }
    };
    let total = WeightedSum::new(facts.layout(), |var| var < to_goal.weights.len(), weight);
    Some(InadmissibleHeuristic::new("stragglers", move |state| Ok(total.of(state) as Cost)))
}

/// The goal-count heuristic: the tests of the nearest goal that fail, plus the amounts by which its comparisons miss.
/// It is inadmissible, since one move may meet several of them.
pub fn shortfall<'a, W: PackedState>(facts: &'a Facts) -> InadmissibleHeuristic<'a, W> {
    InadmissibleHeuristic::new("shortfall", move |state| {
        Ok(goal_count(&facts.relaxed().model, &facts.layout().unpack(state)))
    })
}

/// The value of [`shortfall`] in a state that is not packed.
pub fn goal_count(model: &Model, state: &State) -> Cost {
    let shortfalls = model.goals.iter().map(|goal| {
        let failed = goal.tests.iter().filter(|test| !test.values.contains(state.values[test.var])).count();
        gap(&goal.condition, &model.reader(state)).saturating_add(failed as Cost)
    });
    shortfalls.min().unwrap_or(0)
}

/// How far a condition is from holding. What cannot be computed counts as 1, and is left for the goal test to report.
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
