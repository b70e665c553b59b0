//! Puzzles that are systems of linear equations modulo m, such as Lights Out.
//!
//! Each variable goes round a cycle of values, and each *press* shifts some variables along their cycles by fixed
//! amounts. Presses commute, so the unknowns are how often each is made, and the goal gives an equation for each
//! variable.
//!
//! | File | Job |
//! |---|---|
//! | `puzzle`, `detect` | The puzzle in those terms, and recognising it in the task |
//! | `system` | The equations of one goal, their solutions and their null space |
//! | `echelon`, `vector` | Dense Gaussian elimination |
//! | `refute` | The proof that the equations have no solution |

mod detect;
mod echelon;
mod puzzle;
mod refute;
mod system;
mod vector;

pub use detect::detect;
pub use echelon::BasisVector;
pub use puzzle::{LinearPuzzle, Press, PressMove, Shifts, TOPIC};
pub use refute::refute;
pub use system::System;
pub use vector::{Vector, inverse};
