//! The three sizes of packed state: one 64-bit word, two, or any number.
//!
//! Hot loops are generic over the size, so that a small state stays in registers. `with_words` chooses the
//! size for a puzzle.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::language::checkpoint;

/// A state as a row of words. A [`Layout`](super::Layout) says what the bits mean.
pub trait PackedState: Clone + Ord + Hash + Send + Sync + 'static {
    fn zeroed(len: usize) -> Self;

    fn from_slice(words: &[u64]) -> Self;

    fn as_slice(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    fn word(&self, index: usize) -> u64;

    fn word_mut(&mut self, index: usize) -> &mut u64;

    /// The memory that a state of `len` words takes.
    fn bytes(_len: usize) -> usize {
        size_of::<Self>()
    }
}

impl PackedState for u64 {
    fn zeroed(_: usize) -> Self {
        0
    }

    #[inline(always)]
    fn from_slice(words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u64] {
        std::slice::from_ref(self)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }

    #[inline(always)]
    fn word(&self, _: usize) -> u64 {
        *self
    }

    #[inline(always)]
    fn word_mut(&mut self, _: usize) -> &mut u64 {
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TwoWordState([u64; 2]);

impl Hash for TwoWordState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for word in self.0 {
            hasher.write_u64(word);
        }
    }
}

impl PackedState for TwoWordState {
    fn zeroed(_: usize) -> Self {
        Self([0; 2])
    }

    #[inline(always)]
    fn from_slice(words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }

    #[inline(always)]
    fn as_slice(&self) -> &[u64] {
        &self.0
    }

    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0[index & 1]
    }

    #[inline(always)]
    fn word_mut(&mut self, index: usize) -> &mut u64 {
        &mut self.0[index & 1]
    }
}

const INLINE_WORDS: usize = 4;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WideState(SmallVec<[u64; INLINE_WORDS]>);

impl WideState {
    #[inline(always)]
    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl Clone for WideState {
    // A derived `clone` would copy word by word, which is slower.
    #[inline]
    fn clone(&self) -> Self {
        checkpoint::spend(self.0.len());
        Self::from_slice(&self.0)
    }
}

impl PackedState for WideState {
    fn zeroed(len: usize) -> Self {
        checkpoint::spend(len);
        Self(SmallVec::from_elem(0, len))
    }

    #[inline(always)]
    fn from_slice(words: &[u64]) -> Self {
        if words.len() > INLINE_WORDS {
            return Self(SmallVec::from_slice(words));
        }
        // A copy of unknown length would be a call, which takes longer than so few words do.
        Self(SmallVec::from_buf_and_len(
            std::array::from_fn(|index| words.get(index).copied().unwrap_or(0)),
            words.len(),
        ))
    }

    fn as_slice(&self) -> &[u64] {
        &self.0
    }

    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline]
    fn word_mut(&mut self, index: usize) -> &mut u64 {
        &mut self.0[index]
    }

    fn bytes(len: usize) -> usize {
        size_of::<Self>() + if len > INLINE_WORDS { 8 * len + 16 } else { 0 }
    }
}

/// Evaluates `$body` with the type `$W` standing for the smallest size that holds `$len` words.
macro_rules! with_words {
    ($len:expr, $W:ident => $body:expr) => {
        match $len {
            1 => {
                type $W = u64;
                $body
            }
            // Each size is a copy of every search, which the site would have to download.
            2 if !cfg!(target_family = "wasm") => {
                type $W = $crate::engine::successors::TwoWordState;
                $body
            }
            _ => {
                type $W = $crate::engine::successors::WideState;
                $body
            }
        }
    };
}
pub(crate) use with_words;
