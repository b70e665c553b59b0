//! Reads a pack of levels for a rule file. The rule file says which characters a level can hold, and how large it is.

use super::compiler::Compiler;
use super::level::Level;
use super::level_data::LevelData;
use super::names::Names;
use super::parsed_file::ParsedFile;
use super::quota::Quota;
use crate::language::error::{Error, Problem, SourceText};
use crate::language::syntax::tree::{Form, Glyph, Loop, Member, Position, Rule, Set};
use crate::language::syntax::{Alphabet, OwnBoard, split_pack};
use itertools::Itertools;
use std::sync::Arc;

impl ParsedFile<'_> {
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
        let is_any_square = is_fixed && self.has_open_side(params);
        let cell_count = board.cell_count();
        Some(OwnBoard { width: board.width, height: board.height, cell_count, is_fixed, is_any_square })
    }

    /// Whether both sides of the board are one param, which the rules read and `params` leave open.
    fn has_open_side(&self, params: &[(String, i64)]) -> bool {
        let sides = self.file.board.iter().flat_map(|board| &board.size).map(|side| &side.form);
        let Some((&Form::Name(across), &Form::Name(down))) = sides.collect_tuple() else { return false };
        across == down && self.params_in_rules.contains(across) && params.iter().all(|(set, _)| set != across)
    }

    /// All that the file writes for a cell. A file with no board of its own need not mention its walls.
    fn spellings(&self) -> impl Iterator<Item = &str> {
        let file = &self.file;
        let aliased = file.aliases.iter().flat_map(|alias| alias.spellings.iter().chain([&alias.symbol]));
        let started = file.start.iter().flat_map(Position::symbols).chain(&self.level_symbols);
        let named = file.lets.iter().flat_map(|naming| &naming.set).flat_map(spellings_in);
        let wall = (file.start.is_none() && self.levels.is_empty()).then_some("#");
        let in_rules = file.rules_and_steps().flat_map(spellings_of);
        aliased.chain(started).map(|symbol| symbol.text).chain(named).chain(in_rules).chain(wall)
    }
}

/// Of a range, it gives the digits that may lie between the bounds.
fn spellings_in<'s>(set: &Set<'s>) -> Vec<&'s str> {
    const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let mut spellings = set.symbols().map(|symbol| symbol.text).collect_vec();
    for member in &set.members {
        let Member::Range(bounds) = member else { continue };
        let [first, last] = bounds.each_ref().map(|bound| match bound.form {
            Form::Number(number) => Some(number),
            _ => None,
        });
        let range = first.unwrap_or(0)..=last.unwrap_or(9);
        spellings
            .extend((0..).zip(DIGITS).filter(|(number, _)| range.contains(number)).map(|(_, digit)| digit));
    }
    spellings
}

fn spellings_of<'r, 's>(rule: &'r Rule<'s>) -> impl Iterator<Item = &'s str> + use<'r, 's> {
    let sides = rule.rewrite.iter().flat_map(|rewrite| std::iter::once(&rewrite.left).chain(&rewrite.right));
    let glyphs = sides
        .flat_map(|side| side.cells())
        .map(|cell| &cell.glyph)
        .chain(rule.slide().map(|(piece, ..)| piece));
    let listed =
        rule.loops.iter().filter_map(|each| if let Loop::List(_, set) = each { Some(set) } else { None });
    let in_glyph = |glyph: &Glyph<'s>| match glyph {
        Glyph::Set(set) => spellings_in(set),
        Glyph::Symbol(symbol) => vec![symbol.text],
        _ => Vec::new(),
    };
    glyphs.flat_map(in_glyph).chain(listed.flat_map(spellings_in))
}
