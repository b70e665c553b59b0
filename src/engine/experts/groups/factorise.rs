//! Writing a position as a word, by a beam search down the levels of a table of short words.
//!
//! Each level brings one token home. Where tokens are equal, any of them will do if the rest can still be solved, and
//! the chain of the goal's stabiliser says which those are. A level may also make one of its words for nothing first,
//! since that gives the deeper levels other positions to choose from.

use foldhash::HashSet;

use super::chain::Chain;
use super::permutation::Permutation;
use super::word_table::WordTable;
use super::words::{Alphabet, Letter, Word};

/// A way for one position in the beam to pass a level.
#[derive(Clone, Copy)]
struct Choice<'a> {
    parent: &'a Word,
    /// It renames equal tokens, and makes no move.
    renaming: &'a Permutation,
    words: [&'a Word; 2],
}

/// A word that takes the position into the stabiliser, whose chain must have the table's base. `None` if entries that
/// it needs are missing.
pub fn factorise(
    alphabet: &Alphabet,
    table: &WordTable,
    stabiliser: &Chain,
    position: &Permutation,
    width: usize,
    work: &mut u64,
) -> Option<Vec<Letter>> {
    let mut beam = vec![Word { permutation: position.clone(), letters: Vec::new(), length: 0 }];
    for level in &table.levels {
        let equals = &stabiliser.levels[level.depth];
        let mut by_length: Vec<Vec<Choice>> = Vec::new();
        let least = beam.iter().map(|parent| parent.length).min()?;
        for parent in &beam {
            crate::language::checkpoint::spend(level.orbit.len() * equals.orbit.len());
            *work += 10 * (level.orbit.len() * equals.orbit.len()) as u64;
            for (index, &equal) in equals.orbit.iter().enumerate() {
                // Equal tokens give variety enough, so only the first is tried with a word for nothing.
                let places = &level.orbit[..if index == 0 { level.orbit.len() } else { 1 }];
                for first in places.iter().filter_map(|&place| level.entries[place].as_ref()) {
                    let place = first.permutation.image(parent.permutation.image(equal));
                    let Some(second) = &level.entries[place] else { continue };
                    let length = parent.length - least + first.length + second.length;
                    by_length.resize(by_length.len().max(length + 1), Vec::new());
                    by_length[length].push(Choice {
                        parent,
                        renaming: equals.element_to(equal),
                        words: [first, second],
                    });
                }
            }
        }
        let mut seen = HashSet::default();
        let mut next = Vec::new();
        for &Choice { parent, renaming, words } in by_length.iter().flatten() {
            let mut child = alphabet.product(&[parent, words[0], words[1]]);
            child.permutation = renaming.then(&child.permutation);
            *work += (300 + 4 * (position.degree() + child.letters.len())) as u64;
            if seen.insert(child.permutation.clone()) {
                next.push(child);
            }
            if next.len() == width {
                break;
            }
        }
        beam = next;
    }
    beam.iter().min_by_key(|word| word.length).map(|word| alphabet.simplify(&word.letters))
}
