//! A simplified model's moves and goals, run on packed states.

use std::sync::Arc;

use super::effect::{CycleTables, Effect};
use super::follow_ups::FollowUps;
use super::guards::Guards;
use super::matcher::Matcher;
use super::memo::Memo;
use super::nevers::{Groups, Nevers};
use super::pattern::Pattern;
use super::tally::{PackedReader, Tallies};
use super::{Layout, Words};
use crate::language::checkpoint;
use crate::language::model::{
    Condition, Cost, Expr, Fault, Model, Move, MoveId, Source, StageId, Symbols, Var,
};

/// Something cannot be computed in this state. The plain model can say what.
#[derive(Debug)]
pub struct Faulted;

impl From<Fault> for Faulted {
    fn from(_: Fault) -> Self {
        Self
    }
}

#[derive(Debug)]
pub struct SuccessorGenerator {
    pub layout: Arc<Layout>,
    symbols: Arc<Symbols>,
    pub(super) matcher: Matcher,
    pub(super) moves: Vec<PackedMove>,
    pub(super) goals: Vec<(Pattern, Condition)>,
    guards: Guards,
    pub(super) nevers: Nevers,
    /// The author's heuristics.
    estimates: Vec<Expr>,
    tallies: Tallies,
    follow_ups: Option<Box<FollowUps>>,
}

#[derive(Debug)]
pub struct PackedMove {
    pub effect: Effect,
    pub cost: Cost,
    /// What simplifying could not work out, and any follow-ups. Most moves have none.
    pub residue: Option<Box<Residue>>,
    touched_nevers: Groups,
    /// It writes one value where it needs another, so its result need not be compared with the state.
    surely_changes: bool,
}

#[derive(Debug)]
pub struct Residue {
    counters: Vec<(Var, Expr)>,
    cost: Expr,
    stages: Arc<[StageId]>,
}

enum Attempt<W> {
    Made(W, Cost),
    /// The later moves before this one would be refused as well.
    RefusedUntil(MoveId),
}

