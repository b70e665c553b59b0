//! A puzzle's states and moves, for a search that the caller writes and that asks for them one at a time.
//!
//! States are packed, and the engine's successor generator makes the moves. The plain model takes over where the
//! generator meets a fault, since only it can describe one, and on a board whose moves are too many to write out.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::app::puzzle::{Move, Puzzle};
use crate::engine::solver::{Options, Request, bug};
use crate::engine::successors::{Faulted, Layout, PackedState, Pattern, SuccessorGenerator, WideState};
use crate::engine::task::domains::Domain;
use crate::language::error::{Error, Problem};
use crate::language::model::{Cost, Model, MoveId, State};

/// A state in a few words. It must be given only to the [`StateSpace`] that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CompactState(Words);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Words {
    One(u64),
    Many(WideState),
}

/// Evaluates `$body` with `$words` standing for the state in its own size.
macro_rules! on_words {
    ($state:expr, $words:ident => $body:expr) => {
        match &$state.0 {
            Words::One($words) => $body,
            Words::Many($words) => $body,
        }
    };
}

impl From<u64> for Words {
    #[inline]
    fn from(word: u64) -> Self {
        Self::One(word)
    }
}

impl From<WideState> for Words {
    #[inline]
    fn from(words: WideState) -> Self {
        Self::Many(words)
    }
}

impl CompactState {
    pub(super) fn widened(&self) -> WideState {
        on_words!(self, words => WideState::from_slice(words.as_slice()))
    }
}

/// The textbook operations of one puzzle, on compact states.
pub struct StateSpace {
    puzzle: Arc<Puzzle>,
    layout: Arc<Layout>,
    /// `None` if the moves are too many to write out.
    ground: Option<GroundMoves>,
}

/// The task's moves. Each is a case of a compiled move, and at most one case of a move applies in a state.
struct GroundMoves {
    generator: SuccessorGenerator,
    /// For each case, its tests.
    patterns: Vec<Pattern>,
    /// For each case, its compiled move, in ascending order.
    origins: Vec<MoveId>,
    /// For each compiled move, its first case. One more entry ends the last move's cases.
    first_cases: Vec<usize>,
}

impl StateSpace {
    /// Translates the puzzle, which on a large board can take seconds.
    pub fn new(puzzle: Arc<Puzzle>) -> Result<Self, Error> {
        let model = &puzzle.model;
        if model.require_ground_moves().is_err() {
            return Ok(Self { layout: Arc::new(layout_of_any_state(model)), ground: None, puzzle });
        }
        let ground = with_request(&puzzle, GroundMoves::new)?;
        Ok(Self { layout: ground.generator.layout.clone(), ground: Some(ground), puzzle })
    }

    /// The puzzle that it was made for.
    #[inline]
    pub fn puzzle(&self) -> &Arc<Puzzle> {
        &self.puzzle
    }

    /// The first state.
    pub fn start(&self) -> CompactState {
        self.pack(&self.puzzle.model.start)
    }

    /// The goal state, if there is known to be just one.
    pub fn only_goal(&self) -> Result<Option<CompactState>, Error> {
        if self.ground.is_none() || self.puzzle.model.game().is_some() {
            return Ok(None);
        }
        with_request(&self.puzzle, |request| request.facts.only_goal().map(|goal| self.pack(goal)))
    }

    /// Calls `emit` for each move that is allowed, in the language's order. After an error, the moves mean nothing.
    #[inline]
    pub fn moves(&self, state: &CompactState, mut emit: impl FnMut(Move)) -> Result<(), Error> {
        if let Some(GroundMoves { generator, origins, .. }) = &self.ground {
            let listed = on_words!(state, words => generator.successors(words, |case, _, _| emit(Move(origins[case]))));
            return listed.map_err(|Faulted| self.fault_in(state));
        }
        self.puzzle.moves(&self.unpack(state))?.into_iter().for_each(emit);
        Ok(())
    }

    /// The state after one of this puzzle's moves and the move's cost, or `None` if it is not allowed there.
    #[inline]
    pub fn apply(&self, state: &CompactState, Move(id): Move) -> Result<Option<(CompactState, Cost)>, Error> {
        if let Some(ground) = &self.ground
            && let Ok(step) = on_words!(state, words => ground.apply(words, id))
        {
            return Ok(step);
        }
        self.apply_plainly(state, id)
    }

