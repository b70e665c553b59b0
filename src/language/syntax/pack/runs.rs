//! Finds the levels of a pack that has no walls to go by.
//!
//! A level is a run of lines that are like rows. A drawn rule such as `---` ends a run, a title or a size above the
//! rows is left out, and a run that holds several whole boards is that many levels.

use super::alphabet::is_capitalised;
use super::errors::PackError;
use super::lines::{Block, LineRole, Lines, first_fault};
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::fields::split_outside_quotes;
use foldhash::HashSet;
use itertools::Itertools;
use std::ops::Range;

pub fn blocks(lines: &Lines) -> Vec<Block> {
    let is_whole_level = |index: usize| lines.alphabet.has_run_lengths && lines.all[index].text.contains('|');
    let is_rule = |index: usize| is_divider(lines, index);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..lines.all.len()).filter(|&index| lines.roles[index].is_like_a_row() && !is_rule(index)) {
        let continues = |run: &Range<usize>| {
            matches!(lines.roles[run.end..index], [] | [LineRole::Prose])
                && !is_whole_level(run.start)
                && !is_whole_level(index)
        };
        match runs.last_mut() {
            Some(run) if continues(run) => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    // Other signs could be symbols, so a line of them is decoration only if it stands alone.
    if runs.len() > 1 {
        runs.retain(|run| run.len() > 1 || !matches!(stroke_of(lines, run.start), Some('*' | '~' | '+')));
    }
    let mut blocks = Vec::new();
    for (number, mut run) in runs.iter().cloned().enumerate() {
        let mut fault = first_fault(lines, run.clone());
        let below = if run.len() > 1 { Some(run.start + 1..run.end) } else { runs.get(number + 1).cloned() };
        if below.is_some_and(|below| looks_like_a_title(lines, run.start, below)) {
            let shape = |index: usize| lines.all[index].text.split_whitespace().map(str::len).collect_vec();
            if run.len() == 1 || shape(run.start).len() != shape(run.start + 1).len() {
                run.start += 1;
            } else if shape(run.start).len() == 1 && shape(run.start) == shape(run.start + 1) {
                fault = Some(PackError::TitleOrRow.at(lines.all[run.start].span()));
            } else if shape(run.start).len() == 1 {
                run.start += 1;
            }
        }
        if fault.is_none() && (begins_with_size(lines, run.clone()) || begins_with_words(lines, run.clone()))
        {
            run.start += 1;
        }
        fault = fault.or_else(|| lone_word(lines, run.clone()));
        if fault.is_none() {
            let is_line_each = run.clone().all(|index| has_inner_slash(lines, index));
            let height = if is_line_each { Some(1) } else { height_of_each(lines, run.clone()) };
            if let Some(height) = height {
                blocks.extend(run.step_by(height).map(|top| Block { lines: top..top + height, fault: None }));
                continue;
            }
            if are_numbered_boards(lines, run.clone()) {
                let fault = |index: usize| Some(PackError::NumberedBoards.at(lines.all[index].span()));
                blocks.extend(run.map(|index| Block { lines: index..index + 1, fault: fault(index) }));
                continue;
            }
            if let Some(boards) = damaged_boards(lines, run.clone()) {
                blocks.extend(boards);
                continue;
            }
        }
        let is_lone_doubt = run.len() == 1 && fault.is_some() && !is_whole_level(run.start);
        if !run.is_empty() && !is_lone_doubt {
            let fault = fault.or_else(|| odd_number(lines, run.clone()));
            blocks.push(Block { lines: run, fault });
        }
    }
    blocks
}

/// Where any symbol may stand in a level, a title is a capitalised word whose letters the rows mostly lack.
fn looks_like_a_title(lines: &Lines, index: usize, rows: Range<usize>) -> bool {
    let text = lines.all[index].text.trim_start();
    let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let length = word.chars().count();
    if lines.alphabet.spaces_are_cells {
        return false;
    }
    if length < 4 || rows.len() < 2 || text.contains('/') {
        return false;
    }
    let letters: HashSet<char> = lines.all[rows].iter().flat_map(|row| row.text.chars()).collect();
    let is_above_numbers =
        letters.iter().any(char::is_ascii_digit) && !letters.iter().any(|c| c.is_alphabetic());
    if is_above_numbers && word == text.trim_end() && !word.chars().any(|c| lines.alphabet.has(c)) {
        return true;
    }
    is_capitalised(word) && 2 * word.chars().filter(|letter| letters.contains(letter)).count() < length
}

/// Whether the line stands between levels. Where no tile comes twice, any stroke does, and so does a `#` comment.
fn is_divider(lines: &Lines, index: usize) -> bool {
    let (alphabet, text) = (lines.alphabet, lines.all[index].text.trim_start());
    let is_comment = || text.starts_with('#') && !alphabet.has('#') && alphabet.words(text).next().is_some();
    match stroke_of(lines, index) {
        Some('-' | '=') => true,
        Some(sign) => alphabet.has_unique_symbols && !sign.is_alphanumeric(),
        None => alphabet.has_unique_symbols && is_comment(),
    }
}

/// The one sign that a line repeats, if that sign is no symbol of the rule file.
fn stroke_of(lines: &Lines, index: usize) -> Option<char> {
    let signs = lines.all[index].text.chars().filter(|c| !c.is_whitespace()).collect_vec();
    let &sign = signs.iter().all_equal_value().ok()?;
    let alphabet = lines.alphabet;
    if alphabet.spaces_are_cells || signs.len() < 3 || alphabet.has(sign) || sign == '-' && alphabet.has_gaps
    {
        return None;
    }
    Some(sign)
}

/// Whether the line holds several rows, with `/` between them.
fn has_inner_slash(lines: &Lines, index: usize) -> bool {
    let text = lines.all[index].content().text.trim_end_matches('/');
    !lines.alphabet.spaces_are_cells && split_outside_quotes(text, |c| c == '/').count() > 1
}

/// The cells of a line: its words if it has several, or else its characters.
fn cells_of<'s>(lines: &Lines<'s>, index: usize) -> Vec<&'s str> {
    let text = lines.all[index].content().text.trim();
    let words =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect_vec();
    if words.len() > 1 { words } else { text.split_inclusive(|_| true).collect() }
}

