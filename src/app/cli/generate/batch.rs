//! What each way of generating hands over to be written.

use crate::app::cli::exit::Exit;
use crate::language::model::{Cost, Model, State};

pub struct GeneratedBoard {
    /// From 1, among the boards of the same distance, or among all the levels of a pack.
    pub number: usize,
    pub distance: Option<Cost>,
    pub state: State,
    /// The model of a level that has marks of its own.
    pub own_model: Option<Box<Model>>,
}

/// The boards, and the exit code for how complete they are.
pub struct Batch {
    pub boards: Vec<GeneratedBoard>,
    pub exit: Exit,
}
