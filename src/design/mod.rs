//! Judging levels and making them. Everything here asks the solver, or looks a state up in an [`Atlas`](atlas::Atlas).

mod atlas;
mod bench;
mod boards;
mod clues;
mod hardest;
mod layouts;
mod pieces;
mod review;
mod rival;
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
