//! A rule file or a PuzzleScript game that is parsed once, and can then be laid out on many levels.

use std::fmt;
use std::sync::Arc;

use super::game_file::GameFile;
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

enum Contents {
    Rules(TextAndTree),
    Game(Box<GameFile>),
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Rulebook(Arc<Contents>);

impl Rulebook {
    /// What is wrong with single statements or levels is reported when they are compiled.
    pub fn parse(source: &Arc<SourceText>) -> Result<Self, Error> {
        Ok(Self(Arc::new(match GameFile::parse(source) {
            Some(game) => Contents::Game(Box::new(game?)),
            None => {
                Contents::Rules(TextAndTree::try_new(source.clone(), |source| ParsedFile::parse(source))?)
            }
        })))
    }

    /// `None` for a game.
    pub(super) fn parsed(&self) -> Option<&ParsedFile<'_>> {
        match &*self.0 {
            Contents::Rules(rules) => Some(rules.borrow_dependent()),
            Contents::Game(_) => None,
        }
    }

    pub fn source(&self) -> &Arc<SourceText> {
        match &*self.0 {
            Contents::Rules(rules) => rules.borrow_owner(),
            Contents::Game(file) => &file.source,
        }
    }

    /// The file's own.
    pub fn levels(&self) -> &Arc<[Level]> {
        match &*self.0 {
            Contents::Rules(rules) => &rules.borrow_dependent().levels,
            Contents::Game(file) => &file.levels,
        }
    }

    /// The level that is solved unless another is chosen. There is none if the file has a `start`.
    pub fn default_level(&self) -> Option<&Level> {
        self.parsed().map_or(self.levels().first(), ParsedFile::default_level)
    }

    /// The model, and warnings about it.
    pub fn compile(&self, setup: &Setup) -> Result<(Model, Vec<Problem>), Error> {
        match &*self.0 {
            Contents::Rules(rules) => rules.borrow_dependent().compile(setup),
            Contents::Game(file) => file.compile(setup),
        }
    }

    /// The levels of a pack that is written for these rules. `params` may change the file's own board.
    pub fn read_pack(&self, pack: &Arc<SourceText>, params: &[(String, i64)]) -> Result<Vec<Level>, Error> {
        self.parsed().ok_or_else(GameFile::takes_no_pack)?.read_pack(pack, params)
    }

    /// The file's title, or else its name.
    #[cfg(feature = "fronts")]
    pub fn title(&self) -> &str {
        let title = match &*self.0 {
            Contents::Rules(rules) => rules.borrow_dependent().file.title,
            Contents::Game(file) => file.game.title.as_deref(),
        };
        title.unwrap_or(&self.source().name)
    }

    /// Whether each character of a level is a cell.
    #[cfg(feature = "fronts")]
    pub fn spaces_are_cells(&self) -> bool {
        self.parsed().is_some_and(|parsed| parsed.file.spaces_are_cells())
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
