//! Makes one rule file of some rules and a pack's levels, so that a draft or a link can hold the pack.
//!
//! The pack takes the place of the file's own start, levels and expectations. If its levels would then be other boards,
//! as when only the start shows that the board is a grid, they follow the file's own instead.

use std::sync::Arc;

use itertools::Itertools;

use super::level::level_bodies;
use super::statements::Statements;
use crate::app::puzzle::ShapeCache;
use crate::language::compile::{Level, Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText, printable};
use crate::language::model::Model;
use crate::language::syntax;
use crate::language::syntax::tree;

/// The editor grows slow with more levels than this, so the rest are left out.
pub const MAX_LEVELS: usize = 1000;

pub struct PackedRules {
    pub text: String,
    /// The number that the pack's first sound level has in the text.
    pub first: usize,
    /// Whether the text still has the file's `start`.
    pub has_start: bool,
    /// How many of the pack's levels it has.
    pub count: usize,
    /// Each level that was left out as faulty, by its index among those that were given.
    pub faults: Vec<(usize, Error)>,
}

/// A level of the pack as a statement, in each of the two ways of [`level_bodies`].
struct Written {
    statements: [String; 2],
    board: String,
}

pub fn with_pack(book: &Rulebook, levels: &[Level], params: &[(String, i64)]) -> Result<PackedRules, Error> {
    let source = book.source();
    let file = syntax::parse(&source.text)?;
    let (mut written, mut faults) = (Vec::new(), Vec::new());
    let shapes = ShapeCache::default();
    for (index, level) in levels.iter().take(MAX_LEVELS).enumerate() {
        let setup = Setup { level: Some(level.clone()), params: params.to_vec(), ..Setup::default() };
        match shapes.lay_out(book, setup.clone()) {
            Ok(puzzle) => {
                let bodies = level_bodies(&puzzle, &setup, book, &file);
                let statements = bodies.map(|body| format!("\n{}{}\n", heading(level), body.trim_end()));
                written.push(Written { statements, board: board_of(&puzzle.model) });
            }
            Err(fault) => faults.push((index, fault)),
        }
    }
    if written.is_empty() {
        let first_fault = faults.into_iter().next().map(|(_, fault)| fault);
        return Err(first_fault.unwrap_or_else(|| Problem::new("the pack has no levels").into()));
    }
    let bare = without_boards(&source.text, &file);
    let mut clash = None;
    for (rules, way) in [&bare, &source.text].into_iter().cartesian_product([0, 1]) {
        let added = written.iter().map(|level| &level.statements[way]).join("");
        let text = format!("{}\n{added}", rules.trim_end());
        let packed = Rulebook::parse(&Arc::new(SourceText::new(&source.name, &text)))?;
        let Some(own) = packed.levels().len().checked_sub(written.len()) else { continue };
        let shapes = ShapeCache::default();
        let read_back = |level: &Level| {
            let setup = Setup { level: Some(level.clone()), ..Setup::default() };
            shapes.lay_out(&packed, setup).map(|puzzle| board_of(&puzzle.model))
        };
        let boards = packed.levels()[own..].iter().map(read_back);
        match boards.process_results(|boards| boards.zip(&written).all(|(board, it)| board == it.board)) {
            Ok(true) => {
                let has_start = packed.default_level().is_none();
                return Ok(PackedRules { text, first: own + 1, has_start, count: written.len(), faults });
            }
            Ok(false) => {}
            Err(error) => clash = clash.or(error.problems.into_iter().next()),
        }
    }
    let refusal = "the pack's levels cannot be written into these rules";
    let problem = match clash {
        // Its place is in a text that nobody sees.
        Some(clash) => Problem { message: format!("{refusal}: {}", clash.message), label: None, ..clash },
        None => Problem::new(refusal),
    };
    Err(problem.into())
}

fn heading(level: &Level) -> String {
    match level.title() {
        Some(title) => format!("level \"{}\"", printable(title).replace('"', "'")),
        None => "level".to_owned(),
    }
}

fn board_of(model: &Model) -> String {
    format!("{} {}", model.board.shape.name(), model.marked_picture(&model.start))
}

fn without_boards(text: &str, file: &tree::File) -> String {
    let mut statements = Statements::new(text);
    statements.remove(file.start.iter().map(tree::Position::span));
    statements.remove(file.levels.iter().map(|level| level.rows[0].clone()));
    statements.remove(file.expectations.iter().map(|expectation| expectation.span.clone()));
    statements.into_text()
}
