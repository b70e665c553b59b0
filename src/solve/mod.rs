//! Solving: `plan` says which `methods` are asked, `race` runs those that offer, and `confirm` checks the answer.

mod answer;
mod confirm;
mod effort;
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "it keeps every analysis's findings in use"))]
mod explain;
mod findings;
pub mod guidance;
mod label;
mod method;
mod methods;
mod options;
mod plan;
mod race;
mod recorder;
mod shares;
mod shelf;
mod shorten;
#[cfg(feature = "fronts")]
mod side_by_side;
pub mod spaces;
#[cfg_attr(not(feature = "fronts"), expect(dead_code, reason = "only the fronts read some fields"))]
mod step;
mod task;
#[cfg(test)]
pub mod tests;
pub mod wanted;

pub use answer::{Answer, Outcome, Solution};
#[cfg(feature = "fronts")]
pub use explain::{Explanation, PlanStep, explain};
pub use options::{BUILT_IN_HEURISTICS, Options, Prune, Strategy};
pub use race::solve;
pub use shelf::Shelf;
#[cfg(feature = "fronts")]
pub use side_by_side::SideBySide;
pub use step::{Event, FRONTIER_SHOWN, Node, Step, Successor, Watcher};
#[cfg(feature = "fronts")]
pub use task::bug;
pub use task::{Failure, Setback, Task};

pub use crate::search::{GoalTest, Repeats, Ties};
