//! Ctrl-C and SIGTERM: the first one stops a running search, and any other ends the process.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::exit::Exit;
use crate::budget::Control;
use crate::formats::output_file;

static RUNNING: Mutex<Option<Control>> = Mutex::new(None);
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
                std::thread::sleep(std::time::Duration::from_secs(1));
            }
        })
    });
}

fn interrupt() {
    PRESSED.store(true, Relaxed);
    match set_running(None) {
        Some(control) => control.stop(),
        None => {
            output_file::abandon();
            std::process::exit(Exit::Interrupted as i32);
        }
    }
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

fn set_running(control: Option<Control>) -> Option<Control> {
    std::mem::replace(&mut RUNNING.lock().unwrap_or_else(PoisonError::into_inner), control)
}
