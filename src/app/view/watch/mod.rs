//! Views that follow a search or a game step by step.
//!
//! `trace`, `table` and `dot` write a `recording` of a search as text or for Graphviz. `scene`, `events` and the `…_view`
//! modules are the typed records that a browser draws, and `page` puts them into one HTML file.

#[cfg(any(feature = "play", feature = "api"))]
pub mod advice;
pub mod answer_view;
mod clue_view;
pub mod diagram;
pub mod dot;
pub mod events;
pub mod goal_view;
pub mod graph;
pub mod move_view;
pub mod page;
pub mod recording;
pub mod saved_events;
pub mod scene;
mod scenery;
mod slides;
mod sprite_view;
pub mod state_view;
pub mod steering;
pub mod table;
pub mod trace;

use crate::language::model::{Cost, EvaluationError, Model, MoveId, State};

impl Model {
    /// The successors one at a time. A large board's do not all fit in memory together.
    pub fn legal_moves<'a>(
        &'a self,
        state: &'a State,
    ) -> impl Iterator<Item = Result<(MoveId, State, Cost), EvaluationError>> + 'a {
        let successor = move |id| Ok(self.apply(state, id)?.map(|(next, cost)| (id, next, cost)));
        (0..self.moves.len()).filter_map(move |id| successor(id).transpose())
    }
}
