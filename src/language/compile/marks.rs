//! The marks that a start lays, or keeps from a level.

use std::sync::Arc;

use super::Level;
use super::compiler::Compiler;
use super::names::Meaning;
use crate::language::model::{Board, Map, MarkId, Shape, Size, Term};
use crate::language::syntax::Notation;
use crate::language::syntax::tree::Glyph;

impl Compiler<'_> {
    /// A typed start that lays no mark keeps those of the level, or of the file's start, if the size is the same.
    pub fn inherit_marks(&mut self, level: Option<&Level>, shape: Shape) {
        let marks = &self.vocabulary.marks;
        if !marks.names.is_empty()
            && marks.under.iter().all(Option::is_none)
            && let Some(under) = self.marks_of(level, shape)
        {
            self.vocabulary.marks.under = under;
        }
    }

    /// For each cell of the board in use.
    fn marks_of(&mut self, level: Option<&Level>, shape: Shape) -> Option<Vec<Option<MarkId>>> {
        let of_level = level.map(|level| level.text.start(&level.source.text)).transpose().ok()?;
        let stated = self.stated_size().ok()?;
        let drawing = self.draw_start(of_level.as_ref().or(self.file.start.as_ref())?, shape, stated).ok()?;
        let is_folded =
            level.is_some_and(|level| matches!(level.text.notation, Notation::Word | Notation::Typed));
        let drawing = drawing.folded_onto(&self.board).filter(|_| is_folded).unwrap_or(drawing);
        let size = drawing.size(shape).ok()?;
        if size != Size::of(&self.board) {
            return None;
        }
        let mark_at = |cell| match &drawing.cell_at(shape, size, self.board.point(cell)).glyph {
            Glyph::Symbol(symbol) => self.vocabulary.marks.laid_by(symbol.text),
            _ => None,
        };
        Some((0..self.start.len()).map(mark_at).collect())
    }

    /// Makes each mark a map, so that expressions can use it from now on.
    pub fn declare_marks(&self) {
        let marks = &self.vocabulary.marks;
        for (name, meaning) in self.names.all() {
            let Meaning::Mark(known) = meaning else { continue };
            let is_here = |mark: &Option<MarkId>| mark.is_some_and(|mark| marks.names[mark] == name);
            let values = marks.under.iter().map(|mark| Term::Number(is_here(mark).into())).collect();
            let map = Map { name: name.to_owned(), board: Board::clone(&self.board), values };
            known.get_or_init(|| self.start_problem.clone().map_or_else(|| Ok(Arc::new(map)), Err));
        }
    }
}
