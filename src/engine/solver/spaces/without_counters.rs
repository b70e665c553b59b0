//! An expert's space over the puzzle without its [limiting counters](crate::engine::task::limiting_counters).
//!
//! A path in it is a solution only if the real rules allow it, so each is played on the plain model first.

use std::sync::Arc;

use super::{ExpertSpace, PartialExpansion, Progress, WidthSpace};
use crate::engine::facts::Facts;
use crate::engine::search::{Halt, Work};
use crate::engine::successors::Layout;
use crate::engine::task::Task;
use crate::language::model::{MoveId, Playthrough};

pub struct WithoutCounters<'a, S: ?Sized> {
    pub facts: &'a Facts<'a>,
    /// The task that the inner space's moves belong to.
    pub task: &'a Task,
    pub inner: Arc<S>,
}

impl<S: ExpertSpace + Send + ?Sized> WithoutCounters<'_, S> {
    fn compiled_moves(&self, labels: &[usize]) -> impl Iterator<Item = MoveId> {
        self.inner.real_moves(labels).into_iter().map(|id| self.task.origins[id])
    }
}

impl<S: ExpertSpace + Send + ?Sized> ExpertSpace for WithoutCounters<'_, S> {
    fn start(&self) -> Vec<u64> {
        self.inner.start()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.inner.is_goal(state)
    }

    fn expand(&self, state: &[u64], expansion: &mut PartialExpansion) -> Result<(), Halt> {
        self.inner.expand(state, expansion)
    }

    fn real_moves(&self, labels: &[usize]) -> Vec<MoveId> {
        self.compiled_moves(labels).filter_map(|origin| self.facts.case_of(origin)).collect()
    }

    fn is_real(&self, labels: &[usize]) -> bool {
        let model = self.facts.compiled;
        let mut play = Playthrough::new(model, model.start.clone());
        self.compiled_moves(labels).all(|id| matches!(play.advance(id), Ok(Some(_))))
            && model.is_goal(play.state()) == Ok(true)
    }

    fn work_per_state(&self) -> Work {
        self.inner.work_per_state()
    }
}

impl<S: WidthSpace + Send + ?Sized> WidthSpace for WithoutCounters<'_, S> {
    fn layout(&self) -> &Layout {
        self.inner.layout()
    }

    fn progress(&self, state: &[u64]) -> Option<Progress> {
        self.inner.progress(state)
    }
}
