//! A puzzle as a search problem, in the words of both the third and the fourth edition of Russell and Norvig.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::quality::FixedState;
use pyo3::exceptions::{PyAttributeError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyString};
use rulesolve::embedding::{self, CompactState, Estimator, StateSpace};
use smallvec::SmallVec;

use crate::answer::Answer;
use crate::convert::{self, Error, exception};
use crate::identity::{Identity, Reduced, restorer};
use crate::interrupt;
use crate::moves::{Move, MoveObjects};
use crate::state::{Space, State};

/// The heuristics that have been asked for, by name.
type Estimators = Vec<(Option<String>, Arc<Estimator>)>;

/// A compiled puzzle, from `load` or `compile`. Its states and moves serve only a puzzle that was made in the same way.
#[pyclass(frozen, immutable_type, module = "rulesolve")]
pub struct Puzzle {
    pub compiled: Arc<rulesolve::Puzzle>,
    identity: Arc<Identity>,
    /// It is made when a state is first needed, since `solve` can do without it.
    space: OnceLock<Arc<Space>>,
    only_goal: OnceLock<Option<CompactState>>,
    pub moves: MoveObjects,
    estimators: Mutex<Estimators>,
}

#[pymethods]
impl Puzzle {
    /// The first state.
    #[getter]
    fn initial(&self, py: Python) -> PyResult<State> {
        let space = self.space(py)?;
        Ok(State { space: space.clone(), compact: space.start() })
    }

    /// The goal state. The attribute is missing unless there is known to be just one.
    #[getter]
    fn goal(&self, py: Python) -> PyResult<State> {
        let space = self.space(py)?;
        if self.only_goal.get().is_none() {
            let space = space.clone();
            let _ = self.only_goal.set(interrupt::task(py, move |_| space.only_goal())?);
        }
        match self.only_goal.get() {
            Some(Some(goal)) => Ok(State { space: space.clone(), compact: goal.clone() }),
            _ => Err(PyAttributeError::new_err("this puzzle has no single goal state; use `is_goal`")),
        }
    }

    /// The titles of the file's levels, with None for a level that has none. The first is `level=1`.
    #[getter]
    fn levels(&self) -> Vec<Option<&str>> {
        self.compiled.levels().iter().map(rulesolve::Level::title).collect()
    }

