//! A table of numbers, in which each column takes only as many bytes as its largest number needs.
//!
//! A search stores millions of rows, and most of their numbers fit a byte. A column of zeros takes no room at
//! all. When a number does not fit, its column is widened and the rows are moved in place.

use crate::engine::successors::prefetch;

pub struct Records<const COLUMNS: usize> {
    /// The rows, then padding, so that any number can be read as a whole word.
    bytes: Vec<u8>,
    shape: Shape<COLUMNS>,
    len: usize,
}

#[derive(Clone, Copy)]
struct Shape<const COLUMNS: usize> {
    offsets: [usize; COLUMNS],
    /// The largest number that each column has room for.
    masks: [u64; COLUMNS],
    row_bytes: usize,
}

const PADDING: usize = size_of::<u64>();

impl<const COLUMNS: usize> Records<COLUMNS> {
    pub fn new() -> Self {
        Self { bytes: vec![0; PADDING], shape: Shape::fitting([0; COLUMNS]), len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        self.bytes.capacity()
    }

    #[inline]
    pub fn get(&self, row: usize) -> [u64; COLUMNS] {
        self.shape.read(&self.bytes, row)
    }

    #[inline]
    pub fn prefetch(&self, row: usize) {
        prefetch(&self.bytes, row * self.shape.row_bytes);
    }

    /// A row just past the last is appended.
    #[inline]
    pub fn set(&mut self, row: usize, numbers: [u64; COLUMNS]) {
        if (0..COLUMNS).any(|column| numbers[column] > self.shape.masks[column]) {
            self.widen(numbers);
        }
        if row < self.len {
            return self.shape.overwrite(&mut self.bytes, row, numbers);
        }
        self.len += 1;
        let needed = self.len * self.shape.row_bytes + PADDING;
        if needed > self.bytes.len() {
            self.grow(needed + needed / 16);
        }
        self.shape.write_last(&mut self.bytes, row, numbers);
    }

    fn grow(&mut self, bytes: usize) {
        self.bytes.reserve_exact(bytes.saturating_sub(self.bytes.len()));
        self.bytes.resize(bytes.max(self.bytes.len()), 0);
    }

    #[cold]
    fn widen(&mut self, numbers: [u64; COLUMNS]) {
        let narrow = self.shape;
        self.shape = Shape::fitting(std::array::from_fn(|column| numbers[column].max(narrow.masks[column])));
        self.grow(self.len * self.shape.row_bytes + PADDING);
        // From the end, so that no row is overwritten before it has moved.
        for row in (0..self.len).rev() {
            let numbers = narrow.read(&self.bytes, row);
            self.shape.overwrite(&mut self.bytes, row, numbers);
        }
    }
}

impl<const COLUMNS: usize> Shape<COLUMNS> {
    fn fitting(largest: [u64; COLUMNS]) -> Self {
        let mut shape = Self { offsets: [0; COLUMNS], masks: [0; COLUMNS], row_bytes: 0 };
        for (column, number) in largest.into_iter().enumerate() {
            let spare_bytes = number.leading_zeros() / 8;
            shape.offsets[column] = shape.row_bytes;
            shape.masks[column] = u64::MAX.checked_shr(8 * spare_bytes).unwrap_or(0);
            shape.row_bytes += PADDING - spare_bytes as usize;
        }
        shape
    }

    #[inline]
    fn word<'a>(&self, bytes: &'a mut [u8], row: usize, column: usize) -> &'a mut [u8; PADDING] {
        bytes[row * self.row_bytes + self.offsets[column]..].first_chunk_mut().expect("the rows are padded")
    }

    #[inline]
    fn read(&self, bytes: &[u8], row: usize) -> [u64; COLUMNS] {
        std::array::from_fn(|column| {
            let word = bytes[row * self.row_bytes + self.offsets[column]..].first_chunk();
            u64::from_le_bytes(*word.expect("the rows are padded")) & self.masks[column]
        })
    }

    /// Writes each number as a whole word, which spills into what follows. That must be padding, or be
    /// written next.
    #[inline]
    fn write_last(&self, bytes: &mut [u8], row: usize, numbers: [u64; COLUMNS]) {
        for (column, number) in numbers.into_iter().enumerate() {
            *self.word(bytes, row, column) = number.to_le_bytes();
        }
    }

    /// Writes a row, and restores what that spills over in the next.
    #[inline]
    fn overwrite(&self, bytes: &mut [u8], row: usize, numbers: [u64; COLUMNS]) {
        let next_row = *self.word(bytes, row + 1, 0);
        self.write_last(bytes, row, numbers);
        *self.word(bytes, row + 1, 0) = next_row;
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn rows_keep_their_numbers_as_the_columns_widen() {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let (mut records, mut plain) = (Records::<3>::new(), Vec::new());
        for step in 0..640 {
            let numbers = [step as u64, 0, random.random::<u64>() >> (63 - step / 10)];
            let row = if random.random() { plain.len() } else { random.random_range(..=plain.len()) };
            plain.resize(plain.len().max(row + 1), numbers);
            plain[row] = numbers;
            records.set(row, numbers);
            assert!((0..records.len()).map(|row| records.get(row)).eq(plain.iter().copied()));
        }
        assert_eq!(records.shape.row_bytes, 2 + 8);
    }
}
