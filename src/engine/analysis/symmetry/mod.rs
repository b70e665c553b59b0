//! Symmetries: permutations of the cells, or of the symbols, that preserve the rules and the goal.
//!
//! A state and its image under a symmetry are equally far from a goal, so a search needs to store only one of them.
//!
//! | File | Job |
//! |---|---|
//! | `map` | A symmetry, and what it does to a state |
//! | `motions` | The candidates: the board's rotations, reflections and translations |
//! | `image` | What a candidate makes of moves, goals and `never`s |
//! | `finder` | Keeps the candidates under which those are unchanged, and closes them into a group |

mod finder;
mod image;
mod map;
mod motions;

pub use finder::{Symmetries, exchanges, find};
pub use image::{Image, MoveImage};
pub use map::Symmetry;
#[cfg(feature = "fronts")]
pub use motions::Motion;
