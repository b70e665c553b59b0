//! Writes a puzzle's start as one more level, for the end of its rule file.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::{level_body, other_goals, outline};
use crate::app::import::pack::PackWriter;
use crate::app::puzzle::Puzzle;
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::syntax;

#[derive(Serialize)]
pub struct Appendix {
    /// What goes after the file's last character.
    pub text: String,
    /// The new level's.
    pub number: usize,
}

/// `puzzle` was compiled with `setup`, perhaps from an earlier version of `text`.
pub fn appendix(
    text: &str,
    puzzle: &Puzzle,
    setup: &Setup,
    title: Option<String>,
) -> Result<Appendix, Error> {
    let name = &puzzle.source.name;
    let source = Arc::new(SourceText::new(name, text));
    let book = Rulebook::parse(&source)?;
    let is_taken = |title: &String| book.levels.iter().any(|level| level.title() == Some(title));
    let title = title
        .into_iter()
        .chain((1..).map(|count| format!("Design {count}")))
        .find(|it| !is_taken(it))
        .unwrap_or_default();
    let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };

    let lines = PackWriter::new(puzzle, &book).lines(&puzzle.model, &puzzle.model.start);
    let as_in_a_pack = lines.iter().map(|line| format!("\n  {line}")).join("");
    // This form is longer, but also suits a goal that was typed, and symbols that are spelled like names.
    let spelled_out = level_body(&puzzle.model, &syntax::parse(text)?, &other_goals(puzzle, setup));
    let check = |body: String| {
        let added = format!("{gap}level \"{title}\"{}\n", body.trim_end());
        check_addition(text, &added, puzzle, setup)?;
        Ok(Appendix { text: added, number: book.levels.len() + 1 })
    };
    check(as_in_a_pack).or_else(|_: Error| check(spelled_out))
}

/// The new level must be the puzzle, and the rest of the file must mean what it did.
fn check_addition(text: &str, added: &str, puzzle: &Puzzle, setup: &Setup) -> Result<(), Error> {
    let name = &puzzle.source.name;
    let longer = Arc::new(SourceText::new(name, &format!("{text}{added}")));
    let level = Rulebook::parse(&longer)?.levels.last().cloned();
    let compile = |params: &[(String, i64)]| {
        let setup = Setup { params: params.to_vec(), level: level.clone(), ..Setup::default() };
        Puzzle::compile(name, &longer.text, &setup)
    };
    if outline(&compile(&setup.params)?.model) != outline(&puzzle.model) {
        return Err(Problem::new("in these rules it would be another puzzle").into());
    }
    if !setup.params.is_empty() && compile(&[]).is_err() {
        let problem = Problem::new("it does not suit the file's own params");
        return Err(problem.hint("write those of Set up into the file first").into());
    }
    // All levels share their symbols and their shape, so a change to any of them shows in the default.
    let default = |text| Puzzle::compile(name, text, &Setup::default()).map(|it| outline(&it.model));
    if default(text)? != default(&longer.text)? {
        return Err(Problem::new("its symbols or its shape would change the file's other levels").into());
    }
    Ok(())
}
