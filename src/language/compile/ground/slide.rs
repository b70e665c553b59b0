//! Turns a `slide` into a pattern: the piece's cells in the start, and the blanks that it sweeps over.

use indexmap::IndexMap;
use itertools::Itertools;

use super::layout::Layout;
use super::site::{GroundSymbol, Site};
use crate::language::compile::errors::RuleError;
use crate::language::compile::formula::SymbolRef;
use crate::language::compile::template::{Content, Run, Slide, Template};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Condition, Direction, Point, Value};

/// Each cell's offset from the piece's first, with what it needs and what it becomes.
pub struct Sweep(Vec<(Point, Run, Run)>);

impl Sweep {
    pub fn layout(&self) -> Layout<'_> {
        Layout::upright(self.0.iter().map(|(offset, before, after)| (*offset, before, Some(after))).collect())
    }
}

impl Site<'_> {
    /// `None` if the start has no such piece, or the board has no room for so long a slide.
    pub fn sweep(&mut self, slide: &Slide, direction: Direction) -> Result<Option<Sweep>, Problem> {
        let board = self.board;
        let piece = self.piece(slide)?;
        let steps = self.steps(slide)?;
        let wraps = board.shape.wraps_x();
        if piece.is_empty() || !wraps && steps >= board.width.max(board.height) as i64 {
            return Ok(None);
        }
        // After this many steps, a piece on a board that wraps is back where it began.
        let period = (board.width * board.height) as i64;
        self.quota.work(piece.len() * steps.min(period) as usize)?;
        let (dx, dy) = board.shape.step(direction).unwrap_or_default();
        let moved = |(x, y): Point, steps: i64| board.wrap((x + steps * dx, y + steps * dy));

        let mut cells: IndexMap<Point, [Value; 2]> =
            piece.iter().map(|&(point, symbol)| (point, [symbol, slide.blank])).collect();
        for (step, &(point, _)) in (1..=steps.min(period)).cartesian_product(&piece) {
            cells.entry(moved(point, step)).or_insert([slide.blank; 2]);
        }
        for &(point, symbol) in &piece {
            cells[&moved(point, if wraps { steps % period } else { steps })][1] = symbol;
        }
        let (left, top) = piece[0].0;
        let run = |symbol| Run {
            content: Content::SymbolRef(SymbolRef::Symbol(symbol)),
            repeat: None,
            marks: Vec::new(),
            span: slide.span.clone(),
        };
        let cell =
            |((x, y), [before, after]): (Point, [Value; 2])| ((x - left, y - top), run(before), run(after));
        Ok(Some(Sweep(cells.into_iter().map(cell).collect())))
    }

    /// Notes the piece, unless the rule leaves it out, as `if ?p != '#'` does. A piece may lack moves for want of room.
    pub fn note_piece(&mut self, template: &Template, slide: &Slide, has_moves: bool) -> Result<(), Problem> {
        let piece = self.piece(slide)?;
        let Some(&(first, _)) = piece.first() else { return Ok(()) };
        if !has_moves && let Some(guard) = &template.guard {
            self.here = first;
            self.matched = piece.iter().filter_map(|&(point, _)| self.board.cell_at(point)).collect();
            let is_left_out = self.condition(guard).is_ok_and(|guard| guard == Condition::FALSE);
            self.quota.discard();
            if is_left_out {
                return Ok(());
            }
        }
        let symbols = piece.iter().map(|&(_, symbol)| symbol).sorted_unstable().dedup().collect();
        self.common.sliding_pieces.borrow_mut().insert(symbols);
        Ok(())
    }

    /// Its cells in the start, in reading order.
    fn piece(&mut self, slide: &Slide) -> Result<Vec<(Point, Value)>, Problem> {
        let mut symbols = Vec::new();
        for member in self.members(&slide.members)? {
            match member {
                GroundSymbol::Symbol(symbol) if symbol != slide.blank => symbols.push(symbol),
                _ => {
                    return Err(RuleError::BlankSlides.at(slide.span.clone()));
                }
            }
        }
        self.quota.work(self.start.len())?;
        let cells = self.start.iter().positions(|symbol| symbols.contains(symbol));
        Ok(cells.map(|cell| (self.board.point(cell), self.start[cell])).collect())
    }

    fn steps(&mut self, slide: &Slide) -> Result<i64, Problem> {
        let Some(times) = &slide.times else { return Ok(1) };
        match self.number(times)? {
            steps @ 1.. => Ok(steps),
            steps => Err(RuleError::SlideTooShort { steps }.at(times.span.clone())),
        }
    }
}
