//! The model itself: everything that a rule file says, for one start.

use super::{
    Appearances, Board, Condition, Description, Expr, FollowUps, GameLevel, Graph, Map, MarkId, Marks, Move,
    MoveId, Moves, Nevers, Point, Rule, Source, Span, State, Symbols, Test, Value, Var, Write,
};
use crate::language::error::{Problem, grouped};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// No more moves than this are ever written out.
pub const MAX_MOVES: usize = 1_000_000;

/// A compiled puzzle. It is cheap to clone, so that many starts can share one set of moves.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
pub struct Model {
    pub title: Option<String>,
    pub params: Vec<(String, i64)>,
    pub board: Arc<Board>,
    pub symbols: Arc<Symbols>,
    pub counters: Vec<Counter>,
    /// In file order.
    pub maps: Vec<Arc<Map>>,
    pub rules: Arc<[Rule]>,
    /// In the order that the language defines.
    pub moves: Moves,
    pub follow_ups: Arc<FollowUps>,
    pub marks: Arc<Marks>,
    pub looks: Arc<Appearances>,
    pub start: State,
    /// A state is a goal if it meets any one of these.
    pub goals: Arc<[Goal]>,
    /// A goal is `sorted`, so it holds only for starts with the same symbols.
    pub has_sorted_goal: bool,
    /// The symbols of each piece that a `slide` takes from the start, even if the piece has no room to move.
    pub sliding_pieces: Arc<[Vec<Value>]>,
    /// The moves were made for the start's own symbols or pieces, so another start must be compiled anew.
    pub is_tailored: bool,
    pub nevers: Nevers,
    /// The file's other `never`s. No move can make one true, so only a start is checked against them.
    pub start_nevers: Nevers,
    pub heuristics: Vec<Estimate>,
    pub expectations: Vec<Expectation>,
    pub missing_cells: Vec<MissingCell>,
    /// The board is one row or one column, in a puzzle of several, so its picture must end with `/`.
    pub is_flat: bool,
    /// How the start and the goal were read, wherever that could surprise.
    pub notes: Vec<String>,
    /// The file's `graph`. The board is then one cell, which holds the node.
    pub graph: Option<Arc<Graph>>,
}

/// A place that a goal needs, and that the board lacks.
#[derive(Clone, Debug)]
pub struct MissingCell {
    /// Its position in [`Model::goals`].
    pub goal: usize,
    pub lack: Missing,
    /// It is not just the corner of a rectangle that has other cells.
    pub is_whole_place: bool,
    /// Empty for a goal from outside the file.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Missing {
    Cell(Point),
    /// No cell has the mark with this name.
    Mark(String),
    /// The goal's pattern fits nowhere on the board.
    Room,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub name: String,
    pub range: RangeInclusive<i64>,
}

/// A picture has only tests, and `goal when` has only a condition. A pattern, at one place, can have both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Ascending by variable.
    pub tests: Vec<Test>,
    pub condition: Condition,
    pub words: Option<Arc<Description>>,
    /// Empty for a goal from outside the file.
    pub span: Span,
}

/// An author's `heuristic`.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub name: String,
    pub value: Expr,
    pub span: Span,
}

/// An `expect` line.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
pub struct Expectation {
    pub fact: Fact,
    /// In decimal without leading zeros, since counts of solutions outgrow any machine word.
    /// Empty for `unsolvable`.
    pub number: String,
    /// From 1, among the file's own.
    pub level: Option<usize>,
    pub params: Vec<(String, i64)>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Moves,
    Cost,
    States,
    GoalStates,
    Solutions,
    ShortestSolutions,
    Depth,
    Unsolvable,
}

impl Model {
    /// Whether the two share their moves, goals and `never`s, and so differ at most in their starts.
    pub fn has_rules_of(&self, other: &Self) -> bool {
        self.moves.is_same_as(&other.moves)
            && Arc::ptr_eq(&self.follow_ups, &other.follow_ups)
            && Arc::ptr_eq(&self.goals, &other.goals)
            && self.nevers.is_clone_of(&other.nevers)
    }

    /// Refuses a lifted puzzle whose moves are too many to write out.
    pub fn require_ground_moves(&self) -> Result<(), Problem> {
        if self.rewrite_count() <= MAX_MOVES {
            return Ok(());
        }
        let (count, limit) = (grouped(self.rewrite_count()), grouped(MAX_MOVES));
        Err(Problem::new(format!(
            "this needs all {count} moves written out, and the limit for that is {limit}"
        ))
        .hint("on so large a board, use `solve`, `explore`, `verify` or `check`, without a trace, a graph, a page or a count of solutions"))
    }

