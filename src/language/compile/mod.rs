//! The compiler, from a syntax tree to a model.
//!
//! A `rulebook` is a parsed file, which can be compiled for many starts. For one start, `assemble` takes the statements
//! in the order in which they depend on each other. `resolve` looks up a rule's names and gives a `template`, whose
//! expressions are `formula`s. `ground` then makes a move for each loop value, direction and place, as a planner
//! grounds an action schema. `errors` lists what can be wrong. The levels of a pack that differ only in their starts
//! share one model, through `level_shape`.

mod assemble;
mod available;
mod bounds;
mod compiler;
mod declarations;
mod drawing;
mod driver;
mod errors;
mod faults;
mod folding;
mod formula;
mod game_file;
mod given;
mod goal;
mod goal_checks;
mod graph;
mod ground;
mod level;
mod level_data;
mod level_shape;
mod looks;
mod marks;
mod names;
mod nevers;
mod outside;
mod packs;
mod parsed_file;
mod pieces;
mod quota;
mod recovery;
mod resolve;
mod restart;
mod rulebook;
mod rules;
mod setup;
mod start;
mod start_checks;
mod stickers;
mod template;
mod vocabulary;
mod warnings;

pub use faults::describe_evaluation_error;
pub use goal_checks::missing_cell;
pub use level::Level;
pub use level_shape::LevelShape;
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
