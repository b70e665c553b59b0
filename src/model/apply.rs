//! The slow, obvious meaning of a move, against which every answer is replayed.

use super::{Cost, Fault, Model, MoveId, Reader, Source, State, Symbols, Test, Value, Var, next_in_cycle};

/// A fault, with the statement and the state in which it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mishap {
    pub fault: Fault,
    pub culprit: Culprit,
    pub state: State,
}

/// A position in the model's list of moves, goals, `never`s or heuristics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Culprit {
    Move(MoveId),
    Goal(usize),
    Never(usize),
    Heuristic(usize),
}

struct Plain<'a>(&'a Symbols, &'a State);

impl Reader for Plain<'_> {
    fn value(&self, var: Var) -> Value {
        self.1.values[var]
    }

    fn symbols(&self) -> &Symbols {
        self.0
    }
}

impl State {
    pub(crate) fn passes(&self, tests: &[Test]) -> bool {
        tests.iter().all(|test| test.values.contains(self.values[test.var]))
    }

    fn blame(&self, culprit: Culprit) -> impl Fn(Fault) -> Mishap {
        move |fault| Mishap { fault, culprit, state: self.clone() }
    }
}

impl Model {
    pub fn reader<'a>(&'a self, state: &'a State) -> impl Reader + 'a {
        Plain(&self.symbols, state)
    }

    /// The state after a move and the move's cost, or `None` if the move is not allowed here.
    pub fn apply(&self, state: &State, id: MoveId) -> Result<Option<(State, Cost)>, Mishap> {
        let (the_move, before, blame) = (&self.moves[id], self.reader(state), state.blame(Culprit::Move(id)));
        if !state.passes(&the_move.tests) || !the_move.guard.holds(&before).map_err(&blame)? {
            return Ok(None);
        }
        let mut next = state.clone();
        for write in &the_move.writes {
            next.values[write.var] = match &write.source {
                Source::Constant(value) => *value,
                Source::Copy(cell) => state.values[*cell],
                Source::Cycle(cycle) => next_in_cycle(cycle, state.values[write.var]),
                Source::Compute(expr) => expr.evaluate_number(&before).map_err(&blame)?,
            };
        }
        let counts = &next.values[self.cell_count()..];
        if !self.counters.iter().zip(counts).all(|(counter, count)| counter.range.contains(count)) {
            return Ok(None);
        }
        let cost = the_move.cost.evaluate_number(&before).map_err(&blame)?;
        let cost = Cost::try_from(cost).map_err(|_| blame(Fault::NegativeCost(cost)))?;
        let allowed = next != *state && self.broken_never(&next)?.is_none();
        Ok(allowed.then_some((next, cost)))
    }

    /// Every move that is allowed in the state, in order, with where it leads and what it costs.
    pub fn successors(&self, state: &State) -> Result<Vec<(MoveId, State, Cost)>, Mishap> {
        let successor = |id| Ok(self.apply(state, id)?.map(|(next, cost)| (id, next, cost)));
        (0..self.moves.len()).filter_map(|id| successor(id).transpose()).collect()
    }

    pub fn is_goal(&self, state: &State) -> Result<bool, Mishap> {
        for (index, goal) in self.goals.iter().enumerate() {
            let blame = state.blame(Culprit::Goal(index));
            if state.passes(&goal.tests) && goal.condition.holds(&self.reader(state)).map_err(blame)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first `never` that the state meets.
    pub fn broken_never(&self, state: &State) -> Result<Option<usize>, Mishap> {
        for (index, never) in self.nevers.iter().enumerate() {
            if never.condition.holds(&self.reader(state)).map_err(state.blame(Culprit::Never(index)))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// The value of the author's heuristic with this position.
    pub fn estimate(&self, index: usize, state: &State) -> Result<i64, Mishap> {
        let value = self.heuristics[index].value.evaluate_number(&self.reader(state));
        value.map_err(state.blame(Culprit::Heuristic(index)))
    }
}
