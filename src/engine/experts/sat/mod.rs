//! SAT, for puzzles whose moves only decide cells: filling a blank, shading a number, laying a piece or drawing a path.
//!
//! In such a puzzle a state is a set of moves, so a search of states wastes its time on their orders. Here the set is
//! chosen by a SAT solver, and an order is found afterwards.
//!
//! `actions` recognises the puzzle, and `encoding` turns it into a `formula`. `search` asks for one filling after another:
//! it plays each through `order`, and learns from those that fail through `nogoods`. `solver` seeks the cheapest filling,
//! with the lower `bound`, in a formula that has limited `room`. If there is none, `clash` finds the clues that are to blame. `design` answers the questions
//! of a setter and of a player.

mod actions;
mod bound;
mod clash;
#[cfg(feature = "fronts")]
mod design;
mod encoding;
mod formula;
mod nogoods;
mod order;
mod room;
mod search;
mod solver;

#[cfg(any(feature = "cli", test))]
pub use clash::is_clash;
#[cfg(any(feature = "play", feature = "api"))]
pub use design::forced_move;
#[cfg(feature = "cli")]
pub use design::only_decides_cells;
#[cfg(feature = "fronts")]
pub use design::{OtherFillings, only_fills_cells};
pub use search::count_fillings;
pub use solver::{Sat, better_proof};

use crate::engine::methods::best_first::AStar;
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::solver::expert::Expert;
use crate::engine::solver::method::When;

/// It reasons about sets of moves and not about states, so it has no parts that a search of states could use.
pub const EXPERT: Expert = Expert {
    method: &Sat::Alone,
    companions: &[INVARIANT_IF_SLOW, (When::AfterAll, &AStar(&[]))],
    parts: |_| None,
};
