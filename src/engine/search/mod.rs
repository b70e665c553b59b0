//! The textbook algorithms, one to a file, over any [`Space`].
//!
//! - A state is *generated* when a move produces it, *visited* when it is stored, and *expanded* when
//!   its moves are listed.
//! - The *frontier* holds the states that wait to be taken. Those that were expanded are *closed*.
//! - [`Run`] has the steps that all the algorithms share, [`Meter`] counts their work, and an [`Observer`] watches.
//! - `arena`, `records`, `tree` and `frontier` are their data structures, and `hash` hashes their states.
//! - [`parallel`] has the faster searches that use all cores.
//! - `g` is the cost from the start, `h` the estimated cost to a goal, and `f` their sum.

mod anneal;
mod arena;
mod astar;
mod backtrack;
mod beam;
mod best_first;
mod bfs;
mod bidirectional;
mod conventions;
mod dfs;
mod frontier;
mod graph;
mod greedy;
mod hash;
mod hill;
mod idastar;
mod iddfs;
mod local_search;
mod meter;
mod novelty;
mod observer;
pub mod parallel;
mod rbfs;
mod records;
mod run;
mod space;
mod tree;
mod ucs;
mod walk;
mod weighted;

pub use anneal::anneal;
pub use arena::{Arena, Storable, shard_of};
pub use astar::astar;
pub use backtrack::backtrack;
pub use beam::{Beam, beam};
pub use best_first::Priority;
pub use bfs::bfs;
pub use bidirectional::bidirectional;
pub use conventions::{Conventions, GoalTest, Repeats, Spelling, Ties};
pub use dfs::dfs;
pub use graph::Graph;
#[cfg(feature = "fronts")]
pub use graph::{Arrows, Way};
pub use greedy::greedy;
pub use hash::mix;
pub use hill::hill;
pub use idastar::idastar;
pub use iddfs::iddfs;
pub use meter::{Meter, Work};
pub use novelty::NoveltyTable;
pub use observer::{Fate, Observer, Unobserved};
pub use rbfs::rbfs;
pub use run::Run;
pub use space::{Edge, Ending, Expansion, Guarantee, Halt, Node, Pruner, Reversible, Space};
pub use ucs::ucs;
pub use walk::Walk;
pub use weighted::Weight;
