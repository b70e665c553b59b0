//! Splits pictures and patterns into cells.
//!
//! If any row has a space between two cells, each word is a cell. Otherwise each character is.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::arrows::{find_false_arrow, find_possible_arrow};
use super::cell::{check_underscores, plain_symbol};
use super::errors::SyntaxError;
use super::expression::{expression, glyph};
use super::lexicon::CLAUSES;
use super::limits::{MAX_CELLS, too_many_cells};
use super::node::{Node, NodeKind};
use super::spelling::{false_arrow, misspelled, reserved_word};
use super::tree::{Cell, CellMarks, Glyph, Name, Pattern, Picture, Rewrite, Row, Symbol, Variable};
use crate::language::error::{ErrorKind, Mend, Problem, nearest};
use crate::language::model::{RESERVED_WORDS, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Outside,
}

pub fn picture<'s>(node: &Node<'s>, origin: Origin) -> Result<Picture<'s>, Problem> {
    let spaced = node.all(NodeKind::picture_row).any(|row| has_spaces(&row));
    Splitter { spaced, in_pattern: false, origin, cells: 0 }.rows(node)
}

pub fn rewrite<'s>(node: &Node<'s>) -> Result<Rewrite<'s>, Problem> {
    let mut rows = node
        .all(NodeKind::pattern)
        .flat_map(|side| side.all(NodeKind::part))
        .flat_map(|part| part.children());
    let spaced = rows.any(|row| has_spaces(&row));
    let mut splitter = Splitter { spaced, in_pattern: true, origin: Origin::File, cells: 0 };
    let mut sides = node.all(NodeKind::pattern).map(|side| {
        let parts = side.all(NodeKind::part).map(|part| splitter.rows(&part)).try_collect();
        parts.map(|parts| Pattern { parts, span: side.span() })
    });
    let left = sides.next().expect("the grammar requires a left side");
    let right = sides.next();
    let arrow = right.is_none().then(|| find_false_arrow(node)).flatten();
    let possible_arrow = (right.is_none() && arrow.is_none()).then(|| find_possible_arrow(node)).flatten();
    // The spaces around a lone arrow make each side one word, which may be no cell.
    let lone_arrow =
        possible_arrow.as_ref().filter(|it| node.text().split_whitespace().nth(1) == Some(it.text));
    let left = left.map_err(|problem| arrow.as_ref().or(lone_arrow).map_or(problem, false_arrow))?;
    let right = right.transpose()?;
    if let Some(problem) = right.as_ref().and_then(|right| mistyped_clause(&left, right)) {
        return Err(problem);
    }
    Ok(Rewrite { left, right, spaced, false_arrow: arrow, possible_arrow })
}

/// A cell that is one node of the grammar, with any marks that it names.
pub fn lone_cell<'s>(node: &Node<'s>, in_pattern: bool) -> Result<Cell<'s>, Problem> {
    if node.kind() != NodeKind::marked {
        return Ok(Cell::plain(glyph(node)?, node.span()));
    }
    let inner = node.nth(1);
    if !in_pattern && inner.kind() == NodeKind::set {
        return Err(only_in_patterns(&inner));
    }
    if !in_pattern && inner.kind() == NodeKind::variable {
        return Err(SyntaxError::NotOneCell { text: inner.text(), in_pattern }.at(inner.span()));
    }
    let names =
        |kind| node.all(kind).flat_map(|list| list.all(NodeKind::name)).map(|it| it.name()).collect_vec();
    let marks = CellMarks { on: names(NodeKind::marks_on), off: names(NodeKind::marks_off) };
    if marks.on.is_empty() && marks.off.is_empty() {
        return Err(SyntaxError::BracketsWithoutMarks.at(node.span()));
    }
    if let Some(again) = marks.on.iter().chain(&marks.off).duplicates_by(|name| name.text).next() {
        return Err(SyntaxError::RepeatedMark { name: again.text }.at(again.span.clone()));
    }
    Ok(Cell { marks: Some(Box::new(marks)), ..Cell::plain(glyph(&inner)?, node.span()) })
}

/// In `R_ -> _R cots 2`, the mistyped word and what follows it read as more cells.
fn mistyped_clause(left: &Pattern, right: &Pattern) -> Option<Problem> {
    let has_repeats = left.cells().chain(right.cells()).any(|cell| cell.repeat.is_some());
    let extra = right.cells().nth(left.cells().count()).filter(|_| !has_repeats)?;
    let Glyph::Symbol(Symbol { text, quoted: false, span }) = &extra.glyph else { return None };
    Some(misspelled(text, span.clone(), nearest(text, CLAUSES)?))
}

/// Whether a space or a comma stands between two cells. Those beside `|` do not count.
fn has_spaces(row: &Node) -> bool {
    let pieces = row.children().filter(|piece| piece.kind() != NodeKind::comma);
    pieces.tuple_windows().any(|(before, after)| {
        before.kind() != NodeKind::edge
            && after.kind() != NodeKind::edge
            && before.span().end < after.span().start
    })
}

