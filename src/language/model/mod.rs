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
mod puzzle;
mod relax;
mod rounds;
mod state;
mod symbols;
#[cfg(any(feature = "fronts", test))]
mod telling;
mod value_set;
mod words;

pub use apply::{Culprit, EvaluationError};
pub use board::{Board, Direction, Point, RowLayout, Shape, Size};
pub use evaluate::{Fault, Reader};
pub use expression::{Comparison, Condition, Count, Expr, Map, Operator, Table, Term};
pub use follow_ups::{FollowUps, LoopWatch, Stage, Step};
pub use graph::{Arrow, Graph, NodeId};
pub use looks::{Colour, Figure, Look, Looks};
pub use marks::{MarkId, MarkedSpelling, Marks};
pub use moves::{Label, Move, MoveId, Rule, Source, Test, Write, next_in_cycle, test_on};
pub use puzzle::{Counter, Estimate, Expectation, Fact, Goal, Lack, MissingCell, Model, Never};
pub use state::{Cost, Span, StageId, State, Value, Var};
pub use symbols::{PUNCTUATION, RESERVED_WORDS, Symbols, quote};
pub use value_set::ValueSet;
pub use words::{Phrase, Words};
