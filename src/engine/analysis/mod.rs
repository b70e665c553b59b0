//! Analyses: facts about a puzzle that are derived from its task alone, without a search of its states.
//!
//! An analysis that would take too long gives up. So one that finds nothing has not shown that there is nothing.
//!
//! | Module | Finds | Used for |
//! |---|---|---|
//! | `invariants` | Conserved sums, permutation parity, values out of reach | Proofs that no goal can be reached |
//! | `pagoda` | Weighted sums that no move raises | Such proofs, and dead-end tests |
//! | `potential` | A sum that every move changes by the same step | Knowing that all solutions are equally long |
//! | `linear_system` | Equations modulo m, where moves commute and add constants | Proofs, and the linear expert |
//! | `sums` | The arithmetic that those four share | |
//! | `deadlock` | Variables that can never change again | A dead-end test |
//! | `distances`, `adjacency`, `pairing` | Weights and distances | Admissible heuristics |
//! | `abstraction`, `reverse` | Smaller puzzles, and moves run backward | Pattern databases, backward search |
//! | `goal_states` | The list of goal states | Backward search |
//! | `symmetry` | Maps of the board that preserve the rules | Storing one state of each class |
//! | `move_pruning`, `pruning_automaton` | Redundant sequences of moves | Depth-first search |
//! | `transpositions` | Whether different paths can lead to the same state | Counting solutions |

pub mod abstraction;
pub mod adjacency;
pub mod deadlock;
pub mod distances;
mod finding;
pub mod goal_states;
pub mod invariants;
pub mod linear_system;
pub mod move_pruning;
pub mod pagoda;
pub mod pairing;
pub mod potential;
pub mod pruning_automaton;
pub mod reverse;
#[cfg(test)]
pub mod soundness;
pub mod sums;
pub mod symmetry;
pub mod transpositions;

pub use finding::Finding;
