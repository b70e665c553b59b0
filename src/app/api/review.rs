//! A level's review, as the page shows it. playground/findings.js describes the reply.

use itertools::Itertools;
use serde_json::{Value, json};

use super::Job;
use super::routes::LONGEST_SOLUTION;
use super::source::Source;
use crate::app::design;
use crate::app::design::{Findings, Fork, Verdict};
use crate::app::view::report::review::sentences;
use crate::app::view::report::words::stopped_by;
use crate::app::view::watch::move_view::MoveView;
use crate::app::view::watch::scene::{AnswerView, stop_sentence};
use crate::engine::budget::Limit;
use crate::language::compile::Rulebook;
use crate::language::error::Error;
use crate::language::model::{Model, MoveId};

pub fn review(job: &Job, source: Source) -> Result<Value, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let review = design::review(&puzzle, &Rulebook::parse(&puzzle.source)?, &job.options)?;
    Ok(match &review.verdict {
        Verdict::Solvable(findings) => json!({"findings": findings_view(&puzzle.model, findings)}),
        Verdict::Unsolvable => json!({"proof": AnswerView::without_moves(&puzzle.model, &review.answer)}),
        Verdict::Open(limit) => {
            json!({"stopped": format!("{} The least cost is not known.", stop_sentence(*limit))})
        }
    })
}

fn findings_view(model: &Model, findings: &Findings) -> Value {
    let rival = findings.rival.as_ref().ok().and_then(Option::as_ref);
    let fork = rival.and_then(|rival| {
        let Fork { shared, branches, rejoins, .. } = Fork::new(model, &findings.solution, rival);
        let way = |branch| drawn(model, &[&rival.moves[..shared], branch].concat());
        Some(json!({"shared": shared, "ways": [way(branches[0])?, way(branches[1])?], "rejoins": rejoins}))
    });
    let fatal = findings.fatal.as_ref().ok().and_then(Option::as_ref);
    json!({
        "sentences": {
            "cost": sentences::cost(model, findings),
            "uniqueness": without_flags(sentences::uniqueness(model, findings)),
            "pieces": without_flags(sentences::pieces(model, findings)),
            "rules": without_flags(sentences::rules(model, findings)),
            "lost": without_flags(sentences::lost(findings)),
            "fatal": sentences::fatal(model, findings),
        },
        "solution": drawn(model, &findings.solution.moves),
        "fork": fork,
        "needless": findings.needless_inside().flat_map(|piece| &piece.cells).collect_vec(),
        "fatal": fatal.and_then(|fatal| drawn(model, &fatal.moves)),
    })
}

/// `None` if there are too many moves for a page.
fn drawn(model: &Model, moves: &[MoveId]) -> Option<Vec<MoveView>> {
    (moves.len() <= LONGEST_SOLUTION).then(|| MoveView::along(model, moves))
}

/// A page has no command line to give them on.
fn without_flags(sentence: String) -> String {
    let reasons = [Limit::Depth, Limit::States, Limit::Time, Limit::Memory].map(stopped_by);
    let flags = reasons.iter().filter_map(|reason| Some(&reason[reason.find(" (--")?..]));
    flags.fold(sentence, |sentence, flag| sentence.replace(flag, ""))
}
