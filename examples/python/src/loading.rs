//! `load` and `compile`, which make a puzzle.

#![expect(clippy::too_many_arguments, reason = "Python shows each keyword in the function's signature")]

use std::ffi::CString;
use std::path::PathBuf;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyMapping;
use rulesolve::embedding::{self, Keyword};

use crate::convert::{Error, keyword};
use crate::interrupt;
use crate::puzzle::Puzzle;

/// Compiles a rule file or a PuzzleScript game, given its path, or a bundled puzzle, given its name.
///
/// `params` gives params other values. The other keywords are the command's flags of the same names.
#[pyfunction]
#[pyo3(signature = (puzzle, *, params=None, start=None, goal=None, level=None, levels=None, board=None, scramble=None))]
pub fn load(
    py: Python,
    puzzle: PathBuf,
    params: Option<&Bound<PyMapping>>,
    start: Option<String>,
    goal: Option<String>,
    level: Option<&Bound<PyAny>>,
    levels: Option<&Bound<PyAny>>,
    board: Option<&Bound<PyAny>>,
    scramble: Option<String>,
) -> PyResult<Puzzle> {
    if puzzle.to_string_lossy().contains('\n') && !puzzle.exists() {
        return Err(Error::new_err(
            "`load` takes a path or a bundled name; for the text of the rules, use `compile`",
        ));
    }
    let keywords = setup(params, [start, goal, scramble], [level, levels, board])?;
    with_warnings(py, interrupt::task(py, move |_| embedding::load(&puzzle.to_string_lossy(), &keywords))?)
}

/// Compiles the text of a rule file or of a PuzzleScript game, which may be indented as a whole.
///
/// The keywords are those of `load`.
#[pyfunction]
#[pyo3(signature = (text, *, params=None, start=None, goal=None, level=None, levels=None, board=None, scramble=None))]
pub fn compile(
    py: Python,
    text: String,
    params: Option<&Bound<PyMapping>>,
    start: Option<String>,
    goal: Option<String>,
    level: Option<&Bound<PyAny>>,
    levels: Option<&Bound<PyAny>>,
    board: Option<&Bound<PyAny>>,
    scramble: Option<String>,
) -> PyResult<Puzzle> {
    let keywords = setup(params, [start, goal, scramble], [level, levels, board])?;
    let text = dedent(py, text)?;
    with_warnings(py, interrupt::task(py, move |_| embedding::compile("<string>", &text, &keywords))?)
}

/// Compiles the puzzle that a pickle holds. Its warnings were given when it was first loaded.
#[pyfunction]
pub fn from_recipe(py: Python, recipe: String) -> PyResult<Puzzle> {
    interrupt::task(py, move |_| embedding::from_recipe(&recipe)).map(Puzzle::new)
}

/// Removes the margin that a triple-quoted string has inside a function.
fn dedent(py: Python, text: String) -> PyResult<String> {
    // Python also empties the lines that hold only spaces, so a text without a margin must not go through it.
    if text.lines().any(|line| line.starts_with(|first: char| !first.is_whitespace())) {
        return Ok(text);
    }
    // It would take a carriage return on an empty line for text in the first column.
    py.import("textwrap")?.call_method1("dedent", (text.replace("\r\n", "\n"),))?.extract()
}

fn setup(
    params: Option<&Bound<PyMapping>>,
    texts: [Option<String>; 3],
    others: [Option<&Bound<PyAny>>; 3],
) -> PyResult<Vec<Keyword>> {
    let mut keywords = Vec::new();
    if let Some(params) = params {
        for (name, value) in params.items()?.extract::<Vec<(String, i64)>>()? {
            keywords.push(("set".to_owned(), format!("{name}={value}")));
        }
    }
    for (name, text) in ["start", "goal", "scramble"].into_iter().zip(texts) {
        keywords.extend(text.map(|text| (name.to_owned(), text)));
    }
    for (name, value) in ["level", "levels", "board"].into_iter().zip(others) {
        keywords.extend(value.map(|value| keyword(name, value)).transpose()?);
    }
    Ok(keywords)
}

fn with_warnings(py: Python, puzzle: rulesolve::Puzzle) -> PyResult<Puzzle> {
    for warning in embedding::warnings(&puzzle) {
        let text = CString::new(format!("\n{}", warning.trim_end()))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)?;
    }
    Ok(Puzzle::new(puzzle))
}
