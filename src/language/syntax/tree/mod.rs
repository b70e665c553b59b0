//! A rule file as it was written. Every part knows its bytes, so that errors can point at it.

mod expression;
mod file;
mod graph;
mod picture;
mod rule;
mod statement;
mod symbol;

pub use expression::{Area, Description, Expression, Form, NamedPlace, Phrase, Place, Sum};
pub use file::{File, Unread};
pub use graph::{Amount, Graph, GraphLine, HeuristicRows};
pub use picture::{Cell, Filling, Picture, Position, Row};
pub use rule::{Action, Directions, Heading, Loop, LoopName, Pattern, Rewrite, Rounds, Rule, Stage, Step};
pub use statement::{
    Alias, Board, Counter, Definition, Expectation, Goal, GoalLine, Let, LookLine, Map, Never, Table,
};
pub use symbol::{Glyph, Member, Name, Set, Symbol, Variable};
