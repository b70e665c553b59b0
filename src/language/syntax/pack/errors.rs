//! What can be wrong with a pack of levels.

use crate::language::error::Problem;
use crate::language::syntax::level_text::Line;
use crate::language::syntax::limits::{MAX_PACK_BYTES, too_many_cells};
use crate::language::syntax::run_length::RunLengthError;

pub fn too_large(what: &str) -> Problem {
    Problem::new(format!("{what} passes the size limit of {} MiB", MAX_PACK_BYTES >> 20))
        .hint("split it into several files")
}

pub fn no_level() -> Problem {
    Problem::new("this pack holds no level")
        .hint("a level is its rows, one on each line, in the rule file's symbols")
}

pub(super) fn run_length_problem(error: RunLengthError, line: Line) -> Problem {
    if error == RunLengthError::TooLong {
        return too_many_cells(line.span());
    }
    Problem::new(format!("this row {error}"))
        .at(line.span(), "this row")
        .hint("a number stands before the character or the brackets that it repeats: `4#`, `2(#-)`")
}