struct Splitter {
    spaced: bool,
    in_pattern: bool,
    origin: Origin,
    cells: usize,
}

impl Splitter {
    fn rows<'s>(&mut self, node: &Node<'s>) -> Result<Picture<'s>, Problem> {
        let rows = node.children().filter(|row| row.kind() != NodeKind::slash);
        let rows: Vec<_> = rows.map(|row| self.row(&row)).try_collect()?;
        Ok(Picture { rows, is_closed: false, span: node.span() })
    }

    fn row<'s>(&mut self, node: &Node<'s>) -> Result<Row<'s>, Problem> {
        let mut cells = Vec::<Cell>::new();
        let whole = node.span();
        let mut previous: Option<(NodeKind, Span)> = None;
        for piece in node.children() {
            let (kind, span) = (piece.kind(), piece.span());
            let before = previous.replace((kind, span.clone()));
            let touched =
                before.clone().filter(|(kind, before)| *kind != NodeKind::comma && before.end == span.start);
            match kind {
                NodeKind::comma => {
                    self.check_comma(span, before.is_some_and(|(kind, _)| kind == NodeKind::comma))?
                }
                NodeKind::repeat => {
                    match cells.last_mut().filter(|last| touched.is_some() && last.repeat.is_none()) {
                        Some(last) => {
                            last.repeat = Some(Box::new(expression(&piece.get(NodeKind::expression))?))
                        }
                        None => return Err(SyntaxError::RepeatWithoutCell.at(span)),
                    }
                }
                NodeKind::set | NodeKind::edge if !self.in_pattern => return Err(only_in_patterns(&piece)),
                _ if self.spaced
                    && kind != NodeKind::edge
                    && touched.is_some_and(|(kind, _)| kind != NodeKind::edge) =>
                {
                    return Err(SyntaxError::MixedSpacing.at(span));
                }
                NodeKind::chunk => self.split(&piece.name(), whole == span, &mut cells)?,
                _ => cells.push(lone_cell(&piece, self.in_pattern)?),
            }
            if self.cells + cells.len() > MAX_CELLS {
                return Err(too_many_cells(whole));
            }
        }
        self.cells += cells.len();
        Ok(Row { cells, span: whole })
    }

    fn check_comma(&self, span: Span, doubled: bool) -> Result<(), Problem> {
        match self.origin {
            Origin::File => Err(SyntaxError::CommaInPicture.at(span).mend(Mend::replace(" "))),
            Origin::Outside if doubled => Err(SyntaxError::DoubledComma.at(span)),
            Origin::Outside => Ok(()),
        }
    }

    fn split<'s>(&self, chunk: &Name<'s>, is_row: bool, cells: &mut Vec<Cell<'s>>) -> Result<(), Problem> {
        let is_whole_word = self.spaced || is_row && self.in_pattern;
        if is_whole_word && self.origin == Origin::File && RESERVED_WORDS.contains(&chunk.text) {
            return Err(reserved_word(chunk.text, chunk.span.clone()));
        }
        let mut rest = chunk.text;
        while !rest.is_empty() && cells.len() <= MAX_CELLS {
            let text = if self.spaced { rest } else { self.first_cell(rest) };
            let start = chunk.span.end - rest.len();
            let span = start..start + text.len();
            cells.push(Cell::plain(self.glyph(text, span.clone())?, span));
            rest = &rest[text.len()..];
        }
        Ok(())
    }

    /// One character with any accents that follow it, or `?a`.
    fn first_cell<'s>(&self, text: &'s str) -> &'s str {
        let is_variable = self.in_pattern
            && text.strip_prefix('?').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let mut rest = text.char_indices().skip(if is_variable { 2 } else { 1 });
        &text[..rest.find(|(_, c)| c.width() != Some(0)).map_or(text.len(), |(at, _)| at)]
    }

    fn glyph<'s>(&self, text: &'s str, span: Span) -> Result<Glyph<'s>, Problem> {
        let letter = text.strip_prefix('?').and_then(|rest| rest.chars().exactly_one().ok());
        match (text, letter.filter(|letter| letter.is_alphabetic() && self.in_pattern)) {
            ("?", _) => Ok(Glyph::Any),
            ("-", _) => Ok(Glyph::Gap),
            (_, Some(letter)) => Ok(Glyph::Variable(Variable { letter, span })),
            _ if text.contains(['?', '-']) => Err(self.not_one_cell(text, span)),
            _ if self.origin == Origin::File => plain_symbol(text, span).map(Glyph::Symbol),
            _ => check_underscores(text, &span).map(|()| Glyph::Symbol(Symbol { text, quoted: false, span })),
        }
    }

    fn not_one_cell(&self, text: &str, span: Span) -> Problem {
        SyntaxError::NotOneCell { text, in_pattern: self.in_pattern }.at(span)
    }
}

fn only_in_patterns(piece: &Node) -> Problem {
    SyntaxError::OnlyInPatterns { kind: piece.kind() }.at(piece.span())
}
