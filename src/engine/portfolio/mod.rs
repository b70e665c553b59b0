//! The portfolio behind `auto`: several solvers take turns on one puzzle, until one of them settles it.
//!
//! `plan` says which methods are asked, `schedule` runs those that offer, and `shares` divides the time between them.
//! `shorten` improves a solution that need not be the cheapest, and `confirm` checks every answer on the plain model.

mod confirm;
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "it keeps every analysis's findings in use"))]
mod explain;
mod findings;
mod plan;
mod schedule;
mod shares;
mod shorten;
#[cfg(feature = "fronts")]
mod side_by_side;
#[cfg(test)]
pub mod tests;

#[cfg(feature = "fronts")]
pub use explain::{Explanation, PlanStep, explain};
pub use schedule::solve;
#[cfg(feature = "fronts")]
pub use side_by_side::SideBySide;