/// The lines that each board takes, if the run holds the same tiles several times over. Where the rule file's own
/// boards repeat no tile, those are whole boards and not the parts of one.
fn height_of_each(lines: &Lines, run: Range<usize>) -> Option<usize> {
    if !lines.alphabet.has_unique_symbols || lines.alphabet.spaces_are_cells {
        return None;
    }
    let rows = run.map(|index| cells_of(lines, index)).collect_vec();
    let tiles = rows.iter().flatten().unique().count();
    let height = tiles.checked_div(rows.first()?.len())?.max(1);
    let is_whole = |board: &[Vec<&str>]| {
        let cells = board.concat();
        board.len() == height && cells.len() == tiles && cells.iter().all_unique()
    };
    (tiles > 2 && rows.len() > height && rows.chunks(height).all(is_whole)).then_some(height)
}

/// The boards of a run that begins or ends with a set of tiles, and whose other rows mostly repeat those. If a row is
/// lost, nothing says where, so every board is faulty.
fn damaged_boards(lines: &Lines, run: Range<usize>) -> Option<Vec<Block>> {
    if !lines.alphabet.has_unique_symbols || lines.alphabet.spaces_are_cells {
        return None;
    }
    let rows = run.clone().map(|index| cells_of(lines, index)).collect_vec();
    let height = rows.iter().flatten().unique().count().checked_div(rows.first()?.len())?;
    if height < 2 || rows.len() <= height {
        return None;
    }
    let is_set = |board: &[Vec<&str>]| board.iter().flatten().all_unique();
    let repeats = |board: &[Vec<&str>], others: &[Vec<&str>]| {
        let tiles: HashSet<&str> = board.iter().flatten().copied().collect();
        let (again, new): (Vec<&str>, Vec<&str>) =
            others.iter().flatten().copied().unique().partition(|it| tiles.contains(it));
        is_set(board) && again.len() > new.len().max(2)
    };
    let last = rows.len() - height;
    if !repeats(&rows[..height], &rows[height..]) && !repeats(&rows[last..], &rows[..last]) {
        return None;
    }
    let block = |(top, board): (usize, &[Vec<&str>])| {
        let is_sound = rows.len() % height == 0 && is_set(board);
        let fault = (!is_sound).then(|| PackError::DamagedTiles.at(lines.all[top].span()));
        Block { lines: top..top + board.len(), fault }
    };
    Some(run.step_by(height).zip(rows.chunks(height)).map(block).collect())
}

