//! A start alone in JSON: a list of rows, as in `[[1, 2], [0, 3]]`, or of all the cells.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::contents::Context;
use super::contents::{Contents, exact_picture};
use super::lines::{Row, Snippet};
use super::picture;
use crate::app::record::data::read_json;
use crate::language::error::{Error, Problem, SourceText};

/// Whether such a list begins at the first of these lines. A title may begin with a bracket too.
pub fn begins(lines: &[Snippet]) -> bool {
    let Some(rest) = lines.first().and_then(|line| line.text.strip_prefix('[')) else { return false };
    let is_closed = lines.last().is_some_and(|line| line.text.ends_with(']'));
    let rest = rest.trim_start();
    rest.is_empty()
        || rest.starts_with('[')
        || is_closed && rest.starts_with(|c: char| c.is_ascii_digit() || c == '"')
}

pub fn read(source: &Arc<SourceText>, context: Context) -> Result<Contents, Error> {
    let file = Snippet::whole(&source.text);
    let list: &RawValue = read_json(source)?;
    let picture = draw(file.part(list.get()), context);
    picture.map(Contents::starting).map_err(|problem| Error::in_source(source, vec![problem]))
}

fn draw(list: Snippet, context: Context) -> Result<String, Problem> {
    let outer = items(list)?;
    if !outer[0].text.starts_with('[') {
        return Ok(picture::spell(&[row(list)?], None, context)?.join("/"));
    }
    let rows: Vec<Row> = outer.into_iter().map(row).try_collect()?;
    let is_tight = rows.iter().all(|row| row.cells.len() == 1);
    let spelled = picture::spell(&rows, None, context)?.into_iter();
    // A column has no spaces to show that each word is one cell.
    let is_word = |cell: &str| is_tight && cell.chars().count() > 1 && !cell.starts_with('\'');
    Ok(exact_picture(spelled.map(|row| if is_word(&row) { format!("'{row}'") } else { row })))
}

fn row(list: Snippet) -> Result<Row, Problem> {
    Ok(Row { whole: list, cells: items(list)?.into_iter().map(cell).try_collect()? })
}

fn items(list: Snippet) -> Result<Vec<Snippet>, Problem> {
    match serde_json::from_str::<Vec<&RawValue>>(list.text) {
        Ok(items) if !items.is_empty() => Ok(items.into_iter().map(|item| list.part(item.get())).collect()),
        _ => Err(list.problem("a list of cells is needed here", "here").hint("write [[1, 2], [0, 3]]")),
    }
}

fn cell(item: Snippet) -> Result<Snippet, Problem> {
    let symbol =
        item.text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).map(|text| item.part(text));
    let is_plain = |symbol: &Snippet| {
        symbol.number().is_some() || symbol.text.chars().exactly_one().is_ok_and(|c| !" /,".contains(c))
    };
    symbol.or(Some(item)).filter(is_plain).ok_or_else(|| {
        let problem = item.problem("a cell in a list is a whole number, or one character in quotes", "here");
        problem.hint(r#"write "_" for a blank; a picture or RON can hold longer symbols"#)
    })
}
