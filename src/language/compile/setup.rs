//! What a caller may change about a rule file, and the two ways in which a compilation fails.

use super::level::Level;
use crate::language::error::{Error, Problem};

/// What to change about a rule file as it is compiled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Values that replace those of the file's params.
    pub params: Vec<(String, i64)>,
    /// A picture that replaces the start, and brings its own size unless the file's `board` fixes one. In a puzzle
    /// of several rows, one row is folded or refused, unless it ends with `/`.
    pub start: Option<String>,
    /// A picture that replaces every goal.
    pub goal: Option<String>,
    /// A level in place of the file's default, with its marks and any goals and data of its own.
    /// `start` and `goal` win over it.
    pub level: Option<Level>,
    /// Whether `start` has only the marks that it draws, even if it draws none.
    pub(crate) start_has_all_marks: bool,
    /// Tests set it, so that small boards are lifted too.
    pub(crate) lifts_any_board: bool,
}

/// Whose fault it is that there is no model.
pub enum Rejection {
    InFile(Vec<Problem>),
    InSetup(Error),
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::InSetup(error)
    }
}
