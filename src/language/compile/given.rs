//! Starts that replace the `start` statement: a level, or a picture that the caller typed.

use std::sync::Arc;

use super::Level;
use super::bounds::apply_sign_aliases;
use super::compiler::Compiler;
use super::errors::BoardError;
use super::folding::{board_word, folding_note};
use super::outside::ExternalText;
use super::vocabulary::SymbolRole;
use crate::language::error::{Error, ErrorKind, Input, Problem, SourceText};
use crate::language::model::{Shape, Size};
use crate::language::syntax::Notation;
use crate::language::syntax::tree::{Cell, Glyph, Picture, Position};
use itertools::Itertools;

pub struct GivenStart<'t> {
    pub outside: ExternalText<'t>,
    pub position: Position<'t>,
    pub notation: Notation,
    /// It is one of the rule file's own levels, which its author has seen.
    pub is_own: bool,
}

impl<'t> GivenStart<'t> {
    /// A typed start wins over a level's.
    pub fn read(
        typed: Option<&'t str>,
        level: Option<&'t Level>,
        rules: &Arc<SourceText>,
    ) -> Result<Option<Self>, Error> {
        Ok(match (typed, level) {
            (Some(text), _) => {
                let outside = ExternalText::new(Input::Start, text);
                Some(Self {
                    outside,
                    position: outside.position()?,
                    notation: Notation::Typed,
                    is_own: false,
                })
            }
            (None, Some(level)) => {
                let outside = ExternalText::of_level(level);
                let position =
                    level.text.start(&level.source.text).map_err(|problem| outside.blame(problem))?;
                Some(Self { outside, position, notation: level.text.notation, is_own: level.is_of(rules) })
            }
            (None, None) => None,
        })
    }

    /// Its picture, if that is written as `--start` is, and so may be folded.
    pub fn typed_picture(&self) -> Option<&Picture<'t>> {
        match &self.position {
            Position::Drawn(picture) if self.notation == Notation::Typed => Some(picture),
            _ => None,
        }
    }
}

impl Compiler<'_> {
    pub fn lay_given(
        &mut self,
        given: &mut GivenStart,
        shape: Shape,
        stated: Option<Size>,
    ) -> Result<(), Error> {
        if let Position::Drawn(picture) = &mut given.position
            && !given.is_own
        {
            apply_sign_aliases(picture, &self.vocabulary.symbols, self.book.has_gaps);
            if given.notation == Notation::Typed && self.could_be_unfolded(picture, shape) {
                return Err(given.outside.blame(BoardError::BoardInOneColumn.at(picture.span.clone())));
            }
        }
        let laid = match (&mut given.position, given.notation) {
            (Position::Drawn(picture), Notation::Typed) => self.lay_typed(picture, shape),
            (Position::Drawn(picture), Notation::Word) => self.lay_word(picture, shape),
            (position, _) => self.lay_start(position, shape, stated),
        };
        laid.map_err(|problem| given.outside.blame(problem))?;
        if self.file.start.is_none() && self.book.levels.is_empty() {
            for symbol in given.position.symbols() {
                self.vocabulary.note(symbol, SymbolRole::Start);
            }
        }
        Ok(())
    }

    fn lay_word(&mut self, picture: &Picture, shape: Shape) -> Result<(), Problem> {
        let drawing = self.draw(picture)?;
        let folded = self.own_board(shape).and_then(|own| drawing.folded_onto(&own));
        self.lay(folded.as_ref().unwrap_or(&drawing), shape, None)
    }

    /// If the picture is one row and the puzzle has several, it is folded or refused.
    fn lay_typed(&mut self, picture: &mut Picture, shape: Shape) -> Result<(), Problem> {
        if picture.rows.len() > 1 || picture.is_closed || !self.has_several_rows(shape) {
            let drawing = self.draw(picture)?;
            return self.lay(&drawing, shape, None);
        }
        let own = self.own_board(shape);
        if let Some(own) = &own
            && let Some(cells) = board_word(picture, own)?
        {
            picture.rows[0].cells = cells;
            self.notes.push("One word of the start is a whole board, so the others are left out.".to_owned());
        }
        if self.has_rows_as_words(picture) {
            return Err(BoardError::RowsSeparatedBySpaces.at(picture.span.clone()));
        }
        let folded = self.draw(picture)?.folded(shape, own.as_ref())?;
        self.lay(&folded, shape, None)?;
        if self.board.height > 1 {
            self.notes.push(folding_note("start", &self.board));
        }
        Ok(())
    }

    /// Whether a picture is one column with the cells of the file's own board, or of another square if that is one.
    fn could_be_unfolded(&mut self, picture: &Picture, shape: Shape) -> bool {
        let count = picture.rows.len();
        let is_column = picture.cells().count() == count && picture.cells().all(|cell| cell.repeat.is_none());
        if picture.is_closed || !is_column || count < 4 {
            return false;
        }
        self.own_board(shape).filter(|own| own.width > 1 && own.height > 1).is_some_and(|own| {
            count == own.cell_count() || own.width == own.height && count.isqrt().pow(2) == count
        })
    }

    /// Whether a picture is words of one length, such as `010 111 010`, although the file's symbols are single characters.
    fn has_rows_as_words(&self, picture: &Picture) -> bool {
        let length_of = |cell: &Cell| match &cell.glyph {
            Glyph::Symbol(word) if !word.quoted => word.text.chars().count(),
            _ => 1,
        };
        let longest_symbol = self.vocabulary.spellings().map(|name| name.chars().count()).max();
        longest_symbol == Some(1)
            && picture.cells().count() > 1
            && picture.cells().map(length_of).all_equal_value().is_ok_and(|length| length > 2)
    }

    /// Whether the file's own boards have several rows or, if it has none, its shape does.
    pub fn has_several_rows(&mut self, shape: Shape) -> bool {
        !shape.is_one_row()
            && (self.book.has_tall_level || self.own_board(shape).is_none_or(|own| own.height > 1))
    }
}
