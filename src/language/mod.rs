//! The language: from the text of a rule file to a model. It knows nothing of search.
//!
//! `syntax` parses the text into a tree, and `compile` expands that tree into a `model`, which is the puzzle with every
//! rule written out as moves. `puzzlescript` makes the same model of a game. `error`
//! renders what goes wrong on the way.

pub mod checkpoint;
pub mod compile;
pub mod error;
pub mod gallery;
pub mod model;
pub mod puzzlescript;
pub mod syntax;

/// The stack of a main thread, for which the limits on nesting are chosen. Any thread that compiles or searches gets as much.
#[cfg(feature = "fronts")]
pub const STACK_BYTES: usize = 8 << 20;