    /// The moves that are allowed in a state, in the order in which the engine tries them.
    // This and `result` check their arguments' types themselves, since PyO3's own check is not inlined.
    fn actions<'py>(&self, state: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let (py, state) = (state.py(), self.own(state.cast::<State>()?.get())?);
        let mut moves = SmallVec::<[_; 16]>::new();
        state.space.moves(&state.compact, |each| moves.push(each)).map_err(exception)?;
        self.moves.list(py, &moves)
    }

    /// The state after a move. It raises `Error` if the move is not allowed there.
    fn result<'py>(&self, state: &Bound<'py, PyAny>, action: &Bound<PyAny>) -> PyResult<Bound<'py, State>> {
        let (py, state, action) = (state.py(), state.cast::<State>()?.get(), action.cast::<Move>()?.get());
        let space = state.space.clone();
        self.step(state, action, |compact, _| Bound::new(py, State { space, compact }))
    }

    /// What a move costs in a state. The state after it is not needed, but may be given, as the textbook does.
    #[pyo3(signature = (state, action, after=None))]
    fn action_cost<'py>(
        &self,
        state: &Bound<'py, State>,
        action: &Bound<Move>,
        after: Option<&Bound<State>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (next, cost) = self.step(state.get(), action.get(), |next, cost| Ok((next, cost)))?;
        if let Some(after) = after
            && self.own(after.get())?.compact != next
        {
            let (action, after) = (action.get().__str__(), after.get().__str__());
            return Err(Error::new_err(format!("the move `{action}` does not lead to `{after:.200}`")));
        }
        convert::cost(state.py(), &self.compiled, cost)
    }

    /// Whether a state is a goal.
    fn is_goal(&self, state: &Bound<State>) -> PyResult<bool> {
        let state = self.own(state.get())?;
        state.space.is_goal(&state.compact).map_err(exception)
    }

    /// An estimate of the cost from a state, or from a node's `.state`, to a goal. It is infinite at a known dead end.
    ///
    /// `heuristic` is zero, hamming, manhattan, distance, pdb, or one that the file names. Without it, the estimate is
    /// the one that `solve(strategy="astar")` uses.
    #[pyo3(signature = (state, heuristic=None))]
    fn h<'py>(&self, state: &Bound<'py, PyAny>, heuristic: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        let (py, state) = (state.py(), state_or_node(state)?);
        let state = self.own(state.get())?;
        match self.estimator(py, heuristic)?.estimate(&state.compact).map_err(exception)? {
            Some(estimate) => convert::cost(py, &self.compiled, estimate),
            None => Ok(PyFloat::new(py, f64::INFINITY).into_any()),
        }
    }

    /// The third edition's name for `is_goal`.
    fn goal_test(&self, state: &Bound<State>) -> PyResult<bool> {
        self.is_goal(state)
    }

    /// The third edition's cost of a path: `c` plus that of the move. With None, it is the cheapest move to `state2`.
    fn path_cost<'py>(
        &self,
        c: &Bound<'py, PyAny>,
        state1: &Bound<'py, State>,
        action: Option<&Bound<Move>>,
        state2: &Bound<State>,
    ) -> PyResult<Bound<'py, PyAny>> {
        c.add(match action {
            Some(action) => self.action_cost(state1, action, Some(state2))?,
            None => convert::cost(c.py(), &self.compiled, self.least_cost(state1.get(), state2.get())?)?,
        })
    }

    /// What local search climbs: `-h(state)`.
    fn value<'py>(&self, state: &Bound<'py, State>) -> PyResult<Bound<'py, PyAny>> {
        self.h(state, None)?.neg()
    }

    /// Looks for the cheapest solution, or a proof that there is none. Other threads go on, and Ctrl-C stops it.
    ///
    /// The options are the flags of `rulesolve solve` that steer and limit a search, with underscores for hyphens:
    /// `strategy="astar"`, `heuristic="manhattan"`, `time_limit=5`, `any=True`, and so on.
    #[pyo3(signature = (**options))]
    fn solve(this: &Bound<Self>, options: Option<&Bound<PyDict>>) -> PyResult<Answer> {
        let (py, puzzle) = (this.py(), this.get().compiled.clone());
        let options = embedding::search_options(&puzzle, &convert::keywords(options)?).map_err(exception)?;
        let inner = interrupt::search(py, &options.control.clone(), move || puzzle.solve(&options))?;
        Ok(Answer { puzzle: this.clone().unbind(), inner })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    fn __hash__(&self) -> u64 {
        FixedState::default().hash_one(self.identity.key())
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle {}>", embedding::title(&self.compiled))
    }

    #[pyo3(signature = (specification, /))]
    fn __format__<'py>(&self, specification: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        convert::format(&self.__repr__(), specification)
    }

    fn _repr_html_(&self) -> Option<String> {
        embedding::draw_state(&self.compiled, &self.compiled.start())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Reduced<'py, (Py<PyString>,)> {
        Ok((restorer(py, "puzzle")?, (self.identity.recipe_object(py),)))
    }

    fn _state_with(&self, py: Python, values: Vec<i64>) -> PyResult<State> {
        let space = self.space(py)?;
        Ok(State { space: space.clone(), compact: space.state_with(values).map_err(exception)? })
    }

    fn _move_at(&self, index: usize) -> PyResult<Move> {
        let inner = embedding::move_at(&self.compiled, index).map_err(exception)?;
        Ok(Move { identity: self.identity.clone(), inner })
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }
}

