//! One heuristic of a puzzle, kept ready for a search that the caller writes.
//!
//! It is the heuristic that `--strategy astar` takes for the same name. That borrows from a request, which borrows from
//! the puzzle, so the three are held together.

use std::sync::Arc;

use super::state_space::{CompactState, StateSpace};
use super::stopping::stopped;
use crate::engine::budget::Control;
use crate::engine::heuristic::Heuristic;
use crate::engine::search::Halt;
use crate::engine::solver::guidance::Guidance;
use crate::engine::solver::{EarlyExit, Options, Request, Strategy};
use crate::engine::successors::{Faulted, WideState};
use crate::language::error::Error;
use crate::language::model::Cost;

self_cell::self_cell!(
    struct OwnedRequest {
        owner: (Arc<StateSpace>, Options),
        #[covariant]
        dependent: Request,
    }
);

type WideHeuristic<'a> = Heuristic<'a, WideState>;

self_cell::self_cell!(
    struct OwnedHeuristic {
        owner: OwnedRequest,
        #[covariant]
        dependent: WideHeuristic,
    }
);

/// A heuristic for the states of one [`StateSpace`].
pub struct Estimator(OwnedHeuristic);

impl Estimator {
    /// The heuristic with this name, or else the default one. `control` stops the building of its tables.
    pub fn new(space: &Arc<StateSpace>, name: Option<&str>, control: &Control) -> Result<Self, Error> {
        space.puzzle().model.require_ground_moves()?;
        let options = Options {
            strategy: Strategy::AStar,
            heuristic: name.map(str::to_owned),
            control: control.clone(),
            ..Options::default()
        };
        let request = OwnedRequest::try_new((space.clone(), options), |(space, options)| {
            let puzzle = space.puzzle();
            Request::new(&puzzle.model, options, &puzzle.table_cache)
                .map_err(|failure| puzzle.describe_failure(failure))
        })?;
        let heuristic = OwnedHeuristic::try_new(request, |request| {
            let guidance = Guidance::as_asked(request.borrow_dependent());
            guidance.map(|guidance| guidance.heuristic()).map_err(|exit| request.describe(exit))
        })?;
        Ok(Self(heuristic))
    }

    /// The cost that is thought to remain, or `None` if no goal can be reached.
    pub fn estimate(&self, state: &CompactState) -> Result<Option<Cost>, Error> {
        self.0.borrow_dependent().estimate(&state.widened()).map_err(|Faulted| {
            let request = self.0.borrow_owner();
            let (space, _) = request.borrow_owner();
            request.describe(EarlyExit::Halt(Halt::Fault(space.unpack(state).into())))
        })
    }
}

impl OwnedRequest {
    fn describe(&self, exit: EarlyExit) -> Error {
        let (space, _) = self.borrow_owner();
        match self.borrow_dependent().account_for(exit) {
            Ok(limit) => stopped(limit),
            Err(failure) => space.puzzle().describe_failure(failure),
        }
    }
}
