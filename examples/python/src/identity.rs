//! Which puzzle a state or a move belongs to, in this process and in another.
//!
//! Puzzles whose recipes differ only in the names of files are one puzzle, so a worker's own `load` takes the states that
//! are sent to it. A pickle holds the recipe. It is always the same string object, which `pickle` then writes only once.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;
use rulesolve::embedding;

pub struct Identity {
    pub compiled: Arc<rulesolve::Puzzle>,
    key: OnceLock<String>,
    recipe_object: PyOnceLock<Py<PyString>>,
}

/// What `__reduce__` gives: a function, and the arguments from which it makes the object again.
pub type Reduced<'py, Arguments> = PyResult<(Bound<'py, PyAny>, Arguments)>;

impl Identity {
    pub fn new(compiled: Arc<rulesolve::Puzzle>) -> Self {
        Self { compiled, key: OnceLock::new(), recipe_object: PyOnceLock::new() }
    }

    pub fn key(&self) -> &str {
        self.key.get_or_init(|| embedding::nameless_recipe(&self.compiled))
    }

    pub fn recipe_object(&self, py: Python) -> Py<PyString> {
        let write = || PyString::new(py, &embedding::recipe(&self.compiled)).unbind();
        self.recipe_object.get_or_init(py, write).clone_ref(py)
    }

    #[cold]
    fn has_same_key(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl PartialEq for Identity {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.has_same_key(other)
    }
}

/// A function of `rulesolve._pickling`.
pub fn restorer<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("rulesolve._pickling")?.getattr(name)
}
