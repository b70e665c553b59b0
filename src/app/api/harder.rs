//! The search for harder levels, which says what it has found as it goes, so that a page may end it early.

use std::time::Duration;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

use super::source::Source;
use super::{Job, saving};
use crate::app::design;
use crate::app::design::{Brief, Design, Harvest, Progress};
use crate::app::view::report::review::sentences::{harvest_notes, measure, standing};
use crate::app::view::watch::scene::{StateView, stop_sentence};
use crate::engine::budget::Limit;
use crate::language::compile::Rulebook;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model};

const SEARCH_TIME: Duration = Duration::from_secs(8);
const REPORT_EVERY: Duration = Duration::from_millis(400);
const LEVELS_OFFERED: usize = 6;

#[derive(Deserialize)]
pub struct Order {
    source: Source,
    unique: bool,
    seed: u64,
}

pub fn search(job: &Job, Order { source, unique, seed }: Order) -> Result<Value, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let mut options = job.options.clone();
    let time = options.limits.time.map_or(SEARCH_TIME, |time| time.min(SEARCH_TIME));
    options.limits.time = Some(time);
    job.send(&json!({"event": "begun", "seconds": time.as_secs_f64()}));

    let mut last_report: Option<(Instant, Option<Cost>)> = None;
    let mut report = |progress: Progress, so_far: &dyn Fn() -> Harvest| {
        if last_report.is_none_or(|(last, best)| last.elapsed() >= REPORT_EVERY || best != progress.best) {
            let (words, harvest) =
                (standing(&puzzle.model, &progress), harvest_view(&puzzle.model, &so_far()));
            job.send(&json!({"event": "standing", "words": words, "harvest": harvest}));
            last_report = Some((Instant::now(), progress.best));
        }
    };
    // One of them may be the given level.
    let brief = Brief { tries: None, seed, unique, count: LEVELS_OFFERED + 1 };
    let harvest = design::design(&puzzle, &Rulebook::parse(&puzzle.source)?, &brief, &options, &mut report)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    Ok(harvest_view(&puzzle.model, &harvest))
}

fn harvest_view(given: &Model, harvest: &Harvest) -> Value {
    let view = |Design { model, distance }: &Design| {
        let is_no_harder = harvest.progress.given.is_some_and(|given| *distance <= given);
        json!({
            "state": StateView::new(model, &model.start),
            "marks": (0..model.cell_count()).map(|cell| model.marks.at(cell)).collect_vec(),
            "picture": model.marked_picture(&model.start),
            "distance": measure(model, *distance),
            "is_no_harder": is_no_harder && !harvest.only_fills_blanks,
        })
    };
    let mut notes = harvest_notes(given, harvest);
    notes.extend(harvest.limit.filter(|&limit| limit != Limit::Time).map(stop_sentence));
    let offers = harvest
        .designs
        .iter()
        .filter(|design| !design.is_start_of(given))
        .take(LEVELS_OFFERED)
        .map(view)
        .collect_vec();
    json!({"offers": offers, "notes": notes})
}

#[derive(Deserialize)]
pub struct Adoption {
    /// The puzzle whose start is the level.
    source: Source,
    /// The rule file as it is now.
    text: String,
}

pub fn as_level(job: &Job, Adoption { source, text }: Adoption) -> Result<saving::Appendix, Error> {
    saving::appendix(&text, &job.engine.puzzle(&source)?, &job.engine.setup(&source)?, None)
}
