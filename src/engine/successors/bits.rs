//! Bit sets of cells (bitboards), of a size that is known when the code is compiled.
//!
//! They live in registers, so the experts can flood-fill a board in a few instructions for each cell.
//! `with_bits` chooses the size.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const N: usize>([u64; N]);

impl Bits<0> {
    /// The most cells that any size holds.
    pub const MAX_CELLS: usize = 1024;
}

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn with(self, cell: usize) -> Self {
        self | Self::one(cell)
    }

    #[inline(always)]
    pub fn without(self, cell: usize) -> Self {
        self - Self::one(cell)
    }

    #[inline(always)]
    pub fn one(cell: usize) -> Self {
        Self(from_fn(|word| u64::from(N == 1 || word == cell / 64) << (cell % 64)))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&cell| self = self.without(cell)))
    }

    /// The cells next to any of these, given the neighbours of each cell.
    #[inline(always)]
    pub fn spread(self, neighbours: &[Self]) -> Self {
        let mut all = Self::NONE;
        self.for_each(|cell| all = all | neighbours[cell]);
        all
    }

    /// These cells, and those that can be reached from them through `open` ones.
    #[inline(always)]
    pub fn flood(self, neighbours: &[Self], open: Self) -> Self {
        let mut left = open - self;
        let mut edge = self;
        while !edge.is_empty() {
            edge = edge.spread(neighbours) & left;
            left = left - edge;
        }
        (open - left) | self
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, Self::with)
    }
}

impl<const N: usize> BitOr for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const N: usize> BitAnd for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const N: usize> Sub for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// Evaluates `$body` with the constant `$N` standing for a number of words that holds `$cells` cells.
macro_rules! with_bits {
    ($cells:expr, $N:ident => $body:expr) => {
        match $cells {
            // As in `with_words`, the site does with fewer sizes.
            ..=64 if !cfg!(target_family = "wasm") => {
                const $N: usize = 1;
                $body
            }
            ..=128 => {
                const $N: usize = 2;
                $body
            }
            ..=256 => {
                const $N: usize = 4;
                $body
            }
            _ => {
                const $N: usize = 16;
                $body
            }
        }
    };
}
pub(crate) use with_bits;
