//! The second front end: from a PuzzleScript game to the same model that a rule file gives.
//!
//! A game is known by its `headings`. `parser` splits the text into lines of words. `objects` and `names` read what the game's names mean. `rule` reads each
//! rule, `expand` writes it out, `lower` makes tests and writes of its cells, and `groups` puts the results in order. That
//! gives a `game`, and `assemble` makes the model of one of its `levels`, or of a `picture`.
//!
//! The meaning of a game is the one that Stephen Lavelle's PuzzleScript gives it, down to the order of its matches.

mod assemble;
mod comments;
mod errors;
mod expand;
mod game;
mod groups;
mod headings;
#[cfg(feature = "api")]
mod index;
mod levels;
mod lower;
mod names;
mod objects;
mod parser;
mod picture;
mod rule;
mod sprites;

pub use game::Game;
pub use headings::is_game;
#[cfg(feature = "api")]
pub use index::Index;
pub use picture::read_state;
