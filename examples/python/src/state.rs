//! States. Each holds on to its puzzle, so that it can print itself and be refused by any other.

use std::hash::BuildHasher;
use std::ops::Deref;
use std::sync::Arc;

use foldhash::quality::FixedState;
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use rulesolve::embedding::{self, CompactState, StateSpace};

use crate::convert::{self, Error};
use crate::identity::{Identity, Reduced, restorer};

/// All that a state holds on to. It is one value, so that a new state counts only one more reference.
pub struct Space {
    pub identity: Arc<Identity>,
    pub inner: Arc<StateSpace>,
}

impl Deref for Space {
    type Target = StateSpace;

    #[inline]
    fn deref(&self) -> &StateSpace {
        &self.inner
    }
}

/// One arrangement of a puzzle. It never changes, and prints as its picture.
///
/// The states of a puzzle are ordered by their symbols, cell by cell, and then by their counters.
// A search drops most of its states at once, as duplicates, so their memory is kept for the next ones.
#[pyclass(frozen, immutable_type, freelist = 64, module = "rulesolve")]
pub struct State {
    pub space: Arc<Space>,
    pub compact: CompactState,
}

#[pymethods]
impl State {
    /// The cells, row by row, with the marks that `str` leaves out. A gap in the board is None.
    #[getter]
    fn rows(&self) -> Vec<Vec<Option<String>>> {
        embedding::rows(self.space.puzzle(), &self.unpacked())
    }

    /// The counters, by name.
    #[getter]
    fn counters<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        embedding::counters(self.space.puzzle(), &self.unpacked()).into_py_dict(py)
    }

    fn __richcmp__(&self, other: &Self, comparison: CompareOp) -> PyResult<bool> {
        let has_same_puzzle = self.space.identity == other.space.identity;
        match comparison {
            CompareOp::Eq => Ok(has_same_puzzle && self.compact == other.compact),
            CompareOp::Ne => Ok(!has_same_puzzle || self.compact != other.compact),
            _ if has_same_puzzle => Ok(comparison.matches(self.space.compare(&self.compact, &other.compact))),
            _ => Err(Error::new_err("the states of two puzzles have no order")),
        }
    }

    fn __hash__(&self) -> u64 {
        FixedState::default().hash_one(&self.compact)
    }

    pub fn __str__(&self) -> String {
        embedding::picture(self.space.puzzle(), &self.unpacked())
    }

    #[pyo3(signature = (specification, /))]
    fn __format__<'py>(&self, specification: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        convert::format(&self.__str__(), specification)
    }

    fn __repr__(&self) -> String {
        format!("<State {}>", self.__str__())
    }

    fn _repr_html_(&self) -> Option<String> {
        embedding::draw_state(self.space.puzzle(), &self.unpacked())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<PyString>, Vec<i64>)> {
        Ok((
            restorer(py, "state")?,
            (self.space.identity.recipe_object(py), self.space.values(&self.compact)),
        ))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

impl State {
    fn unpacked(&self) -> rulesolve::State {
        self.space.unpack(&self.compact)
    }
}
