//! Pattern databases. Each table holds, for every state of a smaller puzzle, the exact cost to a goal.
//!
//! | File | Job |
//! |---|---|
//! | `databases`, `locator` | The tables, and looking a state up in them |
//! | `plan`, `pattern`, `partition`, `charging` | What each table follows, and what it is charged for a move |
//! | `placements`, `numbering` | A dense number for each state of the smaller puzzle |
//! | `sweep` | Fills a table, backward from the goals |
//! | `carried`, `shuffled`, `general` | The backward moves: of tiles, of pieces, and of anything else |
//! | `growth` | When larger tables are worth building |

mod carried;
mod charging;
mod databases;
mod general;
mod growth;
mod locator;
mod numbering;
mod partition;
mod pattern;
mod placements;
mod plan;
mod shuffled;
mod sweep;

pub use databases::{Databases, Sum, Table};
pub use growth::{Growth, Tables};
pub use numbering::{Numbering, TokenNumbering};
pub use plan::Planner;
