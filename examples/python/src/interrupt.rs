//! Long work that lets go of the interpreter lock, and stops on Ctrl-C.
//!
//! Python runs its signal handlers only on the main thread, and only when it is asked to. So the work goes to another
//! thread, while the caller's waits and asks every so often.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use rulesolve::{Control, embedding};

use crate::convert::exception;

/// The compiler's limits on nesting are chosen for a stack of this size.
const STACK_BYTES: usize = 8 << 20;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// How long stopped work gets to free its memory. Work that is waiting for a pipe may never end, and is left behind.
const STOPPING_TIME: Duration = Duration::from_secs(2);

/// Runs a search that obeys `control`. If a signal handler raises an exception, it stops the search and raises that.
pub fn search<T: Send + 'static>(
    py: Python,
    control: &Control,
    work: impl FnOnce() -> Result<T, rulesolve::Error> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work())))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    resume_unwind(worker.join().expect_err("only a panic ends the work without a result"))
                }
            }
            // A daemon thread may still be here when the interpreter shuts down, and then cannot attach.
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                control.stop();
                let _ = receiver.recv_timeout(STOPPING_TIME);
                return Err(raised);
            }
        }
    })
}

/// The same for any other work, which is stopped from outside.
pub fn task<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Control) -> Result<T, rulesolve::Error> + Send + 'static,
) -> PyResult<T> {
    let control = Control::default();
    let for_worker = control.clone();
    search(py, &control, move || embedding::stoppable(&for_worker, || work(&for_worker)))
}
