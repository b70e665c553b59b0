//! Lists the goal states, when there are few, for backward search and for making boards.
//!
//! Each goal is turned into a [`GoalRegion`], whose states are enumerated and then tested against the goal itself.

use std::hash::Hash;

use itertools::Itertools;

use super::sums::{GoalRegion, RegionStates, StepLimit, Unfinished, goal_regions};
use crate::engine::task::partial_evaluation::allowed;
use crate::engine::task::views::Relaxed;
use crate::language::checkpoint;
use crate::language::model::{Goal, State};

/// The steps allowed, where a step tries one value or copies one into a finished state.
const MAX_WORK: usize = 4_000_000;

/// Every goal state that has the right `counts` of symbols, or `None` if there may be more than `max_count`.
pub fn goal_states(relaxed: &Relaxed, counts: &[Option<usize>], max_count: usize) -> Option<Vec<State>> {
    goal_states_as(State::clone, relaxed, counts, max_count, MAX_WORK)
}

/// As [`goal_states`], for a longer list: each state is kept in the form that `store` gives it.
pub fn goal_states_as<T: Clone + Eq + Hash>(
    store: impl Fn(&State) -> T,
    relaxed: &Relaxed,
    counts: &[Option<usize>],
    max_count: usize,
    max_work: usize,
) -> Option<Vec<T>> {
    let model = &relaxed.model;
    let mut list = CappedList { states: Vec::new(), max_count };
    let step_limit = &mut StepLimit::new(max_work, None);
    for goal in model.goals.iter() {
        let Some(mut region) = listed_region(relaxed, goal).ok()? else { continue };
        let mut counts = counts.to_vec();
        // Only counts of one symbol over the whole board prune the enumeration. Others would slow every step, so
        // they are left to the test of the finished state.
        for (symbol, count) in
            region.count_ranges.drain(..).filter_map(|range| range.symbol_count(model.cell_count()))
        {
            counts[symbol as usize].get_or_insert(count);
        }
        let filling = RegionStates::new(&region, &model.start, |_| true).ok()?;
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

/// The states of all goal regions, if there are at most `max_count`. Every goal state is among them.
pub fn region_states(
    relaxed: &Relaxed,
    max_count: usize,
    step_limit: &mut StepLimit,
) -> Result<Vec<State>, Unfinished> {
    let model = &relaxed.model;
    let mut list = CappedList { states: Vec::new(), max_count };
    for region in goal_regions(model, &relaxed.domains, step_limit)? {
        RegionStates::new(&region, &model.start, |_| true)?
            .for_each(step_limit, |state| list.push(state.clone()))?;
    }
    Ok(list.without_repeats())
}

/// The goal as one region, with the values of even the widest counters listed. `None` if it cannot be met.
fn listed_region(relaxed: &Relaxed, goal: &Goal) -> Result<Option<GoalRegion>, Unfinished> {
    let step_limit = &mut StepLimit::new(4 * MAX_WORK, None);
    let Some(mut region) = GoalRegion::enclosing(goal, &relaxed.model, &relaxed.domains, step_limit)? else {
        return Ok(None);
    };
    let mut room = MAX_WORK;
    for (var, values) in region.allowed.iter_mut().enumerate() {
        if values.is_empty() {
            values.extend(allowed(&relaxed.domains, &goal.tests, var).take(room + 1));
        }
        room = room.checked_sub(values.len()).ok_or(Unfinished::TooLarge)?;
    }
    Ok(Some(region))
}

struct CappedList<T> {
    states: Vec<T>,
    max_count: usize,
}

impl<T: Clone + Eq + Hash> CappedList<T> {
    fn push(&mut self, state: T) -> Result<(), Unfinished> {
        if self.states.len() == self.max_count {
            return Err(Unfinished::TooLarge);
        }
        self.states.push(state);
        Ok(())
    }

    fn without_repeats(self) -> Vec<T> {
        self.states.into_iter().inspect(|_| checkpoint::spend(8)).unique().collect()
    }
}
