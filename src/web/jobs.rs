//! Runs a request's work on a thread of its own, and streams what it says as lines of JSON.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use super::Server;
use super::source::problem_views;
use crate::budget::{Limits, Stats};
use crate::error::{Error, Problem};
use crate::solve::Options;

const SEARCHES_AT_ONCE: usize = 4;
const QUICK_JOBS_AT_ONCE: usize = 2;
/// How long a job waits for its turn.
const PATIENCE: Duration = Duration::from_secs(10);
const PROGRESS_EVERY: Duration = Duration::from_millis(250);

/// Searches have slots of their own, so that the editor is answered however many run.
#[derive(Clone, Copy)]
pub enum Kind {
    Quick,
    Search,
}

pub struct Slots([Semaphore; 2]);

impl Slots {
    pub fn new() -> Self {
        Self([QUICK_JOBS_AT_ONCE, SEARCHES_AT_ONCE].map(Semaphore::new))
    }
}

#[derive(Clone)]
pub struct Job {
    pub server: Arc<Server>,
    /// The server's limits, and the control that stops this job.
    pub options: Options,
    /// Unbounded, so that a page which does not read cannot hold a slot. Senders cap what they send.
    lines: UnboundedSender<String>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "done")]
struct Done<T> {
    reply: T,
}

/// The last line of the response holds what `work` returns.
pub fn start<T: Serialize>(
    server: Arc<Server>,
    kind: Kind,
    work: impl FnOnce(&Job) -> Result<T, Error> + Send + 'static,
) -> Response {
    let (lines, receiver) = unbounded_channel();
    // The system measures only the whole process, which holds the memory of every job that may run.
    let process_memory =
        server.limits.memory.map(|bytes| bytes.saturating_mul(SEARCHES_AT_ONCE + QUICK_JOBS_AT_ONCE));
    let limits = Limits { process_memory, ..server.limits.clone() };
    let job = Job { options: Options { limits, ..Options::default() }, server, lines };
    tokio::spawn(job.attend(kind, move |job| work(job).map(|reply| job.send(&Done { reply }))));
    let body = Body::from_stream(UnboundedReceiverStream::new(receiver).map(Ok::<_, Infallible>));
    ([(CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}

impl Job {
    pub fn send(&self, message: &impl Serialize) {
        if let Ok(line) = serde_json::to_string(message) {
            // This fails when the page has gone, and `attend` sees to that.
            let _ = self.lines.send(line + "\n");
        }
    }

    async fn attend(self, kind: Kind, work: impl FnOnce(&Job) -> Result<(), Error> + Send + 'static) {
        let turn = tokio::time::timeout(PATIENCE, self.server.slots.0[kind as usize].acquire());
        let Ok(_slot) = turn.await else {
            return self.refuse(&Problem::new("the server is busy with other pages' work").into());
        };
        if self.lines.is_closed() {
            return;
        }
        let (job, started) = (self.clone(), Instant::now());
        let mut running = tokio::task::spawn_blocking(move || work(&job));
        let finished = loop {
            tokio::select! {
                finished = &mut running => break finished,
                () = self.lines.closed() => {
                    self.options.control.stop();
                    break running.await;
                }
                () = tokio::time::sleep(PROGRESS_EVERY) => {
                    let stats = Stats { seconds: started.elapsed().as_secs_f64(), ..self.options.control.progress() };
                    self.send(&json!({"event": "progress", "stats": stats}));
                }
            }
        };
        match finished {
            Ok(Ok(())) => {}
            Ok(Err(error)) => self.refuse(&error),
            Err(crash) => self.refuse(&Problem::new(format!("rulesolve failed: {crash}")).into()),
        }
    }

    fn refuse(&self, error: &Error) {
        self.send(
            &json!({"event": "refused", "problems": problem_views(error.source.as_deref(), &error.problems)}),
        );
    }
}
