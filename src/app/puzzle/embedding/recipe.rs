//! A puzzle as a text from which another process can compile it again.
//!
//! The recipe holds all that the puzzle was made from, so it needs no file. Compiling gives the same result each time.
//! Two puzzles with the same recipe therefore have the same states and the same moves, under the same numbers.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::state_space::other_version;
use crate::app::puzzle::{Move, Puzzle};
use crate::language::compile::{Rulebook, Setup};
use crate::language::error::{Error, SourceText};
use crate::language::model::{State, Value};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Serialize, Deserialize)]
struct Recipe<'a> {
    /// Another version may number the symbols and the moves differently.
    version: Cow<'a, str>,
    rules: NamedText<'a>,
    /// Present if the level is not one of the rule file's own.
    pack: Option<NamedText<'a>>,
    level: Option<usize>,
    params: Vec<(String, i64)>,
    start: Option<String>,
    goal: Option<String>,
    /// The first state, whose counters a board file may have set.
    values: Cow<'a, [Value]>,
}

type NamedText<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The text that [`from_recipe`] reads.
pub fn recipe(puzzle: &Puzzle) -> String {
    written(puzzle, |source| (source.name.as_str().into(), source.text.as_str().into()))
}

/// The recipe without the names of its files, since one file has many paths. Puzzles that were made from the same texts in
/// the same way have the same one.
pub fn nameless_recipe(puzzle: &Puzzle) -> String {
    written(puzzle, |source| ("".into(), source.text.as_str().into()))
}

fn written(puzzle: &Puzzle, named: fn(&SourceText) -> NamedText<'_>) -> String {
    let Setup { mut params, start, goal, .. } = Setup::clone(&puzzle.setup);
    // The sort is stable, because the order matters among the values for one param.
    params.sort_by(|(one, _), (other, _)| one.cmp(other));
    let level = puzzle.setup.level.as_ref();
    let recipe = Recipe {
        version: VERSION.into(),
        rules: named(puzzle.source()),
        pack: level
            .map(|level| level.source())
            .filter(|it| !Arc::ptr_eq(it, puzzle.source()))
            .map(|it| named(it)),
        level: level.map(|level| level.number()),
        params,
        start,
        goal,
        values: puzzle.model.start.values.as_slice().into(),
    };
    serde_json::to_string(&recipe).expect("it has no maps")
}

/// Compiles the puzzle that gave a [`recipe`].
pub fn from_recipe(recipe: &str) -> Result<Puzzle, Error> {
    let recipe = serde_json::from_str::<Recipe>(recipe).ok().filter(|recipe| recipe.version == VERSION);
    let Recipe { rules, pack, level, params, start, goal, values, .. } = recipe.ok_or_else(other_version)?;
    let source = |(name, text): NamedText| Arc::new(SourceText::new(&name, &text));
    let book = Rulebook::parse(&source(rules))?;
    let levels = match pack {
        Some(pack) => book.read_pack(&source(pack), &params)?,
        None => book.levels().to_vec(),
    };
    let level =
        level.map(|number| levels.into_iter().find(|it| it.number() == number).ok_or_else(other_version));
    let puzzle = Puzzle::lay_out(
        &book,
        &Setup { params, start, goal, level: level.transpose()?, ..Setup::default() },
    )?;
    if puzzle.model.start.values == *values {
        return Ok(puzzle);
    }
    if puzzle.model.start.values.len() != values.len() {
        return Err(other_version());
    }
    puzzle.restarted(State { values: values.into_owned() }, puzzle.notes().to_vec())
}

/// The move that has this [`Move::index`].
pub fn move_at(puzzle: &Puzzle, index: usize) -> Result<Move, Error> {
    if index < puzzle.model.moves.len() { Ok(Move(index)) } else { Err(other_version()) }
}
