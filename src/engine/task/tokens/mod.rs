//! The token analysis: a state seen as things that move about, and not as cells that change.
//!
//! `flow` works out what one move does with tokens. All else here reads those flows, and recognises one kind of puzzle:
//!
//! | Module | Every move | As in |
//! |---|---|---|
//! | `counts` | Keeps the number of some symbols | Most puzzles |
//! | `generators`, `orbits` | Is a fixed permutation of the cells | Rubik's cube |
//! | `sliding_tiles` | Exchanges a hole and a tile | The 15-puzzle |
//! | `token_model`, `operators`, `spellings` | Carries a few tokens over blanks | Sokoban, Atomix |

pub mod counts;
pub mod flow;
pub mod generators;
pub mod operators;
pub mod orbits;
pub mod sliding_tiles;
mod spellings;
pub mod token_model;
