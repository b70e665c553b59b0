//! To be described.

pub mod box_pushing;
pub mod exact_cover;
pub mod linear;
pub mod permutations;
pub mod sliding_tiles;
pub mod token_matching;
pub mod trails;
pub mod vessels;
