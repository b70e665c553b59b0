//! A fast hash of machine words, which is the same on every run.
//!
//! It multiplies by the golden ratio and folds the two halves of the product together, as wyhash does.

const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;

/// The first digits of pi. Without them, 0 would hash to 0.
const SEED: u64 = 0x243f_6a88_85a3_08d3;

#[inline(always)]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * GOLDEN_RATIO;
    product as u64 ^ (product >> 64) as u64
}

/// The hash of one word.
#[inline(always)]
pub fn mix(word: u64) -> u64 {
    fold(word ^ SEED)
}

#[inline(always)]
pub fn hash_words(words: &[u64]) -> u64 {
    fold(words.iter().fold(SEED, |hash, word| fold(hash ^ word)))
}
