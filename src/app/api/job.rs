//! The answering of one question, and the messages that it sends to the page.
//!
//! A job may send any number of messages on its progress. Its last message is an `Ending`.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;

use super::engine::Engine;
use super::problems::ProblemView;
use crate::app::view::watch::events::EventView;
use crate::engine::budget::Stats;
use crate::engine::solver::Options;
use crate::language::error::Error;

/// How often a running job reports its progress.
pub const PROGRESS_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone)]
pub struct Job {
    pub(super) engine: Arc<Engine>,
    /// The engine's limits, and the control that stops this job.
    pub options: Options,
    /// Takes one line of JSON to the page.
    deliver: Arc<dyn Fn(String) + Send + Sync>,
    /// Progress is reported from another thread, which must not add a line after the ending.
    has_ended: Arc<Mutex<bool>>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Ending<Reply> {
    Done { reply: Reply },
    Refused { problems: Vec<ProblemView> },
}

impl Job {
    pub fn new(engine: Arc<Engine>, deliver: impl Fn(String) + Send + Sync + 'static) -> Self {
        let options = Options { limits: engine.limits.clone(), ..Options::default() };
        Self { engine, options, deliver: Arc::new(deliver), has_ended: Arc::default() }
    }

    /// The job's options, with no more time than this.
    pub(super) fn options_within(&self, time: Duration) -> Options {
        let mut options = self.options.clone();
        options.limits.time = Some(options.limits.time.map_or(time, |limit| limit.min(time)));
        options
    }

    pub(super) fn send(&self, message: &impl Serialize) {
        if let Ok(line) = serde_json::to_string(message) {
            (self.deliver)(line);
        }
    }

    fn end<Reply: Serialize>(&self, ending: &Ending<Reply>) {
        *self.has_ended.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.send(ending);
    }

    pub(super) fn reply(&self, reply: impl Serialize) {
        self.end(&Ending::Done { reply });
    }

    pub fn refuse(&self, error: &Error) {
        let problems = ProblemView::all(error.source.as_deref(), &error.problems);
        self.end(&Ending::<()>::Refused { problems });
    }

    pub fn report_progress(&self, elapsed: Duration) {
        let has_ended = self.has_ended.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_ended {
            return;
        }
        let stats = Stats { seconds: elapsed.as_secs_f64(), ..self.options.control.progress() };
        self.send(&EventView::Progress { stats: stats.into() });
    }
}
