//! The search for harder levels. It reports what it has found as it goes, so that a page may end it early.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::job::Job;
use super::saving;
use super::source::Source;
use crate::app::design;
use crate::app::design::{Design, DesignRequest, DesignResult, Progress};
use crate::app::view::report::review::sentences::{harvest_notes, measure, standing};
use crate::app::view::report::words::stop_sentence;
use crate::app::view::watch::state_view::StateView;
use crate::engine::budget::Limit;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, MarkSet, Model};

const SEARCH_TIME: Duration = Duration::from_secs(8);
const REPORT_EVERY: Duration = Duration::from_millis(400);
const LEVELS_OFFERED: usize = 6;

#[derive(Deserialize)]
pub struct HarderQuestion {
    source: Source,
    unique: bool,
    seed: u64,
}

/// What the search sends before its reply.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum HarderEvent {
    Begun {
        seconds: f64,
    },
    /// How far the search has come, and what stopping now would give.
    Standing {
        words: String,
        harvest: HarderLevels,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HarderLevels {
    offers: Vec<FoundLevel>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct FoundLevel {
    state: StateView,
    /// Each cell's fixed marks.
    marks: Vec<MarkSet>,
    /// The start, as a set-up holds it.
    picture: String,
    /// The least cost, in words.
    distance: String,
    /// Whether it is no harder than the level that it was made from.
    is_no_harder: bool,
}

pub fn search(
    job: &Job,
    HarderQuestion { source, unique, seed }: HarderQuestion,
) -> Result<HarderLevels, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let options = job.options_within(SEARCH_TIME);
    job.send(&HarderEvent::Begun { seconds: options.limits.time.unwrap_or_default().as_secs_f64() });

    let mut last_report: Option<(Instant, Option<Cost>)> = None;
    let mut report = |progress: Progress, so_far: &dyn Fn() -> DesignResult| {
        if last_report.is_none_or(|(last, best)| last.elapsed() >= REPORT_EVERY || best != progress.best) {
            let words = standing(&puzzle.model, &progress);
            job.send(&HarderEvent::Standing { words, harvest: harder_levels(&puzzle.model, &so_far()) });
            last_report = Some((Instant::now(), progress.best));
        }
    };
    // One more is asked for, since the given level may be among them.
    let brief = DesignRequest { tries: None, seed, unique, count: LEVELS_OFFERED + 1 };
    let harvest = design::design(&puzzle, &puzzle.book, &brief, &options, &mut report)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    Ok(harder_levels(&puzzle.model, &harvest))
}

fn harder_levels(given: &Model, harvest: &DesignResult) -> HarderLevels {
    let view = |Design { model, distance }: &Design| {
        let is_no_harder = harvest.progress.given.is_some_and(|given| *distance <= given);
        FoundLevel {
            state: StateView::new(model, &model.start),
            marks: (0..model.cell_count()).map(|cell| model.marks.at(cell).to_vec()).collect(),
            picture: model.marked_picture(&model.start),
            distance: measure(model, *distance),
            is_no_harder: is_no_harder && !harvest.only_fills_cells,
        }
    };
    let mut notes = harvest_notes(given, harvest);
    notes.extend(harvest.limit.filter(|&limit| limit != Limit::Time).map(stop_sentence));
    let new_designs = harvest.designs.iter().filter(|design| !design.is_start_of(given));
    HarderLevels { offers: new_designs.take(LEVELS_OFFERED).map(view).collect(), notes }
}

#[derive(Deserialize)]
pub struct AddLevelQuestion {
    /// The puzzle whose start is the level.
    source: Source,
    /// The rule file as it is now.
    text: String,
}

/// The text that adds a found level to the rules.
pub fn as_level(
    job: &Job,
    AddLevelQuestion { source, text }: AddLevelQuestion,
) -> Result<saving::Appendix, Error> {
    saving::appendix(&text, &job.engine.puzzle(&source)?, &job.engine.setup(&source)?, None)
}