/// The first of a line's cells that is a word, if the rule file has no such symbols.
fn word_in<'s>(lines: &Lines<'s>, index: usize) -> Option<&'s str> {
    let is_word =
        |cell: &&str| cell.matches(char::is_alphabetic).count() > 1 && !cell.contains(['\'', '/', '{']);
    let alphabet = lines.alphabet;
    cells_of(lines, index)
        .into_iter()
        .find(is_word)
        .filter(|_| !alphabet.has_word_symbols && !alphabet.spaces_are_cells)
}

/// Whether words stand above a full set of numbered tiles, which has no room for another row.
fn begins_with_words(lines: &Lines, run: Range<usize>) -> bool {
    if !lines.alphabet.has_unique_symbols || run.len() < 3 || word_in(lines, run.start).is_none() {
        return false;
    }
    let cells = run.skip(1).flat_map(|index| cells_of(lines, index)).collect_vec();
    let numbers = cells.iter().map(|&cell| if cell == "_" { Some(0) } else { cell.parse().ok() });
    numbers.sorted_unstable().eq((0..cells.len()).map(Some))
}

/// Rules that carry any symbol would take a line of text for a row, if it has as many words as a row has cells. So a
/// level is faulty if just one of its lines has words, and the others hold more than blanks.
fn lone_word(lines: &Lines, run: Range<usize>) -> Option<Problem> {
    let with_words = run.clone().filter_map(|index| Some((index, word_in(lines, index)?)));
    let (index, text) = with_words.exactly_one().ok()?;
    let width = cells_of(lines, index).len();
    let others = run.filter(|&other| other != index).map(|other| cells_of(lines, other)).collect_vec();
    let has_piece = others.iter().flatten().any(|cell| !cell.chars().all(|c| lines.alphabet.is_blank(c)));
    (has_piece && others.iter().all(|row| row.len() == width))
        .then(|| PackError::LoneWord { text }.at(lines.all[index].part(text).span()))
}

/// A whole number in another notation, such as `1E+00` or a full-width digit, would be a tile of another name.
fn odd_number(lines: &Lines, mut run: Range<usize>) -> Option<Problem> {
    if !lines.alphabet.has_unique_symbols || lines.alphabet.spaces_are_cells {
        return None;
    }
    let is_odd = |cell: &&str| {
        let is_whole =
            cell.parse().is_ok_and(|number: f64| number.fract() == 0.0) && cell.contains(['.', '+']);
        is_whole || cell.contains(|c| ('\u{ff10}'..='\u{ff19}').contains(&c))
    };
    run.find_map(|index| {
        let text = cells_of(lines, index).into_iter().find(is_odd)?;
        Some(PackError::OddNumber { text }.at(lines.all[index].part(text).span()))
    })
}

/// Whether each line is a whole board beside other figures, as in Korf's list: a number, the tiles and the length.
fn are_numbered_boards(lines: &Lines, run: Range<usize>) -> bool {
    if !lines.alphabet.has_unique_symbols || lines.alphabet.spaces_are_cells || run.len() < 2 {
        return false;
    }
    let rows = run.map(|index| cells_of(lines, index)).collect_vec();
    let counts = rows.iter().flat_map(|row| row.iter().unique()).counts();
    let shared = counts.values().filter(|&&count| count == rows.len()).count();
    shared > 2 && rows.iter().all(|row| row.len() <= shared + shared.div_ceil(4))
}

/// Whether the first line gives the size of the rows below it. As a row, it would repeat one of their tiles.
fn begins_with_size(lines: &Lines, run: Range<usize>) -> bool {
    if !lines.alphabet.has_unique_symbols || run.len() < 2 {
        return false;
    }
    let header = lines.all[run.start].content().text.split_whitespace().collect_vec();
    let rows = (run.start + 1..run.end).map(|index| cells_of(lines, index)).collect_vec();
    let height = rows.len().to_string();
    let width = rows[0].len().to_string();
    let is_size = header == [&height, &width] || header == [&width, &height];
    let tiles = rows.concat();
    is_size && tiles.iter().all_unique() && header.iter().any(|number| tiles.contains(number))
}
