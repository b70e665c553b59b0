//! Reads the rows of a level in the notations that only packs have.

use itertools::Itertools;

use super::alphabet::{Alphabet, character, is_encoding};
use super::errors::run_length_problem;
use super::sized;
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::errors::SyntaxError;
use crate::language::syntax::level_text::Line;
use crate::language::syntax::tree::{Cell, Glyph, Position, Row, Symbol};
use crate::language::syntax::{LevelText, MAX_CELLS, Notation, run_length};

/// A level with these lines as its rows, in the simplest notation that can read them.
pub(super) fn level(lines: &[Line], alphabet: &Alphabet) -> LevelText {
    let is_encoded = |c| alphabet.has_run_lengths && is_encoding(c) || alphabet.respell(c) != c;
    let mut level = LevelText::new(if !alphabet.spaces_are_cells {
        Notation::Typed
    } else if lines.iter().any(|line| line.content().text.contains(is_encoded)) {
        Notation::RunLength
    } else {
        Notation::Characters
    });
    if level.notation == Notation::RunLength {
        level.stand_ins.clone_from(&alphabet.stand_ins);
    }
    level.rows = lines.iter().map(|line| line.content().span()).collect();
    level
}

/// The rows in the rule file's spellings, with any run lengths written out. `None` if that fails.
pub(super) fn characters(lines: &[Line], alphabet: &Alphabet) -> Option<Vec<Vec<char>>> {
    let lines = lines.iter().map(|line| line.content()).collect_vec();
    if !alphabet.has_run_lengths {
        return Some(lines.iter().map(|line| line.text.chars().collect()).collect());
    }
    let respell =
        |row: &Vec<Line>| row.iter().flat_map(|c| c.text.chars()).map(|c| alphabet.respell(c)).collect();
    Some(expand(&lines).ok()?.iter().map(|(_, row)| respell(row)).collect())
}

/// The characters of each row, with the line that holds it.
fn expand<'s>(lines: &[Line<'s>]) -> Result<Vec<(Line<'s>, Vec<Line<'s>>)>, Problem> {
    let mut rows = Vec::new();
    let mut room = MAX_CELLS;
    for &line in lines {
        // Where no floor is a space, the spaces before several rows are not part of the first.
        let trimmed = line.text.trim_start();
        let is_indented = trimmed.trim_end_matches('|').contains('|') && !trimmed.contains(' ');
        let text = if is_indented { trimmed } else { line.text };
        let expanded = run_length::expand(text, room).map_err(|error| run_length_problem(error, line))?;
        room -= expanded.len();
        let expanded = if let [rest @ .., (_, '|')] = &expanded[..] { rest } else { &expanded[..] };
        for row in expanded.split(|&(_, c)| c == '|') {
            rows.push((line, row.iter().map(|&(at, c)| line.part(&text[at..at + c.len_utf8()])).collect()));
        }
    }
    Ok(rows)
}

/// The rows of a level in [`Notation::RunLength`], without the indentation that they share.
pub fn run_length_rows<'s>(
    lines: &[Line<'s>],
    stand_ins: &[(char, &'static str)],
) -> Result<Vec<Row<'s>>, Problem> {
    let rows = expand(lines)?;
    let indent = |row: &[Line]| row.iter().take_while(|c| c.text.trim().is_empty()).count();
    let indent = rows.iter().map(|(_, row)| indent(row)).min().unwrap_or(0);
    let cell = |character: &Line<'s>| {
        let mut cell = character_cell(*character)?;
        let stand_in = stand_ins.iter().find(|(c, _)| character.text.starts_with(*c));
        if let (Glyph::Symbol(symbol), Some((_, spelling))) = (&mut cell.glyph, stand_in) {
            symbol.text = spelling;
        }
        Ok::<_, Problem>(cell)
    };
    let row = |(line, row): &(Line, Vec<Line<'s>>)| {
        Ok(Row { cells: row[indent..].iter().map(cell).try_collect()?, span: line.span() })
    };
    rows.iter().map(row).collect()
}

/// The rows of a level in [`Notation::Grid`].
pub fn grid_rows<'s>(lines: &[Line<'s>], width: usize, dash_is_gap: bool) -> Result<Vec<Row<'s>>, Problem> {
    let cell = |character: &Line<'s>| match character.text {
        "-" if dash_is_gap => Ok(Cell::plain(Glyph::Gap, character.span())),
        _ => character_cell(*character),
    };
    let characters = lines.iter().flat_map(|&line| sized::cells(line)).collect_vec();
    let row = |row: &[Line<'s>]| {
        let span = row[0].offset..row[row.len() - 1].span().end;
        Ok(Row { cells: row.iter().map(cell).try_collect()?, span })
    };
    characters.chunks(width).map(row).collect()
}

/// The cell that one character of a level stands for.
pub fn character_cell(character: Line<'_>) -> Result<Cell<'_>, Problem> {
    if character.text == "\t" {
        return Err(SyntaxError::TabInLevel.at(character.span()));
    }
    // Web pages keep a level's spaces by making them unbreakable.
    let text = if character.text.trim().is_empty() { " " } else { character.text };
    let glyph = Glyph::Symbol(Symbol { text, quoted: false, span: character.span() });
    Ok(Cell::plain(glyph, character.span()))
}

pub(super) fn character_of(cell: &Cell) -> Option<char> {
    if let Glyph::Symbol(symbol) = &cell.glyph { character(symbol.text) } else { None }
}

pub(super) fn characters_of(start: &Position) -> Option<Vec<Vec<char>>> {
    let Position::Drawn(picture) = start else { return None };
    picture.rows.iter().map(|row| row.cells.iter().map(character_of).collect()).collect()
}
