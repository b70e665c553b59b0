//! Where each variable lies in a packed state.
//!
//! A variable is stored as its *code*, which is the position of its value in its domain, in as few bits as
//! that takes. A variable that never changes has no bits at all.

use super::PackedState;
use crate::engine::task::domains::Domain;
use crate::language::checkpoint;
use crate::language::model::{State, Value, Var};

/// A variable's bits, which hold the position of its value in its domain. They never span two words.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub width: u32,
    /// `width` ones, not shifted.
    pub mask: u64,
}

impl Field {
    pub fn new(word: usize, shift: u32, width: u32) -> Self {
        Self { word, shift, width, mask: u64::MAX.checked_shr(64 - width).unwrap_or(0) }
    }

    #[inline(always)]
    pub fn get(&self, state: &impl PackedState) -> u64 {
        state.word(self.word) >> self.shift & self.mask
    }

    #[inline(always)]
    pub fn set(&self, state: &mut impl PackedState, code: u64) {
        let word = state.word_mut(self.word);
        *word = *word & !self.bits() | code << self.shift;
    }

    #[inline(always)]
    pub fn bits(&self) -> u64 {
        self.mask << self.shift
    }

    /// The position of its highest bit. It must have one.
    pub fn top(&self) -> u32 {
        self.shift + self.width - 1
    }
}

#[derive(Debug)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub domains: Vec<Domain>,
    pub words: usize,
}

impl Layout {
    pub fn new(domains: &[Domain]) -> Self {
        let (mut word, mut shift) = (0, 0);
        let mut fields = Vec::with_capacity(domains.len());
        for domain in domains {
            let width = 64 - (domain.size() - 1).leading_zeros();
            if width == 0 {
                fields.push(Field::new(0, 0, 0));
                continue;
            }
            if shift + width > 64 {
                word += 1;
                shift = 0;
            }
            fields.push(Field::new(word, shift, width));
            shift += width;
        }
        Self { fields, domains: domains.to_vec(), words: word + 1 }
    }

    /// The variables that have bits.
    pub fn live_vars(&self) -> impl Iterator<Item = Var> + '_ {
        (0..self.fields.len()).filter(|&var| self.fields[var].width > 0)
    }

    /// The code of a value that is known to be in the variable's domain.
    pub fn code(&self, var: Var, value: Value) -> u64 {
        self.domains[var].code(value).expect("the domains hold every value that can be written")
    }

    #[inline]
    pub fn value(&self, state: &impl PackedState, var: Var) -> Value {
        self.domains[var].value(self.fields[var].get(state))
    }

    /// The state must lie within the domains.
    pub fn pack<W: PackedState>(&self, state: &State) -> W {
        checkpoint::spend(self.fields.len());
        let mut packed = W::zeroed(self.words);
        for (var, field) in self.fields.iter().enumerate() {
            field.set(&mut packed, self.code(var, state.values[var]));
        }
        packed
    }

    pub fn unpack(&self, state: &impl PackedState) -> State {
        checkpoint::spend(self.fields.len());
        State { values: (0..self.fields.len()).map(|var| self.value(state, var)).collect() }
    }
}
