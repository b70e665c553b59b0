//! Help with a rule file that is being typed: completion, hover and the place where a name is declared.
//!
//! The language server and the playground's editor both ask here, in bytes of the text. A `cursor` finds the word at a
//! position, and `wanted` says what may stand there. The candidates are the language's own words, in `built_in`, and
//! the file's `declarations`. `manual` says what the former mean, and `drawing` draws a rule.
//!
//! A PuzzleScript `game` gets help only with its own names.
//!
//! The text need not compile. Only a drawing needs that.

mod built_in;
mod completion;
mod cursor;
mod declarations;
mod drawing;
mod game;
mod hover;
mod kind;
mod manual;
mod wanted;

pub use completion::complete;
pub use hover::{Hover, hover};
#[cfg(feature = "lsp")]
pub use {cursor::definitions, declarations::statement_at, kind::Kind};

/// The byte that lies so many UTF-16 units into a text, which is how editors and pages count.
pub fn offset_of_units(text: &str, units: usize) -> usize {
    let mut passed = 0;
    let is_there = |c: char| {
        passed += c.len_utf16();
        passed > units
    };
    text.find(is_there).unwrap_or(text.len())
}
