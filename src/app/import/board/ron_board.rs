//! A board for any puzzle, in RON: `(params: {"n": 3}, start: "R R _ B B", goal: "B B _ R R")`.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::contents::{Contents, exact_picture};
use super::lines::Snippet;
use crate::app::record::data::{check_version, read_ron};
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::quote;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
pub struct RonBoard {
    pub version: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "named_numbers")]
    pub params: BTreeMap<String, i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Picture>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "named_numbers")]
    pub counters: BTreeMap<String, i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a picture is a string, a list of strings, or a list of lists of cells")]
pub enum Picture {
    Text(String),
    Rows(Vec<String>),
    Cells(Vec<Vec<Cell>>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Cell {
    Number(i64),
    Symbol(String),
}

/// Read first and alone, since a later version may have other fields.
#[derive(Deserialize)]
#[serde(rename = "Board")]
struct Heading {
    version: Option<u64>,
}

/// Whether RON begins at the first of these lines. A title may have a bracket too, but no field after it.
pub fn begins(lines: &[Snippet]) -> bool {
    let opening = lines.iter().take(3).flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let opening: String = opening.take(40).collect();
    let fields = opening.strip_prefix("Board").unwrap_or(&opening).strip_prefix('(');
    let is_field = |text: &str| text.trim_start_matches(char::is_alphabetic).starts_with([':', '/']);
    fields.is_some_and(is_field) || opening.starts_with("#![") || opening.starts_with("/*")
}

pub fn read(source: &Arc<SourceText>) -> Result<Contents, Error> {
    if let Some(version) = read_ron::<Heading>(source)?.version {
        check_version(source, version)?;
    }
    let RonBoard { params, start, goal, counters, .. } = read_ron(source)?;
    if params.is_empty() && start.is_none() && goal.is_none() && counters.is_empty() {
        return Err(Problem::new(format!(
            "{} gives no `params`, `start`, `goal` or `counters`",
            source.name
        ))
        .into());
    }
    Ok(Contents {
        params,
        counters,
        start: start.map(Picture::into_text),
        goal: goal.map(Picture::into_text),
        ..Contents::default()
    })
}

impl Picture {
    fn into_text(self) -> String {
        let spell = |cell: &Cell, spaced: bool| match cell {
            Cell::Number(number) => quote(&number.to_string(), spaced).into_owned(),
            Cell::Symbol(sign) if sign == "?" || sign == "-" => sign.clone(),
            Cell::Symbol(name) => quote(name, spaced).into_owned(),
        };
        match self {
            Self::Text(text) => text.lines().filter(|row| !row.trim().is_empty()).join("/"),
            Self::Rows(rows) => exact_picture(rows.into_iter()),
            Self::Cells(rows) => {
                let spaced = rows.iter().any(|row| row.len() > 1);
                exact_picture(rows.iter().map(|row| row.iter().map(|cell| spell(cell, spaced)).join(" ")))
            }
        }
    }
}

/// Takes `(n: 3)` as well as `{"n": 3}`.
fn named_numbers<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, i64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = r#"write names with whole numbers, as in {"n": 3}"#)]
    enum Named {
        Numbers(BTreeMap<String, i64>),
    }
    Named::deserialize(deserializer).map(|Named::Numbers(numbers)| numbers)
}
