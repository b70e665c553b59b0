//! The names of a PuzzleScript game: which are defined, and which one stands at a position.

use super::declarations::Declaration;
use super::kind::Kind;
use crate::language::model::Span;
use crate::language::puzzlescript::Index;

fn declarations<'s>(text: &'s str, index: Index) -> impl Iterator<Item = Declaration<'s>> {
    let declare = |(span, statement): (Span, Span)| Declaration {
        kind: Kind::Object,
        name: &text[span.clone()],
        span,
        statement,
    };
    index.definitions.into_iter().map(declare)
}

/// Where the name at this byte, or this cell of a level, is defined.
pub fn definition(text: &str, at: usize) -> Option<Declaration<'_>> {
    let (index, at) = (Index::new(text), text.floor_char_boundary(at));
    let is_cell = index.levels.iter().flatten().any(|row| row.contains(&at));
    let cell = is_cell.then(|| at..text.ceil_char_boundary(at + 1));
    let word =
        cell.or_else(|| index.uses.iter().find(|word| (word.start..=word.end).contains(&at)).cloned())?;
    let name = text[word].to_lowercase();
    declarations(text, index).find(|it| it.name.to_lowercase() == name)
}

/// If a name can stand at this byte: where it begins, and all the names that are defined above it.
pub fn candidates(text: &str, at: usize) -> Option<(usize, impl Iterator<Item = Declaration<'_>>)> {
    // With a letter put in, there is a word to find even if none has been begun.
    let mut index = Index::new(&format!("{}x{}", &text[..at], &text[at..]));
    let start = index.uses.iter().find(|word| word.contains(&at))?.start;
    index.definitions.retain(|(_, line)| line.end <= start);
    Some((start, declarations(text, index)))
}
