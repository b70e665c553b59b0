//! Ctrl-C and SIGTERM: the first one stops a running search, and any other ends the process.
//!
//! Either way the process ends by the signal, since that is what tells a shell to leave its loop.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::exit::Exit;
use super::output_file;
use crate::engine::budget::Control;

const SIGINT: i32 = 2;
const LOADING_GRACE: Duration = Duration::from_millis(500);

static RUNNING: Mutex<Option<Control>> = Mutex::new(None);
static LOADING: AtomicBool = AtomicBool::new(false);
/// The first signal that came.
static SIGNAL: OnceLock<i32> = OnceLock::new();

/// Without a handler a signal still ends the process, only without a report.
pub fn install() {
    // This leaves an ignored SIGINT alone, as a job in the background needs.
    let _ = ctrlc::try_set_handler(|| interrupt(SIGINT));
    // `ctrlc` would take SIGHUP along with SIGTERM, and so undo `nohup`.
    #[cfg(unix)]
    let _ = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]).map(|mut signals| {
        std::thread::spawn(move || {
            for signal in signals.forever() {
                interrupt(signal);
                // `timeout` sends the signal twice at once, and the second must not cut off the report.
                std::thread::sleep(Duration::from_secs(1));
            }
        })
    });
}

fn interrupt(signal: i32) {
    SIGNAL.get_or_init(|| signal);
    if let Some(control) = set_running(None) {
        control.stop();
        if LOADING.load(Relaxed) {
            std::thread::sleep(LOADING_GRACE);
        }
        if !LOADING.load(Relaxed) {
            return;
        }
    }
    output_file::abandon();
    end_by(signal);
}

/// Ends the process if a signal has come. Call it once all that is known has been printed.
pub fn end_if_signalled() {
    if let Some(&signal) = SIGNAL.get() {
        let _ = io::stdout().flush();
        end_by(signal);
    }
}

#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix ends a process by a signal"))]
fn end_by(signal: i32) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(Exit::Interrupted as i32)
}

pub fn was_pressed() -> bool {
    SIGNAL.get().is_some()
}

/// Runs `work`, which Ctrl-C stops through `control`.
pub fn stoppable<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    set_running(Some(control.clone()));
    let result = work();
    set_running(None);
    result
}

/// As [`stoppable`], for work that may be waiting for input. If it does not stop soon, the process ends.
pub fn while_loading<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    LOADING.store(true, Relaxed);
    let result = stoppable(control, work);
    LOADING.store(false, Relaxed);
    result
}

fn set_running(control: Option<Control>) -> Option<Control> {
    std::mem::replace(&mut RUNNING.lock().unwrap_or_else(PoisonError::into_inner), control)
}
