//! Pairs of moves that a search need not try, because fewer or earlier moves do the same.
//!
//! Of the cheapest solutions, take those with the fewest moves, and of them the first in the order of
//! the moves. It holds no such pair, so a depth-first search that skips them all still finds it.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use itertools::Itertools;

use super::Finding;
use crate::engine::task::views::Exact;
use crate::language::model::{Condition, Move, MoveId, Source, Value, Var};

/// The most moves times the writes of all moves that are worked through.
const MAX_WORK: usize = 1_500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pair {
    Needed,
    /// The second move takes the first one back.
    Undoes,
    /// One move does what the two do, at no more cost.
    Merges,
    /// The same two moves in the other order, which is tried first, do the same.
    Commutes,
}

#[derive(Debug, Default)]
pub struct Sequences {
    moves: usize,
    pairs: Vec<Pair>,
    /// Every move can always be taken back by one move.
    pub reversible: bool,
}

/// What a variable holds, in terms of the state before the moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holding {
    Known(Value),
    Former(Var),
}

/// The variables that change, ascending.
type Outcome = Vec<(Var, Holding)>;

impl Sequences {
    pub fn new(exact: &Exact) -> Self {
        let moves = &exact.model.moves;
        let steps_per_move = moves.iter().map(|the_move| the_move.writes.len() + 1).sum();
        if moves.len().saturating_mul(steps_per_move) > MAX_WORK {
            return Self::default();
        }
        let footprints: Vec<_> =
            moves.iter().map(|the_move| footprint(the_move, exact.model.var_count())).collect();
        let mut singles: HashMap<Outcome, i64> = HashMap::default();
        for (the_move, cost) in
            moves.iter().filter_map(|the_move| Some((the_move, unconditional_cost(the_move)?)))
        {
            if let Some(outcome) =
                the_move.writes.iter().map(|write| Some((write.var, after(the_move, write.var)?))).collect()
            {
                singles.entry(outcome).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
            }
        }
        let judge = |(first_id, first): (MoveId, &Move), (second_id, second): (MoveId, &Move)| {
            let may_swap = second_id < first_id && exact.model.nevers.is_empty();
            let ((first_writes, first_uses), (second_writes, second_uses)) =
                (&footprints[first_id], &footprints[second_id]);
            if first_writes.is_disjoint(second_uses) && second_writes.is_disjoint(first_uses) {
                return if may_swap { Pair::Commutes } else { Pair::Needed };
            }
            let Some(outcome) = compose(first, second) else { return Pair::Needed };
            let cost = exact.least_cost(first).saturating_add(exact.least_cost(second));
            let both_free = unconditional_cost(first).and(unconditional_cost(second)).is_some();
            if outcome.is_empty() {
                Pair::Undoes
            } else if singles.get(&outcome).is_some_and(|&single| single as u64 <= cost) {
                Pair::Merges
            } else if may_swap && both_free && compose(second, first) == Some(outcome) {
                Pair::Commutes
            } else {
                Pair::Needed
            }
        };
        let numbered = || moves.iter().enumerate();
        let pairs: Vec<Pair> =
            numbered().cartesian_product(numbered()).map(|(first, second)| judge(first, second)).collect();
        let reversible = numbered().all(|(id, first)| {
            let mut followers = moves.iter().zip(&pairs[id * moves.len()..]);
            followers.any(|(second, &pair)| pair == Pair::Undoes && always_follows(exact, first, second))
        });
        Self { moves: moves.len(), pairs, reversible }
    }

    #[inline]
    pub fn pair(&self, first: MoveId, second: MoveId) -> Pair {
        self.pairs.get(first * self.moves + second).copied().unwrap_or(Pair::Needed)
    }

    pub fn finding(&self) -> Finding {
        let count = |kind| self.pairs.iter().filter(|&&pair| pair == kind).count();
        let [undoing, merging, commuting] = [Pair::Undoes, Pair::Merges, Pair::Commutes].map(count);
        let applies = undoing + merging + commuting > 0;
        let text = match (applies, self.pairs.is_empty()) {
            (true, _) => format!(
                "Depth-first methods can skip {undoing} pairs of moves in which the second would undo the first, \
                 {merging} that one move replaces, and {commuting} that work as well in the other order."
            ),
            (false, true) => "There are too many moves, or none, to compare in pairs.".to_owned(),
            (false, false) => {
                "No two moves were shown to undo each other, merge into one or commute.".to_owned()
            }
        };
        Finding { topic: "Redundant moves", applies, text }
    }
}

/// The variables that the move writes, and those that it reads or writes.
fn footprint(the_move: &Move, vars: usize) -> (FixedBitSet, FixedBitSet) {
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
    (writes, uses)
}

/// The cost of a move that applies in every state.
fn unconditional_cost(the_move: &Move) -> Option<i64> {
    the_move
        .cost
        .as_number()
        .filter(|&cost| cost >= 0 && the_move.tests.is_empty() && the_move.guard == Condition::TRUE)
}

fn before(the_move: &Move, var: Var) -> Holding {
    the_move.needs(var).map_or(Holding::Former(var), Holding::Known)
}

fn after(the_move: &Move, var: Var) -> Option<Holding> {
    match the_move.write_to(var) {
        None => Some(before(the_move, var)),
        Some(Source::Constant(value)) => Some(Holding::Known(*value)),
        Some(Source::Copy(cell)) => Some(before(the_move, *cell)),
        Some(Source::Cycle(_) | Source::Compute(_)) => None,
    }
}

fn compose(first: &Move, second: &Move) -> Option<Outcome> {
    let written =
        first.writes.iter().map(|write| write.var).merge(second.writes.iter().map(|write| write.var));
    let mut outcome = Vec::new();
    for var in written.dedup() {
        let holding = match (first.write_to(var), second.write_to(var)) {
            (Some(Source::Cycle(there)), Some(Source::Cycle(back)))
                if there.iter().eq(back.iter().rev()) || (there.len() == 2 && there == back) =>
            {
                continue;
            }
            (_, None) => after(first, var)?,
            (_, Some(Source::Constant(value))) => Holding::Known(*value),
            (_, Some(Source::Copy(cell))) => after(first, *cell)?,
            (_, Some(Source::Cycle(_) | Source::Compute(_))) => return None,
        };
        if holding != before(first, var) {
            outcome.push((var, holding));
        }
    }
    Some(outcome)
}

fn always_follows(exact: &Exact, first: &Move, second: &Move) -> bool {
    second.guard == Condition::TRUE
        && second.tests.iter().all(|test| match after(first, test.var) {
            Some(Holding::Known(value)) => test.values.contains(value),
            Some(Holding::Former(var)) => exact.allowed(first, var).all(|value| test.values.contains(value)),
            None => false,
        })
}
