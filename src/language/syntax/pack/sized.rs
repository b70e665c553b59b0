//! Levels that are known by their size, which is that of the rule file's own board.
//!
//! Data sets put a board on each line, as one word among ratings and solutions. Books draw grids, with bars,
//! rules and spaces between the cells. Either way, counting the cells tells a board from all else.

use std::iter::repeat_n;
use std::ops::Range;

use itertools::Itertools;

use super::alphabet::{Alphabet, OwnBoard, is_capitalised};
use super::errors::PackError;
use super::lines::{LineRole, Lines, field};
use crate::language::error::{ErrorKind, Problem};
use crate::language::syntax::fields::SEPARATORS;
use crate::language::syntax::level_text::Line;
use crate::language::syntax::{EmptyField, LevelText, Notation};

/// With at least this many cells, a word of just that length is a board even if other lines are not.
const DISTINCTIVE_LENGTH: usize = 25;
/// Fewer will do where the rules fix the size, since the word cannot be a row of a wider level.
const DISTINCTIVE_FIXED_LENGTH: usize = 16;

/// A smaller board on one line is too like a row, and a smaller grid too like a title.
pub const SMALLEST_SIDE: usize = 4;

/// Whether the character only stands between cells.
fn is_layout(c: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&c);
    c.is_whitespace() || SEPARATORS.contains(&c) || "!\"[]".contains(c) || is_box_drawing
}

/// The characters of a line that are cells.
pub fn cells(line: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    // A printed array may have a name before its brackets, as in `array([[`, and a type after them.
    let text = line.content().text;
    let text = text.split_once("[[").map_or(text, |(_, inside)| inside);
    let text = text.rsplit_once("]]").map_or(text, |(inside, _)| inside);
    text.matches(|c| !is_layout(c)).map(move |text| line.part(text))
}

fn grid_notation(board: OwnBoard, alphabet: &Alphabet) -> Notation {
    Notation::Grid { width: board.width, dash_is_gap: !alphabet.has('-') }
}

/// Whether a character that is no layout can be taken for a whole cell.
fn can_count_cells(alphabet: &Alphabet) -> bool {
    !alphabet.spaces_are_cells && !alphabet.has_long_symbols && !alphabet.has_any(is_layout)
}

/// Whether the line is a title, a comment or the names of columns.
fn is_text(line: Line, alphabet: &Alphabet) -> bool {
    let is_comment = line.text.trim_start().starts_with(|c| "#%".contains(c) && !alphabet.has(c));
    is_comment || alphabet.words(line.text).next().is_some()
}

/// Whether the line is a date in figures, such as `2024-01-05` or `5/1/2024`.
fn is_date(line: Line) -> bool {
    let is_year =
        |part: &str| part.len() == 4 && part.parse().is_ok_and(|it: u16| (1900..2100).contains(&it));
    let is_day = |part: &str| part.len() < 3 && part.parse().is_ok_and(|it: u8| (1..=31).contains(&it));
    let parts = line.text.trim_matches(is_layout).split(['-', '/', '.']).collect_tuple();
    parts.is_some_and(|(a, b, c)| is_day(b) && (is_year(a) && is_day(c) || is_day(a) && is_year(c)))
}

/// The levels, if the pack holds boards of this size.
pub fn levels(lines: &Lines, board: OwnBoard) -> Option<Vec<LevelText>> {
    one_to_a_line(lines, board).or_else(|| grids(lines, board))
}

