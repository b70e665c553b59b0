//! Writes a puzzle's start as one more level, for the end of its rule file.
//!
//! The level holds whatever differs from the file: its rows, its goals, and its params and counters. It is compiled again
//! before it is offered, to check that it is the same puzzle.

use std::sync::Arc;

use serde::Serialize;

use super::level::{level_bodies, outline};
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::syntax;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Appendix {
    /// What goes after the file's last character.
    pub text: String,
    /// The new level's number.
    pub number: usize,
}

/// The level that adds `puzzle` to `text`. The puzzle was compiled with `setup`, perhaps from an earlier version of `text`.
pub fn appendix(
    text: &str,
    puzzle: &Puzzle,
    setup: &Setup,
    title: Option<String>,
) -> Result<Appendix, Error> {
    let name = &puzzle.source().name;
    let source = Arc::new(SourceText::new(name, text));
    let book = Rulebook::parse(&source)?;
    let is_taken = |title: &String| book.levels().iter().any(|level| level.title() == Some(title));
    let title = title
        .into_iter()
        .chain((1..).map(|count| format!("Design {count}")))
        .find(|title| !is_taken(title))
        .unwrap_or_default();
    let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };

    let [as_in_a_pack, spelled_out] = level_bodies(puzzle, setup, &book, &syntax::parse(text)?);
    let check = |body: String| {
        let added = format!("{gap}level \"{title}\"{}\n", body.trim_end());
        check_addition(text, &added, puzzle)?;
        Ok(Appendix { text: added, number: book.levels().len() + 1 })
    };
    check(as_in_a_pack).or_else(|_: Error| check(spelled_out))
}

/// The new level must be the puzzle, and the rest of the file must mean what it did.
fn check_addition(text: &str, added: &str, puzzle: &Puzzle) -> Result<(), Error> {
    let name = &puzzle.source().name;
    let longer = Arc::new(SourceText::new(name, &format!("{text}{added}")));
    let level = Rulebook::parse(&longer)?.levels().last().cloned();
    let new_level = Puzzle::compile(name, &longer.text, &Setup { level, ..Setup::default() })?;
    if outline(&new_level.model) != outline(&puzzle.model) {
        return Err(Problem::new("in these rules it would be another puzzle").into());
    }
    // All levels share their symbols and their shape, so a change to any of them shows in the default.
    let default =
        |text| Puzzle::compile(name, text, &Setup::default()).map(|default| outline(&default.model));
    if default(text)? != default(&longer.text)? {
        return Err(Problem::new("its symbols or its shape would change the file's other levels").into());
    }
    Ok(())
}
