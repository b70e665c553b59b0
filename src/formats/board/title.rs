//! Tells a title above a board from the board's first row.

use std::collections::HashSet;

use super::lines::Piece;
use crate::error::{Problem, SourceText};
use crate::model::Model;

/// How many of the first lines are a title: mostly words that are no cells of this puzzle.
pub fn length(lines: &[Piece], model: &Model) -> Result<usize, Problem> {
    let Some((last, above)) = lines.split_last() else { return Ok(0) };
    let bottom = last.rows().last().map_or_else(Vec::new, Piece::cells);
    let is_spaced = lines.len() > 1 && bottom.len() > 1;
    let seen: HashSet<char> = last.text.chars().collect();
    let is_known = |text: &str| model.symbols.find(text).is_some() || ["?", "-"].contains(&text);
    let is_plain = |c: char| seen.contains(&c) || is_known(c.encode_utf8(&mut [0; 4]));
    // How many of a cell's characters speak for a title.
    let oddness = |cell: &Piece| match cell.text {
        text if is_known(text) || text.starts_with('\'') => 0,
        text if !is_spaced => text.chars().filter(|&c| !is_plain(c)).count(),
        text if cell.number().is_some() || text.chars().count() == 1 => 0,
        text => text.chars().count(),
    };
    let is_wordy = |line: &&Piece| {
        let cells = line.cells();
        let (odd, all): (usize, usize) =
            (cells.iter().map(oddness).sum(), cells.iter().map(|cell| cell.text.chars().count()).sum());
        let has_word = cells
            .iter()
            .any(|cell| oddness(cell) > 0 && cell.text.chars().filter(|c| c.is_alphabetic()).count() > 1);
        let is_out_of_place = is_spaced && cells.len() == 1 || !is_spaced && cells.len() > 1;
        odd * 2 > all || has_word && is_out_of_place
    };
    let wordy = above.iter().take_while(is_wordy).count();
    let fits = |line: &Piece| match line.cells()[..] {
        [only] if !is_spaced => {
            bottom.first().is_some_and(|row| row.text.chars().count() == only.text.chars().count())
        }
        ref cells => cells.len() == bottom.len(),
    };
    if wordy == 0 || !fits(&lines[wordy - 1]) {
        return Ok(wordy);
    }
    // The words would also make a row, so it matters what the other rows are made of.
    let is_familiar = |cell: &Piece| {
        is_known(cell.text)
            || cell.number().is_some()
            || !is_spaced && cell.text.chars().all(|c| is_known(&c.to_string()))
    };
    if lines[wordy..]
        .iter()
        .flat_map(|line| line.rows())
        .flat_map(Piece::cells)
        .all(|cell| is_familiar(&cell))
    {
        let problem =
            lines[wordy - 1].problem("this could be a title or a row of the board", "as long as a row");
        let has_only_numbers =
            is_spaced && bottom.iter().all(|cell| cell.number().is_some() || cell.text == "_");
        let hint = "put // before a title, or a line that says `start` above the board";
        return if has_only_numbers { Ok(wordy) } else { Err(problem.hint(hint)) };
    }
    Ok(above[..wordy].iter().take_while(|line| !fits(line)).count())
}

pub fn text(title: &[Piece]) -> Option<String> {
    title.first().map(|line| line.text.to_owned())
}

/// The file with nothing before `first` but line breaks, so that every line keeps its number.
pub fn erase(source: &SourceText, first: Piece) -> SourceText {
    let (above, rest) = source.text.split_at(first.span().start);
    SourceText::new(&source.name, &(above.replace(|c| !matches!(c, '\n' | '\r' | ' '), "") + rest))
}