/// The levels, if the pack has a board on each line.
fn one_to_a_line(lines: &Lines, board: OwnBoard) -> Option<Vec<LevelText>> {
    let alphabet = lines.alphabet;
    let is_own_size = alphabet.board.is_some_and(|own| own.width == board.width);
    let OwnBoard { cell_count, is_fixed, .. } = board;
    let distinctive_length = if is_fixed { DISTINCTIVE_FIXED_LENGTH } else { DISTINCTIVE_LENGTH };
    let is_distinctive = cell_count >= distinctive_length && !alphabet.spaces_are_cells;
    let has_letters = alphabet.has_letters();
    // A board of a fixed size may also fill its line, with commas or spaces between its cells or its rows.
    let may_be_spread = is_fixed && is_distinctive && can_count_cells(alphabet);
    let is_spread = |line: &Line| {
        let is_known = |cell: Line| cell.text.chars().all(|c| alphabet.has(c));
        may_be_spread && cells(*line).count() == cell_count && cells(*line).all(is_known)
    };
    // A data set may give each solution beside its puzzle. If the puzzle is missing, the solution must not take its place.
    let full_words = |line: Line| words(line).filter(|word| word.chars().count() == cell_count).count();
    let has_solution_column = lines.all.iter().any(|&line| full_words(line) > 1);
    let is_lone_solution = |line: Line, word: Line| {
        let has_empty_field =
            line.text.split([',', ';']).rev().skip(1).any(|field| field.trim().trim_matches('"').is_empty());
        is_distinctive
            && !has_blank(word, alphabet)
            && full_words(line) == 1
            && (has_solution_column || has_empty_field)
    };
    // A word of nearly the right length is a damaged board, where the rules allow no other size.
    let damaged = |line| damaged_word(line, cell_count, alphabet).filter(|_| is_fixed && is_distinctive);
    let mut lone_solutions = 0;
    let mut boards = Vec::new();
    for (index, &line) in lines.all.iter().enumerate() {
        let word = board_word(line, cell_count, alphabet).or_else(|| Some(line.content()).filter(is_spread));
        let is_remark = match lines.roles[index] {
            LineRole::Empty | LineRole::Commented => true,
            LineRole::Statement => return None,
            // `Hard: ...` labels a board, and `Solution: ...` has no blank.
            LineRole::Remark => {
                !(is_distinctive && field(line).is_some() && word.is_some_and(|it| has_blank(it, alphabet)))
            }
            _ if !is_distinctive => false,
            _ if line.text.trim_start().starts_with('#') && !alphabet.has('#') => true,
            _ => {
                let is_short = words(line).all(|word| 2 * word.chars().count() <= cell_count);
                let is_count = index == 0 && line.text.trim().parse::<u32>().is_ok();
                // Where letters are symbols, a line of them could be a row of a level of another size.
                let is_title = is_text(line, alphabet) && (is_fixed || !has_letters);
                let is_header = index == 0 && line.text.contains([',', ';']) && is_text(line, alphabet);
                is_short && (is_title || is_count || is_header)
                    || is_rule(line) && !line.text.contains('.') && is_fixed
            }
        };
        if is_remark {
            continue;
        }
        if word.is_some_and(|word| is_lone_solution(line, word)) {
            lone_solutions += 1;
            boards.push((index, None));
        } else {
            boards.push((index, word));
        }
    }
    let has_board = |(index, word): &&(usize, Option<Line>)| word.or(damaged(lines.all[*index])).is_some();
    let sound = lone_solutions + boards.iter().filter(has_board).count();
    let is_mostly_sound = is_distinctive && 2 * sound + usize::from(is_fixed) > boards.len();
    if sound == 0 || sound < boards.len() && !is_mostly_sound {
        return None;
    }
    let mut levels = Vec::new();
    let mut text_start = 0;
    for (index, word) in boards {
        let mut level = LevelText::new(Notation::Word);
        match word {
            Some(word) => {
                if word.text.chars().count() > cell_count || !is_own_size {
                    level.notation = grid_notation(board, alphabet);
                }
                level.rows.push(word.span());
            }
            None => {
                level.fault = Some(match damaged(lines.all[index]) {
                    Some(word) => PackError::BoardLength { count: word.text.chars().count(), cell_count }
                        .at(word.span()),
                    None => PackError::NoBoardOnLine { cell_count }.at(lines.all[index].span()),
                });
            }
        }
        let is_column_names = |above: usize| {
            lines.roles[above] == LineRole::Row && lines.all[above].text.contains([',', ';', '\t'])
        };
        let is_below_names = index > text_start && is_column_names(index - 1);
        level.title = lines.title_among(text_start..index - usize::from(is_below_names));
        text_start = index + 1;
        levels.push(level);
    }
    Some(levels)
}

fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.content().text.split(|c: char| c.is_whitespace() || "\":".contains(c) || SEPARATORS.contains(&c))
}

fn has_blank(word: Line, alphabet: &Alphabet) -> bool {
    word.text.contains(|c| alphabet.is_blank(c))
}

/// A word with blanks that has a few characters more or fewer than the board has cells.
fn damaged_word<'s>(line: Line<'s>, cell_count: usize, alphabet: &Alphabet) -> Option<Line<'s>> {
    words(line).map(|word| line.part(word)).find(|&word| {
        let length = word.text.chars().count();
        let is_near = length != cell_count && 8 * length.abs_diff(cell_count) < cell_count;
        is_near && has_blank(word, alphabet) && !is_rule(word) && !word.text.contains('/')
    })
}

/// The one word of a line that has a character for each cell. Beside it may stand its solution, with no blank.
fn board_word<'s>(line: Line<'s>, cell_count: usize, alphabet: &Alphabet) -> Option<Line<'s>> {
    // A comment may touch the board, as in `...300#easy`.
    let line = match line.text.split_once('#') {
        Some((before, _)) if !alphabet.has('#') && before.chars().count() == cell_count => line.part(before),
        _ => line,
    };
    let words = || words(line).filter(|word| !word.is_empty()).map(|word| line.part(word));
    let mut boards = words().filter(|word| word.text.chars().count() == cell_count).collect_vec();
    // A solution must not be taken for the puzzle beside it that has lost a cell.
    if boards.len() > 1 || damaged_word(line, cell_count, alphabet).is_some() {
        boards.retain(|&word| has_blank(word, alphabet));
    }
    // `12/3` is a picture, and `o{9}` a repeat.
    boards.into_iter().exactly_one().ok().filter(|word| !word.text.contains(['/', '{', '\'']))
}

