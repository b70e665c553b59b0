//! Judging levels and making them. Everything here asks the solver, or looks a state up in a [`StateGraph`](state_graph::StateGraph).

mod bench;
mod boards;
mod clues;
mod hardest;
mod layouts;
mod pieces;
mod printed;
mod review;
mod rival;
mod same_moves;
mod state_graph;
#[cfg(test)]
mod tests;
mod twins;
mod walls;

pub use bench::{Decided, Route};
pub use boards::{Layers, boards_by_distance, random_boards};
pub use clues::{Starts, with_fewest_clues};
pub use hardest::hardest;
pub use layouts::{Brief, Design, Harvest, Progress, design};
pub use pieces::Piece;
pub use review::{Findings, Fork, Lost, Needless, Review, Verdict, review};
pub use twins::{Fingerprint, Twin, twins};
