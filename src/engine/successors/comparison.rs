//! Comparing several bit fields of a word, each with a code of its own, in a few instructions.
//!
//! The technique is known as SIMD within a register (SWAR). The result has one bit for each field, so it can
//! be tested whole, or counted.

use super::PackedState;
use super::layout::Field;

#[derive(Clone, Copy, Debug, Default)]
pub struct FieldComparison {
    pub word: usize,
    codes: u64,
    /// The top bit of each field.
    pub high: u64,
    /// The other bits of each field.
    low: u64,
}

impl FieldComparison {
    /// Takes fields with their codes, and gives one comparison for each run of fields in the same word.
    /// Fields without bits are left out.
    pub fn of(fields: impl IntoIterator<Item = (Field, u64)>) -> Vec<Self> {
        let mut comparisons: Vec<Self> = Vec::new();
        for (field, code) in fields.into_iter().filter(|(field, _)| field.width > 0) {
            if comparisons.last().is_none_or(|comparison| comparison.word != field.word) {
                comparisons.push(Self { word: field.word, ..Self::default() });
            }
            let last = comparisons.len() - 1;
            let high = 1 << field.top();
            comparisons[last].codes |= code << field.shift;
            comparisons[last].high |= high;
            comparisons[last].low |= field.bits() ^ high;
        }
        comparisons
    }

    /// The top bit of each field that differs from its code.
    #[inline(always)]
    pub fn differing(&self, state: &impl PackedState) -> u64 {
        let difference = state.word(self.word) ^ self.codes;
        // Adding ones carries into a field's top bit just when one of its other bits is set.
        (((difference & self.low) + self.low) | difference) & self.high
    }
}
