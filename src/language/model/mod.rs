//! The model: a puzzle as variables with finite domains, ground moves, a start and goals.
//!
//! The variables are the board's cells in reading order, followed by the counters and the changing marks.
//! `puzzle` holds the [`Model`] itself. On a large board, its `move_list` keeps each pattern as one `schema`.
//! `apply` and `rounds` say what a move does, in the plainest way. The engine has faster ways, and replays every answer
//! on this one.

mod apply;
mod board;
mod cycle_detector;
mod data;
mod decimal;
mod description;
mod evaluate;
mod expression;
mod follow_ups;
mod game_level;
mod graph;
mod looks;
mod marks;
mod measure;
mod move_list;
mod moves;
#[cfg(any(feature = "fronts", test))]
mod narration;
mod nevers;
mod picture;
mod playthrough;
mod puzzle;
mod relax;
mod rounds;
mod schema;
mod shown_costs;
mod state;
mod symbols;
pub mod turn;
mod value_set;

pub use apply::{Culprit, EvaluationError};
pub use board::{Board, Direction, Point, RowLayout, Shape, Size};
pub use cycle_detector::CycleDetector;
pub use data::{Contents, Layer, Map, Table};
pub use decimal::{Decimal, DecimalError, Scale};
pub use description::{Description, Phrase};
pub use evaluate::{Fault, Reader};
pub use expression::{Comparison, Condition, Count, Expr, Operator};
pub use follow_ups::{FollowUps, Stage, Step};
pub use game_level::GameLevel;
pub use graph::{Arrow, Graph, NodeId};
pub use looks::{Appearance, Appearances, ClueMap, Clues, Colour, EdgeClue, Figure};
pub use marks::{MarkId, MarkSet, MarkedSpelling, Marks};
pub use measure::{Adjacency, Filter, Measure, Places, Quantity, Region};
pub use move_list::{Moves, PlacedMove};
pub use moves::{Label, Move, MoveId, Rule, Source, Test, Write, next_in_cycle, test_on};
pub use nevers::{Never, Nevers};
pub use playthrough::Playthrough;
pub use puzzle::{Counter, Estimate, Expectation, Fact, Goal, MAX_MOVES, Missing, MissingCell, Model};
pub use rounds::Position;
pub use schema::{COORDINATES, Placement, RELATIVE, Schema};
pub use state::{Cost, Span, StageId, State, Term, Value, Var};
pub use symbols::{PUNCTUATION, RESERVED_WORDS, Symbols, quote};
pub use value_set::ValueSet;
