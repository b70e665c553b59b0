//! Move pruning for pairs of moves: those that a search need not try, because fewer or earlier moves do the same.
//!
//! Each pair is composed symbolically, in terms of the state before it. It is redundant if it changes nothing, if one
//! move does the same, or if it commutes and its other order comes first.
//!
//! An optimal solution always survives. Among the cheapest solutions, take the shortest, and among those the first in
//! the order of the moves: it contains no redundant pair.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use itertools::Itertools;

use super::Finding;
use crate::engine::task::views::Exact;
use crate::language::model::{Condition, Move, MoveId, Source, Value, Var};

/// The analysis is skipped if the number of moves, times the writes of all moves, is more than this.
const MAX_WORK: usize = 1_500_000;

/// Whether one move is worth trying straight after another, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Redundancy {
    /// The pair must be tried.
    None,
    /// The second move takes the first one back.
    Undoes,
    /// One move does what the two do, at no more cost.
    Merges,
    /// The same two moves in the other order, which is tried first, do the same.
    Commutes,
}

/// The verdict on every ordered pair of moves. If there were too many to compare, every pair is needed.
#[derive(Debug, Default)]
pub struct MovePairs {
    moves: usize,
    pairs: Vec<Redundancy>,
    /// Every move can always be taken back by one move.
    pub reversible: bool,
}

/// What a variable holds, in terms of the state before the moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SymbolicValue {
    Known(Value),
    Former(Var),
}

/// The effect of some moves: each variable that they change, in ascending order, with what it then holds.
type Outcome = Vec<(Var, SymbolicValue)>;

impl MovePairs {
    pub fn new(exact: &Exact) -> Self {
        let moves = &exact.model.moves;
        let steps_per_move = moves.iter().map(|the_move| the_move.writes.len() + 1).sum();
        if moves.len().saturating_mul(steps_per_move) > MAX_WORK {
            return Self::default();
        }
        let classifier = Classifier::new(exact);
        let ids = || 0..moves.len();
        let pairs: Vec<Redundancy> = ids()
            .cartesian_product(ids())
            .map(|(first, second)| classifier.classify(first, second))
            .collect();
        let reversible = moves.iter().enumerate().all(|(id, first)| {
            let mut followers = moves.iter().zip(&pairs[id * moves.len()..]);
            followers
                .any(|(second, &pair)| pair == Redundancy::Undoes && always_follows(exact, first, second))
        });
        Self { moves: moves.len(), pairs, reversible }
    }

    #[inline]
    pub fn pair(&self, first: MoveId, second: MoveId) -> Redundancy {
        self.pairs.get(first * self.moves + second).copied().unwrap_or(Redundancy::None)
    }

    pub fn finding(&self) -> Finding {
        let count = |kind| self.pairs.iter().filter(|&&pair| pair == kind).count();
        let [undoing, merging, commuting] =
            [Redundancy::Undoes, Redundancy::Merges, Redundancy::Commutes].map(count);
        let applies = undoing + merging + commuting > 0;
        let text = if applies {
            format!(
                "Depth-first methods can skip {undoing} pairs of moves in which the second would undo the first, \
                 {merging} that one move replaces, and {commuting} that work as well in the other order."
            )
        } else if self.pairs.is_empty() {
            "There are too many moves, or none, to compare in pairs.".to_owned()
        } else {
            "No two moves were shown to undo each other, merge into one or commute.".to_owned()
        };
        Finding { topic: "Redundant moves", applies, text }
    }
}

struct Classifier<'a> {
    exact: &'a Exact,
    /// For each move.
    accesses: Vec<Access>,
    /// The outcome of each move that applies in every state, with the least cost of such a move.
    single_moves: HashMap<Outcome, i64>,
}

impl<'a> Classifier<'a> {
    fn new(exact: &'a Exact) -> Self {
        let moves = &exact.model.moves;
        let accesses = moves.iter().map(|the_move| access(the_move, exact.model.var_count())).collect();
        let mut single_moves: HashMap<Outcome, i64> = HashMap::default();
        for the_move in moves.iter() {
            let Some(cost) = unconditional_cost(the_move) else { continue };
            let outcome: Option<Outcome> =
                the_move.writes.iter().map(|write| Some((write.var, after(the_move, write.var)?))).collect();
            if let Some(outcome) = outcome {
                let least = single_moves.entry(outcome).or_insert(cost);
                *least = cost.min(*least);
            }
        }
        Self { exact, accesses, single_moves }
    }

