//! A list of moves, compiled for packed states.
//!
//! Most moves are wholly static: their [`Effect`] and their cost are known in advance. A move that has a
//! guard, computes a counter or its cost, or has follow-ups also has a [`DynamicPart`], which is evaluated
//! in each state. The same form serves a puzzle's own moves and the rewrites of a follow-up stage.

use std::sync::Arc;

use super::counts::{CompiledCounts, PackedReader};
use super::effect::{CycleTables, Effect};
use super::guards::Guards;
use super::matcher::Matcher;
use super::memo::Memo;
use super::{Layout, PackedState};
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
pub struct PackedMoves {
    pub layout: Arc<Layout>,
    pub matcher: Matcher,
    pub list: Vec<PackedMove>,
    guards: Guards,
    symbols: Arc<Symbols>,
    counts: CompiledCounts,
}

#[derive(Debug)]
pub struct PackedMove {
    pub effect: Effect,
    /// The cost, if there is no dynamic part.
    pub cost: Cost,
    pub dynamic: Option<Box<DynamicPart>>,
    /// The move writes one value where it needs another, so its result need not be compared with the state.
    always_changes: bool,
}

/// The part of a move that depends on the state, apart from its guard.
#[derive(Debug)]
pub struct DynamicPart {
    counters: Vec<(Var, Expr)>,
    cost: Expr,
    stages: Arc<[StageId]>,
}

pub enum Attempt<W> {
    Made(W, Cost),
    /// The move does not apply, and nor does any later move before this one.
    RefusedUntil(MoveId),
}

/// Runs follow-up stages on a state, and returns their cost.
pub type RunStages<'a, W> = &'a dyn Fn(&[StageId], &mut W) -> Result<Cost, Faulted>;

impl PackedMoves {
    /// `counts` are those that the caller has compiled for conditions of its own, which it can then
    /// evaluate with [`Self::reader`].
    pub fn new(layout: &Arc<Layout>, model: &Model, mut counts: CompiledCounts) -> Self {
        let mut cycle_tables = CycleTables::default();
        let mut list = Vec::with_capacity(model.moves.len());
        for the_move in model.moves.iter() {
            list.push(PackedMove::new(layout, the_move, &mut counts, &mut cycle_tables));
        }
        let tests: Vec<_> = model.moves.iter().map(|the_move| &the_move.tests[..]).collect();
        let matcher = Matcher::new(layout, &model.start.values[model.cells()], &tests);
        let guards =
            Guards::new(model.moves.iter().map(|the_move| counts.condition(layout, &the_move.guard)));
        Self { layout: layout.clone(), matcher, list, guards, symbols: model.symbols.clone(), counts }
    }

    pub fn reader<'a, W>(&'a self, state: &'a W) -> PackedReader<'a, W> {
        PackedReader { layout: &self.layout, symbols: &self.symbols, counts: &self.counts, state, memo: None }
    }

    /// Applies a move whose tests the state passes. A move that changes nothing is refused.
    #[inline(always)]
    pub fn attempt<W: PackedState>(
        &self,
        state: &W,
        id: MoveId,
        memo: Option<&Memo>,
        run_stages: RunStages<W>,
    ) -> Result<Attempt<W>, Faulted> {
        let the_move = &self.list[id];
        let attempt = match &the_move.dynamic {
            None => Attempt::Made(the_move.effect.apply(state), the_move.cost),
            Some(dynamic) => self.attempt_dynamic(state, id, dynamic, memo, run_stages)?,
        };
        match attempt {
            Attempt::Made(next, _) if !the_move.always_changes && next == *state => {
                Ok(Attempt::RefusedUntil(id + 1))
            }
            attempt => Ok(attempt),
        }
    }

    fn attempt_dynamic<W: PackedState>(
        &self,
        state: &W,
        id: MoveId,
        dynamic: &DynamicPart,
        memo: Option<&Memo>,
        run_stages: RunStages<W>,
    ) -> Result<Attempt<W>, Faulted> {
        let before = PackedReader { memo, ..self.reader(state) };
        if let Some(later) = self.guards.skip_to(id, &before)? {
            return Ok(Attempt::RefusedUntil(later));
        }
        let mut next = self.list[id].effect.apply(state);
        // Every counter is evaluated even after one has left its range, so that no fault is missed.
        let mut in_range = true;
        for (var, expr) in &dynamic.counters {
            match self.layout.domains[*var].code(expr.evaluate_number(&before)?) {
                Some(code) => self.layout.fields[*var].set(&mut next, code),
                None => in_range = false,
            }
        }
        if !in_range {
            return Ok(Attempt::RefusedUntil(id + 1));
        }
        let mut cost = Cost::try_from(dynamic.cost.evaluate_number(&before)?).map_err(|_| Faulted)?;
        if !dynamic.stages.is_empty() {
            cost = cost.checked_add(run_stages(&dynamic.stages, &mut next)?).ok_or(Faulted)?;
        }
        Ok(Attempt::Made(next, cost))
    }
}

impl PackedMove {
    fn new(
        layout: &Layout,
        the_move: &Move,
        counts: &mut CompiledCounts,
        cycle_tables: &mut CycleTables,
    ) -> Self {
        checkpoint::spend(8 + the_move.writes.len());
        let mut counters = Vec::new();
        for write in &the_move.writes {
            if let Source::Compute(expr) = &write.source {
                counters.push((write.var, counts.expr(layout, expr)));
            }
        }
        let fixed_cost = the_move.cost.as_number().and_then(|cost| Cost::try_from(cost).ok());
        let has_follow_ups = !the_move.stages.is_empty();
        let is_static = the_move.guard == Condition::TRUE
            && counters.is_empty()
            && fixed_cost.is_some()
            && !has_follow_ups;
        let dynamic = if is_static {
            None
        } else {
            let cost = counts.expr(layout, &the_move.cost);
            Some(Box::new(DynamicPart { counters, cost, stages: the_move.stages.clone() }))
        };
        Self {
            effect: Effect::new(layout, the_move, cycle_tables),
            cost: fixed_cost.unwrap_or(0),
            dynamic,
            always_changes: !has_follow_ups && overwrites_a_needed_value(the_move),
        }
    }
}

fn overwrites_a_needed_value(the_move: &Move) -> bool {
    the_move.writes.iter().any(|write| match write.source {
        Source::Constant(new) => the_move.needs(write.var).is_some_and(|old| old != new),
        _ => false,
    })
}
