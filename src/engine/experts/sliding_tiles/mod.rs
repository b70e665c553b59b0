//! Sliding tiles, as in the 15-puzzle: every move swaps a hole with a neighbouring tile.
//!
//! The search is IDA* (Korf, 1985), with the board in one register and a heuristic that each move updates. It starts
//! with the tiles' distances, and goes on to additive pattern databases (Korf and Felner, 2002) if the board proves
//! hard.
//!
//! | File | Job |
//! |---|---|
//! | `puzzle` | The puzzle in small numbers: tiles, slots and the cost of each move |
//! | `board` | A board packed into one integer |
//! | `heuristic` | The lower bounds, computed incrementally |
//! | `sparse_tables` | Pattern databases, laid out so that a lookup needs no ranking |
//! | `move_pruning` | The reduction: an automaton that rejects redundant sequences of moves |
//! | `tree` | The state space that puts those together |
//! | `solver` | Says when the method applies, and brings in stronger parts as the search goes on |
//! | `tile_by_tile` | Finds some solution where IDA* cannot |

mod board;
mod heuristic;
mod move_pruning;
mod puzzle;
mod solver;
mod sparse_tables;
mod tile_by_tile;
mod tree;

pub use solver::Tiles;
pub use tile_by_tile::TileByTile;