impl Puzzle {
    pub fn new(compiled: rulesolve::Puzzle) -> Self {
        let compiled = Arc::new(compiled);
        let identity = Arc::new(Identity::new(compiled.clone()));
        Self {
            moves: MoveObjects::new(identity.clone()),
            identity,
            compiled,
            space: OnceLock::new(),
            only_goal: OnceLock::new(),
            estimators: Mutex::default(),
        }
    }

    pub fn space(&self, py: Python) -> PyResult<&Arc<Space>> {
        if let Some(space) = self.space.get() {
            return Ok(space);
        }
        let compiled = self.compiled.clone();
        let inner = Arc::new(interrupt::task(py, |_| StateSpace::new(compiled))?);
        Ok(self.space.get_or_init(|| Arc::new(Space { identity: self.identity.clone(), inner })))
    }

    fn estimator(&self, py: Python, name: Option<&str>) -> PyResult<Arc<Estimator>> {
        if let Some((_, estimator)) = self.estimators().iter().find(|(known, _)| known.as_deref() == name) {
            return Ok(estimator.clone());
        }
        let (space, owned_name) = (self.space(py)?.inner.clone(), name.map(str::to_owned));
        let build = move |control: &_| Estimator::new(&space, owned_name.as_deref(), control);
        let estimator = Arc::new(interrupt::task(py, build)?);
        self.estimators().push((name.map(str::to_owned), estimator.clone()));
        Ok(estimator)
    }

    fn estimators(&self) -> MutexGuard<'_, Estimators> {
        self.estimators.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn own<'a>(&self, state: &'a State) -> PyResult<&'a State> {
        if state.space.identity == self.identity { Ok(state) } else { Err(foreign("state")) }
    }

    /// Makes a move, and hands on the new state and the cost. To return them would copy the state once more.
    #[inline(always)]
    fn step<T>(
        &self,
        state: &State,
        action: &Move,
        then: impl FnOnce(CompactState, u64) -> PyResult<T>,
    ) -> PyResult<T> {
        if action.identity != self.identity {
            return Err(foreign("move"));
        }
        match self.own(state)?.space.apply(&state.compact, action.inner) {
            Ok(Some((next, cost))) => then(next, cost),
            Ok(None) => Err(illegal(state, action)),
            Err(fault) => Err(exception(fault)),
        }
    }

    fn least_cost(&self, from: &State, to: &State) -> PyResult<u64> {
        let (from, to) = (self.own(from)?, self.own(to)?);
        let mut moves = Vec::new();
        from.space.moves(&from.compact, |each| moves.push(each)).map_err(exception)?;
        let mut costs = Vec::new();
        for each in moves {
            let step = from.space.apply(&from.compact, each).map_err(exception)?;
            costs.extend(step.filter(|(next, _)| *next == to.compact).map(|(_, cost)| cost));
        }
        costs.into_iter().min().ok_or_else(|| {
            Error::new_err(format!("no move leads from `{:.200}` to `{:.200}`", from.__str__(), to.__str__()))
        })
    }
}

fn state_or_node<'py>(given: &Bound<'py, PyAny>) -> PyResult<Bound<'py, State>> {
    if let Ok(state) = given.cast() {
        return Ok(state.clone());
    }
    match given.getattr_opt(intern!(given.py(), "state"))?.map(Bound::cast_into) {
        Some(Ok(state)) => Ok(state),
        _ => Err(PyTypeError::new_err(format!(
            "`h` takes a State, or a node whose `state` is one, and not '{}'",
            given.get_type().name()?
        ))),
    }
}

#[cold]
fn foreign(what: &str) -> PyErr {
    Error::new_err(format!("this {what} belongs to another puzzle, with other rules, params, start or goal"))
}

#[cold]
fn illegal(state: &State, action: &Move) -> PyErr {
    Error::new_err(format!("the move `{}` is not allowed in `{:.200}`", action.__str__(), state.__str__()))
}
