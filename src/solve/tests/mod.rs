//! Each fast path, held against the plain model on seeded random puzzles.

mod census;
mod strategies;
mod twin;

use std::sync::Arc;

use super::{Answer, Options, Shelf, Task};
use crate::compile::{Setup, compile};
use crate::error::SourceText;
use crate::model::Model;

fn model(text: &str) -> Option<Model> {
    compile(&Arc::new(SourceText::new("test", text)), &Setup::default()).ok().map(|(model, _)| model)
}

fn with_task<T>(model: &Model, options: &Options, work: impl FnOnce(&Task) -> T) -> T {
    work(&Task::new(model, options, &Shelf::default()).unwrap())
}

/// `None` if the strategy says that it does not apply.
fn solve(model: &Model, options: &Options) -> Option<Answer> {
    match with_task(model, options, |task| task.solve(None)) {
        Err(super::Failure::Request(problem)) if !problem.message.starts_with("the search found") => None,
        answer => Some(answer.unwrap()),
    }
}
