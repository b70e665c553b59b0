//! What a board file says, whatever its format.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::toggles::Toggles;
use crate::language::compile::Level;
use crate::language::model::Model;

#[derive(Default)]
pub struct Contents {
    pub params: BTreeMap<String, i64>,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// In place of a start and a goal.
    pub level: Option<Level>,
    pub counters: BTreeMap<String, i64>,
    /// What each press toggles, in a Flip game ID.
    pub toggles: Option<Toggles>,
    /// What was passed over, such as a title.
    pub notes: Vec<String>,
}

impl Contents {
    pub fn starting(start: String) -> Self {
        Self { start: Some(start), ..Self::default() }
    }
}

/// A picture from a format that states its shape. The final `/` keeps a single row or column as it is.
pub fn exact_picture(rows: impl Iterator<Item = String>) -> String {
    let rows = rows.collect_vec();
    let is_flat = rows.len() == 1 || rows.iter().all(|row| !row.contains(' '));
    rows.join("/").trim_end_matches('/').to_owned() + if is_flat { "/" } else { "" }
}

/// What a reader knows of the puzzle that a board file is for.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub model: &'a Model,
    /// Only the tiles 0, 1, 2 and so on will do, once each.
    pub needs_tiles: bool,
    /// How many levels the reader of packs finds in a text.
    pub count_levels: &'a dyn Fn(&str) -> usize,
}
