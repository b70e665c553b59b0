//! A whole rule file, as the statements that could be read and those that could not.

use super::{
    Alias, Board, Counter, Definition, Expectation, GoalLine, Graph, Let, List, LookLine, Map, Name, Never,
    Position, Rule, Stage, Table,
};
use crate::language::error::Problem;
use crate::language::model::Span;
use crate::language::syntax::level_text::LevelText;

/// The statements that could be read, by kind and in file order.
#[derive(Default)]
pub struct File<'s> {
    pub title: Option<&'s str>,
    pub params: Vec<Definition<'s>>,
    pub lets: Vec<Let<'s>>,
    pub board: Option<Board<'s>>,
    pub aliases: Vec<Alias<'s>>,
    pub counters: Vec<Counter<'s>>,
    pub start: Option<Position<'s>>,
    pub goals: Vec<GoalLine<'s>>,
    pub rules: Vec<Rule<'s>>,
    /// Those that run after every rule.
    pub stages: Vec<Stage<'s>>,
    pub nevers: Vec<Never<'s>>,
    pub maps: Vec<Map<'s>>,
    pub lists: Vec<List<'s>>,
    pub tables: Vec<Table<'s>>,
    pub heuristics: Vec<Definition<'s>>,
    pub expectations: Vec<Expectation<'s>>,
    pub looks: Vec<LookLine<'s>>,
    pub levels: Vec<LevelText>,
    /// The keyword and the name of each map, list and table that its levels have, where that first stands.
    pub level_data: Vec<(&'static str, Name<'s>)>,
    /// It holds the start and the goals, if the file has one.
    pub graph: Option<Graph<'s>>,
    pub unread: Vec<Unread<'s>>,
    /// Where each statement lies, whether it could be read or not.
    pub statements: Vec<Span>,
}

/// A statement that could not be read.
pub struct Unread<'s> {
    /// The keyword that it has, or was meant to have. `//` for a would-be comment.
    pub keyword: Option<&'static str>,
    pub text: &'s str,
    pub offset: usize,
    pub problem: Problem,
}

impl<'s> File<'s> {
    /// Its rules, and then the steps of all its follow-ups.
    pub fn rules_and_steps(&self) -> impl Iterator<Item = &Rule<'s>> {
        let stages = self.rules.iter().flat_map(|rule| &rule.stages).chain(&self.stages);
        self.rules.iter().chain(stages.flat_map(|stage| &stage.steps).map(|step| &step.rule))
    }

    /// Each mark that a right side names, and whether it lays the mark.
    pub fn written_marks(&self) -> impl Iterator<Item = (&Name<'s>, bool)> {
        let sides = self.rules_and_steps().filter_map(|rule| rule.rewrite.as_ref()?.right.as_ref());
        sides.flat_map(|side| side.cells()).flat_map(|cell| cell.named_marks())
    }

    /// Each declaration of a mark: by an alias, and then by a right side that lays it.
    pub fn declared_marks(&self) -> impl Iterator<Item = &Name<'s>> {
        let laid = self.written_marks().filter(|(_, is_laid)| *is_laid).map(|(name, _)| name);
        self.aliases.iter().filter_map(|alias| alias.mark.as_ref()).chain(laid)
    }

    /// The keyword and the name of each of its statements that a level can replace.
    pub fn replaceable(&self) -> impl Iterator<Item = (&'static str, &Name<'s>)> {
        (self.params.iter().map(|param| ("param", &param.name)))
            .chain(self.counters.iter().map(|counter| ("counter", &counter.name)))
            .chain(self.maps.iter().map(|map| ("map", &map.name)))
            .chain(self.lists.iter().map(|list| ("list", &list.name)))
            .chain(self.tables.iter().map(|table| ("table", &table.name)))
    }

    /// With `alias ' ' = _`, each character of a level is a cell.
    pub fn spaces_are_cells(&self) -> bool {
        let for_blank = self.aliases.iter().filter(|alias| alias.symbol.text == "_" && alias.mark.is_none());
        for_blank.flat_map(|alias| &alias.spellings).any(|spelling| spelling.text == " ")
    }
}
