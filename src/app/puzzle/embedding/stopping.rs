//! Stopping work that is no search, such as compiling or building a table.

use crate::app::view::report::words::stopped_by;
use crate::engine::budget::{Budget, Control, Limit, Limits};
use crate::language::error::{Error, Problem};

/// Runs `work` until it ends, `control` stops it, or memory runs out.
pub fn stoppable<T>(control: &Control, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    Budget::new(&Limits::default(), control).enforce(work).map_err(stopped)?
}

pub fn stopped(limit: Limit) -> Error {
    Problem::new(stopped_by(limit)).into()
}
