//! A state or an answer as HTML for a notebook, with the playground's drawing code.
//!
//! Each is a page of its own in a sandboxed frame, so its styles and its script cannot reach the notebook. A line of text
//! follows the frame, for the viewers that show no frames.

use html_escape::{encode_double_quoted_attribute, encode_text};
use itertools::Itertools;
use serde::Serialize;

use super::description::{picture, verdict};
use crate::app::puzzle::Puzzle;
use crate::app::view::watch::answer_view::AnswerView;
use crate::app::view::watch::page::{DRAWING, assemble, web_files};
use crate::app::view::watch::scene::Scene;
use crate::app::view::watch::state_view::StateView;
use crate::engine::solver::Answer;
use crate::language::model::State;

/// A drawing of more cells or moves than this would stall the notebook.
const MAX_CELLS: usize = 10_000;
const MAX_MOVES: usize = 10_000;

/// The last of the drawing modules that the script needs. A notebook stores the page again for every output.
const LAST_MODULE: &str = "draw/answer.js";

const SCRIPT: &[(&str, &str)] = web_files!["replay/notebook.js"];
const MARKUP: &str = include_str!("../../web/replay/notebook.html");

#[derive(Serialize)]
struct Drawing {
    scene: Scene,
    state: StateView,
    answer: Option<AnswerView>,
}

/// The board in this state, or `None` if it is too large to draw.
pub fn draw_state(puzzle: &Puzzle, state: &State) -> Option<String> {
    let model = &puzzle.model;
    // A ring or a long line is drawn about as high as it is wide.
    let rows = model.board.height.max(model.cell_count().isqrt()) + model.counters.len();
    let height = if model.graph.is_some() { 420 } else { (40 + 48 * rows).min(520) };
    draw(puzzle, state, None, height, &picture(puzzle, state))
}

/// The solution with controls that play it, or the proof, or `None` if it is too large to draw.
pub fn draw_answer(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    if answer.solution().is_some_and(|solution| solution.moves.len() > MAX_MOVES) {
        return None;
    }
    draw(puzzle, &puzzle.model.start, Some(answer), 580, &verdict(puzzle, answer))
}

fn draw(
    puzzle: &Puzzle,
    state: &State,
    answer: Option<&Answer>,
    height: usize,
    caption: &str,
) -> Option<String> {
    let model = &puzzle.model;
    if model.cell_count() > MAX_CELLS {
        return None;
    }
    let drawing = Drawing {
        scene: Scene::new(puzzle),
        state: StateView::new(model, state),
        answer: answer.map(|answer| AnswerView::new(model, answer)),
    };
    let modules = DRAWING.iter().take_while_inclusive(|(path, _)| *path != LAST_MODULE).chain(SCRIPT);
    let page = assemble(MARKUP, &drawing, modules).expect("a drawing can be written as JSON");
    // Notebooks typeset the text between dollar signs as mathematics, except in `code`.
    Some(format!(
        "<iframe title=\"rulesolve\" sandbox=\"allow-scripts\" srcdoc=\"{}\" \
         style=\"display: block; width: 100%; height: {height}px; border: 0\"></iframe><code>{}</code>",
        encode_double_quoted_attribute(&page),
        encode_text(&format!("{caption:.400}")),
    ))
}
