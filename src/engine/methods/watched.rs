//! The first search of a run, shown step by step for as long as the watcher likes.
//!
//! If the watcher has seen enough before the search ends, the run starts again unwatched.

use super::recorder::Recorder;
use super::textbook::{Pace, Textbook};
use crate::engine::budget::Limit;
use crate::engine::search::{Halt, Meter};
use crate::engine::solver::label::Label;
use crate::engine::solver::method::{Decline, Method, Offer, Role, Solver, Turn};
use crate::engine::solver::spaces::{WatchedSpace, WatchedState};
use crate::engine::solver::{EarlyExit, Request, Strategy, Watcher};
use crate::engine::successors::WideState;
use crate::language::model::{Cost, State};

pub struct Watched;

impl Method for Watched {
    fn name(&self) -> &'static str {
        "A watched search"
    }

    fn offer<'a>(&self, request: &'a Request<'a>) -> Result<Offer<'a>, Decline> {
        let textbook = match request.options.strategy {
            Strategy::Auto => Textbook::short(request)?,
            _ => Textbook::named(request, Pace::ToTheEnd)?,
        };
        Ok(Offer::new(Role::Probe, "it is being watched", WatchedSolver { request, textbook }))
    }
}

struct WatchedSolver<'a> {
    request: &'a Request<'a>,
    textbook: Textbook<'a, WideState>,
}

impl Solver for WatchedSolver<'_> {
    fn label(&self) -> Label {
        self.textbook.label()
    }

    fn turn(&mut self, meter: &mut Meter, watcher: &mut Option<Watcher>) -> Result<Turn, EarlyExit> {
        let facts = &self.request.facts;
        let Textbook { algorithm, space, .. } = &self.textbook;
        let watcher = watcher.take().ok_or(Limit::Incomplete)?;
        let watched = WatchedSpace(space);
        let mut recorder = Recorder::new(self.request, space, algorithm, self.label(), watcher);
        let pack = |state: &State| watched.watched_state(facts.layout().pack(state));
        let unpack = |watched_state: &WatchedState| facts.layout().unpack(&watched_state.real());
        meter.restart(u64::MAX);
        let ending = algorithm.run(self.request, (&watched, meter, &mut recorder), pack, unpack);
        recorder.finish(&meter.stats);

        let is_unsettled = match &ending {
            Err(Halt::Limit(Limit::Depth)) => {
                algorithm.strategy() == Strategy::Bidirectional && self.request.depth_conflicts_with_cost()
            }
            ending => *ending == Err(Halt::Yielded),
        };
        if is_unsettled {
            // The run starts again at full speed, so that the answer and its counts are those of any other.
            meter.forget();
            return Err(Limit::Incomplete.into());
        }
        Ok(self.textbook.settle(space.answer_in_real_moves(ending?)))
    }

    fn proves(&self, bound: Cost) -> Cost {
        self.textbook.proves(bound)
    }
}
