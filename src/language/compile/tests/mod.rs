//! What files mean, seen through the plain model. tests/language has what they are refused for.

mod expressions;
mod follow_ups;
mod levels;
mod names;
mod patterns;
mod pictures;
mod puzzles;
mod warnings;

use std::sync::Arc;

use itertools::Itertools;

use super::{Setup, compile};
use crate::language::error::SourceText;
use crate::language::model::Model;

fn model_with(text: &str, setup: &Setup) -> Model {
    compile(&Arc::new(SourceText::new("test.pz", text)), setup).unwrap().0
}

fn model(text: &str) -> Model {
    model_with(text, &Setup::default())
}

/// A file whose goal does not matter.
fn puzzle(statements: &str) -> Model {
    model(&format!("goal when 0 == 1\n{statements}"))
}

/// The states one move from the start, in order, with no spaces between cells.
fn next(statements: &str) -> String {
    let model = puzzle(statements);
    let successors = model.successors(&model.start).unwrap();
    successors.iter().map(|(_, state, _)| model.describe_state(state).replace(' ', "")).join(" ")
}

/// The moves that the start allows, in order.
fn moves(statements: &str) -> Vec<String> {
    let model = puzzle(statements);
    model.successors(&model.start).unwrap().iter().map(|(id, ..)| model.describe_move(*id)).collect()
}
