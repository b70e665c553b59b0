//! Compiles once for all the levels of a pack that have one shape.
//!
//! Two levels have one shape if they differ only in which symbol starts where. The rules then ground to the same moves,
//! so the second level is only a new start for the model of the first. This shortcut has no messages of its own. If a
//! check has anything to say about a level, the level is compiled in full, and that says it.

use std::sync::OnceLock;

use itertools::Itertools;

use super::available::Available;
use super::bounds::apply_sign_aliases;
use super::drawing::Drawing;
use super::goal_checks::check_outside_board;
use super::level::Level;
use super::marks::laid_marks;
use super::nevers::keeps_to_nevers;
use super::outside::ExternalText;
use super::pieces::broken_piece;
use super::restart::{plain_repeat, state};
use super::rulebook::Rulebook;
use super::start_checks::{check_can_move, missing_tile_note};
use crate::language::model::{Model, State, Value};
use crate::language::syntax::Notation;
use crate::language::syntax::tree::{Glyph, Position};

/// A level with the model that was compiled for it.
#[derive(Debug)]
pub struct LevelShape {
    level: Level,
    pub model: Model,
    /// The symbols that moves create, and then all that can appear on the first level.
    symbols: OnceLock<[Available; 2]>,
}

impl LevelShape {
    /// `None` if the model cannot serve any other level.
    pub fn new(level: &Level, model: &Model) -> Option<Self> {
        let can_serve = model.graph.is_none()
            && model.game().is_none()
            && model.sliding_pieces.is_empty()
            && model.notes == level.text.notes;
        can_serve.then(|| Self { level: level.clone(), model: model.clone(), symbols: OnceLock::new() })
    }

    /// The shape of a word, such as a sudoku on one line, if the model of the rule file's own level can serve it.
    pub fn of_word(word: &Level, own: &Level, model: &Model) -> Option<Self> {
        let is_plain = !own.has_statements()
            && model.notes.is_empty()
            && model.marks.changing.is_empty()
            && model.marks.under.iter().all(|marks| marks.is_empty());
        let model = || Model { expectations: Vec::new(), notes: word.text.notes.clone(), ..model.clone() };
        (word.is_bare_word() && is_plain).then(|| Self::new(word, &model()))?
    }

    /// The model of another level, if that has this shape and nothing is wrong with it. The setup must be the same.
    pub fn model_for(&self, book: &Rulebook, level: &Level) -> Option<Model> {
        if !level.is_written_like(&self.level) {
            return None;
        }
        let start = self.start_of(book, level)?;
        let model = Model { start, notes: level.text.notes.clone(), ..self.model.clone() };
        let is_sound = self.has_like_symbols(&model)
            && keeps_to_nevers(&model)
            && broken_piece(&model).is_none()
            && check_outside_board(&model, &book.source().text).is_ok()
            && (level.text.notation != Notation::Typed
                || check_can_move(&model, false).is_ok() && missing_tile_note(&model).is_none());
        is_sound.then_some(model)
    }

    /// `None` unless the level has the model's board and fixed marks, and no symbol that the model lacks.
    fn start_of(&self, book: &Rulebook, level: &Level) -> Option<State> {
        let (model, file) = (&self.model, book.parsed()?);
        let position = level.text.start(&level.source.text).ok()?;
        let is_typed = level.text.notation == Notation::Typed;
        if is_typed
            && ExternalText::of_level(level)
                .check_fields(&position, &model.symbols, model.board.shape)
                .ok()?
                .is_some()
        {
            return None;
        }
        let Position::Drawn(mut picture) = position else { return None };
        // A typed row or column may be a board that is to be folded.
        if is_typed && model.board.width.min(model.board.height) == 1 {
            return None;
        }
        if !level.is_of(file.source) {
            apply_sign_aliases(&mut picture, &model.symbols, file.has_gaps);
        }
        // Whether a gap is a mistake depends on the symbols round it, unless the file's own boards have gaps.
        if !file.has_gaps && picture.cells().any(|cell| matches!(cell.glyph, Glyph::Gap)) {
            return None;
        }
        let mut drawing = Drawing::new(&picture, |cell| plain_repeat(model, cell)).ok()?;
        if level.text.notation == Notation::Word {
            drawing = drawing.folded_onto(&model.board).unwrap_or(drawing);
        }
        let start = state(model, &drawing).ok()?;
        let cells = drawing.rows.iter().flat_map(|(cells, _)| cells);
        for (cell, under) in cells.filter(|cell| !matches!(cell.glyph, Glyph::Gap)).zip(&model.marks.under) {
            let mut fixed = laid_marks(&model.marks, cell).ok()?;
            fixed.retain(|mark| !model.marks.changing.contains(mark));
            if fixed != *under {
                return None;
            }
        }
        Some(start)
    }

    /// Whether the new start leaves all as it is that the compiler took from the symbols of the first.
    fn has_like_symbols(&self, model: &Model) -> bool {
        let [created, available] = self.symbols.get_or_init(|| {
            let created = Available::created(&self.model);
            [created.clone(), created.with_start(&self.model)]
        });
        if created.clone().with_start(model) != *available {
            return false;
        }
        let sorted = |model: &Model| -> Vec<Value> {
            model.start.values[model.cells()].iter().copied().sorted_unstable().collect()
        };
        if model.has_sorted_goal {
            return sorted(model) == sorted(&self.model);
        }
        !model.is_tailored || sorted(model).iter().dedup().eq(sorted(&self.model).iter().dedup())
    }
}
