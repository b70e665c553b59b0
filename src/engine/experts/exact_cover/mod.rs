//! Exact cover, for puzzles whose moves only fill blanks, in any order, such as sudoku and pentominoes.
//!
//! Each move is an *option*, and each need of the goal is an *item* that exactly one chosen option must meet. `options`
//! lists the moves, `conflicts` finds the pairs that cannot go together, and `demand` finds further items by the
//! pigeonhole principle. `recognise` puts those together, and `solver` runs Knuth's Algorithm X from `algorithm_x` on them.
//! `givens` lets the levels of a pack share one problem, and `symmetry` shortens the search when covers are counted.

mod algorithm_x;
mod conflicts;
mod demand;
mod givens;
mod options;
mod recognise;
mod solver;
mod symmetry;

use crate::engine::experts::sat::Sat;
use crate::engine::methods::refute::INVARIANT_IF_SLOW;
use crate::engine::solver::expert::Expert;
use crate::engine::solver::method::When;
pub use algorithm_x::CoverSearch;
pub use recognise::Cover;
pub use symmetry::break_symmetry;

/// It reasons about sets of moves and not about states, so it has no parts that a search of states could use.
pub const EXPERT: Expert = Expert {
    method: &solver::ExactCover,
    companions: &[INVARIANT_IF_SLOW, (When::IfSlow, &Sat::Alone)],
    parts: |_| None,
};
