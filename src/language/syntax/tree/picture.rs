//! Pictures of a board, as they were written.

use super::{Expression, Glyph, Name, Place, Symbol};
use crate::language::model::Span;

pub enum Position<'s> {
    Drawn(Picture<'s>),
    Filled(Filling<'s>),
}

/// `all S except S at CELLS ...`.
pub struct Filling<'s> {
    pub everywhere: Cell<'s>,
    pub exceptions: Vec<(Cell<'s>, Vec<Place<'s>>)>,
    pub span: Span,
}

/// A picture, or one `&` part of a pattern.
pub struct Picture<'s> {
    pub rows: Vec<Row<'s>>,
    /// It ends with a `/`, so its rows are just as drawn.
    pub is_closed: bool,
    pub span: Span,
}

pub struct Row<'s> {
    pub cells: Vec<Cell<'s>>,
    pub span: Span,
}

pub struct Cell<'s> {
    pub glyph: Glyph<'s>,
    pub repeat: Option<Box<Expression<'s>>>,
    pub marks: Option<Box<CellMarks<'s>>>,
    pub span: Span,
}

/// What follows the cell in `(CELL on a b off c)`.
pub struct CellMarks<'s> {
    pub on: Vec<Name<'s>>,
    pub off: Vec<Name<'s>>,
}

impl<'s> Cell<'s> {
    /// A cell with no repeat and no marks.
    pub const fn plain(glyph: Glyph<'s>, span: Span) -> Self {
        Self { glyph, repeat: None, marks: None, span }
    }

    /// Each mark that it names, and whether that is after `on`.
    pub fn named_marks(&self) -> impl Iterator<Item = (&Name<'s>, bool)> {
        self.marks.iter().flat_map(|marks| {
            let on = marks.on.iter().map(|name| (name, true));
            on.chain(marks.off.iter().map(|name| (name, false)))
        })
    }
}

impl<'s> Picture<'s> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'s>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }
}

impl<'s> Position<'s> {
    pub fn span(&self) -> Span {
        match self {
            Self::Drawn(Picture { span, .. }) | Self::Filled(Filling { span, .. }) => span.clone(),
        }
    }

    /// Every cell as written, even one that is repeated zero times.
    pub fn cells(&self) -> Vec<&Cell<'s>> {
        match self {
            Self::Drawn(picture) => picture.cells().collect(),
            Self::Filled(filling) => {
                let exceptions = filling.exceptions.iter().map(|(cell, _)| cell);
                std::iter::once(&filling.everywhere).chain(exceptions).collect()
            }
        }
    }

    pub fn symbols(&self) -> impl Iterator<Item = &Symbol<'s>> {
        self.cells().into_iter().filter_map(|cell| match &cell.glyph {
            Glyph::Symbol(symbol) => Some(symbol),
            _ => None,
        })
    }
}