    /// Whether a state is a goal.
    #[inline]
    pub fn is_goal(&self, state: &CompactState) -> Result<bool, Error> {
        if let Some(ground) = &self.ground
            && let Ok(is_goal) = on_words!(state, words => ground.generator.is_goal(words))
        {
            return Ok(is_goal);
        }
        self.puzzle.is_goal(&self.unpack(state))
    }

    /// Orders states by the names of their symbols, cell by cell, and then by their counters and marks.
    pub fn compare(&self, first: &CompactState, second: &CompactState) -> Ordering {
        let model = &self.puzzle.model;
        for var in self.layout.live_vars() {
            let [one, other] =
                [first, second].map(|state| on_words!(state, words => self.layout.value(words, var)));
            if one != other {
                let name = |value| model.is_cell(var).then(|| model.symbols.name(value));
                return (name(one), one).cmp(&(name(other), other));
            }
        }
        Ordering::Equal
    }

    /// The same state as the library has it.
    pub fn unpack(&self, state: &CompactState) -> State {
        on_words!(state, words => self.layout.unpack(words))
    }

    /// The value of each of a state's variables.
    pub fn values(&self, state: &CompactState) -> Vec<i64> {
        self.unpack(state).values
    }

    /// The state that has these [`values`](Self::values) in a puzzle with the same recipe.
    pub fn state_with(&self, values: Vec<i64>) -> Result<CompactState, Error> {
        let domains = &self.layout.domains;
        let fits = domains.iter().zip(&values).all(|(domain, &value)| domain.code(value).is_some());
        if fits && values.len() == domains.len() {
            Ok(self.pack(&State { values }))
        } else {
            Err(other_version())
        }
    }

    fn pack(&self, state: &State) -> CompactState {
        CompactState(match self.layout.words {
            1 => Words::One(self.layout.pack(state)),
            _ => Words::Many(self.layout.pack(state)),
        })
    }

    #[cold]
    fn apply_plainly(&self, state: &CompactState, id: MoveId) -> Result<Option<(CompactState, Cost)>, Error> {
        let step =
            self.puzzle.model.apply(&self.unpack(state), id).map_err(|fault| self.puzzle.blame(&fault))?;
        Ok(step.map(|(next, cost)| (self.pack(&next), cost)))
    }

    #[cold]
    fn fault_in(&self, state: &CompactState) -> Error {
        let fault = self.puzzle.moves(&self.unpack(state)).err();
        fault.unwrap_or_else(|| bug("a fault that the plain model does not have").into())
    }
}

impl GroundMoves {
    fn new(request: &Request) -> Self {
        let (task, layout) = (request.facts.staged(), request.facts.layout());
        let first_case = |id| task.origins.partition_point(|&origin| origin < id);
        Self {
            generator: SuccessorGenerator::new(layout, &task.model),
            patterns: task.model.moves.iter().map(|case| Pattern::new(layout, &case.tests)).collect(),
            origins: task.origins.clone(),
            first_cases: (0..=request.facts.compiled.moves.len()).map(first_case).collect(),
        }
    }

    #[inline]
    fn apply<W>(&self, state: &W, id: MoveId) -> Result<Option<(CompactState, Cost)>, Faulted>
    where
        W: PackedState + Into<Words>,
    {
        let mut cases = self.first_cases[id]..self.first_cases[id + 1];
        let Some(case) = cases.find(|&case| self.patterns[case].matches(&self.generator.layout, state))
        else {
            return Ok(None);
        };
        let step = self.generator.apply_matched(state, case)?;
        Ok(step.map(|(next, cost)| (CompactState(next.into()), cost)))
    }
}

/// Why a stored puzzle, state or move does not fit.
pub(super) fn other_version() -> Error {
    Problem::new("this was stored by another version of rulesolve").hint("load the puzzle again").into()
}

fn with_request<T>(puzzle: &Puzzle, work: impl FnOnce(&Request) -> T) -> Result<T, Error> {
    let options = Options::default();
    let request = Request::new(&puzzle.model, &options, &puzzle.table_cache);
    Ok(work(&request.map_err(|failure| puzzle.describe_failure(failure))?))
}

/// A layout in which any cell can hold any symbol. Narrower domains would have to be found from the ground moves.
fn layout_of_any_state(model: &Model) -> Layout {
    let symbols = 0..=model.symbols.count() as i64 - 1;
    let ranges = (0..model.var_count()).map(|var| model.range_of(var).unwrap_or(symbols.clone()));
    Layout::new(&Vec::from_iter(ranges.map(|range| Domain::Range(*range.start(), *range.end()))))
}
