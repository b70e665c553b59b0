//! The levels that a page can choose from: those of its rule file, or those of the pack that is served and then any
//! that were added to the rules.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::source::Source;
use crate::app::view::watch::scene::LevelView;
use crate::language::compile::Level;
use crate::language::error::{Error, Problem, plural};
use crate::language::syntax::{self, LevelText};

/// A page is sent the titles of this many levels, around the one that it shows.
const TITLES_SENT: usize = 200;

#[derive(Clone)]
pub struct LevelList {
    pub levels: Arc<[Level]>,
    /// The file has a `start`, which is solved unless a level is chosen.
    pub has_start: bool,
    /// Those of the last levels, which are the rule file's. A pack cannot be edited, so its levels have none.
    pub identities: Vec<LevelIdentity>,
    /// A checksum of the pack that is served, since its file may have been edited since a page last saw its name.
    pub pack_checksum: Option<u32>,
}

/// What a page knows a level by when an edit has changed its number.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LevelIdentity {
    title: Option<String>,
    picture: String,
}

impl LevelIdentity {
    pub fn all_in(text: &str) -> Result<Vec<Self>, Error> {
        let identity = |level: &LevelText| Self {
            title: level.title.clone(),
            picture: level.rows.iter().map(|row| text[row.clone()].trim()).join("/"),
        };
        Ok(syntax::parse(text)?.levels.iter().map(identity).collect())
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Levels"))]
pub struct LevelListView {
    count: usize,
    has_start: bool,
    /// The levels around the chosen one.
    near: Vec<LevelView>,
    /// How many come before those. A level that was added behind a pack has another number in its own file.
    skipped: usize,
    identities: Vec<LevelIdentity>,
    pack_checksum: Option<u32>,
}

impl LevelList {
    /// The level that the page has chosen. `None` stands for the rule file's default.
    pub fn choose(&self, source: &Source) -> Result<Option<Level>, Problem> {
        let number = match source.setup.level {
            Some(number) => number,
            None if source.setup.pack.is_some() => 1,
            None => return Ok(None),
        };
        let Some(level) = number.checked_sub(1).and_then(|index| self.levels.get(index)) else {
            let has = plural(self.levels.len(), "level");
            return Err(
                Problem::new(format!("there is no level {number}")).hint(format!("the file has {has}"))
            );
        };
        Ok(Some(level.clone()))
    }

    pub fn view_around(&self, chosen: Option<usize>) -> LevelListView {
        let count = self.levels.len();
        let first =
            chosen.unwrap_or(0).saturating_sub(TITLES_SENT / 2).min(count.saturating_sub(TITLES_SENT));
        let near = self.levels[first..].iter().take(TITLES_SENT).map(LevelView::new).collect();
        LevelListView {
            count,
            has_start: self.has_start,
            near,
            skipped: first,
            identities: self.identities.clone(),
            pack_checksum: self.pack_checksum,
        }
    }
}
