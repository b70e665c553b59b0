//! Making levels.

mod generate;

pub use generate::{Layers, boards_by_distance, random_boards};
