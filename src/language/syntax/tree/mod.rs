//! A rule file as it was written. Every part knows its bytes, so that errors can point at it.

mod expression;
mod file;
mod graph;
mod picture;
mod rule;
mod statement;
mod symbol;

pub use expression::{
    Area, Description, Expression, Form, Glyph, Loop, LoopName, Member, NamedPlace, Over, Phrase, Place, Set,
    Total,
};
pub use file::{File, Unread};
pub use graph::{Amount, Graph, GraphLine, HeuristicRows};
pub use picture::{Cell, CellMarks, Filling, Picture, Position, Row};
pub use rule::{Action, Directions, Heading, Pattern, Rewrite, Rounds, Rule, Stage, Step};
pub use statement::{
    Alias, Board, Counter, Definition, Expectation, Goal, GoalLine, Let, List, LookLine, Map, Never, Table,
};
pub use symbol::{Name, Symbol, Variable};
