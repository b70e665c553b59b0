//! Comparing several fields of a word with a code each, all at once.

use super::Words;
use super::layout::Field;

#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    pub word: usize,
    codes: u64,
    /// The top bit of each field, and its other bits.
    pub high: u64,
    low: u64,
}

impl Probe {
    /// One probe for each run of fields in the same word. Fields without bits are left out.
    pub fn of(comparisons: impl IntoIterator<Item = (Field, u64)>) -> Vec<Self> {
        let mut probes: Vec<Self> = Vec::new();
        for (field, code) in comparisons.into_iter().filter(|(field, _)| field.width > 0) {
            if probes.last().is_none_or(|probe| probe.word != field.word) {
                probes.push(Self { word: field.word, ..Self::default() });
            }
            let last = probes.len() - 1;
            let high = 1 << field.top();
            probes[last].codes |= code << field.shift;
            probes[last].high |= high;
            probes[last].low |= field.bits() ^ high;
        }
        probes
    }

    /// The top bit of each field that differs from its code.
    #[inline(always)]
    pub fn differing(&self, state: &impl Words) -> u64 {
        let difference = state.word(self.word) ^ self.codes;
        // Adding ones carries into a field's top bit just when one of its other bits is set.
        (((difference & self.low) + self.low) | difference) & self.high
    }
}
