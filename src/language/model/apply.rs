//! What a move does to a state, written to be obviously right and not to be fast. Every answer is replayed with it.
//!
//! A move applies if its tests and its guard hold, its counters stay in range, it changes something, and the result
//! breaks no `never`. All its writes read the state before the move.

use super::{
    Cost, Fault, Model, Move, MoveId, Placement, Reader, Source, State, Symbols, Test, Value, Var,
    next_in_cycle,
};
use crate::language::checkpoint;

/// A fault, with the statement and the state in which it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvaluationError {
    pub fault: Fault,
    pub culprit: Culprit,
    pub state: State,
}

/// A position in the model's list of moves, goals, `never`s or heuristics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Move(MoveId),
    /// A follow-up of a move, by the number that its label gives as the rule.
    Step {
        after: MoveId,
        step: usize,
    },
    Goal(usize),
    Never(usize),
    Heuristic(usize),
}

/// The new value of each variable that a move changes, in ascending order of variable.
pub type Changes = smallvec::SmallVec<[(Var, Value); 4]>;

pub(super) struct PlainReader<'a> {
    pub symbols: &'a Symbols,
    pub state: &'a State,
}

impl Reader for PlainReader<'_> {
    fn value(&self, var: Var) -> Value {
        self.state.values[var]
    }

    fn symbols(&self) -> &Symbols {
        self.symbols
    }
}

impl State {
    pub(crate) fn passes(&self, tests: &[Test]) -> bool {
        checkpoint::spend(1 + tests.len());
        tests.iter().all(|test| test.values.contains(self.values[test.var]))
    }

    pub(super) fn blame(&self, culprit: Culprit) -> impl Fn(Fault) -> EvaluationError {
        move |fault| EvaluationError { fault, culprit, state: self.clone() }
    }
}

impl Model {
    pub fn reader<'a>(&'a self, state: &'a State) -> impl Reader + 'a {
        PlainReader { symbols: &self.symbols, state }
    }

    /// The state after a move and the move's cost, or `None` if the move is not allowed here.
    pub fn apply(&self, state: &State, id: MoveId) -> Result<Option<(State, Cost)>, EvaluationError> {
        if !state.passes(&self.moves[id].tests) {
            return Ok(None);
        }
        checkpoint::spend(state.values.len());
        let mut next = state.clone();
        Ok(self.advance(&mut next, id)?.map(|cost| (next, cost)))
    }

    /// Makes a move in place and gives its cost. A move that is not allowed leaves the state as it is.
    pub fn advance(&self, state: &mut State, id: MoveId) -> Result<Option<Cost>, EvaluationError> {
        if !self.moves[id].stages.is_empty() {
            let Some((next, cost)) = self.play_out(state, id, None)? else { return Ok(None) };
            *state = next;
            return Ok(Some(cost));
        }
        self.advance_unless(state, id, |state, _| Ok(self.broken_never(state)?.is_some()))
    }

    /// The same for a move without follow-ups. `is_forbidden` is given the new state and the old values of what changed.
    pub(super) fn advance_unless(
        &self,
        state: &mut State,
        id: MoveId,
        is_forbidden: impl FnOnce(&State, &Changes) -> Result<bool, EvaluationError>,
    ) -> Result<Option<Cost>, EvaluationError> {
        let changes = self.changes(state, &self.moves[id]).map_err(state.blame(Culprit::Move(id)))?;
        let Some((mut changes, cost)) = changes.filter(|(changes, _)| !changes.is_empty()) else {
            return Ok(None);
        };
        // Exchanging the old and the new values makes the move, and exchanging them again undoes it.
        let exchange = |state: &mut State, changes: &mut Changes| {
            for (var, value) in changes {
                std::mem::swap(&mut state.values[*var], value);
            }
        };
        exchange(state, &mut changes);
        if is_forbidden(state, &changes)? {
            exchange(state, &mut changes);
            return Ok(None);
        }
        Ok(Some(cost))
    }

