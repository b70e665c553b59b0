//! The [`Task`] itself, and the questions that any analysis may ask of it.

use std::cell::Cell;
use std::sync::Arc;

use super::domains::Domain;
use super::partial_evaluation::{PartialEvaluator, allowed};
use crate::language::model::{Condition, Cost, Expr, Model, Move, MoveId, Moves, Value, Var};

/// A model that behaves exactly like the compiled one in every state within `domains`.
///
/// Moves that can never fire are gone. A move whose guard, cost or counters read a few variables is
/// split into one move for each case, in which they are constants. Conditions such as `?t != '_'`
/// and `count(o at row) == 0` have become tests, in goals too. A write that cannot change its
/// variable is gone, and a copy of a known symbol is a constant. The same goes for follow-ups.
///
/// Analyses take one of its [views](super::views), and not the task itself.
#[derive(Clone, Debug)]
pub struct Task {
    pub model: Model,
    /// For each move, the compiled move that it is a case of.
    pub origins: Vec<MoveId>,
    /// For each variable, the values that it can ever hold.
    pub domains: Vec<Domain>,
}

impl Task {
    /// The variables that can hold more than one value, in ascending order.
    pub fn changing_variables(&self) -> impl Iterator<Item = Var> + '_ {
        (0..self.domains.len()).filter(|&var| self.domains[var].size() > 1)
    }

    /// The values that `var` can hold where the move applies.
    pub fn allowed<'a>(&'a self, the_move: &'a Move, var: Var) -> impl Iterator<Item = Value> + Clone + 'a {
        allowed(&self.domains, &the_move.tests, var)
    }

    /// Sorts the moves by the ranks of their rules.
    pub fn order_rules(&mut self, ranks: &[usize]) {
        let mut moves: Vec<_> = self.model.moves.iter().cloned().zip(self.origins.iter().copied()).collect();
        moves.sort_by_cached_key(|(the_move, _)| ranks[the_move.label.rule]);
        let (moves, origins): (Vec<_>, _) = moves.into_iter().unzip();
        (self.model.moves, self.origins) = (moves.into(), origins);
    }

    /// Makes every move cost 1, whatever follows it.
    pub fn count_moves(&mut self) {
        let at_cost = |moves: &Moves, cost| -> Moves {
            moves.iter().map(|the_move| Move { cost: Expr::number(cost), ..the_move.clone() }).collect()
        };
        if !self.model.has_costs() {
            return;
        }
        self.model.moves = at_cost(&self.model.moves, 1);
        let steps =
            Arc::make_mut(&mut self.model.follow_ups).stages.iter_mut().flat_map(|stage| &mut stage.steps);
        for step in steps {
            step.rewrites = at_cost(&step.rewrites, 0);
        }
    }

    /// Whether evaluating the condition could fail in some state, as by a division by zero.
    pub fn can_fault(&self, condition: &Condition) -> bool {
        let fuel = Cell::new(0);
        PartialEvaluator { symbols: &self.model.symbols, domains: &self.domains, tests: &[], fuel: &fuel }
            .can_fault(condition)
    }

    /// A cost that the move is never below.
    pub fn least_cost(&self, the_move: &Move) -> Cost {
        let fuel = Cell::new(0);
        let known = PartialEvaluator {
            symbols: &self.model.symbols,
            domains: &self.domains,
            tests: &the_move.tests,
            fuel: &fuel,
        };
        known.range(&the_move.cost).map_or(0, |(least, _)| least.max(0) as Cost)
    }

    /// What every move costs, if they all cost the same.
    pub fn uniform_cost(&self) -> Option<Cost> {
        let mut follow_ups = self.model.rewrites().skip(self.model.moves.len());
        if follow_ups.any(|rewrite| rewrite.cost.as_number() != Some(0)) {
            return None;
        }
        let mut costs = self.model.moves.iter().map(|the_move| the_move.cost.as_number());
        let first = costs.next().unwrap_or(Some(1))?;
        costs.all(|cost| cost == Some(first)).then(|| Cost::try_from(first).ok())?
    }
}
