//! The moves of a solution, with their boards if those fit.

use std::io::{self, Write};
use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::block::{Block, write_across};
use super::board::Artist;
use super::clues;
use super::words::PAGE_WIDTH;
use crate::app::record::result::path;
use crate::app::view::pencil::Pencil;
use crate::engine::solver::Strategy;
use crate::language::error::{plural, printable};
use crate::language::model::{Model, MoveId};

/// A summary leaves the boards out if they would take more lines than this.
const MAX_LINES: usize = 160;
/// A summary gives only the two ends of a solution that is longer than this.
const MAX_LISTED: usize = 240;
/// The most letters that a summary gives on one line.
const MAX_LETTERS: usize = 2000;

/// How much of a solution to show.
#[derive(Clone, Copy)]
pub struct Detail {
    /// Nothing is summarised.
    pub full: bool,
    /// Moves come with their boards.
    pub boards: bool,
    /// The counters include the frontier and the branching, which say little of `auto`.
    pub shows_frontier: bool,
}

pub fn write(
    out: &mut dyn Write,
    artist: &Artist,
    strategy: Strategy,
    moves: &[MoveId],
    detail: Detail,
) -> io::Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    let captions = Captions::new(artist.model, moves);
    let sample = artist.state(&artist.model.start, None);
    let draws_boards = detail.boards && (detail.full || boards_fit(&captions, &sample));
    if artist.model.graph.is_some() && (detail.full || moves.len() <= MAX_LINES) {
        write_route(out, &captions)?;
    } else if draws_boards {
        write_boards(out, artist, &captions, sample.lines.len() == 1)?;
    } else {
        write_list(out, &captions, detail)?;
    }
    if matches!(strategy, Strategy::Linear | Strategy::Chase) {
        write_places(out, artist, moves)?;
    }
    let model = artist.model;
    // The answer to a pencil puzzle is its last board, and a reader checks that against the clues.
    if detail.boards
        && (clues::are_any(model) || !draws_boards)
        && Pencil::of(model).is_some()
        && let Some(last) = path(model, moves).last()
    {
        write!(out, "\nFilled in:\n{}", artist.with_clues().state(&last, None).indented(1))?;
    }
    if letters_suffice(model) && (detail.full || moves.len() <= MAX_LETTERS) {
        writeln!(out, "\nMoves: {}", moves.iter().map(|&id| &model.rule_of(id).name).join(""))?;
    }
    Ok(())
}

/// The moves in words, numbered and all of one width.
struct Captions<'a> {
    model: &'a Model,
    moves: &'a [MoveId],
    told: Vec<String>,
    digits: usize,
    width: usize,
}

impl<'a> Captions<'a> {
    fn new(model: &'a Model, moves: &'a [MoveId]) -> Self {
        let digits = moves.len().to_string().len();
        let told = model.tell_moves(&model.start, moves).map(|told| printable(&told)).collect_vec();
        let longest = told.iter().map(|told| told.width()).max().unwrap_or(0);
        Self { model, moves, told, digits, width: digits + 2 + longest }
    }

    fn get(&self, index: usize) -> Block {
        let words = &self.told[index];
        Block::line(format!("{:>digits$}. {words}", index + 1, digits = self.digits)).widened(self.width)
    }
}

fn boards_fit(captions: &Captions, sample: &Block) -> bool {
    let count = captions.moves.len();
    if let [_] = sample.lines[..] {
        return count <= MAX_LINES && sample.width <= PAGE_WIDTH;
    }
    let across = across(captions.width.max(sample.width + 1));
    sample.width <= PAGE_WIDTH && count.div_ceil(across) * (sample.lines.len() + 2) <= MAX_LINES
}

/// How many blocks of this width fit beside each other.
fn across(width: usize) -> usize {
    ((PAGE_WIDTH + 3) / (width + 3)).max(1)
}

fn write_boards(
    out: &mut dyn Write,
    artist: &Artist,
    captions: &Captions,
    one_line_each: bool,
) -> io::Result<()> {
    let boards = path(artist.model, captions.moves)
        .tuple_windows()
        .map(|(before, after)| artist.state(&after, Some(&before)));
    if one_line_each {
        writeln!(out)?;
        for (index, board) in boards.enumerate() {
            write!(out, "{}", captions.get(index).beside(2, &board))?;
        }
        Ok(())
    } else {
        write_across(
            out,
            boards.enumerate().map(|(index, board)| captions.get(index).above(board.indented(1))),
        )
    }
}

/// A move of a graph names its nodes already, so its cost stands where a board would.
fn write_route(out: &mut dyn Write, captions: &Captions) -> io::Result<()> {
    writeln!(out)?;
    for (index, &id) in captions.moves.iter().enumerate() {
        let cost = captions.model.decimal(captions.model.moves[id].cost.as_number().unwrap_or_default());
        write!(out, "{}", captions.get(index).beside(2, &Block::line(format!("+{cost}"))))?;
    }
    Ok(())
}

fn write_list(out: &mut dyn Write, captions: &Captions, detail: Detail) -> io::Result<()> {
    let count = captions.moves.len();
    let write_rows = |out: &mut dyn Write, range: Range<usize>| -> io::Result<()> {
        for row in &range.chunks(across(captions.width)) {
            let row = row.map(|index| captions.get(index)).reduce(|left, right| left.beside(3, &right));
            write!(out, "{}", row.unwrap_or_default())?;
        }
        Ok(())
    };
    writeln!(out)?;
    let is_cut = !detail.full && count > MAX_LISTED;
    if is_cut {
        const END: usize = 24;
        write_rows(out, 0..END)?;
        writeln!(out, "... {} ...", plural(count - 2 * END, "more move"))?;
        write_rows(out, count - END..count)?;
    } else {
        write_rows(out, 0..count)?;
    }
    if detail.boards {
        writeln!(out, "(--full shows every move with its board.)")?;
    } else if is_cut {
        writeln!(out, "(--full shows every move.)")?;
    }
    Ok(())
}

/// When moves commute, all that matters is how often each is made, and that fits on the board.
fn write_places(out: &mut dyn Write, artist: &Artist, moves: &[MoveId]) -> io::Result<()> {
    let model = artist.model;
    let cell_of = |id: MoveId| model.board.cell_at(*model.moves[id].label.places.first()?);
    let cells: Option<Vec<_>> = (0..model.moves.len()).map(cell_of).collect();
    let Some(cells) = cells.filter(|cells| cells.iter().all_unique()) else { return Ok(()) };
    let times = moves.iter().counts_by(|&id| cells[id]);
    let label = |cell| times.get(&cell).map_or(".".to_owned(), usize::to_string);
    let labels = (0..model.cell_count()).map(label).collect_vec();
    write!(out, "\nHow often to move at each cell, in any order:\n{}", artist.labels(&labels).indented(1))
}

/// Whether every rule is named by one letter, and has no loop value or second direction to tell.
fn letters_suffice(model: &Model) -> bool {
    let kinds = model
        .moves
        .prototypes()
        .map(|(each, _)| (each.label.rule, each.label.direction, &each.label.loops))
        .dedup();
    model.rules.iter().all(|rule| rule.name.chars().count() == 1) && kinds.map(|(rule, ..)| rule).all_unique()
}
