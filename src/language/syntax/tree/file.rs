//! A whole rule file, as the statements that could be read and those that could not.

use super::{
    Alias, Board, Counter, Definition, Expectation, GoalLine, Graph, Let, LookLine, Map, Never, Position,
    Rule, Stage, Table,
};
use crate::language::error::Problem;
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
    pub tables: Vec<Table<'s>>,
    pub heuristics: Vec<Definition<'s>>,
    pub expectations: Vec<Expectation<'s>>,
    pub looks: Vec<LookLine<'s>>,
    pub levels: Vec<LevelText>,
    /// It holds the start and the goals, if the file has one.
    pub graph: Option<Graph<'s>>,
    pub unread: Vec<Unread<'s>>,
}

/// A statement that could not be read.
pub struct Unread<'s> {
    /// The keyword that it has, or was meant to have. `//` for a would-be comment.
    pub keyword: Option<&'static str>,
    pub text: &'s str,
    pub offset: usize,
    pub problem: Problem,
}

impl File<'_> {
    /// With `alias ' ' = _`, each character of a level is a cell.
    pub fn spaces_are_cells(&self) -> bool {
        let for_blank = self.aliases.iter().filter(|alias| alias.symbol.text == "_" && alias.mark.is_none());
        for_blank.flat_map(|alias| &alias.spellings).any(|spelling| spelling.text == " ")
    }
}
