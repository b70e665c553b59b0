//! The table of questions that the page asks. They are internal, and change with the page.
//!
//! Each route names a function from a typed question to a typed reply. Reading a question is kept apart from answering
//! it, so that a server can refuse a malformed one at once and queue the rest.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::job::Job;
use super::levels::LevelListView;
use super::problems::ProblemView;
use super::source::Source;
use super::{game, harder, link, packs, review, saving, search, start_up};
use crate::app::view::watch::scene::Scene;
use crate::language::error::Error;

/// How long a question may take. A server has a queue for each, so that searches cannot hold up the editor.
#[derive(Clone, Copy)]
pub enum Workload {
    Quick,
    Search,
}

/// A question that has been read, and is ready to be answered.
pub struct Question {
    pub workload: Workload,
    work: Box<dyn FnOnce(&Job) + Send>,
}

#[derive(Debug, thiserror::Error)]
pub enum QuestionError {
    #[error("there is no such question")]
    UnknownRoute,
    #[error("the question cannot be read: {0}")]
    Malformed(#[from] serde_json::Error),
}

pub fn read(route: &str, json: &str) -> Result<Question, QuestionError> {
    use Workload::{Quick, Search};
    match route {
        "opening" => Question::new(json, Quick, start_up::opening),
        "gallery" => Question::new(json, Quick, start_up::bundled_puzzles),
        "bundled" => Question::new(json, Quick, start_up::bundled_text),
        "help" => Question::new(json, Quick, start_up::help),
        "compile" => Question::new(json, Quick, compile),
        "complete" => Question::new(json, Quick, super::assist::complete),
        "hover" => Question::new(json, Quick, super::assist::hover),
        "levels" => Question::new(json, Quick, list_levels),
        "save" => Question::new(json, Quick, save),
        "share" => Question::new(json, Quick, link::share),
        "link" => Question::new(json, Quick, link::open),
        "position" => Question::new(json, Quick, game::position),
        "carry" => Question::new(json, Quick, game::carry),
        "level" => Question::new(json, Quick, harder::as_level),
        "advice" => Question::new(json, Search, game::advice),
        "least" => Question::new(json, Search, game::least_cost),
        "pack" => Question::new(json, Search, packs::open),
        "random" => Question::new(json, Search, search::random_board),
        "solve" => Question::new(json, Search, search::solve),
        "watch" => Question::new(json, Search, search::watch),
        "explore" => Question::new(json, Search, search::explore),
        "review" => Question::new(json, Search, review::review),
        "harder" => Question::new(json, Search, harder::search),
        _ => Err(QuestionError::UnknownRoute),
    }
}

impl Question {
    fn new<Asked: DeserializeOwned + Send + 'static, Reply: Serialize + 'static>(
        json: &str,
        workload: Workload,
        answer: fn(&Job, Asked) -> Result<Reply, Error>,
    ) -> Result<Self, QuestionError> {
        let asked = serde_json::from_str(json)?;
        let work = move |job: &Job| match answer(job, asked) {
            Ok(reply) => job.reply(reply),
            Err(error) => job.refuse(&error),
        };
        Ok(Self { workload, work: Box::new(work) })
    }

    /// Does the work. The last line that the job sends is the reply or a refusal.
    pub fn answer(self, job: &Job) {
        (self.work)(job);
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Compiled {
    scene: Scene,
    warnings: Vec<ProblemView>,
}

fn compile(job: &Job, source: Source) -> Result<Compiled, Error> {
    let puzzle = job.engine.puzzle(&source)?;
    let warnings = ProblemView::all(Some(puzzle.source()), &puzzle.notes_and_warnings());
    Ok(Compiled { scene: Scene::new(&puzzle), warnings })
}

fn list_levels(job: &Job, source: Source) -> Result<LevelListView, Error> {
    Ok(job.engine.levels(&source)?.view_around(source.setup.level))
}

fn save(job: &Job, mut source: Source) -> Result<String, Error> {
    if source.setup.has_board_of_file() {
        // The file holds that level already, and looking at it is no change.
        source.setup.level = None;
    }
    saving::with_setup(&job.engine.puzzle(&source)?, &job.engine.setup(&source)?)
}
