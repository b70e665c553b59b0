//! A line of progress on a terminal, for work that takes more than a second.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use crate::engine::budget::Control;
use crate::language::error::grouped;

const QUIET_START: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(120);

/// Runs a search, showing its counters and letting Ctrl-C stop it.
pub fn with_progress<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    let counters = || match control.progress() {
        stats if stats.generated == 0 => "analysing the rules".to_owned(),
        stats => {
            let generated = grouped(stats.generated);
            let visited = grouped(stats.visited);
            format!("{generated} generated, {visited} visited, depth {}", stats.max_depth)
        }
    };
    with_status(control, counters, work)
}

/// As [`with_progress`], with other words for how far the work has come.
pub fn with_status<T>(control: &Control, status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !stderr().is_terminal() {
        return interrupt::stoppable(control, work);
    }
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel();
        scope.spawn(move || show(status, &finished));
        interrupt::stoppable(control, work)
    })
}

/// Returns when the other end of `finished` is dropped.
fn show(status: impl Fn() -> String, finished: &Receiver<()>) {
    let outlasts = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    let style = ProgressStyle::with_template("{spinner} {elapsed}  {wide_msg}");
    if outlasts(QUIET_START)
        && let Ok(style) = style
    {
        let line = ProgressBar::new_spinner().with_style(style).with_elapsed(QUIET_START);
        while outlasts(REFRESH) {
            line.set_message(format!("{}  (Ctrl-C stops)", status()));
            line.tick();
        }
        line.finish_and_clear();
    }
}
