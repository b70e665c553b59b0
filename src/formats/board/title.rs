//! Tells a title above a board from the board's first row.

use std::collections::HashSet;

use super::lines::Piece;
use super::tiles;
use crate::error::{Problem, SourceText};
use crate::model::Model;

/// What the file's last row, which is surely the board's, says about the others.
struct Yardstick<'a> {
    model: &'a Model,
    cells: Vec<Piece<'a>>,
    characters: HashSet<char>,
}

/// How many of the first lines are a title: words that are no cells of this puzzle.
pub fn length(lines: &[Piece], model: &Model) -> Result<usize, Problem> {
    let Some((last, above)) = lines.split_last() else { return Ok(0) };
    let cells = last.rows().last().map_or_else(Vec::new, Piece::cells);
    let row = Yardstick { model, cells, characters: last.text.chars().collect() };
    let (wordy, rest) = lines.split_at(above.iter().take_while(|&&line| row.is_wordy(line)).count());
    let Some(doubtful) = wordy.iter().position(|&line| row.is_as_long_as(line)) else {
        return Ok(wordy.len());
    };
    // These words would also make a row, so it matters what the other rows are made of.
    let mut others = rest.iter().flat_map(|line| line.rows()).flat_map(Piece::cells);
    let has_number = wordy[doubtful].cells().iter().any(|cell| cell.number().is_some());
    let is_complete = || tiles::check(&others.clone().collect::<Vec<_>>()).is_ok();
    let are_numbers = others.clone().all(|cell| cell.number().is_some() || cell.text == "_");
    if row.is_spaced() && are_numbers && (!has_number || is_complete()) {
        Ok(wordy.len())
    } else if others.all(|cell| row.is_familiar(cell)) {
        let problem =
            wordy[doubtful].problem("this could be a title or a row of the board", "as long as a row");
        Err(problem.hint("put // before a title, or a line that says `start` above the board"))
    } else {
        Ok(doubtful)
    }
}

impl Yardstick<'_> {
    fn is_spaced(&self) -> bool {
        self.cells.len() > 1
    }

    fn is_as_long_as(&self, line: Piece) -> bool {
        match (&self.cells[..], &line.cells()[..]) {
            ([one], [other]) => one.text.chars().count() == other.text.chars().count(),
            (one, other) => one.len() == other.len(),
        }
    }

    fn is_symbol(&self, text: &str) -> bool {
        super::is_spelling(text, self.model) || ["?", "-"].contains(&text)
    }

    fn is_familiar(&self, cell: Piece) -> bool {
        let is_run_of_symbols = || cell.text.chars().all(|c| self.is_symbol(&c.to_string()));
        self.is_symbol(cell.text) || cell.number().is_some() || !self.is_spaced() && is_run_of_symbols()
    }

    /// How many of a cell's characters speak for a title.
    fn oddness(&self, cell: Piece) -> usize {
        let is_odd = |c: &char| !self.characters.contains(c) && !self.is_symbol(&c.to_string());
        match cell.text {
            text if self.is_symbol(text) || text.starts_with('\'') => 0,
            text if !self.is_spaced() => text.chars().filter(is_odd).count(),
            text if cell.number().is_some() || text.chars().count() == 1 => 0,
            text => text.chars().count(),
        }
    }

    /// Whether the line is mostly odd, or has an odd word and is spaced unlike the board.
    fn is_wordy(&self, line: Piece) -> bool {
        let cells = line.cells();
        let odd: usize = cells.iter().map(|&cell| self.oddness(cell)).sum();
        let all: usize = cells.iter().map(|cell| cell.text.chars().count()).sum();
        let is_word =
            |cell: &Piece| self.oddness(*cell) > 0 && cell.text.matches(char::is_alphabetic).count() > 1;
        let is_mostly_numbers = cells.iter().filter_map(|cell| cell.number()).count() * 2 > cells.len();
        !is_mostly_numbers
            && (odd * 2 > all || self.is_spaced() != (cells.len() > 1) && cells.iter().any(is_word))
    }
}

/// Names the title's first line, if there is a title.
pub fn note(title: &[Piece]) -> Vec<String> {
    Vec::from_iter(title.first().map(|line| format!("Taking `{:.60}` as the board's title.", line.text)))
}

/// The file with nothing before `first` but line breaks, so that every line keeps its number.
pub fn erase(source: &SourceText, first: Piece) -> SourceText {
    let (above, rest) = source.text.split_at(first.span().start);
    SourceText::new(&source.name, &(above.replace(|c| !matches!(c, '\n' | '\r' | ' '), "") + rest))
}