    /// The states that a move passes through: after its own change and after each round, except the last.
    #[cfg(any(feature = "fronts", test))]
    pub fn between(&self, state: &State, id: MoveId) -> Result<Vec<State>, EvaluationError> {
        let mut states = Vec::new();
        self.play_out(state, id, Some(&mut |state| states.push(state)))?;
        Ok(states)
    }

    /// A move with all its follow-ups.
    fn play_out(
        &self,
        state: &State,
        id: MoveId,
        before_round: Option<&mut dyn FnMut(State)>,
    ) -> Result<Option<(State, Cost)>, EvaluationError> {
        let blame = state.blame(Culprit::Move(id));
        let Some((changes, own_cost)) = self.changes(state, &self.moves[id]).map_err(&blame)? else {
            return Ok(None);
        };
        let mut next = state.clone();
        for (var, value) in changes {
            next.values[var] = value;
        }
        let cost = own_cost.checked_add(self.follow_up(&mut next, id, before_round)?);
        let cost = cost.ok_or_else(|| blame(Fault::Overflow))?;
        if next == *state || self.broken_never(&next)?.is_some() {
            return Ok(None);
        }
        Ok(Some((next, cost)))
    }

    /// The values that a ground move's own writes change, and its cost. `None` if it does not apply.
    fn changes(&self, state: &State, the_move: &Move) -> Result<Option<(Changes, Cost)>, Fault> {
        if !state.passes(&the_move.tests) {
            return Ok(None);
        }
        self.changes_at(&self.reader(state), the_move, Placement::default())
    }

    /// The same for a move whose tests pass, worked out in the order that the language gives.
    pub fn changes_at(
        &self,
        state: &impl Reader,
        prototype: &Move,
        placement: Placement,
    ) -> Result<Option<(Changes, Cost)>, Fault> {
        let before = placement.reader(state);
        if !prototype.guard.holds(&before)? {
            return Ok(None);
        }
        let mut changes = Changes::new();
        for write in &prototype.writes {
            let var = placement.target(write);
            let value = match &write.source {
                Source::Constant(value) => *value,
                Source::Copy(cell) => state.value(cell + placement.offset),
                Source::Cycle(cycle) => next_in_cycle(cycle, state.value(var)),
                Source::Compute(expr) => expr.evaluate_number(&before)?,
            };
            if value != state.value(var) {
                changes.push((var, value));
            }
        }
        if changes
            .iter()
            .any(|(var, value)| self.counter(*var).is_some_and(|counter| !counter.range.contains(value)))
        {
            return Ok(None);
        }
        let cost = prototype.cost.evaluate_number(&before)?;
        let cost = Cost::try_from(cost).map_err(|_| Fault::NegativeCost(cost))?;
        Ok(Some((changes, cost)))
    }

    /// Every move that is allowed in the state, in order, with where it leads and what it costs.
    pub fn successors(&self, state: &State) -> Result<Vec<(MoveId, State, Cost)>, EvaluationError> {
        let successor = |id| Ok(self.apply(state, id)?.map(|(next, cost)| (id, next, cost)));
        self.moves.matching(state).filter_map(|placed| successor(placed.id).transpose()).collect()
    }

    pub fn is_goal(&self, state: &State) -> Result<bool, EvaluationError> {
        for (index, goal) in self.goals.iter().enumerate() {
            let blame = state.blame(Culprit::Goal(index));
            if state.passes(&goal.tests) && goal.condition.holds(&self.reader(state)).map_err(blame)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first `never` that the state meets.
    pub fn broken_never(&self, state: &State) -> Result<Option<usize>, EvaluationError> {
        for (index, never) in self.nevers.iter().enumerate() {
            if never.condition.holds(&self.reader(state)).map_err(state.blame(Culprit::Never(index)))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The value of the author's heuristic with this position.
    pub fn estimate(&self, index: usize, state: &State) -> Result<i64, EvaluationError> {
        let value = self.heuristics[index].value.evaluate_number(&self.reader(state));
        value.map_err(state.blame(Culprit::Heuristic(index)))
    }
}
