//! The engine in a Web Worker. `web/site/worker.js` is the other side.
//!
//! A worker has one thread and hears nothing while it works, so the page stops a job by ending the worker.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use super::{Engine, Job, Opening, PROGRESS_EVERY, routes};
use crate::engine::budget::{Control, Limits};
use crate::language::error::Problem;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);
}

thread_local! {
    static ENGINE: OnceCell<Arc<Engine>> = const { OnceCell::new() };
    /// With when it began.
    static JOB: RefCell<Option<(Job, Instant)>> = const { RefCell::new(None) };
    static LAST_REPORT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Answers a question within these limits, which must be the same each time.
#[wasm_bindgen]
pub fn answer(route: &str, question: &str, seconds: f64, bytes: usize) {
    let engine = ENGINE.with(|engine| engine.get_or_init(|| Arc::new(start(seconds, bytes))).clone());
    let mut job = Job::new(engine, |line| post_message(&line));
    job.options.control = Control::with_listener(report_progress);
    JOB.set(Some((job.clone(), Instant::now())));
    LAST_REPORT.set(Duration::ZERO);
    match routes::read(route, question) {
        Ok(question) => question.answer(&job),
        Err(fault) => job.refuse(&Problem::new(fault.to_string()).into()),
    }
}

fn start(seconds: f64, bytes: usize) -> Engine {
    std::panic::set_hook(Box::new(|panic| {
        with_job(|job, _| job.refuse(&Problem::new(format!("rulesolve failed: {panic}")).into()));
    }));
    let limits = Limits {
        time: Some(Duration::from_secs_f64(seconds)),
        memory: Some(bytes),
        // WebAssembly gives no memory back, so the tables that a search has outgrown still count here.
        process_memory: Some(bytes.saturating_mul(2)),
        ..Limits::default()
    };
    Engine::new(Opening::first(), String::new(), limits)
}

fn with_job(act: impl FnOnce(&Job, Duration)) {
    JOB.with_borrow(|job| job.as_ref().map(|(job, began)| act(job, began.elapsed())));
}

fn report_progress() {
    with_job(|job, elapsed| {
        if elapsed >= LAST_REPORT.get() + PROGRESS_EVERY {
            LAST_REPORT.set(elapsed);
            job.report_progress(elapsed);
        }
    });
}
