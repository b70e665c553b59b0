//! A search's answer as a page shows it: the verdict in words, with the solution's moves or the proof.

use serde::Serialize;

use super::move_view::MoveView;
use crate::app::record::result::outcome_name;
use crate::app::view::report::answer::{best_so_far, idle_rules, method, verdict};
use crate::app::view::report::words::stop_sentence;
use crate::engine::budget::Stats;
use crate::engine::proof::Passage;
use crate::engine::solver::{Answer, Outcome};
use crate::language::model::Model;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Answer"))]
pub struct AnswerView {
    #[cfg_attr(test, ts(type = r#""solved" | "unsolvable" | "stopped""#))]
    outcome: &'static str,
    verdict: String,
    /// The strategy, and its heuristic if it had one.
    method: String,
    notes: Vec<String>,
    moves: Vec<MoveView>,
    proof: Vec<PassageView>,
    stats: StatsView,
}

/// One paragraph of a proof.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Passage"))]
struct PassageView {
    text: String,
    /// What to write in each cell, if the paragraph comes with a picture of the board.
    cells: Option<Vec<String>>,
}

/// The work that a search has done.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Stats"))]
pub struct StatsView {
    generated: u64,
    visited: u64,
    expanded: u64,
    max_depth: usize,
    seconds: f64,
}

impl From<Stats> for StatsView {
    fn from(Stats { generated, visited, expanded, max_depth, seconds, .. }: Stats) -> Self {
        Self { generated, visited, expanded, max_depth, seconds }
    }
}

impl AnswerView {
    pub fn new(model: &Model, answer: &Answer) -> Self {
        let moves = answer.solution().map_or(&[][..], |solution| &solution.moves);
        Self { moves: MoveView::along(model, moves), ..Self::without_moves(model, answer) }
    }

    pub fn without_moves(model: &Model, answer: &Answer) -> Self {
        let (verdict, proof) = match &answer.outcome {
            Outcome::Solved(solution) => (verdict(model, solution), Vec::new()),
            Outcome::Unsolvable(proof) => ("Proved unsolvable.".to_owned(), proof.describe(model)),
            Outcome::Stopped(limit) => {
                let found = match &answer.best {
                    Some(best) => best_so_far(model, best),
                    None => "Nothing is proved.".to_owned(),
                };
                (format!("{} {found}", stop_sentence(*limit)), Vec::new())
            }
        };
        let mut notes = [&model.notes[..], &answer.notes].concat();
        notes.extend(idle_rules(model, answer));
        Self {
            outcome: outcome_name(&answer.outcome),
            verdict,
            method: method(answer),
            notes,
            moves: Vec::new(),
            proof: proof.into_iter().map(|Passage { text, cells }| PassageView { text, cells }).collect(),
            stats: answer.stats.into(),
        }
    }
}
