//! What the rule file can tell a reader about the cells of a board.

use crate::language::model::Model;

/// Whether the rules have this way of writing a cell, with a mark or without.
pub fn is_spelling(text: &str, model: &Model) -> bool {
    model.symbols.find(text).is_some() || model.marks.laid_by(text).is_some()
}
