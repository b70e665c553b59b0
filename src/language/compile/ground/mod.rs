//! Grounding: turns each template into moves, one for each choice of loop values, direction and place.
//!
//! `expand` runs those loops. `layout` fits a pattern onto the board, `expansion` builds one move's tests and writes,
//! and `site` grounds its expressions, with `totals` and `places`. `duplicates` merges equal moves, `stages` grounds the
//! follow-ups, and `clues` notes what a page must draw. On a large board, `lift` makes one schema for all the places.

mod clues;
mod duplicates;
mod expand;
mod expansion;
mod fold;
mod layout;
mod lift;
mod loops;
mod places;
mod site;
mod slide;
mod stages;
mod totals;

pub use expand::{Purpose, expand};
pub use lift::{Expanded, is_plain_rectangle};
pub use stages::Stages;

pub use site::{Common, Site};
