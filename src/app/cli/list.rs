//! `rulesolve list`: compiles each bundled puzzle, and lists its name, title and params under its group.

use itertools::Itertools;
use serde::Serialize;

use super::exit::Exit;
use super::terminal::Format;
use crate::app::puzzle::Puzzle;
use crate::app::record::result::{Numbers, numbers};
use crate::app::view::report::table::Table;
use crate::language::compile::Setup;
use crate::language::error::Error;
use crate::language::gallery;
use crate::language::syntax::opening_comment;

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: String,
    params: Numbers,
    /// The comment at the top of the file.
    description: String,
    group: &'static str,
}

pub fn run(format: Format) -> Result<Exit, Error> {
    let mut entries = Vec::new();
    for group in gallery::groups() {
        for (name, text) in group.puzzles {
            entries.push(describe(name, text, group.title)?);
        }
    }
    // A program gets them in the order of their names.
    let by_name = entries.iter().sorted_by_cached_key(|entry| entry.name).collect_vec();
    format.print(&by_name, |out| {
        for group in entries.chunk_by(|a, b| a.group == b.group) {
            let mut table = Table::new(["name", "title", "params"]);
            for entry in group {
                let params = entry.params.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
                table.push([entry.name.to_owned(), entry.title.clone(), params]);
            }
            writeln!(out, "{}\n\n{table}", group[0].group)?;
        }
        writeln!(out, "Solve one with `rulesolve NAME`, or copy it with `rulesolve new mine --from NAME`.")
    })?;
    Ok(Exit::Done)
}

fn describe(name: &'static str, text: &str, group: &'static str) -> Result<Entry, Error> {
    let model = Puzzle::compile(name, text, &Setup::default())?.model;
    Ok(Entry {
        name,
        title: model.title.unwrap_or_default(),
        params: numbers(model.params),
        description: opening_comment(text).join(" "),
        group,
    })
}
