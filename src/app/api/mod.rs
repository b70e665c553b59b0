//! The engine as the playground's page sees it: questions in JSON, and answers as lines of JSON.
//!
//! `web` carries them over HTTP, and `worker` as a Web Worker's messages.

mod game;
mod gesture;
mod harder;
mod levels;
pub mod link;
mod review;
pub mod routes;
mod saving;
mod source;
#[cfg(feature = "site")]
mod worker;

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use crate::engine::budget::{Limits, Stats};
use crate::engine::solver::Options;
use crate::language::compile::{Level, Setup};
use crate::language::error::{Error, SourceText};
use crate::language::gallery;

/// What a browser that has never been here is shown.
pub const FIRST_PUZZLE: &str = "triangle";

pub const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// The puzzle that the page opens.
pub struct Opening {
    pub rules: Arc<SourceText>,
    pub setup: Setup,
    /// If not, a page prefers whatever it showed last.
    pub was_asked: bool,
}

impl Opening {
    /// The bundled first puzzle, for a page that is given no other.
    pub fn first() -> Self {
        let text = gallery::find(FIRST_PUZZLE).expect("it is bundled");
        let rules = Arc::new(SourceText::new(&format!("{FIRST_PUZZLE}.pz"), text));
        Self { rules, setup: Setup::default(), was_asked: false }
    }

    /// The other file that the level is from. Its levels are offered in place of the rule file's.
    fn pack(&self) -> Option<&Arc<SourceText>> {
        self.setup.level.as_ref().map(Level::source).filter(|source| !Arc::ptr_eq(source, &self.rules))
    }
}

/// What lasts from one question to the next.
pub struct Engine {
    opening: Opening,
    /// Tells this run of the command from an earlier one on the same port.
    run: String,
    /// For each job.
    limits: Limits,
    /// The command line named another puzzle than `opening`, which this engine's pages may not see.
    pub withholds_puzzle: bool,
    last_compiled: source::LastCompiled,
    last_listed: levels::LastListed,
}

impl Engine {
    pub fn new(opening: Opening, run: String, limits: Limits) -> Self {
        Self {
            opening,
            run,
            limits,
            withholds_puzzle: false,
            last_compiled: Default::default(),
            last_listed: Default::default(),
        }
    }
}

/// The answering of one question.
#[derive(Clone)]
pub struct Job {
    engine: Arc<Engine>,
    /// The engine's limits, and the control that stops this job.
    pub options: Options,
    /// Takes each line to the page.
    carry: Arc<dyn Fn(String) + Send + Sync>,
}

impl Job {
    pub fn new(engine: Arc<Engine>, carry: impl Fn(String) + Send + Sync + 'static) -> Self {
        let options = Options { limits: engine.limits.clone(), ..Options::default() };
        Self { engine, options, carry: Arc::new(carry) }
    }

    fn send(&self, message: &impl Serialize) {
        if let Ok(line) = serde_json::to_string(message) {
            (self.carry)(line);
        }
    }

    pub fn refuse(&self, error: &Error) {
        let problems = source::problem_views(error.source.as_deref(), &error.problems);
        self.send(&json!({"event": "refused", "problems": problems}));
    }

    pub fn report_progress(&self, elapsed: Duration) {
        let stats = Stats { seconds: elapsed.as_secs_f64(), ..self.options.control.progress() };
        self.send(&json!({"event": "progress", "stats": stats}));
    }
}
