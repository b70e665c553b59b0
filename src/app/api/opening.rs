//! The puzzle that a page opens with: the one that the command line named, or else a bundled one.

use std::path::Path;
use std::sync::Arc;

use crate::language::compile::{Level, Setup};
use crate::language::error::SourceText;
use crate::language::gallery;

/// The bundled puzzle that a browser is shown on its first visit.
pub const FIRST_PUZZLE: &str = "triangle";

pub struct Opening {
    pub rules: Arc<SourceText>,
    pub setup: Setup,
    /// Whether the command line named it. If not, a page prefers whatever it showed last.
    pub was_asked: bool,
}

impl Opening {
    /// The bundled first puzzle, for a page that is given no other.
    pub fn first() -> Self {
        let text = gallery::find(FIRST_PUZZLE).expect("it is bundled");
        let rules = Arc::new(SourceText::new(&format!("{FIRST_PUZZLE}.pz"), text));
        Self { rules, setup: Setup::default(), was_asked: false }
    }

    /// The pack that the level is from, if it is not from the rule file. A page offers the pack's levels instead.
    pub(super) fn pack(&self) -> Option<&Arc<SourceText>> {
        self.setup.level.as_ref().map(Level::source).filter(|source| !Arc::ptr_eq(source, &self.rules))
    }
}

/// A file's name without its folders, which a page must not see.
pub fn file_name(source: &SourceText) -> String {
    Path::new(&source.name).file_name().unwrap_or_default().to_string_lossy().into_owned()
}
