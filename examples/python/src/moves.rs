//! Moves, and the store of their Python objects. A move holds on to its puzzle, as a state does.

use std::sync::{Arc, OnceLock};

use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rulesolve::embedding;

use crate::convert::{self, Error};
use crate::identity::{Identity, Reduced, restorer};

/// This many of a puzzle's moves keep their Python objects, since making one takes longer than finding the move does.
const KEPT_MOVES: usize = 4096;

/// One rule, at one place, in one direction. The moves of a puzzle are ordered as `actions` lists them.
#[pyclass(frozen, immutable_type, module = "rulesolve")]
pub struct Move {
    pub identity: Arc<Identity>,
    pub inner: rulesolve::Move,
}

#[pymethods]
impl Move {
    /// The name of its rule.
    #[getter]
    fn rule(&self) -> &str {
        embedding::move_rule(&self.identity.compiled, self.inner)
    }

    fn __richcmp__(&self, other: &Self, comparison: CompareOp) -> PyResult<bool> {
        match comparison {
            _ if self.identity == other.identity => {
                Ok(comparison.matches(self.inner.index().cmp(&other.inner.index())))
            }
            CompareOp::Eq => Ok(false),
            CompareOp::Ne => Ok(true),
            _ => Err(Error::new_err("the moves of two puzzles have no order")),
        }
    }

    fn __hash__(&self) -> usize {
        self.inner.index()
    }

    pub fn __str__(&self) -> String {
        embedding::move_name(&self.identity.compiled, self.inner)
    }

    #[pyo3(signature = (specification, /))]
    fn __format__<'py>(&self, specification: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        convert::format(&self.__str__(), specification)
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.__str__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<PyString>, usize)> {
        Ok((restorer(py, "move")?, (self.identity.recipe_object(py), self.inner.index())))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

/// The Python objects of one puzzle's moves. Each is made when it is first needed.
pub struct MoveObjects {
    identity: Arc<Identity>,
    kept: Vec<OnceLock<Py<Move>>>,
}

impl MoveObjects {
    pub fn new(identity: Arc<Identity>) -> Self {
        Self { identity, kept: (0..KEPT_MOVES).map(|_| OnceLock::new()).collect() }
    }

    #[inline(always)]
    pub fn list<'py>(&self, py: Python<'py>, moves: &[rulesolve::Move]) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, moves.iter().map(|&each| MoveIn(self, each)))
    }

    #[cold]
    fn make<'py>(&self, py: Python<'py>, inner: rulesolve::Move) -> PyResult<Bound<'py, Move>> {
        let made = Bound::new(py, Move { identity: self.identity.clone(), inner })?;
        if let Some(place) = self.kept.get(inner.index()) {
            let _ = place.set(made.clone().unbind());
        }
        Ok(made)
    }
}

/// A move that converts to its object in the store. A list can then be filled in place, although making an object can fail.
struct MoveIn<'a>(&'a MoveObjects, rulesolve::Move);

impl<'py> IntoPyObject<'py> for MoveIn<'_> {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self(objects, inner) = self;
        match objects.kept.get(inner.index()).and_then(OnceLock::get) {
            Some(kept) => Ok(kept.bind(py).clone()),
            None => objects.make(py, inner),
        }
    }
}
