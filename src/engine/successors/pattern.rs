//! A pattern: a list of tests, all of which a state must pass.
//!
//! Tests for one value, and for any value but one, are made on a whole word at a time. The rest are made one
//! by one.

use itertools::Itertools;
use smallvec::SmallVec;

use super::comparison::FieldComparison;
use super::{Layout, PackedState};
use crate::language::checkpoint;
use crate::language::model::Test;

#[derive(Debug, Default)]
pub struct Pattern {
    /// The tests for one value.
    pub exact: SmallVec<[MaskedWord; 1]>,
    /// The tests for all but one value.
    unlike: Vec<FieldComparison>,
    others: Vec<Test>,
}

/// A word of the state matches if its bits under `mask` equal `codes`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MaskedWord {
    pub word: usize,
    pub mask: u64,
    pub codes: u64,
}

impl Pattern {
    pub fn new(layout: &Layout, tests: &[Test]) -> Self {
        checkpoint::spend(8 + tests.len());
        let mut pattern = Self::default();
        let mut unlike = Vec::new();
        for test in tests {
            let field = layout.fields[test.var];
            let code_of = |value| layout.domains[test.var].code(value);
            if let Some(code) = test.values.single().and_then(code_of) {
                match pattern.exact.last_mut() {
                    Some(MaskedWord { word, mask, codes }) if *word == field.word => {
                        *mask |= field.bits();
                        *codes |= code << field.shift;
                    }
                    _ => pattern.exact.push(MaskedWord {
                        word: field.word,
                        mask: field.bits(),
                        codes: code << field.shift,
                    }),
                }
            } else if let Some(rejected) = test.values.complement().members()
                && let Ok(code) = rejected.iter().copied().filter_map(code_of).exactly_one()
                && field.width > 0
            {
                unlike.push((field, code));
            } else {
                pattern.others.push(test.clone());
            }
        }
        Self { unlike: FieldComparison::of(unlike), ..pattern }
    }

    #[inline(always)]
    pub fn matches(&self, layout: &Layout, state: &impl PackedState) -> bool {
        self.exact.iter().all(|&MaskedWord { word, mask, codes }| state.word(word) & mask == codes)
            && self.unlike.iter().all(|comparison| comparison.differing(state) == comparison.high)
            && self.others.iter().all(|test| test.values.contains(layout.value(state, test.var)))
    }
}
