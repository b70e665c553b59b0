//! The goals as a page shows them: as pictures where they are that, and otherwise in the author's words.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use crate::model::{Condition, Goal, Model, Value, test_on};
use crate::puzzle::Puzzle;
use crate::report::opening::statement;

/// A pattern is a goal for each way in which it can lie, and is shown once.
pub fn goal_views(puzzle: &Puzzle) -> Vec<Json> {
    let statements = puzzle.model.goals.chunk_by(|one, next| one.span == next.span);
    statements.map(|ways| view(puzzle, ways)).collect()
}

fn view(puzzle: &Puzzle, ways: &[Goal]) -> Json {
    let model = &puzzle.model;
    if !ways.iter().all(|goal| is_picture(model, goal)) {
        return json!({"condition": words(puzzle, &ways[0])});
    }
    let mut view = json!({"picture": {"cells": wanted(model, &ways[0]), "counters": []}});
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

fn words(puzzle: &Puzzle, goal: &Goal) -> String {
    let statements =
        if goal.span.is_empty() { puzzle.replacing_goals() } else { vec![statement(puzzle, &goal.span)] };
    let texts = statements.iter().map(|text| text.trim_start_matches("goal").trim_start());
    texts.map(|text| text.strip_prefix("when ").unwrap_or(text)).join(", or ")
}
