//! Fast successor generation, which must agree move for move with the plain model.
//!
//! A state is packed into one or more 64-bit words, with a bit field for each variable. A move's tests become
//! masks, and its writes become masks and rotations. The files fall into five groups.
//!
//! - States: `packed_state` and `layout`, and for the experts `bits` and `packing`.
//! - One state's successors: `generator`, which uses `moves`, `matcher`, `effect`, `nevers` and `follow_ups`.
//! - Large boards, whose moves are not ground: `planes`. PuzzleScript games: `turns`.
//! - Symmetry reduction: `mirror` and `renaming`.
//! - Whole layers of a breadth-first search: the expanders, `batch`, `layer` and the sets of visited states.

mod batch;
mod bits;
mod chunks;
mod comparison;
mod counts;
mod dispatch;
mod effect;
mod expander;
mod follow_ups;
mod generator;
mod guards;
mod hardware;
mod index;
mod layer;
mod layout;
mod marker_expander;
mod matcher;
mod memo;
mod mirror;
mod moves;
mod nevers;
mod packed_state;
mod packing;
mod pattern;
mod perfect_hash;
mod planes;
mod renaming;
mod term_tables;
mod turns;
mod visited;
mod word_expander;
mod word_set;

pub use batch::Batch;
pub use bits::Bits;
pub(crate) use bits::with_bits;
pub use chunks::{ImageTable, WeightedSum};
pub use expander::{Expander, GeneralExpander, StateCounts};
pub use generator::SuccessorGenerator;
#[cfg(feature = "cli")]
pub use hardware::share_one_heap;
pub use hardware::{Pages, accelerated, prefetch};
pub use layer::{BLOCK_STATES, Block, LayerBuilder};
pub use layout::{Field, Layout};
pub use marker_expander::MarkerExpander;
pub use mirror::Mirror;
pub use moves::Faulted;
pub(crate) use packed_state::with_words;
pub use packed_state::{PackedState, TwoWordState, WideState};
pub use packing::Packing;
pub use pattern::Pattern;
pub use perfect_hash::ConservedSymbols;
pub use planes::{Differences, PlaneBoard, PlaneId, Watchlist};
pub use renaming::Renaming;
pub use turns::KeyPlayer;
#[cfg(test)]
pub use turns::random_games;
pub use visited::VisitedSet;
pub use word_expander::word_expander;
pub use word_set::WordSet;
