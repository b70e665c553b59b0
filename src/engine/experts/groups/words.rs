//! Words in the moves, which are kept short by cancelling and merging letters as they are joined.
//!
//! The letters are the moves and their powers. A power that the rules do not list, such as an inverse or a half turn, is
//! spelled with those that they do, and weighs as much as that spelling is long.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::permutation::Permutation;

/// The moves are the first letters, in their own order.
pub type Letter = u16;

/// A move of a higher order is refused.
const MAX_ORDER: usize = 1 << 11;

/// The powers of a move are letters if it has fewer than so many, and while there is room.
const MAX_POWERS: usize = 64;
const MAX_LETTERS_WITH_POWERS: usize = 256;

pub struct Alphabet {
    /// The moves, then their inverses, and then their other powers.
    letters: Vec<Meaning>,
    basic_count: usize,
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
        let mut spelled: Vec<_> = moves.iter().cloned().zip((0..).map(|letter| vec![letter])).collect();
        let mut short_powers = Vec::new();
        for the_move in moves {
            let mut powers = spell_powers(the_move, &numbers, moves.len())?;
            let inverse = powers.pop()?;
            add_letter(inverse, &mut spelled, &mut numbers);
            if powers.len() < MAX_POWERS {
                short_powers.extend(powers);
            }
        }
        let basic_count = spelled.len();
        for power in short_powers {
            let inverse = power.0.inverse();
            // A letter's inverse must be a letter too, so a pair is begun only while there is room.
            if spelled.len() < MAX_LETTERS_WITH_POWERS || numbers.contains_key(&inverse) {
                add_letter(power, &mut spelled, &mut numbers);
            }
        }
        let meaning = |(permutation, spelling): (Permutation, _)| Meaning {
            inverse: numbers[&permutation.inverse()] as Letter,
            permutation,
            spelling,
        };
        let letters: Vec<_> = spelled.into_iter().map(meaning).collect();
        let pair = |first: &Meaning, second: &Meaning| {
            let product = first.permutation.then(&second.permutation);
            match numbers.get(&product) {
                Some(&merged)
                    if letters[merged].spelling.len() <= first.spelling.len() + second.spelling.len() =>
                {
                    Pair::Merges(merged as Letter)
                }
                _ if product.is_identity() => Pair::Cancels,
                _ if product == second.permutation.then(&first.permutation) => Pair::Commutes,
                _ => Pair::Other,
            }
        };
        let pairs = letters.iter().map(|first| letters.iter().map(|second| pair(first, second)).collect());
        Some(Self { pairs: pairs.collect(), letters, basic_count })
    }

    /// The moves and their inverses.
    pub fn basic_words(&self) -> Vec<Word> {
        (0..self.basic_count as Letter).map(|letter| self.word(&[letter])).collect()
    }

    /// What each letter does, in order.
    pub fn permutations(&self) -> Vec<Permutation> {
        self.letters.iter().map(|letter| letter.permutation.clone()).collect()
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
        let letters: Vec<_> =
            word.letters.iter().rev().map(|&letter| self.letters[usize::from(letter)].inverse).collect();
        Word { permutation: word.permutation.inverse(), length: self.length(&letters), letters }
    }
}

type Spelled = (Permutation, Vec<Letter>);

/// Adds a letter, or gives a known one a shorter spelling.
fn add_letter(new: Spelled, spelled: &mut Vec<Spelled>, numbers: &mut HashMap<Permutation, usize>) {
    match numbers.get(&new.0) {
        Some(&known) if new.1.len() < spelled[known].1.len() => spelled[known] = new,
        Some(_) => {}
        None => {
            numbers.insert(new.0.clone(), spelled.len());
            spelled.push(new);
        }
    }
}

/// The powers of a move from itself to its inverse, each spelled by breadth-first search with those that are moves.
fn spell_powers(
    the_move: &Permutation,
    numbers: &HashMap<Permutation, usize>,
    move_count: usize,
) -> Option<Vec<Spelled>> {
    let mut powers = vec![(Permutation::identity(the_move.degree()), Vec::new())];
    let mut listed = Vec::new();
    let mut power = the_move.clone();
    while !power.is_identity() {
        if powers.len() == MAX_ORDER {
            return None;
        }
        listed.extend(
            numbers.get(&power).filter(|&&at| at < move_count).map(|&at| (powers.len(), at as Letter)),
        );
        powers.push((power.clone(), Vec::new()));
        power.append(the_move);
    }
    let mut queue = VecDeque::from([0]);
    while let Some(exponent) = queue.pop_front() {
        for &(step, letter) in &listed {
            let sum = (exponent + step) % powers.len();
            if sum != 0 && powers[sum].1.is_empty() {
                powers[sum].1 = [&powers[exponent].1[..], &[letter]].concat();
                queue.push_back(sum);
            }
        }
    }
    Some(powers.split_off(1))
}