/// Whether the line could be drawn between the rows of a grid, as `------+------` is.
pub fn is_rule(line: Line) -> bool {
    let is_stroke = |c| "-=+*~".contains(c);
    cells(line).next().is_none()
        || line.text.contains(is_stroke)
            && line.text.chars().all(|c| is_layout(c) || is_stroke(c) || ".:'".contains(c))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Empty,
    Rule,
    Text,
    Row,
}

/// The levels, if the pack is a series of grids. Unless the rules fix the size, a level could have another,
/// so the pack must be sound throughout, and have some layout that a plain block of rows cannot.
fn grids(lines: &Lines, board: OwnBoard) -> Option<Vec<LevelText>> {
    let alphabet = lines.alphabet;
    if !can_count_cells(alphabet) {
        return None;
    }
    let kinds = kinds(lines, board)?;
    let blocks = (0..kinds.len()).chunk_by(|&index| kinds[index] == LineKind::Row);
    let blocks = blocks.into_iter().filter(|(is_row, _)| *is_row).map(|(_, block)| block.collect_vec());
    let blocks = blocks.collect_vec();
    let is_grouped = |line: &Line| words(*line).filter(|word| word.chars().count() > 1).count() > 1;
    let has_groups = blocks.iter().flatten().any(|&index| is_grouped(&lines.all[index]));
    let has_title = kinds.iter().zip(&lines.roles).any(|pair| pair == (&LineKind::Text, &LineRole::Row));

    let mut levels = Vec::new();
    let mut text_start = 0;
    // In an `.sdk` file, the other sections hold a game in progress.
    let has_sections = lines.all.iter().any(|line| line.text.trim() == "[Puzzle]");
    for mut rows in gather(&blocks, &kinds, board.height) {
        let mut level = LevelText::new(grid_notation(board, alphabet));
        if board.is_fixed && rows.len() == board.height + 1 && numbers_columns(lines.all[rows[0]], board) {
            level.notes.push(lines.note_on(rows.remove(0), "is taken as the numbers of the columns"));
        }
        let extent = rows[0]..rows[rows.len() - 1] + 1;
        level.rows = rows.iter().map(|&index| lines.all[index].content().span()).collect();
        level.fault = check_grid(lines, &rows, &kinds[extent.clone()], board);
        let last_text = (text_start..extent.start).rfind(|&index| kinds[index] == LineKind::Text);
        level.title = last_text.and_then(|last| lines.title_among(text_start..last + 1));
        text_start = extent.end;
        let is_divided = kinds[extent].contains(&LineKind::Empty) && !has_groups;
        if !board.is_fixed && (level.fault.is_some() || is_divided) {
            return None;
        }
        let is_solution = level.title.as_ref().is_some_and(|title| title.to_lowercase().contains("solution"))
            && !rows.iter().flat_map(|&index| cells(lines.all[index])).any(|cell| has_blank(cell, alphabet));
        if is_solution && !levels.is_empty() {
            continue;
        }
        if !has_sections || level.title.take().is_some_and(|title| title == "[Puzzle]") {
            levels.push(level);
        }
    }
    let has_layout = has_groups || kinds.contains(&LineKind::Rule) || has_title;
    let could_be_other_sizes =
        blocks.iter().any(|block| block.len() > board.height) || has_title && alphabet.has_letters();
    let is_meant = board.is_fixed || has_layout && !could_be_other_sizes;
    // Cells of several characters, or empty fields, need the reader of pictures.
    let has_sound_row = blocks.iter().flatten().any(|&index| cells(lines.all[index]).count() == board.width);
    (is_meant && has_sound_row).then_some(levels)
}

/// Whether the line counts from 1 to the board's width. That could be a row too, so it is a heading only above a whole grid.
fn numbers_columns(line: Line, board: OwnBoard) -> bool {
    cells(line).map(|cell| cell.text.parse().ok()).eq((1..=board.width).map(Some))
}

