//! The goal states, listed, when there are few.

use std::hash::Hash;

use itertools::Itertools;

use super::fold::allowed;
use super::simplify::Simplified;
use crate::checkpoint;
use crate::model::{Comparison, Condition, Expr, Goal, State, Value};

/// Values tried, and values copied into finished states.
const MOST_WORK: usize = 4_000_000;

/// Every goal state that has the right `counts` of symbols, or `None` if there may be more than `most`.
pub fn goal_states(simple: &Simplified, counts: &[Option<usize>], most: usize) -> Option<Vec<State>> {
    goal_states_as(State::clone, simple, counts, most, MOST_WORK)
}

/// As [`goal_states`], for a longer list: each state is kept in the form that `store` gives it.
pub fn goal_states_as<T: Clone + Eq + Hash>(
    store: impl Fn(&State) -> T,
    simple: &Simplified,
    counts: &[Option<usize>],
    most: usize,
    most_work: usize,
) -> Option<Vec<T>> {
    let (mut states, mut work) = (Vec::new(), 0);
    for goal in &simple.model.goals {
        let mut filling = Filling::new(simple, goal, counts)?;
        while let Some(complete) = filling.advance() {
            work += if complete { filling.state.values.len() } else { 1 };
            // A state in which the goal cannot be computed is either unreachable, or an error anyway.
            let model = &simple.model;
            if complete
                && model.is_goal(&filling.state) == Ok(true)
                && model.broken_never(&filling.state) == Ok(None)
            {
                states.push(store(&filling.state));
            }
            if work > most_work || states.len() > most {
                return None;
            }
        }
    }
    Some(states.into_iter().inspect(|_| checkpoint::spend(8)).unique().collect())
}

/// Tries the values that a goal accepts, variable by variable, like an odometer.
struct Filling {
    state: State,
    choices: Vec<Vec<Value>>,
    /// For each variable filled so far, the position of its choice.
    chosen: Vec<usize>,
    /// The position of the next choice to try for the first unfilled variable.
    next: usize,
    cells: usize,
    /// For each symbol with a fixed count, how many more cells must get it.
    missing: Vec<Option<usize>>,
    missing_in_all: usize,
}

impl Filling {
    fn new(simple: &Simplified, goal: &Goal, counts: &[Option<usize>]) -> Option<Self> {
        let cells = simple.model.cell_count();
        let (mut choices, mut room) = (Vec::new(), MOST_WORK);
        for var in 0..simple.model.var_count() {
            choices.push(allowed(&simple.domains, &goal.tests, var).take(room + 1).collect::<Vec<_>>());
            room = room.checked_sub(choices[var].len())?;
        }
        let mut missing = counts.to_vec();
        let parts = if let Condition::All(parts) = &goal.condition {
            parts
        } else {
            std::slice::from_ref(&goal.condition)
        };
        for part in parts {
            if let Condition::Compare(Comparison::Equal, sides) = part
                && let [Expr::Count(count), wanted] = &**sides
                && let (Some(symbol), Some(wanted)) = (count.symbols.single(), wanted.as_number())
                && count.cells.len() == cells
                && count.like.is_empty()
                && !count.inverted
            {
                missing[symbol as usize].get_or_insert(wanted.clamp(0, cells as i64) as usize);
            }
        }
        let missing_in_all = missing.iter().flatten().sum();
        Some(Self {
            state: simple.model.start.clone(),
            choices,
            chosen: Vec::new(),
            next: 0,
            cells,
            missing,
            missing_in_all,
        })
    }

    /// Takes one step, and says whether the state is now complete. `None` once all have been tried.
    fn advance(&mut self) -> Option<bool> {
        checkpoint::spend(1);
        let var = self.chosen.len();
        let has_room = self.missing_in_all <= self.cells.saturating_sub(var);
        let Some(&value) =
            self.choices.get(var).and_then(|choices| choices.get(self.next)).filter(|_| has_room)
        else {
            self.next = self.chosen.pop()? + 1;
            if let Some(Some(missing)) =
                (var <= self.cells).then(|| &mut self.missing[self.state.values[var - 1] as usize])
            {
                *missing += 1;
                self.missing_in_all += 1;
            }
            return Some(false);
        };
        if let Some(Some(missing)) = (var < self.cells).then(|| &mut self.missing[value as usize]) {
            if *missing == 0 {
                self.next += 1;
                return Some(false);
            }
            *missing -= 1;
            self.missing_in_all -= 1;
        }
        self.state.values[var] = value;
        self.chosen.push(std::mem::take(&mut self.next));
        Some(self.chosen.len() == self.choices.len() && self.missing_in_all == 0)
    }
}