impl SuccessorGenerator {
    /// The model must be simplified, or derived from one that is, within the layout's domains.
    pub fn new(layout: &Arc<Layout>, model: &Model) -> Self {
        let (mut tallies, mut cycle_tables) = (Tallies::default(), CycleTables::default());
        let nevers = Nevers::new(layout, model, &mut tallies);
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
            let stages = the_move.stages.clone();
            let is_followed = !stages.is_empty();
            let residue = (the_move.guard != Condition::TRUE
                || !counters.is_empty()
                || cost.is_none()
                || is_followed)
                .then(|| Box::new(Residue { counters, cost: tallies.expr(layout, &the_move.cost), stages }));
            let effect = Effect::new(layout, the_move, &mut cycle_tables);
            let touched_nevers = if is_followed { nevers.all } else { nevers.touched_by(the_move) };
            moves.push(PackedMove {
                effect,
                cost: cost.unwrap_or(0),
                residue,
                touched_nevers,
                surely_changes: !is_followed && surely_changes(the_move),
            });
        }
        let tests: Vec<_> = model.moves.iter().map(|the_move| &the_move.tests[..]).collect();
        let goals = model.goals.iter();
        Self {
            layout: layout.clone(),
            symbols: model.symbols.clone(),
            matcher: Matcher::new(layout, &model.start.values[model.cells()], &tests),
            moves,
            goals: goals
                .map(|goal| (Pattern::new(layout, &goal.tests), tallies.condition(layout, &goal.condition)))
                .collect(),
            guards: Guards::new(
                model.moves.iter().map(|the_move| tallies.condition(layout, &the_move.guard)),
            ),
            nevers,
            estimates: model
                .heuristics
                .iter()
                .map(|estimate| tallies.expr(layout, &estimate.value))
                .collect(),
            tallies,
            follow_ups: model.has_follow_ups().then(|| Box::new(FollowUps::new(layout, model))),
        }
    }

    fn reader<'a, W>(&'a self, state: &'a W) -> PackedReader<'a, W> {
        PackedReader {
            layout: &self.layout,
            symbols: &self.symbols,
            tallies: &self.tallies,
            state,
            memo: None,
        }
    }

    /// Calls `emit` for each move that is allowed, in order, with its cost and where it leads.
    #[inline(always)]
    pub fn successors<W: Words>(
        &self,
        state: &W,
        mut emit: impl FnMut(MoveId, Cost, W),
    ) -> Result<(), Faulted> {
        let memo = Memo::default();
        let mut is_allowed = None;
        self.matcher.for_each(
            &self.layout,
            state,
            #[inline(always)]
            |id| {
                let (next, cost) = match self.attempt(state, id, Some(&memo))? {
                    Attempt::Made(next, cost) => (next, cost),
                    Attempt::RefusedUntil(later) => return Ok(later),
                };
                if self.nevers.is_empty() || !self.breaks_never(state, &mut is_allowed, id, &next)? {
                    emit(id, cost, next);
                }
                Ok(id + 1)
            },
        )
    }

    /// Applies a move whose tests the state passes.
    pub fn apply_matched<W: Words>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        match self.attempt(state, id, None)? {
            Attempt::Made(next, cost) if !self.is_forbidden(&next)? => Ok(Some((next, cost))),
            _ => Ok(None),
        }
    }

    /// Applies a move whose tests the state passes, without regard to the `never`s.
    #[inline]
    pub(super) fn rewrite<W: Words>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        Ok(match self.attempt(state, id, None)? {
            Attempt::Made(next, cost) => Some((next, cost)),
            Attempt::RefusedUntil(_) => None,
        })
    }

    #[inline(always)]
    fn attempt<W: Words>(&self, state: &W, id: MoveId, memo: Option<&Memo>) -> Result<Attempt<W>, Faulted> {
        let the_move = &self.moves[id];
        let attempt = match &the_move.residue {
            None => Attempt::Made(the_move.effect.apply(state), the_move.cost),
            Some(residue) => self.attempt_residue(state, id, residue, memo)?,
        };
        match attempt {
            Attempt::Made(next, _) if !the_move.surely_changes && next == *state => {
                Ok(Attempt::RefusedUntil(id + 1))
            }
            attempt => Ok(attempt),
        }
    }

    fn attempt_residue<W: Words>(
        &self,
        state: &W,
        id: MoveId,
        residue: &Residue,
        memo: Option<&Memo>,
    ) -> Result<Attempt<W>, Faulted> {
        let before = PackedReader { memo, ..self.reader(state) };
        if let Some(later) = self.guards.refusal(id, &before)? {
            return Ok(Attempt::RefusedUntil(later));
        }
        let mut next = self.moves[id].effect.apply(state);
        let mut in_range = true;
        for (var, expr) in &residue.counters {
            match self.layout.domains[*var].code(expr.evaluate_number(&before)?) {
                Some(code) => self.layout.fields[*var].set(&mut next, code),
                None => in_range = false,
            }
        }
        if !in_range {
            return Ok(Attempt::RefusedUntil(id + 1));
        }
        let mut cost = Cost::try_from(residue.cost.evaluate_number(&before)?).map_err(|_| Faulted)?;
        if let Some(follow_ups) = &self.follow_ups {
            cost = cost.checked_add(follow_ups.run(&residue.stages, &mut next)?).ok_or(Faulted)?;
        }
        Ok(Attempt::Made(next, cost))
    }

    /// Whether a move leads to a state that meets a `never`. A clause that was false before the move, and
    /// reads nothing that it wrote, is still false. `is_allowed` remembers whether all were false.
    fn breaks_never<W: Words>(
        &self,
        state: &W,
        is_allowed: &mut Option<bool>,
        id: MoveId,
        next: &W,
    ) -> Result<bool, Faulted> {
        let mut groups = self.moves[id].touched_nevers;
        if groups != self.nevers.all
            && !*is_allowed.get_or_insert_with(|| matches!(self.is_forbidden(state), Ok(false)))
        {
            groups = self.nevers.all;
        }
        Ok(self.nevers.any_holds(groups, &self.reader(next))?)
    }

    /// Whether the state meets a `never`.
    pub fn is_forbidden(&self, state: &impl Words) -> Result<bool, Faulted> {
        Ok(self.nevers.any_holds(self.nevers.all, &self.reader(state))?)
    }

    /// How many moves the index keeps open, starts and leaves loose, if they are found by index.
    #[cfg(test)]
    pub fn index_census(&self) -> Option<[usize; 3]> {
        let Matcher::Index(index) = &self.matcher else { return None };
        Some(index.census(self.moves.len()))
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

fn surely_changes(the_move: &Move) -> bool {
    the_move.writes.iter().any(|write| match write.source {
        Source::Constant(new) => the_move.needs(write.var).is_some_and(|old| old != new),
        _ => false,
    })
}
