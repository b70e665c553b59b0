//! What `solve` returns.

use pyo3::prelude::*;
use rulesolve::{Outcome, Solution, embedding};

use crate::puzzle::Puzzle;
use crate::state::{Move, State};
use crate::{convert, interrupt};

/// What a search found. It prints as the command's report.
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
    fn moves(&self) -> Option<Vec<Move>> {
        let wrap = |inner| Move { puzzle: self.puzzle.get().compiled.clone(), inner };
        Some(self.inner.solution()?.moves().into_iter().map(wrap).collect())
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
    fn stats(&self) -> Stats {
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
        Stats { generated, visited, expanded, max_depth, seconds, max_frontier, branching }
    }

    /// The whole result, with any proof, as `--format json` writes it and `rulesolve verify` reads it.
    fn to_json(&self, py: Python) -> PyResult<String> {
        let (puzzle, answer) = (self.puzzle.get().compiled.clone(), self.inner.clone());
        interrupt::task(py, move |_| Ok(embedding::answer_json(&puzzle, &answer)))
    }

    fn __str__(&self) -> String {
        embedding::answer_text(self.compiled(), &self.inner).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        format!("<Answer {}>", embedding::verdict(self.compiled(), &self.inner))
    }

    fn _repr_html_(&self) -> Option<String> {
        embedding::draw_answer(self.compiled(), &self.inner)
    }
}

impl Answer {
    fn compiled(&self) -> &rulesolve::Puzzle {
        &self.puzzle.get().compiled
    }
}

/// How much work a search did.
#[pyclass(frozen, immutable_type, get_all, module = "rulesolve")]
pub struct Stats {
    /// The start, and every successor that was produced, duplicates too.
    generated: u64,
    /// The distinct states that were stored.
    visited: u64,
    /// The states whose moves were listed. The goal is not one of them.
    expanded: u64,
    /// The most moves from the start to a generated state.
    max_depth: usize,
    /// The time taken, with analyses and tables.
    seconds: f64,
    /// The most states that waited at once, if the method keeps one frontier.
    max_frontier: Option<u64>,
    /// The effective branching factor, if a search found a solution.
    branching: Option<f64>,
}

#[pymethods]
impl Stats {
    fn __repr__(&self) -> String {
        let Self { generated, visited, expanded, max_depth, seconds, .. } = self;
        format!(
            "<Stats generated={generated} visited={visited} expanded={expanded} max_depth={max_depth} seconds={seconds:.3}>"
        )
    }
}
