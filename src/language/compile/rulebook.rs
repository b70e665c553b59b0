//! A rule file that is parsed once, and can then be laid out on many levels.

use std::fmt;
use std::sync::Arc;

use super::level::Level;
use super::parsed_file::ParsedFile;
use super::setup::Setup;
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Model;

self_cell::self_cell!(
    /// A text together with the syntax tree that borrows from it.
    struct TextAndTree {
        owner: Arc<SourceText>,
        #[covariant]
        dependent: ParsedFile,
    }
);

/// Cheap to clone.
#[derive(Clone)]
pub struct Rulebook(Arc<TextAndTree>);

impl Rulebook {
    /// What is wrong with single statements or levels is reported when they are compiled.
    pub fn parse(source: &Arc<SourceText>) -> Result<Self, Error> {
        Ok(Self(Arc::new(TextAndTree::try_new(source.clone(), |source| ParsedFile::parse(source))?)))
    }

    pub(super) fn parsed(&self) -> &ParsedFile<'_> {
        self.0.borrow_dependent()
    }

    pub fn source(&self) -> &Arc<SourceText> {
        self.0.borrow_owner()
    }

    /// The file's own.
    pub fn levels(&self) -> &Arc<[Level]> {
        &self.parsed().levels
    }

    /// The level that is solved unless another is chosen. There is none if the file has a `start`.
    pub fn default_level(&self) -> Option<&Level> {
        self.parsed().default_level()
    }

    /// The model, and warnings about it.
    pub fn compile(&self, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
        self.parsed().compile(setup)
    }

    /// The levels of a pack that is written for these rules. `params` may change the file's own board.
    pub fn read_pack(&self, pack: &Arc<SourceText>, params: &[(String, i64)]) -> Result<Vec<Level>, Error> {
        self.parsed().read_pack(pack, params)
    }

    /// The file's title, or else its name.
    #[cfg(feature = "fronts")]
    pub fn title(&self) -> &str {
        self.parsed().file.title.unwrap_or(&self.source().name)
    }

    /// Whether each character of a level is a cell.
    #[cfg(feature = "fronts")]
    pub fn spaces_are_cells(&self) -> bool {
        self.parsed().file.spaces_are_cells()
    }

    /// The moves that a level's pack gives for it.
    #[cfg(feature = "cli")]
    pub fn solutions_of(level: &Level) -> impl Iterator<Item = &str> {
        level.text.solutions.iter().map(|span| &level.source.text[span.clone()])
    }

    /// Whether a level has a shape or a statement that only the reader of packs takes.
    #[cfg(feature = "cli")]
    pub fn is_more_than_a_picture(level: &Level) -> bool {
        level.text.notation != crate::language::syntax::Notation::Typed
            || !level.text.goals.is_empty()
            || !level.text.data.is_empty()
    }
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rules of {}", self.source().name)
    }
}
