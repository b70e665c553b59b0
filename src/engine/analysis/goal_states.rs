//! The goal states, listed, when there are few.

use std::hash::Hash;

use itertools::Itertools;

use super::sums::{Filling, StepLimit, Target, Unfinished, targets};
use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Goal, State};

/// Values tried, and values copied into finished states.
const MAX_WORK: usize = 4_000_000;

/// Every goal state that has the right `counts` of symbols, or `None` if there may be more than `most`.
pub fn goal_states(relaxed: &Relaxed, counts: &[Option<usize>], most: usize) -> Option<Vec<State>> {
    goal_states_as(State::clone, relaxed, counts, most, MAX_WORK)
}

/// As [`goal_states`], for a longer list: each state is kept in the form that `store` gives it.
pub fn goal_states_as<T: Clone + Eq + Hash>(
    store: impl Fn(&State) -> T,
    relaxed: &Relaxed,
    counts: &[Option<usize>],
    most: usize,
    most_work: usize,
) -> Option<Vec<T>> {
    let model = &relaxed.model;
    let mut list = List { states: Vec::new(), most };
    let step_limit = &mut StepLimit::new(most_work, None);
    for goal in &model.goals {
        let Some(mut target) = spelled_out(relaxed, goal).ok()? else { continue };
        let mut counts = counts.to_vec();
        // Other tallies would slow every step, so they are left to the test of the finished state.
        for (symbol, count) in target.tallies.drain(..).filter_map(|it| it.symbol_count(model.cell_count())) {
            counts[symbol as usize].get_or_insert(count);
        }
        let filling = Filling::new(&target, &model.start, |_| true).ok()?;
        let visit = |state: &State| {
            // A state in which the goal cannot be computed is either unreachable, or an error anyway.
            if model.is_goal(state) == Ok(true) && model.broken_never(state) == Ok(None) {
                list.push(store(state))?;
            }
            Ok(())
        };
        filling.with_counts(model.cell_count(), &counts).for_each(step_limit, visit).ok()?;
    }
    Some(list.without_repeats())
}

/// The states of all the targets, if they are at most `most`. Every goal state is among them.
pub fn target_states(
    relaxed: &Relaxed,
    most: usize,
    step_limit: &mut StepLimit,
) -> Result<Vec<State>, Unfinished> {
    let model = &relaxed.model;
    let mut list = List { states: Vec::new(), most };
    for target in targets(model, &relaxed.domains, step_limit)? {
        Filling::new(&target, &model.start, |_| true)?
            .for_each(step_limit, |state| list.push(state.clone()))?;
    }
    Ok(list.without_repeats())
}

/// The goal as one target, with the values of even the widest counters. `None` if it cannot be met.
fn spelled_out(relaxed: &Relaxed, goal: &Goal) -> Result<Option<Target>, Unfinished> {
    let step_limit = &mut StepLimit::new(4 * MAX_WORK, None);
    let Some(mut target) = Target::around(goal, &relaxed.model, &relaxed.domains, step_limit)? else {
        return Ok(None);
    };
    let mut room = MAX_WORK;
    for (var, values) in target.allowed.iter_mut().enumerate() {
        if values.is_empty() {
            values.extend(allowed(&relaxed.domains, &goal.tests, var).take(room + 1));
        }
        room = room.checked_sub(values.len()).ok_or(Unfinished::TooLarge)?;
    }
    Ok(Some(target))
}

struct List<T> {
    states: Vec<T>,
    most: usize,
}

impl<T: Clone + Eq + Hash> List<T> {
    fn push(&mut self, state: T) -> Result<(), Unfinished> {
        if self.states.len() == self.most {
            return Err(Unfinished::TooLarge);
        }
        self.states.push(state);
        Ok(())
    }

    fn without_repeats(self) -> Vec<T> {
        self.states.into_iter().inspect(|_| checkpoint::spend(8)).unique().collect()
    }
}
