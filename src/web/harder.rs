//! The search for harder levels, which a page may end early and still be answered.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::jobs::Job;
use super::saving;
use super::source::Source;
use crate::budget::{Control, Limit};
use crate::compile::Rulebook;
use crate::design::{self, Brief, Design, Harvest, Progress};
use crate::error::{Error, Problem};
use crate::model::Model;
use crate::report::review::sentences::{harvest_notes, measure, standing};
use crate::watch::scene::{StateView, stop_sentence};

const SEARCH_TIME: Duration = Duration::from_secs(8);
const REPORT_EVERY: Duration = Duration::from_millis(100);
const LEVELS_OFFERED: usize = 6;

/// The searches that run, by the tickets that their pages chose.
#[derive(Default)]
pub struct Running(Mutex<HashMap<String, Control>>);

impl Running {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Control>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a search among those that run, until it is dropped.
struct Entry<'a>(&'a Running, &'a str);

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        self.0.lock().remove(self.1);
    }
}

#[derive(Deserialize)]
pub struct Order {
    source: Source,
    unique: bool,
    seed: u64,
    ticket: String,
}

pub fn search(job: &Job, Order { source, unique, seed, ticket }: Order) -> Result<Value, Error> {
    let puzzle = job.server.puzzle(&source)?;
    let mut options = job.options.clone();
    let time = options.limits.time.map_or(SEARCH_TIME, |time| time.min(SEARCH_TIME));
    options.limits.time = Some(time);
    job.server.designing.lock().insert(ticket.clone(), options.control.clone());
    let _entry = Entry(&job.server.designing, &ticket);
    job.send(&json!({"event": "begun", "seconds": time.as_secs_f64()}));

    let mut last_report: Option<Instant> = None;
    let mut report = |progress: Progress| {
        if last_report.is_none_or(|last| last.elapsed() >= REPORT_EVERY) {
            last_report = Some(Instant::now());
            job.send(&json!({"event": "standing", "words": standing(&puzzle.model, &progress)}));
        }
    };
    // One of them may be the given level.
    let brief = Brief { tries: None, seed, unique, count: LEVELS_OFFERED + 1 };
    let harvest = design::design(&puzzle, &Rulebook::parse(&puzzle.source)?, &brief, &options, &mut report)?
        .map_err(|limit| Problem::new(stop_sentence(limit)))?;
    Ok(harvest_view(&puzzle.model, &harvest))
}

#[derive(Deserialize)]
pub struct Stop {
    ticket: String,
}

/// Closing the connection would stop the search too, but lose its answer.
pub fn stop(job: &Job, Stop { ticket }: Stop) -> Result<(), Error> {
    job.server.designing.lock().get(&ticket).into_iter().for_each(Control::stop);
    Ok(())
}

fn harvest_view(given: &Model, harvest: &Harvest) -> Value {
    let is_new =
        |Design { model, .. }: &&Design| model.start != given.start || model.marks.under != given.marks.under;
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
    let offers = harvest.designs.iter().filter(is_new).take(LEVELS_OFFERED).map(view).collect_vec();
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
    saving::appendix(&text, &job.server.puzzle(&source)?, &job.server.setup(&source)?)
}
