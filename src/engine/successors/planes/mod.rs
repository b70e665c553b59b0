//! Successors on a large board, from its schemas and without any ground move.
//!
//! There is one working `board`, which has a bit `plane` for each set of symbols that a pattern asks for. A pattern is
//! matched at 64 places at once, by a shift and an `and` for each of its cells, and only where its rarest symbol is. A
//! stored state is just its differences from the start, so neither time nor memory grows with the size of the board. A
//! `watchlist` finds the few goals and `never`s that those differences can bring to hold.

mod board;
mod plane;
mod watchlist;

pub use board::{Differences, PlaneBoard, PlaneId};
pub use watchlist::Watchlist;
