//! A simplified model's moves and goals, run on packed states.

use std::sync::Arc;

use super::effect::{CycleTables, Effect};
use super::matcher::Matcher;
use super::tally::{PackedReader, Pattern, Tallies};
use super::{Layout, Words};
use crate::checkpoint;
use crate::model::{Condition, Cost, Expr, Fault, Model, MoveId, Source, Symbols, Var};

/// Something cannot be computed in this state. The plain model can say what.
#[derive(Debug)]
pub struct Faulted;

impl From<Fault> for Faulted {
    fn from(_: Fault) -> Self {
        Self
    }
}

#[derive(Debug)]
pub struct Machine {
    pub layout: Arc<Layout>,
    symbols: Arc<Symbols>,
    pub(super) matcher: Matcher,
    pub(super) moves: Vec<PackedMove>,
    pub(super) goals: Vec<(Pattern, Condition)>,
    pub(super) nevers: Vec<Condition>,
    /// The author's heuristics.
    estimates: Vec<Expr>,
    tallies: Tallies,
}

#[derive(Debug)]
pub struct PackedMove {
    pub effect: Effect,
    pub cost: Cost,
    /// What simplifying could not work out. Most moves have none.
    pub residue: Option<Box<Residue>>,
}

#[derive(Debug)]
pub struct Residue {
    guard: Condition,
    counters: Vec<(Var, Expr)>,
    cost: Expr,
}

impl Machine {
    /// The model must be simplified, or derived from one that is, within the layout's domains.
    pub fn new(layout: &Arc<Layout>, model: &Model) -> Self {
        let (mut tallies, mut cycle_tables) = (Tallies::default(), CycleTables::default());
        let mut moves = Vec::with_capacity(model.moves.len());
        for the_move in model.moves.iter() {
            checkpoint::spend(8 + the_move.writes.len());
            let counters: Vec<_> = (the_move.writes.iter())
                .filter_map(|write| match &write.source {
                    Source::Compute(expr) => Some((write.var, tallies.expr(layout, expr))),
                    _ => None,
                })
                .collect();
            let cost = the_move.cost.as_number().and_then(|cost| Cost::try_from(cost).ok());
            let residue =
                (the_move.guard != Condition::TRUE || !counters.is_empty() || cost.is_none()).then(|| {
                    let guard = tallies.condition(layout, &the_move.guard);
                    Box::new(Residue { guard, counters, cost: tallies.expr(layout, &the_move.cost) })
                });
            let effect = Effect::new(layout, the_move, &mut cycle_tables);
            moves.push(PackedMove { effect, cost: cost.unwrap_or(0), residue });
        }
        let goals = model.goals.iter();
        Self {
            layout: layout.clone(),
            symbols: model.symbols.clone(),
            matcher: Matcher::new(layout, model),
            moves,
            goals: goals
                .map(|goal| (Pattern::new(layout, &goal.tests), tallies.condition(layout, &goal.condition)))
                .collect(),
            nevers: model.nevers.iter().map(|never| tallies.condition(layout, &never.condition)).collect(),
            estimates: model
                .heuristics
                .iter()
                .map(|estimate| tallies.expr(layout, &estimate.value))
                .collect(),
            tallies,
        }
    }

    fn reader<'a, W>(&'a self, state: &'a W) -> PackedReader<'a, W> {
        PackedReader { layout: &self.layout, symbols: &self.symbols, tallies: &self.tallies, state }
    }

    /// Calls `emit` for each move that is allowed, in order, with its cost and where it leads.
    #[inline(always)]
    pub fn successors<W: Words>(
        &self,
        state: &W,
        mut emit: impl FnMut(MoveId, Cost, W),
    ) -> Result<(), Faulted> {
        self.matcher.for_each(
            &self.layout,
            state,
            #[inline(always)]
            |id| {
                if let Some((next, cost)) = self.apply_matched(state, id)? {
                    emit(id, cost, next);
                }
                Ok(())
            },
        )
    }

    /// Applies a move whose tests the state passes.
    #[inline(always)]
    pub fn apply_matched<W: Words>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        let the_move = &self.moves[id];
        let result = match &the_move.residue {
            None => Some((the_move.effect.apply(state), the_move.cost)),
            Some(residue) => self.apply_residue(state, &the_move.effect, residue)?,
        };
        match result {
            Some((next, _)) if next == *state || (!self.nevers.is_empty() && self.is_forbidden(&next)?) => {
                Ok(None)
            }
            result => Ok(result),
        }
    }

    fn apply_residue<W: Words>(
        &self,
        state: &W,
        effect: &Effect,
        residue: &Residue,
    ) -> Result<Option<(W, Cost)>, Faulted> {
        let before = self.reader(state);
        if !residue.guard.holds(&before)? {
            return Ok(None);
        }
        let (mut next, mut in_range) = (effect.apply(state), true);
        for (var, expr) in &residue.counters {
            match self.layout.domains[*var].code(expr.evaluate_number(&before)?) {
                Some(code) => self.layout.fields[*var].set(&mut next, code),
                None => in_range = false,
            }
        }
        if !in_range {
            return Ok(None);
        }
        let cost = Cost::try_from(residue.cost.evaluate_number(&before)?).map_err(|_| Faulted)?;
        Ok(Some((next, cost)))
    }

    /// Whether the state meets a `never`.
    pub fn is_forbidden(&self, state: &impl Words) -> Result<bool, Faulted> {
        for never in &self.nevers {
            if never.holds(&self.reader(state))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &impl Words) -> Result<bool, Faulted> {
        for (pattern, condition) in &self.goals {
            if pattern.matches(&self.layout, state) && condition.holds(&self.reader(state))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The value of the author's heuristic with this position.
    pub fn estimate(&self, index: usize, state: &impl Words) -> Result<i64, Faulted> {
        Ok(self.estimates[index].evaluate_number(&self.reader(state))?)
    }
}
