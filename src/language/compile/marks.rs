//! The marks that a file declares, and those that a start lays or keeps from a level.

use std::sync::Arc;

use itertools::Itertools;

use super::Level;
use super::compiler::Compiler;
use super::errors::{BoardError, NameError};
use super::names::{Mark, Meaning};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Layer, Map, MarkSet, Marks, Shape, Size, Term, Value};
use crate::language::syntax::Notation;
use crate::language::syntax::tree::Cell;

/// The marks that a cell of a start lays, by its spelling and in brackets.
pub fn laid_marks(marks: &Marks, cell: &Cell) -> Result<MarkSet, Problem> {
    let mut laid = Vec::new();
    if !marks.spellings.is_empty() {
        laid.extend(cell.glyph.symbols().iter().filter_map(|symbol| marks.laid_by(symbol.text)));
    }
    for (name, is_on) in cell.named_marks() {
        if !is_on {
            return Err(BoardError::OffInStart.at(name.span.clone()));
        }
        let unknown = || NameError::UnknownMark {
            name: name.text,
            known: marks.names.iter().map(String::as_str).collect(),
        };
        laid.push(marks.find(name.text).ok_or_else(|| unknown().at(name.span.clone()))?);
    }
    laid.sort_unstable();
    laid.dedup();
    Ok(laid)
}

impl Compiler<'_> {
    /// Numbers the marks that no alias has named, and notes which marks change.
    pub fn name_marks(&mut self) {
        for name in self.file.declared_marks() {
            self.vocabulary.mark_called(name.text);
        }
        let marks = &mut self.vocabulary.marks;
        let written = self.file.written_marks().map(|(name, _)| name.text).sorted_unstable().dedup();
        marks.changing = written.filter_map(|name| marks.find(name)).collect();
        marks.levels_take_brackets = !self.file.spaces_are_cells();
    }

    /// Leaves only the fixed marks under the start, and gives the first values of the changing marks' variables.
    pub fn take_changing_marks(&mut self) -> Vec<Value> {
        let Marks { under, changing, .. } = &mut self.vocabulary.marks;
        let variables = changing.len() * under.len();
        if let Err(problem) = self.quota.make::<Value>(variables) {
            self.start_problem = Some(self.report(problem, &(0..0)));
            return Vec::new();
        }
        let values = changing
            .iter()
            .flat_map(|mark| under.iter().map(|laid| Value::from(laid.contains(mark))))
            .collect();
        for laid in under {
            laid.retain(|mark| !changing.contains(mark));
        }
        values
    }

    /// A typed start that lays no fixed mark keeps those of the level, or of the file's start, if the size is the same.
    pub fn inherit_marks(&mut self, level: Option<&Level>, shape: Shape) {
        let marks = &self.vocabulary.marks;
        if !marks.names.is_empty()
            && marks.under.iter().all(Vec::is_empty)
            && let Some(under) = self.fixed_marks_of(level, shape)
        {
            self.vocabulary.marks.under = under;
        }
    }

    /// For each cell of the board in use.
    fn fixed_marks_of(&mut self, level: Option<&Level>, shape: Shape) -> Option<Vec<MarkSet>> {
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
        let marks = &self.vocabulary.marks;
        let fixed_at = |cell| {
            let mut laid = laid_marks(marks, drawing.cell_at(shape, size, self.board.point(cell))).ok()?;
            laid.retain(|mark| !marks.changing.contains(mark));
            Some(laid)
        };
        (0..self.start.len()).map(fixed_at).collect()
    }

    /// Lets expressions read each mark from now on: a fixed one as a map, and a changing one from the state.
    pub fn declare_marks(&self) {
        let marks = &self.vocabulary.marks;
        let cell_count = self.board.cell_count();
        for (id, name) in marks.names.iter().enumerate() {
            let Some(Meaning::Mark(known)) = self.names.peek(name) else { continue };
            let mark = match marks.changing.iter().position(|&changing| changing == id) {
                Some(layer) => {
                    let first = cell_count + self.file.counters.len() + layer * cell_count;
                    Mark::Changing(Arc::new(Layer { name: name.clone(), board: self.board.clone(), first }))
                }
                None => {
                    let values =
                        marks.under.iter().map(|laid| Term::Number(laid.contains(&id).into())).collect();
                    Mark::Fixed(Arc::new(Map::new(name, &self.board, values)))
                }
            };
            known.get_or_init(|| self.start_problem.clone().map_or(Ok(mark), Err));
        }
    }
}
