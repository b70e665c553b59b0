//! Words in the moves, which are kept short by cancelling and merging letters as they are joined.
//!
//! The letters are the moves and their inverses. An inverse that the rules do not list is spelled with powers of its
//! move, and weighs as much as that spelling is long.

use foldhash::HashMap;

use super::permutation::Permutation;

/// The moves are the first letters, in their own order.
pub type Letter = u16;

/// An inverse is not sought for a move of a higher order.
const MAX_ORDER: usize = 1 << 13;

pub struct Alphabet {
    letters: Vec<Meaning>,
    /// What each letter makes with each that follows it.
    pairs: Vec<Vec<Pair>>,
}

struct Meaning {
    permutation: Permutation,
    /// The moves that it stands for.
    spelling: Vec<Letter>,
    inverse: Letter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pair {
    Cancels,
    Merges(Letter),
    Commutes,
    Other,
}

/// A group element, with a word for it.
#[derive(Clone)]
pub struct Word {
    pub permutation: Permutation,
    pub letters: Vec<Letter>,
    /// The number of moves that the letters stand for.
    pub length: usize,
}

impl Alphabet {
    /// The moves must all differ, and none may be the identity. `None` if the order of one is too high.
    pub fn new(moves: &[Permutation]) -> Option<Self> {
        let mut numbers: HashMap<Permutation, usize> = moves.iter().cloned().zip(0..).collect();
        let meaning = |(index, permutation): (usize, &Permutation)| Meaning {
            permutation: permutation.clone(),
            spelling: vec![index as Letter],
            inverse: 0,
        };
        let mut letters: Vec<_> = moves.iter().enumerate().map(meaning).collect();
        for (index, the_move) in moves.iter().enumerate() {
            let permutation = the_move.inverse();
            if !numbers.contains_key(&permutation) {
                let spelling = spell_inverse(the_move, &numbers, moves.len())?;
                numbers.insert(permutation.clone(), letters.len());
                letters.push(Meaning { permutation: permutation.clone(), spelling, inverse: index as Letter });
            }
            letters[index].inverse = numbers[&permutation] as Letter;
        }
        let pair = |first: &Meaning, second: &Meaning| {
            let product = first.permutation.then(&second.permutation);
            match numbers.get(&product) {
                Some(&merged) if letters[merged].spelling.len() <= first.spelling.len() + second.spelling.len() => {
                    Pair::Merges(merged as Letter)
                }
                _ if product.is_identity() => Pair::Cancels,
                _ if product == second.permutation.then(&first.permutation) => Pair::Commutes,
                _ => Pair::Other,
            }
        };
        let pairs = letters.iter().map(|first| letters.iter().map(|second| pair(first, second)).collect());
        Some(Self { pairs: pairs.collect(), letters })
    }

    pub fn letter_count(&self) -> usize {
        self.letters.len()
    }

    pub fn permutation(&self, letter: Letter) -> &Permutation {
        &self.letters[usize::from(letter)].permutation
    }

    fn weight(&self, letter: Letter) -> usize {
        self.letters[usize::from(letter)].spelling.len()
    }

    /// Whether a shorter or an earlier word in these moves does what the two moves do.
    pub fn is_redundant(&self, first: Letter, second: Letter, moves: &[usize]) -> bool {
        match self.pairs[usize::from(first)][usize::from(second)] {
            Pair::Cancels => true,
            Pair::Merges(merged) => moves.contains(&merged.into()),
            Pair::Commutes => second < first,
            Pair::Other => false,
        }
    }

    /// Adds a letter, which may cancel or merge with an earlier one if it commutes with all between them.
    fn push(&self, letters: &mut Vec<Letter>, letter: Letter) {
        for at in (0..letters.len()).rev() {
            match self.pairs[usize::from(letters[at])][usize::from(letter)] {
                Pair::Cancels => {
                    letters.remove(at);
                    return;
                }
                Pair::Merges(merged) => {
                    letters[at] = merged;
                    return;
                }
                Pair::Commutes => {}
                Pair::Other => break,
            }
        }
        letters.push(letter);
    }

    /// The same element in moves alone, with those merged that can be.
    pub fn simplify(&self, letters: &[Letter]) -> Vec<Letter> {
        let mut merged = Vec::new();
        letters.iter().for_each(|&letter| self.push(&mut merged, letter));
        merged.iter().flat_map(|&letter| &self.letters[usize::from(letter)].spelling).copied().collect()
    }

    pub fn word(&self, letters: &[Letter]) -> Word {
        let mut permutation = Permutation::identity(self.permutation(0).degree());
        letters.iter().for_each(|&letter| permutation.append(self.permutation(letter)));
        Word { permutation, letters: letters.to_vec(), length: self.length(letters) }
    }

    fn length(&self, letters: &[Letter]) -> usize {
        letters.iter().map(|&letter| self.weight(letter)).sum()
    }

    pub fn append(&self, word: &mut Word, next: &Word) {
        word.permutation.append(&next.permutation);
        // Once a letter has passed unchanged, those after it seldom merge either.
        let mut rest = &next.letters[..];
        while let [letter, later @ ..] = rest {
            let before = word.letters.len();
            self.push(&mut word.letters, *letter);
            rest = later;
            if word.letters.len() > before {
                break;
            }
        }
        word.letters.extend(rest);
        word.length = self.length(&word.letters);
    }

    pub fn product(&self, factors: &[&Word]) -> Word {
        let mut product = factors[0].clone();
        factors[1..].iter().for_each(|factor| self.append(&mut product, factor));
        product
    }

    pub fn inverse(&self, word: &Word) -> Word {
        let letters: Vec<_> = word.letters.iter().rev().map(|&letter| self.letters[usize::from(letter)].inverse).collect();
        Word { permutation: word.permutation.inverse(), length: self.length(&letters), letters }
    }
}

/// The fewest powers of a move that undo it, of those that are moves themselves.
fn spell_inverse(
    the_move: &Permutation,
    numbers: &HashMap<Permutation, usize>,
    move_count: usize,
) -> Option<Vec<Letter>> {
    let mut listed = Vec::new();
    // For each exponent, the fewest moves that make it, with the exponent and the letter of the last.
    let mut fewest = vec![(0, 0, 0)];
    let mut power = the_move.clone();
    while !power.is_identity() {
        let exponent = fewest.len();
        if exponent > MAX_ORDER {
            return None;
        }
        listed.extend(numbers.get(&power).filter(|&&at| at < move_count).map(|&at| (exponent, at as Letter)));
        fewest.push(listed.iter().map(|&(step, letter)| (fewest[exponent - step].0 + 1, step, letter)).min()?);
        power.append(the_move);
    }
    let mut spelling = Vec::new();
    let mut exponent = fewest.len() - 1;
    while exponent > 0 {
        let (_, step, letter) = fewest[exponent];
        spelling.push(letter);
        exponent -= step;
    }
    Some(spelling)
}
