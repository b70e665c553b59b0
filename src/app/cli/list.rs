//! `rulesolve list`: compiles each bundled puzzle, and lists its name, title and params.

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
}

pub fn run(format: Format) -> Result<Exit, Error> {
    let entries: Vec<Entry> = gallery::all().map(|(name, text)| describe(name, text)).try_collect()?;
    format.print(&entries, |out| {
        let mut table = Table::new(["name", "title", "params"]);
        for entry in &entries {
            let params = entry.params.iter().map(|(name, value)| format!("{name}={value}")).join(" ");
            table.push([entry.name.to_owned(), entry.title.clone(), params]);
        }
        writeln!(
            out,
            "{table}\nSolve one with `rulesolve NAME`, or copy it with `rulesolve new mine --from NAME`."
        )
    })?;
    Ok(Exit::Done)
}

fn describe(name: &'static str, text: &str) -> Result<Entry, Error> {
    let model = Puzzle::compile(name, text, &Setup::default())?.model;
    Ok(Entry {
        name,
        title: model.title.unwrap_or_default(),
        params: numbers(model.params),
        description: opening_comment(text).join(" "),
    })
}
