//! Finding an order in which a set of actions can be made, on the plain model.
//!
//! Nearly always, making whichever action is allowed next gets through. If it does not, a depth-first search tries the
//! other orders. Its states are the subsets of the actions, so it gives up on a large set.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::actions::{Action, ActionId, Actions};
use crate::engine::search::Halt;
use crate::language::model::{Condition, Cost, EvaluationError, Model, Playthrough, State};

pub enum Ordering {
    Found(Vec<ActionId>),
    Impossible,
    /// Too many orders were tried.
    Unknown,
}

/// Whether the action is the case of its move that applies in the state. Another case would do something else.
fn is_the_case(action: &Action, state: &State) -> bool {
    let passes = |condition: &Condition| match condition {
        Condition::Holds(var, values) => values.contains(state.values[*var]),
        _ => true,
    };
    action.changes.iter().all(|change| state.values[change.var] == change.from)
        && action.conditions.iter().all(passes)
}

fn was_made(result: Result<Option<Cost>, EvaluationError>) -> Result<bool, Halt> {
    result.map(|cost| cost.is_some()).map_err(|error| Halt::Fault(Box::new(error.state)))
}

/// Goes through the actions again and again, making each that is allowed. `None` if some are left over.
pub fn greedily(
    model: &Model,
    actions: &Actions,
    chosen: &[ActionId],
) -> Result<Option<Vec<ActionId>>, Halt> {
    let mut play = Playthrough::new(model, model.start.clone());
    let (mut order, mut waiting) = (Vec::new(), chosen.to_vec());
    while !waiting.is_empty() {
        let made_before = order.len();
        for id in std::mem::take(&mut waiting) {
            let action = &actions.all[id];
            if is_the_case(action, play.state()) && was_made(play.advance(action.origin))? {
                order.push(id)
            } else {
                waiting.push(id)
            }
        }
        if order.len() == made_before {
            return Ok(None);
        }
    }
    Ok(Some(order))
}

/// Tries the orders, beginning with the given one, until it has met so many dead ends.
pub fn by_search(
    model: &Model,
    actions: &Actions,
    chosen: &[ActionId],
    max_dead_ends: usize,
) -> Result<Ordering, Halt> {
    let mut dead_ends: HashSet<FixedBitSet> = HashSet::default();
    let mut made = FixedBitSet::with_capacity(chosen.len());
    // The position in `chosen` of each action so far, with the state before it.
    let mut path: Vec<(usize, State)> = Vec::new();
    let (mut state, mut next) = (model.start.clone(), 0);
    while path.len() < chosen.len() {
        let Some(position) = (next..chosen.len()).find(|&position| !made[position]) else {
            dead_ends.insert(made.clone());
            let Some((last, before)) = path.pop() else { return Ok(Ordering::Impossible) };
            if dead_ends.len() > max_dead_ends {
                return Ok(Ordering::Unknown);
            }
            made.remove(last);
            (state, next) = (before, last + 1);
            continue;
        };
        made.insert(position);
        let (action, mut after) = (&actions.all[chosen[position]], state.clone());
        if !dead_ends.contains(&made)
            && is_the_case(action, &state)
            && was_made(model.advance(&mut after, action.origin))?
        {
            path.push((position, std::mem::replace(&mut state, after)));
            next = 0;
        } else {
            made.remove(position);
            next = position + 1;
        }
    }
    Ok(Ordering::Found(path.iter().map(|&(position, _)| chosen[position]).collect()))
}
