//! Solving: `plan` says which `methods` are asked, `portfolio` runs those that offer, and `confirm` checks the answer.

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
