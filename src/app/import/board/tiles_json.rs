//! Sliding tiles in JSON: `{"n": 3, "start": [[7, 2, 4], ...], "goal": [[0, 1, 2], ...]}`.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::contents::Contents;
use super::lines::Snippet;
use super::tiles;
use crate::app::record::data::read_json;
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Model;

/// The values stay as text, so that a fault in one can be shown where it is.
#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(borrow)]
    n: Option<&'a RawValue>,
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    #[serde(borrow)]
    goal: Option<&'a RawValue>,
}

/// Whether a JSON object begins at the first of these lines.
pub fn begins(lines: &[Snippet]) -> bool {
    lines.first().is_some_and(|line| line.text.starts_with('{'))
}

pub fn read(source: &Arc<SourceText>, model: &Model) -> Result<Contents, Error> {
    let file = Snippet::whole(&source.text);
    let opening = file.part(&source.text.trim_start()[..source.text.trim_start().ceil_char_boundary(1)]);
    let board = convert(&read_json(source)?, file, opening, model);
    board.map_err(|problem| Error::in_source(source, vec![problem]))
}

fn convert<'a>(
    fields: &Fields<'a>,
    file: Snippet<'a>,
    opening: Snippet,
    model: &Model,
) -> Result<Contents, Problem> {
    let field = |name: &str, value: Option<&'a RawValue>| {
        let missing =
            || with_example(opening.problem(format!("the field `{name}` is missing"), "in this object"));
        value.map(|value| file.part(value.get())).ok_or_else(missing)
    };
    let n = field("n", fields.n)?;
    let start = field("start", fields.start)?;
    let goal = field("goal", fields.goal)?;
    let side = match n.text.parse::<i128>() {
        Err(_) => return Err(n.problem("`n` must be an integer", "not an integer")),
        Ok(..=1) => return Err(n.problem("`n` must be greater than 1", "too small")),
        Ok(side) => usize::try_from(side).unwrap_or(usize::MAX),
    };
    let picture =
        |name, matrix| Ok::<_, Problem>(tiles::picture(&read_matrix(name, matrix, side)?, side, model));
    let board = Contents::starting(picture("start", start)?);
    Ok(Contents { goal: Some(picture("goal", goal)?), ..board })
}

fn read_matrix(name: &str, matrix: Snippet, side: usize) -> Result<Vec<usize>, Problem> {
    let mut cells = Vec::new();
    for (y, row) in (1..).zip(read_list(&format!("`{name}`"), "rows", matrix, side)?) {
        cells.extend(read_list(&format!("row {y} of `{name}`"), "tiles", row, side)?);
    }
    tiles::check(&cells)
        .map_err(|problem| Problem { message: format!("in `{name}`, {}", problem.message), ..problem })
}

fn read_list<'a>(
    what: &str,
    items: &str,
    list: Snippet<'a>,
    side: usize,
) -> Result<Vec<Snippet<'a>>, Problem> {
    let parts: Vec<&RawValue> = serde_json::from_str(list.text)
        .map_err(|_| list.problem(format!("{what} must be a list of {items}"), "not a list"))?;
    if parts.len() != side {
        let message = format!("{what} must have {side} {items}, as `n` says, but it has {}", parts.len());
        return Err(list.problem(message, "here"));
    }
    Ok(parts.into_iter().map(|part| list.part(part.get())).collect())
}

fn with_example(problem: Problem) -> Problem {
    problem.hint(r#"write {"n": 2, "start": [[1, 2], [0, 3]], "goal": [[1, 2], [3, 0]]}"#)
}
