//! A stabiliser chain whose elements have short words (Minkwitz, 1998).
//!
//! For each base point and each place, the table keeps the shortest known word that brings a token home from there and
//! leaves the earlier base points alone. Each round sifts more words through it: random ones, products of its own
//! entries, and conjugates of words that move few points. The last are the commutators and set-up moves of a human
//! solver, and they keep the words of the deep levels from growing exponentially.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashSet;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::chain::Chain;
use super::permutation::{Permutation, orbits};
use super::words::{Alphabet, Letter, Word};

/// The random words of the first round. Each round has half as many again, up to the most.
const FIRST_EFFORT: usize = 100;
const MAX_EFFORT: usize = 40_000;

/// The limit on the length of a word. It grows in each round while entries are missing.
const FIRST_LIMIT: usize = 24;
const MAX_LIMIT: usize = 1 << 14;

/// The most letters of a random word, and the highest power of one that is tried.
const MAX_RANDOM_LETTERS: usize = 6;
const MAX_POWER: usize = 12;

/// For each orbit, so many of the words that move few of its points have their conjugates listed.
const SEEDS_PER_ORBIT: usize = 3;

pub struct WordTable {
    /// One for each base point that can still be moved when the earlier ones are fixed.
    pub levels: Vec<Level>,
    /// The least point of each point's orbit.
    orbits: Vec<u8>,
    /// For each orbit and each number of points, the shortest known word that moves so many, the last in that orbit.
    seeds: BTreeMap<(u8, usize), Word>,
    missing: usize,
    effort: usize,
    /// A word that grows longer while it is sifted is dropped.
    limit: usize,
    random: ChaCha8Rng,
    /// The work of the current round, in nanoseconds.
    work: u64,
}

pub struct Level {
    pub point: usize,
    /// The position of that point in the base.
    pub depth: usize,
    pub orbit: Vec<usize>,
    /// For each place, a word that takes it to the level's point.
    pub entries: Vec<Option<Word>>,
}

/// An order of the points in which single moves stay usable for as long as possible, as when a puzzle is solved by layers.
pub fn layered_base(moves: &[Permutation]) -> Vec<usize> {
    let mut open: Vec<usize> = (0..moves[0].degree()).collect();
    let mut usable: Vec<_> = moves.iter().collect();
    let mut base: Vec<usize> = Vec::new();
    while !open.is_empty() {
        crate::language::checkpoint::spend(open.len() * moves.len());
        let rank = |&at: &usize| {
            let lost = usable.iter().filter(|the_move| the_move.moves(open[at])).count();
            let parts_from_last = |the_move: &&Permutation| {
                base.last().is_some_and(|&last| the_move.moves(last) != the_move.moves(open[at]))
            };
            (lost, moves.iter().filter(parts_from_last).count())
        };
        let point = open.remove((0..open.len()).min_by_key(rank).expect("a point is open"));
        usable.retain(|the_move| !the_move.moves(point));
        base.push(point);
    }
    base
}

impl WordTable {
    pub fn new(alphabet: &Alphabet, moves: &[Permutation], base: &[usize]) -> Self {
        let moves: Vec<_> = moves.iter().collect();
        let mut levels = Vec::new();
        for (depth, level) in Chain::new(base, &moves).levels.into_iter().enumerate() {
            if level.orbit.len() > 1 {
                let mut entries = vec![None; base.len()];
                entries[level.point] = Some(alphabet.word(&[]));
                levels.push(Level { point: level.point, depth, orbit: level.orbit, entries });
            }
        }
        Self {
            missing: levels.iter().map(|level| level.orbit.len() - 1).sum(),
            levels,
            orbits: orbits(base.len(), &moves),
            seeds: BTreeMap::new(),
            effort: FIRST_EFFORT,
            limit: FIRST_LIMIT,
            random: ChaCha8Rng::seed_from_u64(0),
            work: 0,
        }
    }

    /// The most memory that the next round takes.
    pub fn bytes(&self) -> usize {
        let degree = self.orbits.len();
        let entries = self.levels.iter().flat_map(|level| &level.entries);
        let letters: usize = entries.flatten().map(|entry| entry.letters.capacity()).sum();
        let words = self.levels.len() * degree + 8 * self.effort;
        words * (2 * size_of::<Word>() + 2 * degree) + 2 * letters * size_of::<Letter>()
    }

    /// Sifts one more round of words, and gives the work that it took.
    pub fn improve(&mut self, alphabet: &Alphabet) -> u64 {
        let letters = alphabet.basic_words();
        for letter in &letters {
            self.sift(alphabet, letter.clone());
        }
        for _ in 0..self.effort {
            self.sift_random_word(alphabet, &letters);
        }
        for seed in self.best_seeds() {
            self.sift_conjugates(alphabet, &letters, seed);
        }
        for _ in 0..8 * self.effort {
            self.sift_product(alphabet);
        }
        self.effort = MAX_EFFORT.min(self.effort * 3 / 2);
        let entries = self.levels.iter().flat_map(|level| level.entries.iter().flatten());
        let longest = entries.map(|entry| entry.length).max().unwrap_or(0);
        self.limit = if self.missing == 0 { longest } else { MAX_LIMIT.min(self.limit * 3 / 2) };
        std::mem::take(&mut self.work)
    }

