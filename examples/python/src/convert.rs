//! Errors, costs, text and keyword arguments, on their way between Rust and Python.

use std::path::PathBuf;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use rulesolve::embedding::Keyword;

pyo3::create_exception!(
    rulesolve,
    Error,
    PyValueError,
    "A fault in the rules, or in what was asked of them. Its text is the command's message."
);

#[cold]
pub fn exception(error: rulesolve::Error) -> PyErr {
    Error::new_err(error.render(false).trim_end().to_owned())
}

/// A cost as the rule file would write it: an `int`, or a `float` if it has a fraction.
pub fn cost<'py>(py: Python<'py>, puzzle: &rulesolve::Puzzle, units: u64) -> PyResult<Bound<'py, PyAny>> {
    const MILLION: i128 = 1_000_000;
    let decimal = puzzle.decimal_cost(units);
    match decimal.millionths() {
        millionths if millionths % MILLION == 0 => ((millionths / MILLION) as u64).into_bound_py_any(py),
        _ => decimal.to_f64().into_bound_py_any(py),
    }
}

/// Pads or cuts a text as Python does for `f"{text:>20}"`.
pub fn format<'py>(text: &str, specification: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    PyString::new(specification.py(), text).call_method1("__format__", (specification,))
}

/// Keyword arguments as the command's flags. One that is `None` is not given.
pub fn keywords(arguments: Option<&Bound<PyDict>>) -> PyResult<Vec<Keyword>> {
    let given = arguments.into_iter().flatten().filter(|(_, value)| !value.is_none());
    given.map(|(name, value)| keyword(&name.extract::<String>()?, &value)).collect()
}

/// A string, a number, a path or a list of strings, as it would be typed after its flag.
pub fn keyword(name: &str, value: &Bound<PyAny>) -> PyResult<Keyword> {
    let text = if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        value.extract::<Vec<String>>().ok().map(|items| items.join(","))
    } else if value.extract::<f64>().is_ok() {
        // `1e6` is a float, but a natural way to write a count.
        let number = value.str()?.to_string();
        Some(number.strip_suffix(".0").unwrap_or(&number).to_owned())
    } else {
        value.extract::<PathBuf>().ok().and_then(|text| text.into_os_string().into_string().ok())
    };
    match text {
        Some(text) => Ok((name.to_owned(), text)),
        None => Err(PyTypeError::new_err(format!("`{name}` cannot be {:.200}", value.repr()?.to_string()))),
    }
}