    /// The level, if the puzzle is a PuzzleScript game.
    pub fn game(&self) -> Option<&GameLevel> {
        self.follow_ups.game.as_deref()
    }

    pub fn cell_count(&self) -> usize {
        self.board.cell_count()
    }

    /// The variables that are cells. They come before all others.
    pub fn cells(&self) -> Range<Var> {
        0..self.cell_count()
    }

    /// Whether the variable holds a symbol. Any other holds a number.
    pub fn is_cell(&self, var: Var) -> bool {
        var < self.cell_count()
    }

    pub fn var_count(&self) -> usize {
        self.start.values.len()
    }

    /// The variables that hold numbers: the counters, and then the changing marks.
    pub fn number_variables(&self) -> Range<Var> {
        self.cell_count()..self.var_count()
    }

    /// The variables of the changing marks. Each mark has one for each cell.
    pub fn mark_variables(&self) -> Range<Var> {
        self.cell_count() + self.counters.len()..self.var_count()
    }

    /// The variable that says whether a mark lies in a cell, unless the mark is fixed.
    pub fn mark_variable(&self, mark: MarkId, cell: Var) -> Option<Var> {
        let layer = self.marks.changing.iter().position(|&changing| changing == mark)?;
        Some(self.mark_variables().start + layer * self.cell_count() + cell)
    }

    /// The changing mark and the cell behind a variable, if it is one of those.
    pub fn mark_of(&self, var: Var) -> Option<(MarkId, Var)> {
        let index = var.checked_sub(self.mark_variables().start)?;
        Some((self.marks.changing[index / self.cell_count()], index % self.cell_count()))
    }

    /// The cell that a variable belongs to. A counter belongs to none.
    #[cfg(feature = "fronts")]
    pub fn cell_of(&self, var: Var) -> Option<Var> {
        if self.is_cell(var) { Some(var) } else { self.mark_of(var).map(|(_, cell)| cell) }
    }

    /// The changing marks that lie in a cell, in the order of their names.
    pub fn changing_marks_at(&self, state: &State, cell: Var) -> impl Iterator<Item = MarkId> {
        let variables = self.mark_variables().skip(cell).step_by(self.cell_count());
        self.marks
            .changing
            .iter()
            .zip(variables)
            .filter(|(_, var)| state.values[*var] == 1)
            .map(|(&mark, _)| mark)
    }

    /// The values that a variable may hold, unless it is a cell.
    pub fn range_of(&self, var: Var) -> Option<RangeInclusive<i64>> {
        if self.is_cell(var) {
            return None;
        }
        Some(self.counter(var).map_or(0..=1, |counter| counter.range.clone()))
    }

    /// How a rule file would read a variable that holds a number: `fuel`, or `snow(2, 1)`.
    pub fn number_name(&self, var: Var) -> String {
        match self.mark_of(var) {
            Some((mark, cell)) => {
                let (x, y) = self.board.point(cell);
                format!("{}({x}, {y})", self.marks.names[mark])
            }
            None => self.counters[var - self.cell_count()].name.clone(),
        }
    }

    /// The counter behind a variable, if it is one.
    pub fn counter(&self, var: Var) -> Option<&Counter> {
        self.counters.get(var.checked_sub(self.cell_count())?)
    }

    /// The writes of a move that put symbols in cells.
    pub fn cell_writes<'a>(&'a self, the_move: &'a Move) -> impl Iterator<Item = &'a Write> {
        the_move.writes.iter().filter(|write| self.is_cell(write.var))
    }

    /// The start without its *givens*, which are the symbols that a move could have written in a blank.
    pub fn start_without_givens(&self) -> State {
        let mut state = self.start.clone();
        let Some(blank) = self.symbols.blank() else { return state };
        let writes = self.moves.iter().flat_map(|each| self.cell_writes(each));
        for write in writes.filter(|write| write.source == Source::Constant(self.start.values[write.var])) {
            state.values[write.var] = blank;
        }
        state
    }

    /// The name of a rule or of a step, by the number that a label gives it.
    pub fn rule_name(&self, rule: usize) -> &str {
        &self
            .rules
            .iter()
            .chain(&self.follow_ups.written)
            .nth(rule)
            .expect("a label names a rule or a step")
            .name
    }

    pub fn rule_of(&self, id: MoveId) -> &Rule {
        &self.rules[self.moves.placed(id).prototype.label.rule]
    }
}
