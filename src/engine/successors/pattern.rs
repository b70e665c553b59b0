//! A list of tests, made on whole words where that is possible.

use itertools::Itertools;
use smallvec::SmallVec;

use super::probe::Probe;
use super::{Layout, Words};
use crate::language::checkpoint;
use crate::language::model::Test;

#[derive(Debug, Default)]
pub struct Pattern {
    /// The tests for one value, as `(word, mask, codes)`.
    pub exact: SmallVec<[(usize, u64, u64); 1]>,
    /// The tests for all but one value.
    unlike: Vec<Probe>,
    others: Vec<Test>,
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
                    Some((word, mask, codes)) if *word == field.word => {
                        *mask |= field.bits();
                        *codes |= code << field.shift;
                    }
                    _ => pattern.exact.push((field.word, field.bits(), code << field.shift)),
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
        Self { unlike: Probe::of(unlike), ..pattern }
    }

    #[inline(always)]
    pub fn matches(&self, layout: &Layout, state: &impl Words) -> bool {
        self.exact.iter().all(|&(word, mask, codes)| state.word(word) & mask == codes)
            && self.unlike.iter().all(|probe| probe.differing(state) == probe.high)
            && self.others.iter().all(|test| test.values.contains(layout.value(state, test.var)))
    }
}
