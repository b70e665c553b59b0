//! Pattern databases (Culberson and Schaeffer, 1998).
//!
//! An *abstraction* is a smaller puzzle that follows only some tokens or variables, its *pattern*. A table holds the
//! exact cost to a goal from every abstract state. Each real solution is also an abstract one, so the entries are
//! admissible. Tables are added where cost partitioning allows it, and the largest sum counts.
//!
//! | File | Job |
//! |---|---|
//! | `databases`, `locator` | The tables, and looking a state up in them |
//! | `plan`, `pattern`, `partition` | Chooses the patterns |
//! | `cost_partitioning` | What each table is charged for a move |
//! | `placements`, `numbering` | A perfect hash of the abstract states |
//! | `backward_search` | Fills a table |
//! | `tile_abstraction`, `piece_abstraction`, `general_abstraction` | The abstract state spaces |
//! | `growth` | Decides when larger tables are worth building |

mod backward_search;
mod cost_partitioning;
mod databases;
mod general_abstraction;
mod growth;
mod locator;
mod numbering;
mod partition;
mod pattern;
mod piece_abstraction;
mod placements;
mod plan;
mod tile_abstraction;

pub use databases::{Databases, Sum, Table};
pub use growth::{Growth, SharedTables, Tables};
pub use numbering::{Numbering, TokenNumbering};
pub use plan::Planner;
