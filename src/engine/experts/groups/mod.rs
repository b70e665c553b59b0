//! Using the group that the moves generate, where every move is a fixed permutation of the cells.
//!
//! A start can be solved just when some element of the group takes its symbols to a goal. A stabiliser chain finds such
//! an element or shows that there is none. What is left is to write the element as a short word in the moves.
//!
//! | File | Job |
//! |---|---|
//! | `permutation`, `words` | Permutations, and words in the moves |
//! | `chain` | The stabiliser chain, by Schreier-Sims |
//! | `backtrack` | The search of that chain for an element |
//! | `puzzle` | The puzzle as a group, with the element that its start needs |
//! | `subgroups` | Chooses a chain of subgroups from the moves |
//! | `phases`, `ball` | Solves through that chain, with a bidirectional search for each phase |
//! | `word_table`, `factorise` | Solves through short words for the stabiliser chain, which needs no such subgroups |
//! | `solver` | Says when the methods apply, and chooses between the two ways to solve |

mod backtrack;
mod ball;
mod chain;
mod factorise;
mod permutation;
mod phases;
mod puzzle;
mod solver;
mod subgroups;
mod word_table;
mod words;

pub use solver::{ByMembership, ThroughSubgroups};
