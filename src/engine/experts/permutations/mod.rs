//! Permutation puzzles, such as Rubik's cube and Top-Spin: every move is a fixed permutation of the cells.
//!
//! The search is IDA* with pattern databases (Korf, 1997). A node holds the *pose* of each piece, which is its slot
//! and its orientation. So a move is one lookup for each piece, and a table's entry is found without scanning the
//! board.
//!
//! | File | Job |
//! |---|---|
//! | `puzzle` | The puzzle as pieces, with a table of what each move does to their poses |
//! | `bound` | The lower bound: pattern databases, looked up for many children at once |
//! | `move_pruning` | The reduction: an automaton that rejects redundant sequences of moves |
//! | `tree` | The state space that puts those together |
//! | `solver` | Says when the method applies, and brings in larger tables as the search goes on |

mod bound;
mod move_pruning;
mod puzzle;
mod solver;
mod tree;

pub use solver::Pieces;
