//! Reads a pack of levels for a rule file. The rule file says which characters a level can hold, and how large it is.

use super::compiler::Compiler;
use super::level::Level;
use super::level_data::LevelData;
use super::names::Names;
use super::quota::Quota;
use super::rulebook::Rulebook;
use crate::language::error::{Error, Problem, SourceText};
use crate::language::syntax::tree::{Loop, Position, Rule, Symbol};
use crate::language::syntax::{Alphabet, OwnBoard, split_pack};
use itertools::Itertools;
use std::sync::Arc;

impl Rulebook<'_> {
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

    /// The file's own board, if that has several rows.
    fn board(&self, params: &[(String, i64)]) -> Option<OwnBoard> {
        let (names, _) = Names::declare_all(&self.file);
        let quota = Quota::default();
        let shape = self.shape(None)?;
        let mut compiler = Compiler::new(self, &names, &quota, Some(shape));
        compiler.params(params, &LevelData::default()).ok()?;
        let board = compiler.own_board(shape).filter(|board| board.height > 1)?;
        let is_fixed = shape.is_rectangular() && matches!(compiler.stated_size(), Ok(Some(_)));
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
