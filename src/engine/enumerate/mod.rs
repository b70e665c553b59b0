//! Questions that need every reachable state, where a search needs only one path.
//!
//! `explore` counts the states at each distance, and `on_planes` does so on a large board. `count` counts the solutions,
//! and `goals` the goal states alone. `audit` compares a heuristic with the true costs.

#[cfg(any(feature = "fronts", test))]
mod audit;
mod census;
mod count;
mod explore;
mod goals;
mod on_planes;
mod sharded_set;
mod take_census;
#[cfg(test)]
mod tests;

#[cfg(any(feature = "fronts", test))]
pub use audit::{Audit, audit};
pub use census::Census;
#[cfg(feature = "fronts")]
pub use census::Endings;
#[cfg(any(feature = "fronts", test))]
pub use census::Orders;
pub use goals::count_goal_states;
pub use take_census::take_census;
