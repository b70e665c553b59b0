//! Vectors of integers modulo m, with the arithmetic that elimination needs.
//!
//! Modulo 2 an entry is a bit, so that addition is an exclusive or of whole words. Otherwise it is a byte.

use itertools::Either;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vector {
    modulus: u8,
    words: Vec<u64>,
}

impl Vector {
    /// The words that a vector of this length takes.
    pub fn words_for(length: usize, modulus: u8) -> usize {
        length.div_ceil(if modulus == 2 { 64 } else { 8 })
    }

    pub fn zero(length: usize, modulus: u8) -> Self {
        Self { modulus, words: vec![0; Self::words_for(length, modulus)] }
    }

    pub fn of(length: usize, modulus: u8, entries: impl IntoIterator<Item = (usize, u8)>) -> Self {
        let mut vector = Self::zero(length, modulus);
        for (index, entry) in entries {
            vector.set(index, entry);
        }
        vector
    }

    fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub fn get(&self, index: usize) -> u8 {
        if self.modulus == 2 {
            (self.words[index / 64] >> (index % 64) & 1) as u8
        } else {
            self.bytes()[index]
        }
    }

    pub fn set(&mut self, index: usize, entry: u8) {
        if self.modulus == 2 {
            self.words[index / 64] ^= u64::from(self.get(index) ^ entry) << (index % 64);
        } else {
            bytemuck::cast_slice_mut(&mut self.words)[index] = entry;
        }
    }

    /// Adds a multiple of another vector.
    pub fn add(&mut self, other: &Self, times: i32) {
        let modulus = self.modulus;
        let times = times.rem_euclid(modulus.into()) as u8;
        // This reduces a sum of two entries without a branch: if it is below the modulus, the difference wraps round.
        let wrap = |sum: u8| sum.min(sum.wrapping_sub(modulus));
        if modulus == 2 && times == 1 {
            for (word, other) in self.words.iter_mut().zip(&other.words) {
                *word ^= other;
            }
            return;
        }
        let pairs = bytemuck::cast_slice_mut::<_, u8>(&mut self.words).iter_mut().zip(other.bytes());
        match times {
            0 => {}
            1 => {
                for (entry, other) in pairs {
                    *entry = wrap(*entry + other);
                }
            }
            _ if times == modulus - 1 => {
                for (entry, other) in pairs {
                    *entry = wrap(*entry + (modulus - other));
                }
            }
            _ => {
                for (entry, &other) in pairs {
                    *entry = wrap(*entry + (u16::from(other) * u16::from(times) % u16::from(modulus)) as u8);
                }
            }
        }
    }

    /// `a` times this, plus `b` times the other.
    pub fn combined(&self, a: i32, other: &Self, b: i32) -> Self {
        let mut sum = self.clone();
        sum.add(self, a - 1);
        sum.add(other, b);
        sum
    }

    /// The index and value of each entry that is not 0, in order.
    pub fn nonzeros(&self) -> impl Iterator<Item = (usize, u8)> {
        let words = self.words.iter().enumerate().filter(|(_, word)| **word != 0);
        if self.modulus == 2 {
            Either::Left(words.flat_map(|(position, &word)| {
                let rests = std::iter::successors(Some(word), |rest| {
                    Some(rest & (rest - 1)).filter(|&rest| rest != 0)
                });
                rests.map(move |rest| (64 * position + rest.trailing_zeros() as usize, 1))
            }))
        } else {
            Either::Right(
                words
                    .flat_map(|(position, word)| (8 * position..).zip(word.to_ne_bytes()))
                    .filter(|&(_, entry)| entry != 0),
            )
        }
    }

    /// The entries in a range, as a vector of their own.
    pub fn part(&self, range: std::ops::Range<usize>) -> Self {
        let inside = self.nonzeros().filter(|(index, _)| range.contains(index));
        Self::of(range.len(), self.modulus, inside.map(|(index, entry)| (index - range.start, entry)))
    }
}

/// The number that gives 1 when multiplied by this one, if there is one.
pub fn inverse(number: u8, modulus: u8) -> Option<u8> {
    (1..modulus).find(|&other| u16::from(other) * u16::from(number) % u16::from(modulus) == 1)
}
