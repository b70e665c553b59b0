//! A level's review as the page shows it: the terminal's sentences, with the moves and cells to draw beside them.

use serde::Serialize;

use super::job::Job;
use super::search::MAX_SOLUTION_LENGTH;
use super::source::Source;
use crate::app::design;
use crate::app::design::{Findings, Fork, Verdict};
use crate::app::view::report::review::sentences::ReviewSentences;
use crate::app::view::report::words::{Medium, stop_sentence};
use crate::app::view::watch::answer_view::AnswerView;
use crate::app::view::watch::move_view::MoveView;
use crate::language::error::Error;
use crate::language::model::{Model, MoveId, Var};

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub enum ReviewView {
    Findings(FindingsView),
    Proof(AnswerView),
    Stopped(String),
}

/// A list of moves is left out if it is too long for a page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Findings"))]
pub struct FindingsView {
    sentences: ReviewSentences,
    solution: Option<Vec<MoveView>>,
    fork: Option<ForkView>,
    /// The cells of the needless pieces.
    needless: Vec<Var>,
    /// The last of these moves is the fatal one.
    fatal: Option<Vec<MoveView>>,
}

/// Where two best solutions part.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Fork"))]
struct ForkView {
    /// How many moves they have in common at first.
    shared: usize,
    /// Each of them from the start, until they meet again or end.
    ways: [Vec<MoveView>; 2],
    rejoins: bool,
}

pub fn review(job: &Job, source: Source) -> Result<ReviewView, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let review = design::review(&puzzle, &puzzle.book, &job.options)?;
    Ok(match &review.verdict {
        Verdict::Solvable(findings) => ReviewView::Findings(FindingsView::new(&puzzle.model, findings)),
        Verdict::Unsolvable => ReviewView::Proof(AnswerView::without_moves(&puzzle.model, &review.answer)),
        Verdict::Open(limit) => {
            ReviewView::Stopped(format!("{} The least cost is not known.", stop_sentence(*limit)))
        }
    })
}

impl FindingsView {
    fn new(model: &Model, findings: &Findings) -> Self {
        Self {
            sentences: ReviewSentences::new(model, findings, Medium::Page),
            solution: move_views(model, &findings.solution.moves),
            fork: ForkView::new(model, findings),
            needless: findings.needless_inside().flat_map(|piece| &piece.cells).copied().collect(),
            fatal: match &findings.fatal {
                Ok(Some(fatal)) => move_views(model, &fatal.moves),
                _ => None,
            },
        }
    }
}

impl ForkView {
    fn new(model: &Model, findings: &Findings) -> Option<Self> {
        let Ok(Some(rival)) = &findings.alternative else { return None };
        let Fork { shared, branches, rejoins, .. } = Fork::new(model, &findings.solution, rival);
        let from_start = |branch| move_views(model, &[&rival.moves[..shared], branch].concat());
        Some(Self { shared, ways: [from_start(branches[0])?, from_start(branches[1])?], rejoins })
    }
}

/// Returns `None` if there are too many moves for a page.
fn move_views(model: &Model, moves: &[MoveId]) -> Option<Vec<MoveView>> {
    if moves.len() > MAX_SOLUTION_LENGTH {
        return None;
    }
    Some(MoveView::along(model, moves))
}
