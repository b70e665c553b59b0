//! Checks a start from outside the file against the file's `board` statement.
//!
//! A side that is a plain number fixes that side and rules out gaps, unless the file's own levels differ too. A side
//! that depends on a param is free. If the rules read that param, it is set from the start's size.

use itertools::Itertools;

use super::compiler::Compiler;
use super::errors::BoardError;
use super::level_data::LevelData;
use super::parsed_file::{first_gap, words};
use crate::language::error::{ErrorKind, Problem};
use crate::language::model::{Shape, Size, Symbols};
use crate::language::syntax::tree::{Expression, Form, Glyph, Picture, Position, Symbol};

/// Reads `-` and `?` as the symbols that aliases make of them. A puzzle that has gaps keeps `-` for those.
pub fn apply_sign_aliases(picture: &mut Picture, symbols: &Symbols, has_gaps: bool) {
    let is_alias = |text| symbols.find(text).is_some_and(|symbol| symbols.name(symbol) != text);
    let (spells_gap, spells_any) = (!has_gaps && is_alias("-"), is_alias("?"));
    for cell in picture.rows.iter_mut().flat_map(|row| &mut row.cells) {
        let text = match cell.glyph {
            Glyph::Gap if spells_gap => "-",
            Glyph::Any if spells_any => "?",
            _ => continue,
        };
        cell.glyph = Glyph::Symbol(Symbol { text, quoted: true, span: cell.span.clone() });
    }
}

impl<'t> Compiler<'t> {
    /// Each side that the `board` statement gives, with the length of that side on the board that is laid.
    fn sides(&self) -> impl Iterator<Item = (&'t Expression<'t>, usize)> + use<'t> {
        let file = self.file;
        file.board
            .iter()
            .flat_map(|board| &board.size)
            .zip(self.board.shape.numbers_of(Size::of(&self.board)))
    }

    fn params_in(&self, side: &Expression) -> Vec<&'t str> {
        let is_param = |word: &&str| self.file.params.iter().any(|param| param.name.text == *word);
        words(self.text(&side.span)).filter(is_param).collect()
    }

    /// The settings that give the `board` statement the size that is laid. They leave alone what is set already.
    pub fn size_settings(&self, settings: &[(String, i64)], level: &LevelData) -> Vec<(String, i64)> {
        let is_open = |name: &str| {
            self.book.params_in_rules.contains(name)
                && level.param(name).is_none()
                && settings.iter().all(|(set, _)| set != name)
        };
        let setting = |(side, length): (&Expression, usize)| match side.form {
            Form::Name(name) if is_open(name) => Some((name.to_owned(), length as i64)),
            _ => None,
        };
        self.sides().filter_map(setting).collect()
    }

    /// Refuses the board that is laid for this start, if the file rules out its size or its gaps.
    pub fn check_bounds(&mut self, start: &Position, shape: Shape) -> Result<(), Problem> {
        self.check_size(start, shape)?;
        let Some(gap) = first_gap(start).filter(|_| !self.book.has_gaps) else { return Ok(()) };
        let has_fixed_size =
            self.sides().count() > 0 && self.sides().all(|(side, _)| self.params_in(side).is_empty());
        let blank = self.vocabulary.symbols.blank();
        let lacks_blank =
            self.vocabulary.start_mentions("_") && !blank.is_some_and(|it| self.start.contains(&it));
        if has_fixed_size {
            return Err(BoardError::GapInFixedBoard.at(gap));
        }
        if lacks_blank {
            return Err(BoardError::GapForBlank.at(gap));
        }
        if self.has_gaps_for_background() {
            return Err(BoardError::MostlyGaps.at(gap));
        }
        Ok(())
    }

    /// Whether most of the board is gaps, and they either surround just one symbol or fill a whole side.
    fn has_gaps_for_background(&self) -> bool {
        let rows = self.board.rows().collect_vec();
        let places: usize = rows.iter().map(|row| row.len()).sum();
        if 2 * self.board.cell_count() >= places {
            return false;
        }
        let has_empty_side =
            [rows[0], rows[rows.len() - 1]].iter().any(|row| row.iter().all(Option::is_none))
                || rows.iter().all(|row| row[0].is_none())
                || rows.iter().all(|row| row[row.len() - 1].is_none());
        has_empty_side || self.start.iter().all_equal()
    }

    fn check_size(&mut self, start: &Position, shape: Shape) -> Result<(), Problem> {
        // A fault in the `board` statement is the file's, and shows on its own start.
        let Ok(Some(stated)) = self.stated_size() else { return Ok(()) };
        let is_in_rules = |name: &&str| self.book.params_in_rules.contains(name);
        let is_bound = |params: &Vec<&str>| params.is_empty() || params.iter().any(is_in_rules);
        let differing =
            self.sides().zip(shape.numbers_of(stated)).filter(|((_, laid), stated)| laid != stated);
        let Some(params) = differing.map(|((side, _), _)| self.params_in(side)).find(is_bound) else {
            return Ok(());
        };
        if params.is_empty() && self.has_level_of_other_size(shape, stated) {
            return Ok(());
        }
        Err(BoardError::SizeRuledOut { shape, size: Size::of(&self.board), stated, params }.at(start.span()))
    }

    fn has_level_of_other_size(&mut self, shape: Shape, stated: Size) -> bool {
        let book = self.book;
        book.levels.iter().any(|level| {
            let Ok(Position::Drawn(picture)) = level.text.start(&level.source.text) else { return false };
            self.draw(&picture).and_then(|drawing| drawing.size(shape)).is_ok_and(|size| size != stated)
        })
    }
}
