//! Weighted sums over a state: the linear algebra that invariants, pagoda functions and potentials share.
//!
//! A *column* is one unknown weight, such as that of a peg in one cell. A *row* is a linear form in the columns, such
//! as the change that a move makes to the sum.
//!
//! | File | Job |
//! |---|---|
//! | `row` | Sparse rows |
//! | `columns` | Numbers the weights, and gives the row of a state or of a move |
//! | `lattice` | Solves equations over the integers, or modulo a number |
//! | `goal_region`, `region_states` | A goal in a form over which a sum can be bounded, and its states |
//! | `step_limit` | The cap on an analysis's work |

mod columns;
mod goal_region;
mod lattice;
mod region_states;
mod row;
mod step_limit;

pub use columns::{Change, Columns, Granularity};
pub use goal_region::{GoalRegion, allowed_values, goal_regions};
pub use lattice::Lattice;
pub use region_states::RegionStates;
pub use row::{Row, coefficient, dot, negated, reduce, row};
pub use step_limit::{StepLimit, Unfinished, unless_too_large};
