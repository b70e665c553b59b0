//! What the portfolio knows of an expert: its method, the methods that join it, and its parts.
//!
//! An expert's own search may decline although it has recognised the puzzle, as under a depth limit. Its bound, its
//! dead-end tests and its canonical form hold all the same, so it hands them over as functions of a plain state, and the
//! general A* uses those.

use std::sync::Arc;

use super::Request;
use super::method::{Entry, Method};
use crate::language::model::{Cost, State};

pub struct Expert {
    pub method: &'static dyn Method,
    /// Once the method has offered to run, these are asked, and no others.
    pub companions: &'static [Entry],
    /// `None` if the expert is switched off, or the puzzle is not of its family.
    pub parts: for<'a> fn(&'a Request<'a>) -> Option<Parts<'a>>,
}

pub type StateFunction<'a, T> = Arc<dyn Fn(&State) -> T + Send + Sync + 'a>;

/// Each part is sound by itself, in every reachable state.
#[derive(Default)]
pub struct Parts<'a> {
    /// An admissible heuristic with its name. It gives `None` if no goal can be reached.
    pub bound: Option<(&'static str, StateFunction<'a, Option<Cost>>)>,
    /// Each is true only of states from which no goal can be reached.
    pub dead_ends: Vec<StateFunction<'a, bool>>,
    /// Gives one state to stand for all that are symmetric to it.
    pub canonical_form: Option<StateFunction<'a, State>>,
}
