//! Packs of levels, as people save them: rows among titles, comments and prose.
//!
//! The rule file's [`Alphabet`] says what a level can look like. A pack in XML goes to `xml`. Otherwise each
//! line gets a role, and the first of these that applies finds the levels: a board on each line or a series of
//! grids (`sized`, at the size that `squares` finds), walled levels (`walled`), or plain runs of rows (`runs`).
//! Finding a level only notes where its rows lie. `rows` reads them when the level is wanted.
//! `first_row` notices a level whose first row has lost its indentation, in a rule file too.

mod alphabet;
mod blocks;
mod errors;
pub(super) mod first_row;
mod flood;
mod lines;
pub(super) mod rows;
mod runs;
mod sized;
mod solutions;
mod squares;
mod walled;
mod walls;
mod xml;

pub use alphabet::{Alphabet, OwnBoard};
use lines::Lines;

use super::level_text::LevelText;
use super::limits::MAX_PACK_BYTES;
use crate::language::error::Problem;
use errors::{no_level, too_large};

pub fn split_pack(text: &str, alphabet: &Alphabet) -> Result<Vec<LevelText>, Problem> {
    if text.len() > MAX_PACK_BYTES {
        return Err(too_large("this pack"));
    }
    let levels = if xml::is_xml(text) {
        xml::levels(text, alphabet)?
    } else {
        let lines = Lines::new(text, alphabet)?;
        let mut levels = squares::levels(&lines).map_or_else(|| blocks::levels(&lines), Ok)?;
        if let Some(walls) = &alphabet.likely_walls {
            first_row::add_notes(&mut levels, walls, text);
        }
        levels
    };
    if levels.is_empty() {
        return Err(no_level());
    }
    Ok(levels)
}
