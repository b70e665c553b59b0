//! Linear puzzles, such as Lights Out: the moves commute, and each adds constants to some variables modulo m.
//!
//! Only how often each move is made matters, so a solution solves a system of linear equations. The
//! [analysis](crate::engine::analysis::linear_system) finds the system and solves it by Gaussian elimination.
//! Solutions differ from each other by members of the null space, and this expert searches those for the cheapest. It
//! searches no states, so it has no bound and no state space.
//!
//! | File | Job |
//! |---|---|
//! | `weights` | What is minimised: the cost, and then the number of moves |
//! | `minimum_weight` | Searches the null space for the solution of least weight |
//! | `exhaustive` | Two exact methods for that: a Walsh-Hadamard transform, and branch and bound |
//! | `chase` | Light chasing with a table, as a person does it |
//! | `replay` | Turns a solution of the equations into moves |
//! | `solver` | Says when the method applies, and puts the answer together |

mod chase;
mod exhaustive;
mod minimum_weight;
mod replay;
mod solver;
mod weights;

pub use solver::{Elimination, structure};