/// `None` if the pack uses more of the language than rows of characters.
fn kinds(lines: &Lines, board: OwnBoard) -> Option<Vec<LineKind>> {
    let alphabet = lines.alphabet;
    let has_letters = alphabet.has_letters();
    // A line of dashes or stars underlines a title, unless other rows have that sign among their cells.
    let is_among_cells = |sign: char| {
        let rows = lines.all.iter().zip(&lines.roles).filter(|(_, role)| **role == LineRole::Row);
        rows.map(|(&line, _)| line).any(|line| {
            line.text.contains(sign) && !is_rule(line) && !is_text(line, alphabet) && !is_date(line)
        })
    };
    let dashes_are_cells = is_among_cells('-');
    let stars_are_cells = alphabet.has('*') && (!alphabet.is_blank('*') || is_among_cells('*'));
    // Several lines of one length are the rows of a smaller grid, however short they are.
    let lengths = lines.all.iter().map(|&line| cells(line).count()).dedup_with_count();
    let are_in_grid =
        lengths.flat_map(|(height, width)| repeat_n(height.min(width) >= SMALLEST_SIDE, height));
    let kind = |((&line, role), is_in_grid): ((&Line, &LineRole), bool)| {
        let count = cells(line).count();
        let is_cell = |cell: Line| match cell.text {
            "-" => dashes_are_cells,
            "*" => stars_are_cells,
            text => text.chars().all(|c| alphabet.has(c)),
        };
        let names_columns = || {
            let letters = cells(line).flat_map(|cell| cell.text.chars()).map(|c| c.to_ascii_lowercase());
            !has_letters && letters.eq(('a'..='z').take(board.width))
        };
        let begins_with_foreign_letter =
            line.text.trim_start().starts_with(|c: char| c.is_alphabetic() && !alphabet.has(c));
        let could_be_row = has_letters && !alphabet.words(line.text).any(is_capitalised);
        Some(match role {
            LineRole::Empty => LineKind::Empty,
            LineRole::Statement => return None,
            LineRole::Remark | LineRole::Commented => LineKind::Text,
            _ if count == board.width && cells(line).all(is_cell) => LineKind::Row,
            _ if is_rule(line) => LineKind::Rule,
            _ if board.is_fixed && (is_date(line) || names_columns()) => LineKind::Text,
            _ if is_text(line, alphabet) && !(count == board.width && could_be_row) => LineKind::Text,
            _ if line.content().text.contains(['/', '{', '\'']) => return None,
            // It is a title such as `No. 123`.
            _ if board.is_fixed && count != board.width && !has_letters && begins_with_foreign_letter => {
                LineKind::Text
            }
            _ if is_in_grid => LineKind::Row,
            // It is a title such as `12.`.
            _ if board.is_fixed && 3 * count < 2 * board.width && !line.text.contains(SEPARATORS) => {
                LineKind::Text
            }
            _ => LineKind::Row,
        })
    };
    lines.all.iter().zip(&lines.roles).zip(are_in_grid).map(kind).collect()
}

/// Gathers blocks of rows into grids. A block joins the grid above it if that brings the grid nearer to its
/// height, so that a lost or an extra row spoils one grid and shifts no other.
fn gather(blocks: &[Vec<usize>], kinds: &[LineKind], height: usize) -> Vec<Vec<usize>> {
    let empty_lines =
        |between: Range<usize>| kinds[between].iter().filter(|&&kind| kind == LineKind::Empty).count();
    let mut grids: Vec<Vec<usize>> = Vec::new();
    // The number of empty lines between the bands of the last grid. More than that end it.
    let mut inner_gap = None;
    for block in blocks {
        if let Some(grid) = grids.last_mut() {
            let between = grid[grid.len() - 1] + 1..block[0];
            let gap = empty_lines(between.clone());
            let is_apart = block.len() > 1 && inner_gap.is_some_and(|inner| gap > inner && grid.len() > 2)
                || gap > 0 && kinds[between].contains(&LineKind::Text);
            if !is_apart && 2 * grid.len() + block.len() < 2 * height {
                grid.extend(block);
                inner_gap.get_or_insert(gap);
                continue;
            }
        }
        inner_gap = None;
        let size = if block.len() % height == 0 { height } else { block.len() };
        grids.extend(block.chunks(size).map(<[usize]>::to_vec));
    }
    grids
}

/// `kinds` are those of the lines from its first row to its last.
fn check_grid(lines: &Lines, rows: &[usize], kinds: &[LineKind], board: OwnBoard) -> Option<Problem> {
    for line in rows.iter().map(|&index| lines.all[index]) {
        let count = cells(line).count();
        let has_empty_field =
            line.text.trim_matches(is_layout).split([',', ';']).any(|it| it.trim().is_empty());
        if has_empty_field {
            return Some(EmptyField::in_row(line.span()).problem());
        }
        if count != board.width {
            return Some(PackError::RowLength { count, width: board.width }.at(line.span()));
        }
    }
    if let Some(text) = kinds.iter().position(|&kind| kind == LineKind::Text) {
        let line = lines.all[rows[0] + text];
        if lines.roles[rows[0] + text] == LineRole::Row {
            return Some(PackError::TextInGrid.at(line.span()));
        }
    }
    (rows.len() != board.height).then(|| {
        PackError::GridHeight { rows: rows.len(), height: board.height }.at(lines.all[rows[0]].span())
    })
}
