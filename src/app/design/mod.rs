//! Judging levels and making them.
//!
//! Nothing here has a search of its own for solutions. Every question is put to the solver through an
//! [`Oracle`](oracle::Oracle), or looked up in a [`StateGraph`](state_graph::StateGraph) where the states are few.
//! `review` judges a level, with `uniqueness` and `duplicates`. `boards`, `hardest`, `clues` and `layouts` make
//! levels, and `printed` confirms each figure on the level as the user will get it.

mod boards;
mod clues;
mod duplicates;
mod game_pieces;
mod hardest;
mod layouts;
mod oracle;
mod pieces;
mod printed;
mod review;
mod same_moves;
mod state_graph;
#[cfg(test)]
mod tests;
mod uniqueness;
mod walls;

pub use boards::{Layers, boards_by_distance, random_boards};
pub use clues::{Starts, with_fewest_clues};
pub use duplicates::{Duplicate, Fingerprint, find_duplicates};
pub use hardest::hardest;
pub use layouts::{Design, DesignRequest, DesignResult, Progress, design};
pub use oracle::{Decided, Route};
pub use pieces::Piece;
pub use review::{Findings, Fork, Lost, Needless, Review, Verdict, review};
