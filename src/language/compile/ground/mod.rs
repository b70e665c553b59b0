//! Grounding: turns each template into moves, one for each choice of loop values, direction and place.
//!
//! `expand` runs those loops. `layout` fits a pattern onto the board, `expansion` builds one move's tests and writes,
//! and `site` grounds its expressions. `duplicates` merges equal moves, and `stages` grounds the follow-ups.

mod duplicates;
mod expand;
mod expansion;
mod fold;
mod layout;
mod places;
mod site;
mod slide;
mod stages;

pub use expand::{Purpose, expand};
pub use stages::Stages;

pub use site::{Site, SlidingPieces};
