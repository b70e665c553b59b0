//! Starts that stand in for a `start` statement: a level, or a picture that was typed.

use super::Level;
use super::compiler::{Compiler, OneRow};
use super::drawing::Size;
use super::folding::{board_word, folding_note};
use super::outside::Outside;
use super::vocabulary::Role;
use crate::error::{Error, Problem};
use crate::model::Shape;
use crate::syntax::Notation;
use crate::syntax::tree::{Picture, Position};

pub struct Given<'t> {
    pub outside: Outside<'t>,
    pub position: Position<'t>,
    pub notation: Notation,
    pub is_level: bool,
}

impl<'t> Given<'t> {
    /// A typed start wins over a level's.
    pub fn read(typed: Option<&'t str>, level: Option<&'t Level>) -> Result<Option<Self>, Error> {
        Ok(match (typed, level) {
            (Some(text), _) => {
                let outside = Outside::new("--start", text);
                Some(Self {
                    outside,
                    position: outside.position()?,
                    notation: Notation::Typed,
                    is_level: false,
                })
            }
            (None, Some(level)) => {
                let outside = Outside::of_level(level);
                let position =
                    level.text.start(&level.source.text).map_err(|problem| outside.blame(problem))?;
                Some(Self { outside, position, notation: level.text.notation, is_level: true })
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
    pub fn lay_given(&mut self, given: &mut Given, shape: Shape, stated: Option<Size>) -> Result<(), Error> {
        let laid = match (&mut given.position, given.notation) {
            (Position::Drawn(picture), Notation::Typed) => self.lay_typed(picture, shape),
            (Position::Drawn(picture), Notation::Word) => self.lay_word(picture, shape),
            (position, _) => self.lay_start(position, shape, stated),
        };
        laid.map_err(|problem| given.outside.blame(problem))?;
        if self.file.start.is_none() && self.book.levels.is_empty() {
            given.position.symbols().for_each(|symbol| self.vocabulary.note(symbol, Role::Start));
        }
        Ok(())
    }

    fn lay_word(&mut self, picture: &Picture, shape: Shape) -> Result<(), Problem> {
        let drawing = self.draw(picture)?;
        let folded = self.own_board(shape).and_then(|own| drawing.folded_onto(&own));
        self.lay(folded.as_ref().unwrap_or(&drawing), shape, None)
    }

    /// If the picture is one row and the puzzle has several, it may be folded.
    fn lay_typed(&mut self, picture: &mut Picture, shape: Shape) -> Result<(), Problem> {
        let wants_square = std::mem::replace(&mut self.one_row, OneRow::Settled) == OneRow::WantsSquare;
        let own = (picture.rows.len() == 1).then(|| self.own_board(shape)).flatten();
        if let Some(cells) = own.as_ref().and_then(|own| board_word(picture, own)) {
            picture.rows[0].cells = cells;
            self.notes.push("One word of the start is a whole board, so the others are left out.".to_owned());
        }
        let drawing = self.draw(picture)?;
        let in_own_shape = own.as_ref().and_then(|own| drawing.folded_onto(own));
        let square = drawing.square(shape).filter(|_| own.is_none_or(|own| own.height > 1));
        let folded = match (in_own_shape, square, picture.is_closed) {
            (None, None, _) => None,
            (Some(_), _, true) => {
                self.one_row = OneRow::KeptFromOwnShape;
                None
            }
            (None, Some(_), true) => {
                self.one_row = OneRow::KeptFromSquare;
                None
            }
            (Some(folded), _, false) => Some(folded),
            (None, Some(square), false) if wants_square => drawing.folded_onto(&square),
            (None, Some(_), false) => {
                let note = "The start is taken as one row. For a square, put `/` between its rows.";
                self.notes.push(note.to_owned());
                None
            }
        };
        self.lay(folded.as_ref().unwrap_or(&drawing), shape, None)?;
        if folded.is_some() {
            self.notes.push(folding_note("start", &self.board));
        }
        Ok(())
    }
}
