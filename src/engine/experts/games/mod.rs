//! PuzzleScript games, whose keys can only be tried.
//!
//! The shortest solution is left to the general searches. This folder finds some solution where those are too slow, by a
//! best-first `search` in which a plain walk and the key that ends it are one macro move. It is guided by an `estimate` from
//! the win conditions, in the `distances` that each object can travel, and it overlooks objects of no `relevance`.
//!
//! None of this needs to be exact. Every state is reached by playing real keys, and the search never says that there is no
//! solution, or no shorter one.

mod distances;
mod estimate;
mod relevance;
mod search;

pub use search::KeySearch;
