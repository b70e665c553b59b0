//! The compiled module of the Python package.
//!
//! It only converts: arguments and results between Python and Rust, errors to exceptions, and Ctrl-C to a request to
//! stop. All else is in the `rulesolve` crate. The comments on the classes and their methods are their docstrings, and
//! their types are in `python/rulesolve/_native.pyi`.

mod answer;
mod convert;
mod identity;
mod interrupt;
mod loading;
mod moves;
mod puzzle;
mod state;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answer::Answer,
        convert::Error,
        loading::{compile, from_recipe, load},
        moves::Move,
        puzzle::Puzzle,
        state::State,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python knows it by this name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `rulesolve` command, and gives its exit code. It takes over the signals, and may end the process.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        let code = py.detach(|| rulesolve::embedding::run_command(arguments));
        // Only a Rust program flushes this when it ends.
        let _ = std::io::stdout().flush();
        code
    }
}
