//! Tells a title above a board from the board's first row.
//!
//! A line is a title if it is made mostly of words that are no cells of the puzzle. If such a line is also as long as
//! a row, the other rows and the size of the puzzle's own board decide, and failing that the file is refused.

use foldhash::HashSet;
use itertools::Itertools;

use super::lines::{Row, Snippet};
use super::symbols::is_spelling;
use super::tiles;
use crate::language::error::{Problem, SourceText};
use crate::language::model::Model;

/// How many of the first lines are a title: words that are no cells of this puzzle. The last line is surely
/// a row, so the others are measured against it.
pub fn length<'a>(lines: &[Snippet<'a>], model: &Model) -> Result<usize, Problem> {
    let Some((last, above)) = lines.split_last() else { return Ok(0) };
    let row = last.rows().last().map_or_else(Vec::new, Snippet::cells);
    let is_spaced = row.len() > 1;
    let is_symbol = |text: &str| is_spelling(text, model) || ["?", "-"].contains(&text);
    // A row without spaces has a cell for each character.
    let cells = |line: &Snippet<'a>| if is_spaced { line.cells() } else { line.characters() };
    let is_familiar = |cell: &Snippet| is_symbol(cell.text) || cell.number().is_some();
    let is_odd = |cell: &&Snippet| {
        if is_spaced {
            !is_familiar(cell) && cell.text.chars().count() > 1 && !cell.text.starts_with('\'')
        } else {
            !is_symbol(cell.text) && !last.text.contains(cell.text)
        }
    };
    let is_wordy = |line: &&Snippet<'a>| {
        let (cells, words) = (cells(line), line.cells());
        let size = |cell: &Snippet| cell.text.chars().count();
        let odd = cells.iter().filter(is_odd).collect_vec();
        let is_mostly_odd = 2 * odd.iter().copied().map(size).sum::<usize>() > cells.iter().map(size).sum();
        let has_odd_word = odd.iter().any(|cell| cell.text.contains(char::is_alphabetic))
            && words.iter().any(|word| word.text.matches(char::is_alphabetic).count() > 1);
        let is_mostly_numbers = 2 * words.iter().filter_map(|word| word.number()).count() > words.len();
        !is_mostly_numbers && (is_mostly_odd || has_odd_word && is_spaced != (words.len() > 1))
    };
    let (wordy, rest) = lines.split_at(above.iter().take_while(is_wordy).count());
    let width = if is_spaced { row.len() } else { row.iter().map(|word| word.text.chars().count()).sum() };
    let is_as_long =
        |line: &Snippet<'a>| cells(line).len() == width && (is_spaced || line.cells().len() == 1);
    let Some(doubtful) = wordy.iter().position(is_as_long) else { return Ok(wordy.len()) };

    // These words would also make a row, so it matters what the other rows are made of.
    let line = wordy[doubtful];
    let others = rest.iter().flat_map(|line| line.rows()).flat_map(|row| cells(&row)).collect_vec();
    let are_blank = others.iter().all(|cell| cell.text == "_");
    let are_numbers = !are_blank && others.iter().all(|cell| cell.number().is_some() || cell.text == "_");
    // Above nothing but blanks, lines that share their words or letters hold the pieces, as full tubes do.
    let shares_cells = |(above, below): (&Snippet<'a>, &Snippet<'a>)| {
        let below: HashSet<&str> = cells(below).iter().map(|cell| cell.text).collect();
        cells(above).iter().any(|cell| below.contains(cell.text))
    };
    let hold_pieces = are_blank
        && wordy[doubtful..].iter().all(is_as_long)
        && wordy[doubtful..].iter().tuple_windows().any(shares_cells);
    let has_number = line.cells().iter().any(|cell| cell.number().is_some());
    let completes_board = (width, lines.len() - doubtful) == (model.board.width, model.board.height)
        && !(line.text.starts_with(char::is_uppercase) && line.text.ends_with(char::is_lowercase));
    if is_spaced && are_numbers && (!has_number || tiles::check(&others).is_ok()) {
        Ok(wordy.len())
    } else if completes_board || hold_pieces || !others.iter().all(is_familiar) {
        Ok(doubtful)
    } else {
        let problem = line.problem("this could be a title or a row of the board", "as long as a row");
        Err(problem.hint("put // before a title, or a line that says `start` above the board"))
    }
}

/// Refuses a board in which just one row has words, if the puzzle has no such symbols. Rules that take any symbol would
/// play that line of text as a row.
pub fn check_no_text_among(rows: &[Row], model: &Model) -> Result<(), Problem> {
    let is_word = |text: &str| text.matches(char::is_alphabetic).count() > 1 && !text.contains(['\'', '{']);
    let has_word = |row: &&Row| row.cells.len() > 1 && row.cells.iter().any(|cell| is_word(cell.text));
    let (wordy, others): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(has_word);
    let has_piece = others.iter().flat_map(|row| &row.cells).any(|cell| cell.text != "_");
    match wordy[..] {
        [row] if has_piece && !model.symbols.spellings().any(|(spelling, _)| is_word(spelling)) => Err(row
            .whole
            .problem("this could be text or a row of the board", "the other rows have no words")
            .hint("put // before text, or a line that says `start` above the board")),
        _ => Ok(()),
    }
}

/// Names the title's first line, if there is a title.
pub fn note(title: &[Snippet]) -> Vec<String> {
    Vec::from_iter(title.first().map(|line| format!("Taking `{:.60}` as the board's title.", line.text)))
}

/// The file with nothing before `first` but line breaks, so that every line keeps its number.
pub fn erase(source: &SourceText, first: Snippet) -> SourceText {
    let (above, rest) = source.text.split_at(first.span().start);
    SourceText::new(&source.name, &(above.replace(|c| !matches!(c, '\n' | '\r' | ' '), "") + rest))
}
