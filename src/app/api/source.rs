//! A puzzle as a page sends it with each question: the editor's text, and the choices made in Set up.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::opening::{Opening, file_name};
use crate::language::compile::{Level, Rulebook};
use crate::language::error::{Problem, SourceText};

/// The name of the editor's text, which is also the title of a file that gives none.
pub const EDITOR_FILE: &str = "Untitled";

/// The page ends a drawn start with this if it has no fixed marks. Any other such start gets those of its level.
pub const WITHOUT_MARKS: &str = " // without marks";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Source {
    pub text: String,
    pub setup: PageSetup,
}

/// A set-up whose numbers are strings, as the page's inputs hold them. Drafts and links store it.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Setup"))]
pub struct PageSetup {
    #[cfg_attr(test, ts(type = r#"Record<string, string>"#))]
    pub params: BTreeMap<String, String>,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// Counted from 1. It is left out for the default, so that one puzzle has one set-up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub level: Option<usize>,
    /// The name of the served pack whose levels stand in for the file's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pack: Option<String>,
}

impl PageSetup {
    /// The same params, on a level of the rule file as it is written.
    pub fn on_own_level(self, number: usize) -> Self {
        Self { params: self.params, level: Some(number), ..Self::default() }
    }

    /// Whether the start and the goal are written in the rule file already.
    pub fn has_board_of_file(&self) -> bool {
        self.start.is_none() && self.goal.is_none() && self.pack.is_none()
    }
}

impl From<&Opening> for PageSetup {
    fn from(opening: &Opening) -> Self {
        let (setup, pack) = (&opening.setup, opening.pack());
        let params = setup.params.iter().map(|(name, value)| (name.clone(), value.to_string())).collect();
        let first_is_default = || {
            pack.is_some() || Rulebook::parse(&opening.rules).is_ok_and(|book| book.default_level().is_some())
        };
        Self {
            params,
            start: setup.start.clone(),
            goal: setup.goal.clone(),
            level: setup
                .level
                .as_ref()
                .map(Level::number)
                .filter(|&number| number > 1 || !first_is_default()),
            pack: pack.map(|pack| file_name(pack)),
        }
    }
}

impl Source {
    pub fn rules(&self) -> Arc<SourceText> {
        Arc::new(SourceText::new(EDITOR_FILE, &self.text))
    }

    pub fn params(&self) -> Result<Vec<(String, i64)>, Problem> {
        let param = |(name, value): (&String, &String)| match value.parse() {
            Ok(value) => Ok((name.clone(), value)),
            Err(_) => Err(Problem::new(format!("`{name:.60}` must be a whole number that fits in 64 bits"))),
        };
        self.setup.params.iter().map(param).collect()
    }

    /// Whether both have the same levels. Params can change the size of the board, and so how a pack is read.
    pub fn has_levels_of(&self, other: &Self) -> bool {
        let (own, others) = (&self.setup, &other.setup);
        self.text == other.text
            && own.pack == others.pack
            && (own.pack.is_none() || own.params == others.params)
    }
}
