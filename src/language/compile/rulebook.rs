//! A rule file that is parsed once, and can then be laid out on many levels.

use std::sync::Arc;

use foldhash::HashSet;
use itertools::Itertools;

use super::Level;
use super::bounds::{first_gap, ruling_params, words};
use super::compiler::Compiler;
use super::level_data::LevelData;
use super::names::Names;
use super::quota::Quota;
use super::recovery::past_first_indent;
use crate::language::error::{Error, Problem, SourceText};
use crate::language::model::Shape;
use crate::language::syntax;
use crate::language::syntax::tree::{File, Loop, Position, Rule, Symbol};
use crate::language::syntax::{Alphabet, OwnBoard, split_pack};

pub struct Rulebook<'s> {
    pub source: &'s Arc<SourceText>,
    /// The file's own.
    pub levels: Arc<[Level]>,
    pub(super) file: File<'s>,
    /// Each symbol that its levels hold, where it first stands.
    pub(super) level_symbols: Vec<Symbol<'s>>,
    /// The words of its levels' statements, which may be the only use of a name.
    pub(super) level_words: HashSet<&'s str>,
    pub(super) ruling_params: HashSet<&'s str>,
    /// Whether its start or one of its levels has a gap.
    pub(super) has_gaps: bool,
    pub(super) has_tall_level: bool,
}

impl<'s> Rulebook<'s> {
    /// What is wrong with single statements or levels is reported when they are compiled.
    pub fn parse(source: &'s Arc<SourceText>) -> Result<Self, Error> {
        let text = &*source.text;
        let mut file = syntax::parse(text)
            .map_err(|problem| Error::in_source(source, past_first_indent(source, problem)))?;
        let texts = std::mem::take(&mut file.levels);
        let mut level_symbols = Vec::new();
        let mut known = HashSet::default();
        let mut has_tall_level = false;
        let mut has_gaps = file.start.as_ref().and_then(first_gap).is_some();
        for start in texts.iter().filter_map(|level| level.start(text).ok()) {
            level_symbols.extend(start.symbols().filter(|symbol| known.insert(symbol.text)).cloned());
            has_tall_level |= is_tall(&start);
            has_gaps |= first_gap(&start).is_some();
        }
        let statements = texts.iter().flat_map(|level| level.goals.iter().chain(&level.data));
        let level_words = statements.flat_map(|span| words(&text[span.clone()])).collect();
        Ok(Self {
            source,
            levels: Level::list(source, texts).into(),
            ruling_params: ruling_params(&file, text),
            file,
            has_gaps,
            level_symbols,
            level_words,
            has_tall_level,
        })
    }

    /// The level that is solved unless another is chosen. There is none if the file has a `start`.
    pub fn default_level(&self) -> Option<&Level> {
        self.levels.first().filter(|_| self.file.start.is_none())
    }

    /// The file's title, or else its name.
    #[cfg(feature = "fronts")]
    pub fn title(&self) -> &str {
        self.file.title.unwrap_or(&self.source.name)
    }

    /// Whether each character of a level is a cell.
    #[cfg(feature = "fronts")]
    pub fn spaces_are_cells(&self) -> bool {
        self.file.spaces_are_cells()
    }

    /// The levels of a pack that is written for these rules. `params` may change the file's own board.
    pub fn read_pack(&self, pack: &Arc<SourceText>, params: &[(String, i64)]) -> Result<Vec<Level>, Error> {
        if self.file.graph.is_some() {
            return Err(super::graph::no_levels().into());
        }
        let starts = self.levels.iter().filter_map(|level| level.text.start(&self.source.text).ok());
        let alphabet = Alphabet::new(&self.file, &self.spellings().collect_vec(), starts, self.board(params));
        let texts = split_pack(&pack.text, &alphabet).map_err(|problem| {
            Error::from(Problem { message: format!("{}: {}", pack.name, problem.message), ..problem })
        })?;
        Ok(Level::list(pack, texts))
    }

    /// The moves that a level's pack gives for it.
    #[cfg(feature = "cli")]
    pub fn solutions_of(level: &Level) -> impl Iterator<Item = &str> {
        level.text.solutions.iter().map(|span| &level.source.text[span.clone()])
    }

    /// Whether a level has a shape or a statement that only the reader of packs takes.
    #[cfg(feature = "cli")]
    pub fn is_more_than_a_picture(level: &Level) -> bool {
        level.text.notation != syntax::Notation::Typed
            || !level.text.goals.is_empty()
            || !level.text.data.is_empty()
    }

    /// `None` for a puzzle of counters alone. `given` is a start that replaces the file's.
    pub(super) fn shape(&self, given: Option<&Position>) -> Option<Shape> {
        let starts = || self.file.start.iter().chain(given);
        let implied = if self.has_tall_level || starts().any(is_tall) { Shape::Grid } else { Shape::Line };
        let has_start = starts().next().is_some() || !self.levels.is_empty();
        self.file.board.as_ref().map(|board| board.shape).or(has_start.then_some(implied))
    }

    /// The file's own board, if that has several rows.
    fn board(&self, params: &[(String, i64)]) -> Option<OwnBoard> {
        let (names, _) = Names::declare_all(&self.file);
        let quota = Quota::default();
        let shape = self.shape(None)?;
        let mut compiler = Compiler::new(self, &names, &quota, Some(shape));
        compiler.params(params, &LevelData::default()).ok()?;
        let board = compiler.own_board(shape).filter(|board| board.height > 1)?;
        let is_fixed = shape != Shape::Triangle && matches!(compiler.stated_size(), Ok(Some(_)));
        Some(OwnBoard { width: board.width, height: board.height, cell_count: board.cell_count(), is_fixed })
    }

    /// All that the file writes for a cell. A file with no board of its own need not mention its walls.
    fn spellings(&self) -> impl Iterator<Item = &str> {
        let file = &self.file;
        let aliased = file.aliases.iter().flat_map(|alias| alias.spellings.iter().chain([&alias.symbol]));
        let started = file.start.iter().flat_map(Position::symbols).chain(&self.level_symbols);
        let named = file.lets.iter().flat_map(|naming| &naming.set).flat_map(|set| set.symbols());
        let stages = file.rules.iter().flat_map(|rule| &rule.stages).chain(&file.stages);
        let rules = file.rules.iter().chain(stages.flat_map(|stage| &stage.steps).map(|step| &step.rule));
        let wall = (file.start.is_none() && self.levels.is_empty()).then_some("#");
        aliased
            .chain(started)
            .chain(named)
            .chain(rules.flat_map(symbols_of))
            .map(|symbol| symbol.text)
            .chain(wall)
    }
}

fn is_tall(start: &Position) -> bool {
    matches!(start, Position::Drawn(picture) if picture.rows.len() > 1)
}

fn symbols_of<'r, 's>(rule: &'r Rule<'s>) -> impl Iterator<Item = &'r Symbol<'s>> {
    let sides = rule.rewrite.iter().flat_map(|rewrite| std::iter::once(&rewrite.left).chain(&rewrite.right));
    let glyphs = sides
        .flat_map(|side| side.cells())
        .map(|cell| &cell.glyph)
        .chain(rule.slide().map(|(piece, ..)| piece));
    let listed =
        rule.loops.iter().filter_map(|each| if let Loop::List(_, set) = each { Some(set) } else { None });
    glyphs.flat_map(|glyph| glyph.symbols()).chain(listed.flat_map(|set| set.symbols()))
}
