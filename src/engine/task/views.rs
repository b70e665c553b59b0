//! The views that an analysis can take of a puzzle. It says by its argument's type which one it is sound for.
//! In the relaxed and the exact view, a move's writes are all that it does.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use super::Task;
use crate::language::model::{Model, MoveId};

/// A puzzle that allows all that the real one does, at no more cost, and [perhaps more](Model::relaxed).
/// It serves for what can never happen: domains, invariants, pagodas and distances.
#[derive(Clone, Debug)]
pub struct Relaxed(Arc<Task>);

/// The real puzzle, move for move. There is none if it has follow-ups.
#[derive(Clone, Debug)]
pub struct Exact(Relaxed);

/// The real puzzle with its follow-ups, for an analysis that plays each move's stages itself.
#[derive(Clone, Copy)]
pub struct Staged<'a>(pub &'a Task);

pub fn views(task: &Arc<Task>) -> (Relaxed, Option<Exact>) {
    match task.model.relaxed(&|cell| task.domains[cell].values().collect()) {
        Cow::Borrowed(_) => (Relaxed(task.clone()), Some(Exact(Relaxed(task.clone())))),
        // No solution is ever made of the relaxed moves, so they need no origins.
        Cow::Owned(model) => {
            (Relaxed(Arc::new(Task { model, origins: Vec::new(), domains: task.domains.clone() })), None)
        }
    }
}

impl Exact {
    /// Another puzzle within the same domains, whose moves come from these `origins` among this one's.
    pub fn derived(&self, model: Model, origins: Vec<MoveId>) -> Self {
        Self(Relaxed(Arc::new(Task { model, origins, domains: self.domains.clone() })))
    }
}

impl Deref for Relaxed {
    type Target = Task;

    fn deref(&self) -> &Task {
        &self.0
    }
}

impl Deref for Staged<'_> {
    type Target = Task;

    fn deref(&self) -> &Task {
        self.0
    }
}

impl Deref for Exact {
    type Target = Relaxed;

    fn deref(&self) -> &Relaxed {
        &self.0
    }
}
