//! The novelty of a state: the size of its smallest set of facts that no earlier state of its partition had.
//!
//! A fact is a variable with a value. Only sets of one and two facts are looked at, and each must hold a fact that the last move
//! made true. The sets that have been seen are bits in one hash table of a fixed size (Singh et al., 2021). A collision makes a
//! state seem less novel than it is, which can only put it off.

use smallvec::SmallVec;

use super::hash::mix;
use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Layout, Pages};

const TABLE_BITS: u32 = 25;

/// What a state has whose single facts and pairs have all been seen.
const NOT_NOVEL: u8 = 3;

pub struct NoveltyTable {
    seen: Pages,
    /// For each bit of a packed state, all the bits of its variable.
    field_at_bit: Vec<u64>,
    start: Vec<u64>,
}

impl NoveltyTable {
    pub fn new(layout: &Layout, start: &[u64], budget: &Budget) -> Result<Self, Limit> {
        let mut field_at_bit = vec![0; 64 * layout.words];
        for field in &layout.fields {
            field_at_bit[64 * field.word + field.shift as usize..][..field.width as usize].fill(field.bits());
        }
        Ok(Self { seen: Pages::new(1 << (TABLE_BITS - 3), budget)?, field_at_bit, start: start.to_vec() })
    }

    /// The hashes of the facts in which a state differs from another.
    fn facts(&self, state: &[u64], other: &[u64]) -> SmallVec<[u64; 32]> {
        let mut facts = SmallVec::new();
        for (index, (&word, &other)) in state.iter().zip(other).enumerate() {
            let mut differing = word ^ other;
            while differing != 0 {
                let field = self.field_at_bit[64 * index + differing.trailing_zeros() as usize];
                differing &= !field;
                facts.push(mix(mix(field.wrapping_add(mix(index as u64))) ^ (word & field)));
            }
        }
        facts
    }

    /// Notes a set of facts by its hash, and says whether it is new.
    fn note(&mut self, hash: u64) -> bool {
        let bit = (mix(hash) >> (64 - TABLE_BITS)) as usize;
        let byte = &mut self.seen.bytes_mut()[bit / 8];
        let is_new = *byte >> (bit % 8) & 1 == 0;
        *byte |= 1 << (bit % 8);
        is_new
    }

    /// Gives the novelty of a state, and notes its facts. A fact of the start is paired only when a move has just restored it.
    pub fn measure(&mut self, state: &[u64], parent: &[u64], partition: [u64; 2]) -> u8 {
        let partition = mix(mix(partition[0]) ^ partition[1]);
        let others = self.facts(state, &self.start);
        let mut novelty = NOT_NOVEL;
        for fact in self.facts(state, parent) {
            if self.note(partition ^ fact) {
                novelty = 1;
            }
            for &other in &others {
                if self.note(partition ^ fact.wrapping_add(other)) {
                    novelty = novelty.min(2);
                }
            }
        }
        novelty
    }
}
