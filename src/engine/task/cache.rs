//! Sharing a task among the starts of one puzzle.
//!
//! A task depends on the start only through its domains. Levels with the same domains, such as deals of the same
//! colours, therefore have the same task, and the same result from any analysis that does not read the start.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashSet;

use super::Task;
use super::domains::Domain;
use super::translate::translate;
use super::type_map::TypeMap;
use crate::language::model::{Model, Value};

/// The last task that was made.
#[derive(Default)]
pub struct TaskCache(Mutex<Option<Arc<SharedTask>>>);

pub struct SharedTask {
    compiled: Model,
    task: Task,
    /// What analyses have found that holds for every start with these domains.
    pub findings: TypeMap,
}

impl TaskCache {
    pub fn translate(&self, model: &Model) -> (Task, Arc<SharedTask>) {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone();
        if let Some(shared) = known
            && let Some(task) = shared.restarted(model)
        {
            return (task, shared);
        }
        let task = translate(model);
        let shared = Arc::new(SharedTask {
            compiled: model.clone(),
            task: task.clone(),
            findings: TypeMap::default(),
        });
        *last() = Some(shared.clone());
        (task, shared)
    }
}

impl SharedTask {
    /// The task with this model's start, if that puts the same values in each domain. The domains hold all that can be
    /// reached from any state within them, so the task is right for that start, and a new one would seldom be tighter.
    fn restarted(&self, model: &Model) -> Option<Task> {
        let mut pairs = self.task.domains.iter().zip(&model.start.values);
        if !model.has_rules_of(&self.compiled) || !pairs.all(|(domain, &value)| domain.code(value).is_some())
        {
            return None;
        }
        let held = |model: &Model| -> HashSet<(&Domain, Value)> {
            self.task.domains.iter().zip(model.start.values.iter().copied()).collect()
        };
        if held(model) != held(&self.compiled) {
            return None;
        }
        let mut task = self.task.clone();
        task.model.start = model.start.clone();
        Some(task)
    }
}
