//! Answers each question on a thread of its own, and streams the answer as lines of JSON.
//!
//! Only a few jobs run at once, and the rest wait for a slot. A job is stopped when its page closes the connection.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Body;
use axum::extract::{Path, State as Shared};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::value::RawValue;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::Secret;
use crate::app::api::routes::{Question, QuestionError};
use crate::app::api::{Engine, Job, Opening, PROGRESS_EVERY, routes};
use crate::engine::budget::Limits;
use crate::language::error::Problem;

const SEARCHES_AT_ONCE: usize = 4;
const QUICK_JOBS_AT_ONCE: usize = 2;
/// How long a job waits for its turn.
const MAX_WAIT: Duration = Duration::from_secs(10);

pub struct Server {
    secret: Secret,
    /// Holds the files that the command line named.
    private: Arc<Engine>,
    /// Has never seen them. It answers requests without the secret, so that links and drafts still open.
    public: Arc<Engine>,
    /// Searches have slots of their own, so that the editor is answered however many run.
    slots: [Semaphore; 2],
}

impl Server {
    pub fn new(secret: Secret, opening: Opening, run: String, limits: Limits) -> Self {
        // The system measures only the whole process, which holds the memory of every job that may run.
        let process_memory =
            limits.memory.map(|bytes| bytes.saturating_mul(SEARCHES_AT_ONCE + QUICK_JOBS_AT_ONCE));
        let limits = Limits { process_memory, ..limits };
        let mut public = Engine::new(Opening::first(), String::new(), limits.clone());
        public.withholds_puzzle = opening.was_asked;
        Self {
            secret,
            private: Arc::new(Engine::new(opening, run, limits)),
            public: Arc::new(public),
            slots: [QUICK_JOBS_AT_ONCE, SEARCHES_AT_ONCE].map(Semaphore::new),
        }
    }
}

pub async fn start(
    Shared(server): Shared<Arc<Server>>,
    Path(route): Path<String>,
    headers: HeaderMap,
    Json(question): Json<Box<RawValue>>,
) -> Response {
    let question = match routes::read(&route, question.get()) {
        Ok(question) => question,
        Err(fault @ QuestionError::UnknownRoute) => {
            return (StatusCode::NOT_FOUND, fault.to_string()).into_response();
        }
        Err(fault) => return (StatusCode::UNPROCESSABLE_ENTITY, fault.to_string()).into_response(),
    };
    // Unbounded, so that a page which does not read cannot hold a slot. Jobs cap what they send.
    let (lines, receiver) = unbounded_channel();
    let engine = if server.secret.is_in(&headers) { &server.private } else { &server.public }.clone();
    tokio::spawn(run_job(server, engine, question, lines));
    let body = Body::from_stream(UnboundedReceiverStream::new(receiver).map(Ok::<_, Infallible>));
    ([(CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}

async fn run_job(
    server: Arc<Server>,
    engine: Arc<Engine>,
    question: Question,
    lines: UnboundedSender<String>,
) {
    let sender = lines.clone();
    // Sending fails when the page has gone, which is seen to below.
    let job = Job::new(engine, move |line| drop(sender.send(line + "\n")));
    let turn = tokio::time::timeout(MAX_WAIT, server.slots[question.workload as usize].acquire());
    let Ok(_slot) = turn.await else {
        return job.refuse(&Problem::new("the server is busy with other pages' work").into());
    };
    if lines.is_closed() {
        return;
    }
    let (own, started) = (job.clone(), Instant::now());
    let mut running = tokio::task::spawn_blocking(move || question.answer(&own));
    let finished = loop {
        tokio::select! {
            finished = &mut running => break finished,
            () = lines.closed() => {
                job.options.control.stop();
                break running.await;
            }
            () = tokio::time::sleep(PROGRESS_EVERY) => job.report_progress(started.elapsed()),
        }
    };
    if let Err(crash) = finished {
        job.refuse(&Problem::new(format!("rulesolve failed: {crash}")).into());
    }
}