    fn classify(&self, first_id: MoveId, second_id: MoveId) -> Redundancy {
        let exact = self.exact;
        let (first, second) = (&exact.model.moves[first_id], &exact.model.moves[second_id]);
        // The other order passes through another state, which a `never` might forbid.
        let may_swap = second_id < first_id && exact.model.nevers.is_empty();
        if self.accesses[first_id].is_independent_of(&self.accesses[second_id]) {
            return if may_swap { Redundancy::Commutes } else { Redundancy::None };
        }
        let Some(outcome) = compose(first, second) else { return Redundancy::None };
        let cost = exact.least_cost(first).saturating_add(exact.least_cost(second));
        let both_always_apply = unconditional_cost(first).is_some() && unconditional_cost(second).is_some();
        if outcome.is_empty() {
            Redundancy::Undoes
        } else if self.single_moves.get(&outcome).is_some_and(|&single| single as u64 <= cost) {
            Redundancy::Merges
        } else if may_swap && both_always_apply && compose(second, first) == Some(outcome) {
            Redundancy::Commutes
        } else {
            Redundancy::None
        }
    }
}

/// The variables that a move touches.
struct Access {
    writes: FixedBitSet,
    /// Those that it reads or writes.
    uses: FixedBitSet,
}

impl Access {
    fn is_independent_of(&self, other: &Self) -> bool {
        self.writes.is_disjoint(&other.uses) && other.writes.is_disjoint(&self.uses)
    }
}

fn access(the_move: &Move, vars: usize) -> Access {
    let mut writes = FixedBitSet::with_capacity(vars);
    writes.extend(the_move.writes.iter().map(|write| write.var));
    let mut uses = writes.clone();
    let read = &mut |var| uses.insert(var);
    for test in &the_move.tests {
        read(test.var);
    }
    the_move.guard.reads(read);
    the_move.cost.reads(read);
    for write in &the_move.writes {
        match &write.source {
            Source::Copy(cell) => read(*cell),
            Source::Compute(expr) => expr.reads(read),
            Source::Constant(_) | Source::Cycle(_) => {}
        }
    }
    Access { writes, uses }
}

/// The cost of a move that applies in every state.
fn unconditional_cost(the_move: &Move) -> Option<i64> {
    the_move
        .cost
        .as_number()
        .filter(|&cost| cost >= 0 && the_move.tests.is_empty() && the_move.guard == Condition::TRUE)
}

/// What the variable holds before the move, which is known if the move tests for one value.
fn before(the_move: &Move, var: Var) -> SymbolicValue {
    the_move.needs(var).map_or(SymbolicValue::Former(var), SymbolicValue::Known)
}

/// What the variable holds after the move. Returns `None` if it is cycled or computed.
fn after(the_move: &Move, var: Var) -> Option<SymbolicValue> {
    match the_move.write_to(var) {
        None => Some(before(the_move, var)),
        Some(Source::Constant(value)) => Some(SymbolicValue::Known(*value)),
        Some(Source::Copy(cell)) => Some(before(the_move, *cell)),
        Some(Source::Cycle(_) | Source::Compute(_)) => None,
    }
}

/// The effect of making both moves in turn. Returns `None` if it cannot be expressed.
fn compose(first: &Move, second: &Move) -> Option<Outcome> {
    let written =
        first.writes.iter().map(|write| write.var).merge(second.writes.iter().map(|write| write.var));
    let mut outcome = Vec::new();
    for var in written.dedup() {
        let value = match (first.write_to(var), second.write_to(var)) {
            (Some(Source::Cycle(there)), Some(Source::Cycle(back)))
                if there.iter().eq(back.iter().rev()) || (there.len() == 2 && there == back) =>
            {
                continue;
            }
            (_, None) => after(first, var)?,
            (_, Some(Source::Constant(value))) => SymbolicValue::Known(*value),
            (_, Some(Source::Copy(cell))) => after(first, *cell)?,
            (_, Some(Source::Cycle(_) | Source::Compute(_))) => return None,
        };
        if value != before(first, var) {
            outcome.push((var, value));
        }
    }
    Some(outcome)
}

/// Whether `second` applies in every state that `first` can lead to.
fn always_follows(exact: &Exact, first: &Move, second: &Move) -> bool {
    second.guard == Condition::TRUE
        && second.tests.iter().all(|test| match after(first, test.var) {
            Some(SymbolicValue::Known(value)) => test.values.contains(value),
            Some(SymbolicValue::Former(var)) => {
                exact.allowed(first, var).all(|value| test.values.contains(value))
            }
            None => false,
        })
}
