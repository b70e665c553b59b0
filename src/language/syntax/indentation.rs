//! Mends for indentation that is wrong on several lines at once.
//!
//! Such lines must move together. If they were moved one by one, a text halfway could be a valid file with another
//! meaning: a level with its rows out of line, or a `then` that belongs to the rule above it.

use super::corrections::correct_first_indent;
use super::keyword::intended_keyword;
use super::spelling::first_word;
use super::tree::File;
use crate::language::error::{Mend, Problem};

/// Widens the mend of an indented first statement, which begins at `offset`, to all that line up under it.
pub fn unindent_statements(text: &str, offset: usize, problem: Problem) -> Problem {
    let Some(corrected) = correct_first_indent(text).filter(|it| it.changes() > 1) else { return problem };
    let mend = Mend::rewrite("Remove the indentation of each statement", offset, text, corrected.text);
    Problem { mends: Box::new([mend]), ..problem }
}

/// Widens the mend of a line that begins no statement to the like lines below it.
pub fn indent_rows(text: &str, file: &mut File) {
    let spaces_are_cells = file.spaces_are_cells();
    for unread in file.unread.iter_mut().filter(|it| matches!(*it.problem.mends, [Mend::Indent(_)])) {
        let offset = unread.offset;
        let (above, below) =
            file.statements.split_at(file.statements.partition_point(|it| it.start < offset));
        let rows = below.iter().take_while(|&row| intended_keyword(&text[row.clone()]).is_none());
        let Some(end) = rows.last().map(|row| row.end) else { continue };
        let Some(above) = above.last() else {
            // There is no statement for it to continue.
            unread.problem.mends = Box::default();
            continue;
        };
        let indent_from = |title, start: usize| {
            let indent =
                |line: &str| if line.trim().is_empty() { line.to_owned() } else { format!("  {line}") };
            let new: String = text[start..end].split_inclusive(['\n', '\r']).map(indent).collect();
            Mend::rewrite(title, offset - start, &text[start..end], new)
        };
        if text[offset..end].trim_end().contains(['\n', '\r']) {
            unread.problem.mends = Box::new([indent_from("Indent these lines", offset)]);
        }
        // The first rows of a pasted level may only look indented, because they begin with blank cells.
        let statement = text[above.clone()].trim_end();
        if spaces_are_cells
            && first_word(statement) == "level"
            && let Some(heading) = statement.find(['\n', '\r'])
        {
            let whole = indent_from("Indent all the rows of this level", above.start + heading);
            unread.problem.mends = [whole].into_iter().chain(unread.problem.mends.clone()).collect();
        }
    }
}
