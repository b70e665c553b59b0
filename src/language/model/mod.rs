//! The plain puzzle: variables with finite domains, ground moves, a start and goals.
//!
//! The variables are the board's cells in reading order, then the counters.

mod apply;
mod board;
mod evaluate;
mod expression;
mod follow_ups;
mod graph;
mod looks;
mod marks;
mod moves;
mod picture;
mod relax;
mod symbols;
#[cfg(any(feature = "fronts", test))]
mod telling;
mod value_set;
mod words;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub use apply::{Culprit, EvaluationError};
pub use board::{Board, Direction, Point, Shape};
pub use evaluate::{Fault, Reader};
pub use expression::{Comparison, Condition, Count, Expr, Map, Operator, Table, Term};
pub use follow_ups::{FollowUps, LoopWatch, Stage, StageId, Step};
pub use graph::{Arrow, Graph, NodeId};
pub use looks::{Colour, Figure, Look, Looks};
pub use marks::{MarkId, MarkedSpelling, Marks};
pub use moves::{Label, Move, MoveId, Source, Test, Write, next_in_cycle, test_on};
pub use symbols::{PUNCTUATION, RESERVED_WORDS, Symbols, quote};
pub use value_set::ValueSet;
pub use words::{Phrase, Words};

/// A cell or a counter.
pub type Var = usize;

/// What a variable holds: a symbol's index in [`Symbols`], or a counter's number.
pub type Value = i64;

pub type Cost = u64;

/// Bytes of the rule file.
pub type Span = Range<usize>;

/// A symbol in every cell and a number in every counter. It means something only to the puzzle that
/// gave it, and to those made from that one by `with_start`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) values: Vec<Value>,
}

/// Cheap to clone, so that many boards can share one set of moves.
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
    /// In the language's order. To make a slice of them would hold them all twice for a moment.
    pub moves: Arc<Vec<Move>>,
    pub follow_ups: Arc<FollowUps>,
    pub marks: Arc<Marks>,
    pub looks: Arc<Looks>,
    pub start: State,
    /// Alternatives.
    pub goals: Vec<Goal>,
    /// A goal is `sorted`, so it holds only for starts with the same symbols.
    pub has_sorted_goal: bool,
    /// The symbols of each piece that a `slide` takes from the start, even if the piece has no room to move.
    pub sliding_pieces: Arc<[Vec<Value>]>,
    /// The moves were made for the start's own symbols or pieces, so another start must be compiled anew.
    pub is_tailored: bool,
    pub nevers: Vec<Never>,
    /// The file's other `never`s. No move can make one true, so only a start is checked against them.
    pub start_nevers: Arc<[Never]>,
    pub heuristics: Vec<Estimate>,
    pub expectations: Vec<Expectation>,
    pub missing_cells: Vec<MissingCell>,
    /// The board is one row, in a puzzle of several, so its picture must end with `/`.
    pub keeps_one_row: bool,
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
    pub lack: Lack,
    /// It is not just the corner of a rectangle that has other cells.
    pub is_whole_place: bool,
    /// Empty for a goal from outside the file.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Lack {
    Cell(Point),
    /// No cell has the mark with this name.
    Mark(String),
    /// The goal's pattern fits nowhere.
    Room,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub name: String,
    pub range: RangeInclusive<i64>,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub name: String,
    pub span: Span,
}

/// A picture has only tests, and `goal when` has only a condition. A pattern, at one place, can have both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// Ascending by variable.
    pub tests: Vec<Test>,
    pub condition: Condition,
    pub words: Option<Arc<Words>>,
    /// Empty for a goal from outside the file.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Never {
    pub condition: Condition,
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

    /// The counter behind a variable, unless it is a cell.
    pub fn counter(&self, var: Var) -> Option<&Counter> {
        self.counters.get(var.checked_sub(self.cell_count())?)
    }

    pub fn rule_of(&self, id: MoveId) -> &Rule {
        &self.rules[self.moves[id].label.rule]
    }
}
