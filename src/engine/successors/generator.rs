//! The successor generator: a simplified model's moves, goals and `never`s, run on packed states.
//!
//! For each state, the matcher lists the moves whose tests pass. Each is applied, then its follow-ups are
//! run, and the result is dropped if it meets a `never`.

use std::sync::Arc;

use super::counts::CompiledCounts;
use super::follow_ups::{FollowUps, Parent};
use super::memo::Memo;
use super::moves::{Attempt, Faulted, PackedMoves};
use super::nevers::{Groups, Nevers};
use super::pattern::Pattern;
use super::{Layout, PackedState};
use crate::language::model::{Condition, Cost, Expr, Model, MoveId, StageId};

#[derive(Debug)]
pub struct SuccessorGenerator {
    pub layout: Arc<Layout>,
    pub(super) moves: PackedMoves,
    pub(super) goals: Vec<(Pattern, Condition)>,
    pub(super) nevers: Nevers,
    /// For each move, the groups of `never` clauses whose truth it can change.
    touched_nevers: Vec<Groups>,
    /// The author's heuristics.
    estimates: Vec<Expr>,
    follow_ups: Option<Box<FollowUps>>,
}

impl SuccessorGenerator {
    /// The model must be simplified, or derived from one that is, within the layout's domains.
    pub fn new(layout: &Arc<Layout>, model: &Model) -> Self {
        let mut counts = CompiledCounts::new(&model.symbols);
        let nevers = Nevers::new(layout, model, &mut counts);
        let touched_nevers = model.moves.iter().map(|the_move| nevers.touched_by(the_move)).collect();
        let mut goals = Vec::new();
        for goal in model.goals.iter() {
            goals.push((Pattern::new(layout, &goal.tests), counts.condition(layout, &goal.condition)));
        }
        let estimates =
            model.heuristics.iter().map(|estimate| counts.expr(layout, &estimate.value)).collect();
        Self {
            layout: layout.clone(),
            moves: PackedMoves::new(layout, model, counts),
            goals,
            nevers,
            touched_nevers,
            estimates,
            follow_ups: model.has_follow_ups().then(|| Box::new(FollowUps::new(layout, model))),
        }
    }
    /// Calls `emit` for each move that is allowed, in order, with its cost and where it leads.
    #[inline(always)]
    pub fn successors<W: PackedState>(
        &self,
        state: &W,
        mut emit: impl FnMut(MoveId, Cost, W),
    ) -> Result<(), Faulted> {
        let memo = Memo::default();
        let parent = Parent::new(state);
        let mut is_allowed = None;
        self.moves.matcher.for_each(
            &self.layout,
            state,
            #[inline(always)]
            |id| {
                let (next, cost) = match self.attempt(&parent, id, Some(&memo))? {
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
    pub fn apply_matched<W: PackedState>(&self, state: &W, id: MoveId) -> Result<Option<(W, Cost)>, Faulted> {
        match self.attempt(&Parent::of_one_move(state), id, None)? {
            Attempt::Made(next, cost) if !self.is_forbidden(&next)? => Ok(Some((next, cost))),
            _ => Ok(None),
        }
    }

    /// The same, in a state that is known to meet no `never`.
    pub fn apply_in_allowed<W: PackedState>(
        &self,
        state: &W,
        id: MoveId,
    ) -> Result<Option<(W, Cost)>, Faulted> {
        match self.attempt(&Parent::of_one_move(state), id, None)? {
            Attempt::Made(next, cost) if !self.breaks_never(state, &mut Some(true), id, &next)? => {
                Ok(Some((next, cost)))
            }
            _ => Ok(None),
        }
    }

    #[inline(always)]
    fn attempt<W: PackedState>(
        &self,
        parent: &Parent<W>,
        id: MoveId,
        memo: Option<&Memo>,
    ) -> Result<Attempt<W>, Faulted> {
        let run_stages = |stages: &[StageId], next: &mut W| match &self.follow_ups {
            Some(follow_ups) => follow_ups.run(parent, id, stages, next),
            None => Ok(0),
        };
        self.moves.attempt(parent.state, id, memo, &run_stages)
    }
    /// Whether a move leads to a state that meets a `never`. A clause that was false before the move, and
    /// reads nothing that it wrote, is still false. `is_allowed` remembers whether all were false.
    fn breaks_never<W: PackedState>(
        &self,
        state: &W,
        is_allowed: &mut Option<bool>,
        id: MoveId,
        next: &W,
    ) -> Result<bool, Faulted> {
        let mut groups = self.touched_nevers[id];
        if groups != self.nevers.all {
            let was_allowed =
                *is_allowed.get_or_insert_with(|| matches!(self.is_forbidden(state), Ok(false)));
            if !was_allowed {
                groups = self.nevers.all;
            }
        }
        Ok(self.nevers.any_holds(groups, &self.moves.reader(next))?)
    }

    /// Whether the state meets a `never`.
    pub fn is_forbidden(&self, state: &impl PackedState) -> Result<bool, Faulted> {
        Ok(self.nevers.any_holds(self.nevers.all, &self.moves.reader(state))?)
    }

    /// How many moves are open, triggered and unindexed, if an index finds them.
    #[cfg(test)]
    pub fn index_class_sizes(&self) -> Option<[usize; 3]> {
        let super::matcher::Matcher::Index(index) = &self.moves.matcher else { return None };
        Some(index.class_sizes(self.moves.list.len()))
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &impl PackedState) -> Result<bool, Faulted> {
        for (pattern, condition) in &self.goals {
            if pattern.matches(&self.layout, state) && condition.holds(&self.moves.reader(state))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The value of the author's heuristic with this position.
    pub fn estimate(&self, index: usize, state: &impl PackedState) -> Result<i64, Faulted> {
        Ok(self.estimates[index].evaluate_number(&self.moves.reader(state))?)
    }
}
