//! What `solve` returns.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use rulesolve::{Outcome, Solution, embedding};

use crate::puzzle::Puzzle;
use crate::state::State;
use crate::{convert, interrupt};

/// What a search found. It prints as the command's report, and is true if it has a solution.
///
/// If it stopped at a limit, `cost`, `moves` and `path` are those of the best solution so far. Without any solution they
/// are None.
#[pyclass(frozen, immutable_type, module = "rulesolve")]
pub struct Answer {
    pub puzzle: Py<Puzzle>,
    pub inner: rulesolve::Answer,
}

#[pymethods]
impl Answer {
    /// "solved", "unsolvable", which is proved, or "stopped", which proves nothing.
    #[getter]
    fn outcome(&self) -> &'static str {
        embedding::outcome_name(&self.inner.outcome)
    }

    /// Whether it is proved that no solution costs less.
    #[getter]
    fn optimal(&self) -> bool {
        self.inner.solution().is_some_and(Solution::is_optimal)
    }

    /// What the moves cost together.
    #[getter]
    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.inner.solution().map(|solution| convert::cost(py, self.compiled(), solution.cost())).transpose()
    }

    /// The moves from the start to a goal.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        self.inner.solution().map(|solution| self.puzzle.get().moves.list(py, &solution.moves())).transpose()
    }

    /// The start, and the state after each move.
    #[getter]
    fn path(&self, py: Python) -> PyResult<Option<Vec<State>>> {
        let Some(moves) = self.inner.solution().map(Solution::moves) else { return Ok(None) };
        let space = self.puzzle.get().space(py)?.clone();
        interrupt::task(py, move |_| {
            let mut path = vec![space.start()];
            for each in moves {
                let (next, _) =
                    space.apply(&path[path.len() - 1], each)?.expect("a solution has been replayed");
                path.push(next);
            }
            Ok(Some(path.into_iter().map(|compact| State { space: space.clone(), compact }).collect()))
        })
    }

    /// What stopped the search: "depth", "states", "time", "memory" or "incomplete".
    #[getter]
    fn limit(&self) -> Option<&'static str> {
        if let Outcome::Stopped(limit) = self.inner.outcome {
            Some(embedding::limit_name(limit))
        } else {
            None
        }
    }

    /// The strategy that ran. For "auto", it is the one that was chosen.
    #[getter]
    fn strategy(&self) -> &'static str {
        self.inner.strategy.name()
    }

    /// The work that was done.
    #[getter]
    fn stats<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let rulesolve::Stats {
            generated,
            visited,
            expanded,
            max_depth,
            seconds,
            max_frontier,
            branching,
            ..
        } = self.inner.stats;
        let fields = (generated, visited, expanded, max_depth, max_frontier, branching, seconds);
        py.import("rulesolve._stats")?.getattr("Stats")?.call1(fields)
    }

    /// The whole result, with any proof, as `--format json` writes it and `rulesolve verify` reads it.
    fn to_json(&self, py: Python) -> PyResult<String> {
        let (puzzle, answer) = (self.puzzle.get().compiled.clone(), self.inner.clone());
        interrupt::task(py, move |_| Ok(embedding::answer_json(&puzzle, &answer)))
    }

    fn __bool__(&self) -> bool {
        self.inner.solution().is_some()
    }

    fn __str__(&self) -> String {
        embedding::answer_text(self.compiled(), &self.inner).trim_end().to_owned()
    }

    #[pyo3(signature = (specification, /))]
    fn __format__<'py>(&self, specification: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        convert::format(&self.__str__(), specification)
    }

    fn __repr__(&self) -> String {
        format!("<Answer {}>", embedding::verdict(self.compiled(), &self.inner))
    }

    fn _repr_html_(&self) -> Option<String> {
        embedding::draw_answer(self.compiled(), &self.inner)
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "an Answer cannot be pickled, but its `moves`, `path`, `cost` and `stats` can",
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

impl Answer {
    fn compiled(&self) -> &rulesolve::Puzzle {
        &self.puzzle.get().compiled
    }
}
