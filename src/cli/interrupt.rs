//! Ctrl-C and SIGTERM: the first one stops a running search, and any other ends the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::exit::Exit;
use crate::budget::Control;
use crate::formats::output_file;

const LOADING_GRACE: Duration = Duration::from_millis(500);

static RUNNING: Mutex<Option<Control>> = Mutex::new(None);
static LOADING: AtomicBool = AtomicBool::new(false);
static PRESSED: AtomicBool = AtomicBool::new(false);

/// Without a handler a signal still ends the process, only without a report.
pub fn install() {
    let _ = ctrlc::set_handler(interrupt);
    // `ctrlc` would take SIGHUP along with SIGTERM, and so undo `nohup`.
    #[cfg(unix)]
    let _ = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]).map(|mut signals| {
        std::thread::spawn(move || {
            for _ in signals.forever() {
                interrupt();
                // `timeout` sends the signal twice at once, and the second must not cut off the report.
                std::thread::sleep(Duration::from_secs(1));
            }
        })
    });
}

fn interrupt() {
    PRESSED.store(true, Relaxed);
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
    std::process::exit(Exit::Interrupted as i32);
}

pub fn was_pressed() -> bool {
    PRESSED.load(Relaxed)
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
