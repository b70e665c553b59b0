//! Formulas and templates, filled in for each choice of loop values, direction and place.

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
