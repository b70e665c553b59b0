//! Names, boards, loops and directions, expanded into a model.
//!
//! A `rulebook` is the parsed file. For one start, `assemble` takes the statements in order. `resolve` turns a rule into a `template`, whose expressions
//! are `formula`s. `ground` then goes through its loops, directions and places, and makes a move at each.

mod assemble;
mod available;
mod bounds;
mod compiler;
mod declarations;
mod drawing;
mod driver;
mod errors;
mod folding;
mod formula;
mod given;
mod goal;
mod graph;
mod ground;
mod level;
mod level_data;
mod looks;
mod marks;
mod misfit;
mod mishap;
mod names;
mod nevers;
mod oddities;
mod outside;
mod packs;
mod pieces;
mod quota;
mod recovery;
mod resolve;
mod restart;
mod rulebook;
mod rules;
mod setup;
mod start;
mod stickers;
mod template;
mod vocabulary;
mod warnings;

pub use level::Level;
pub use misfit::missing_cell;
pub use mishap::describe_mishap;
#[cfg(feature = "fronts")]
pub use pieces::{Outline, outline_of, spelled_pieces};
#[cfg(any(feature = "fronts", test))]
pub use restart::read_state;
pub use restart::{can_restart, read_start, restart};
pub use rulebook::Rulebook;
pub use setup::Setup;

pub use crate::language::syntax::MAX_FILE_BYTES;

#[cfg(test)]
pub fn compile(
    source: &std::sync::Arc<super::error::SourceText>,
    setup: &Setup,
) -> Result<(super::model::Model, Vec<super::error::Problem>), super::error::Error> {
    Rulebook::parse(source)?.compile(setup)
}

#[cfg(test)]
mod tests;