    /// Sifts a random word with its powers, and its commutator with a letter.
    fn sift_random_word(&mut self, alphabet: &Alphabet, letters: &[Word]) {
        let count = self.random.random_range(1..=MAX_RANDOM_LETTERS);
        let chosen: Vec<_> =
            (0..=count).map(|_| &letters[self.random.random_range(0..letters.len())]).collect();
        let (letter, word) = (chosen[0], alphabet.product(&chosen[1..]));
        let inverses = [alphabet.inverse(&word), alphabet.inverse(letter)];
        let commutator = alphabet.product(&[&word, letter, &inverses[0], &inverses[1]]);
        self.note_seed(&commutator);
        self.sift(alphabet, commutator);
        let mut power = word.clone();
        for _ in 1..MAX_POWER {
            alphabet.append(&mut power, &word);
            self.note_seed(&power);
        }
        self.sift(alphabet, word);
    }

    /// Sifts the product of a random entry with one from the same level or a deeper one.
    fn sift_product(&mut self, alphabet: &Alphabet) {
        let depth = self.random.random_range(0..self.levels.len());
        let deeper =
            if self.random.random() { depth } else { self.random.random_range(depth..self.levels.len()) };
        let factors = [deeper, depth].map(|depth| {
            let level = &self.levels[depth];
            level.entries[level.orbit[self.random.random_range(1..level.orbit.len())]].as_ref()
        });
        if let [Some(first), Some(second)] = factors {
            let order = if self.random.random() { [first, second] } else { [second, first] };
            self.sift(alphabet, alphabet.product(&order));
        }
    }

    fn note_seed(&mut self, word: &Word) {
        self.work += self.step_work(word);
        let Some(last) = word.permutation.support().last() else { return };
        let key = (self.orbits[last], word.permutation.support().count());
        if self.seeds.get(&key).is_none_or(|known| word.length < known.length) {
            self.seeds.insert(key, word.clone());
        }
    }

    /// For each orbit, the seeds that move the fewest points, each shorter than all that move fewer.
    fn best_seeds(&self) -> Vec<Word> {
        let mut best: Vec<(u8, &Word)> = Vec::new();
        for (&(orbit, _), seed) in &self.seeds {
            let mut rivals = best.iter().filter(|(other, _)| *other == orbit);
            if rivals.clone().count() < SEEDS_PER_ORBIT && rivals.all(|(_, rival)| seed.length < rival.length)
            {
                best.push((orbit, seed));
            }
        }
        best.into_iter().map(|(_, seed)| seed.clone()).collect()
    }

    /// Sifts the conjugates of a seed by ever longer words.
    fn sift_conjugates(&mut self, alphabet: &Alphabet, letters: &[Word], seed: Word) {
        let inverses: Vec<_> = letters.iter().map(|letter| alphabet.inverse(letter)).collect();
        let mut seen = HashSet::default();
        let mut queue = VecDeque::from([seed]);
        let mut tries = 0;
        while let Some(word) = queue.pop_front() {
            for (letter, inverse) in letters.iter().zip(&inverses) {
                if tries < 8 * self.effort {
                    tries += 1;
                    self.work += 2 * self.step_work(&word);
                    if seen.insert(letter.permutation.then(&word.permutation).then(&inverse.permutation)) {
                        queue.push_back(alphabet.product(&[letter, &word, inverse]));
                    }
                }
            }
            self.sift(alphabet, word);
        }
    }

    /// Offers the word to the first level whose point it moves, and then what is left of it to the deeper levels.
    fn sift(&mut self, alphabet: &Alphabet, mut word: Word) {
        for depth in 0..self.levels.len() {
            let point = self.levels[depth].point;
            if !word.permutation.moves(point) {
                continue;
            }
            self.work += self.step_work(&word);
            let image = word.permutation.image(point);
            let source = word.permutation.0.iter().position(|&to| usize::from(to) == point);
            let is_better = |table: &Self, place: usize| {
                table.levels[depth].entries[place].as_ref().is_none_or(|entry| word.length < entry.length)
            };
            // The entry that was there before leaves a remainder that is new, where the word's own inverse leaves none.
            let displaced = is_better(self, image).then(|| self.keep(depth, image, alphabet.inverse(&word)));
            if let Some(source) = source.filter(|&source| is_better(self, source)) {
                self.keep(depth, source, word.clone());
            }
            let entry = match &displaced {
                Some(displaced) => displaced.as_ref(),
                None => self.levels[depth].entries[image].as_ref(),
            };
            match entry {
                Some(entry) if word.length + entry.length <= self.limit => alphabet.append(&mut word, entry),
                _ => return,
            }
        }
    }

    /// Keeps the shorter of the word and the entry for that place, and gives the other.
    fn keep(&mut self, depth: usize, place: usize, word: Word) -> Option<Word> {
        self.note_seed(&word);
        let entry = &mut self.levels[depth].entries[place];
        if entry.as_ref().is_some_and(|entry| entry.length <= word.length) {
            return Some(word);
        }
        self.missing = self.missing.saturating_sub(entry.is_none().into());
        entry.replace(word)
    }

    fn step_work(&self, word: &Word) -> u64 {
        (60 + self.orbits.len() + word.letters.len()) as u64
    }
}
