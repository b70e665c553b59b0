//! The goals as a page shows them: in their author's words, and as pictures where they are that.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::app::puzzle::Puzzle;
use crate::app::view::report::opening::goal_code;
use crate::language::model::{Condition, Goal, Model, Value, test_on};

/// A pattern is a goal for each way in which it can lie, and is shown once.
pub fn goal_views(puzzle: &Puzzle) -> Vec<Json> {
    puzzle.model.goal_statements().map(|ways| view(puzzle, ways)).collect()
}

fn view(puzzle: &Puzzle, ways: &[Goal]) -> Json {
    let model = &puzzle.model;
    let text = model.tell_goal(&ways[0]);
    if !ways.iter().all(|goal| is_picture(model, goal)) {
        let code = goal_code(puzzle, &ways[0]);
        let condition = code.iter().map(|text| text.strip_prefix("when ").unwrap_or(text)).join(", or ");
        return json!({"text": text, "condition": condition});
    }
    let mut view = json!({"text": text, "picture": {"cells": wanted(model, &ways[0]), "counters": []}});
    if ways.len() > 1 {
        view["ways"] = ways.len().into();
    }
    view
}

pub fn is_picture(model: &Model, goal: &Goal) -> bool {
    goal.condition == Condition::TRUE
        && model.cell_count() > 0
        && goal.tests.iter().all(|test| test.values.single().is_some())
}

fn wanted(model: &Model, goal: &Goal) -> Vec<Option<Value>> {
    (0..model.cell_count()).map(|cell| test_on(&goal.tests, cell)?.single()).collect()
}
