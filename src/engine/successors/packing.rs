//! Packing a list of small numbers into as few words as they fit.
//!
//! An expert uses it to store a state as the cells of a few tokens, which on a large board is much shorter
//! than a symbol for each cell.

use std::ops::Range;

use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub struct Packing {
    width: usize,
    per_word: usize,
    pub words: usize,
    /// For each number, its word and its first bit.
    positions: Vec<(u16, u8)>,
}

impl Packing {
    /// For `count` numbers, each below `limit`.
    pub fn new(count: usize, limit: usize) -> Self {
        let width = limit.max(2).next_power_of_two().ilog2() as usize;
        let per_word = 64 / width;
        let positions =
            (0..count).map(|index| ((index / per_word) as u16, (index % per_word * width) as u8)).collect();
        Self { width, per_word, words: count.div_ceil(per_word), positions }
    }

    #[inline(always)]
    pub fn pack(&self, numbers: &[u16]) -> SmallVec<[u64; 4]> {
        let word =
            |numbers: &[u16]| numbers.iter().rfold(0, |word, &number| word << self.width | u64::from(number));
        match self.words {
            1 => SmallVec::from_buf_and_len([word(numbers), 0, 0, 0], 1),
            2 => {
                let (first, second) = numbers.split_at(self.per_word);
                SmallVec::from_buf_and_len([word(first), word(second), 0, 0], 2)
            }
            _ => numbers.chunks(self.per_word).map(word).collect(),
        }
    }

    #[inline(always)]
    pub fn unpack(&self, words: &[u64], numbers: &mut [u16]) {
        for (number, &(word, shift)) in numbers.iter_mut().zip(&self.positions) {
            *number = (words[usize::from(word)] >> shift & ((1 << self.width) - 1)) as u16;
        }
    }

    /// As [`replace`](Self::replace), on the packed form of `numbers`, of which those in `sorted` are ascending.
    #[inline(always)]
    pub fn replace_packed(
        &self,
        words: &mut [u64],
        sorted: Range<usize>,
        numbers: &[u16],
        mut index: usize,
        number: u16,
    ) {
        let mut set = |index: usize, number: u16| {
            let (word, shift) = self.positions[index];
            words[usize::from(word)] ^= u64::from(numbers[index] ^ number) << shift;
        };
        while index > sorted.start && numbers[index - 1] > number {
            set(index, numbers[index - 1]);
            index -= 1;
        }
        while index + 1 < sorted.end && numbers[index + 1] < number {
            set(index, numbers[index + 1]);
            index += 1;
        }
        set(index, number);
    }

    /// Replaces the number at `index` in an ascending list, and moves the new one to where it belongs.
    #[inline(always)]
    pub fn replace(sorted: &mut [u16], mut index: usize, number: u16) {
        while index > 0 && sorted[index - 1] > number {
            sorted[index] = sorted[index - 1];
            index -= 1;
        }
        while index + 1 < sorted.len() && sorted[index + 1] < number {
            sorted[index] = sorted[index + 1];
            index += 1;
        }
        sorted[index] = number;
    }
}
