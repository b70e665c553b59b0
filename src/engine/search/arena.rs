//! The store of states, which keeps each state once and gives it a number.
//!
//! States lie side by side in one list of words. A hash index with linear probing finds a state's number.
//! Each slot of the index is 32 bits: the number, and above it a *tag* of bits from the hash, which spares
//! most comparisons with stored states.

use std::marker::PhantomData;

use super::hash::hash_words;
use crate::engine::budget::{Budget, Lease, Limit};
use crate::engine::successors::{PackedState, Pages, prefetch};

/// States are numbered from 0, in the order in which they were stored.
pub type StateId = usize;

/// A state that can be stored as words. All states of one space have the same number of them.
pub trait Storable: Clone {
    fn words(&self) -> &[u64];

    fn from_words(words: &[u64]) -> Self;

    /// The leading words, which tell it from other states.
    #[inline(always)]
    fn key(words: &[u64]) -> &[u64] {
        words
    }
}

impl<W: PackedState> Storable for W {
    #[inline(always)]
    fn words(&self) -> &[u64] {
        self.as_slice()
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        W::from_slice(words)
    }
}

/// The index takes 5 to 7.5 bytes for each state. `hashbrown` would take up to 17 while it grows.
pub struct Arena<S> {
    words: Vec<u64>,
    words_per_state: usize,
    len: usize,
    /// A slot is 0 if it is empty, and otherwise holds a tag and a state's number plus one.
    index: Pages,
    /// The bits of a slot that hold the number.
    id_mask: u32,
    budget: Budget,
    memory: Lease,
    states: PhantomData<fn() -> S>,
}

/// The result of looking a state up: its slot in the index, and its number if it is stored.
#[derive(Clone, Copy)]
pub struct Lookup {
    /// The state's number, if it is stored.
    pub known: Option<StateId>,
    position: usize,
    tag: u32,
}

impl Lookup {
    /// The same lookup as if the state were new, so that it is stored again under another number.
    pub fn for_duplicate(self) -> Self {
        Self { known: None, ..self }
    }
}

const FIRST_SLOTS: usize = 256;

/// Larger indexes grow by half, and not threefold, since their memory counts for more than the rehashing.
const LARGE_INDEX: usize = 1 << 19;

/// How far ahead of its work a pass over many states fetches their slots.
const LOOKAHEAD: usize = 16;

#[inline(always)]
fn hash<S: Storable>(words: &[u64]) -> u64 {
    hash_words(S::key(words))
}

/// Which of so many arenas a state belongs in. It takes the bits of the hash that an index makes least use of.
#[inline(always)]
pub fn shard_of<State: Storable>(state: &State, shards: usize) -> usize {
    (usize::from(hash::<State>(state.words()) as u16) * shards) >> 16
}

impl<S: Storable> Arena<S> {
    pub fn new(budget: &Budget) -> Result<Self, Limit> {
        Ok(Self {
            words: Vec::new(),
            words_per_state: 0,
            len: 0,
            index: Pages::new(FIRST_SLOTS * size_of::<u32>(), budget)?,
            id_mask: FIRST_SLOTS as u32 - 1,
            budget: budget.clone(),
            memory: budget.empty_lease(),
            states: PhantomData,
        })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn get(&self, id: StateId) -> S {
        S::from_words(self.words_of(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = S> {
        (0..self.len).map(|id| self.get(id))
    }

    /// Starts to fetch what finding the state will read.
    #[inline]
    pub fn prefetch(&self, state: &S) {
        prefetch(self.slots(), self.home(hash::<S>(state.words())));
    }

    /// Starts to fetch a stored state.
    #[inline]
    pub fn prefetch_stored(&self, id: StateId) {
        prefetch(&self.words, id * self.words_per_state);
    }

    #[inline]
    pub fn find(&self, state: &S) -> Option<StateId> {
        let (position, _) = self.probe(state);
        self.id_in(position)
    }

    /// The number that the state probably has, going by the tags of its first few slots. It is good only for
    /// prefetching.
    #[inline]
    pub fn guess(&self, state: &S) -> Option<StateId> {
        let hash = hash::<S>(state.words());
        let nearest = self.slots().get(self.home(hash)..)?.first_chunk::<4>()?;
        let has_its_tag = |slot: u32| (slot ^ hash as u32) & !self.id_mask == 0;
        let slot = nearest.iter().fold(0, |found, &slot| found | if has_its_tag(slot) { slot } else { 0 });
        Some(((slot & self.id_mask) as usize).saturating_sub(1))
    }

    /// Finds where the state is, or would go. The result is valid until the arena changes.
    #[inline]
    pub fn look_up(&self, state: &S) -> Lookup {
        let (position, tag) = self.probe(state);
        Lookup { known: self.id_in(position), position, tag }
    }

    /// The state's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, state: &S) -> Result<(StateId, bool), Limit> {
        let lookup = self.look_up(state);
        match lookup.known {
            Some(id) => Ok((id, false)),
            None => Ok((self.push(lookup, state)?, true)),
        }
    }

    /// Stores the state under a new number, which is the one that `find` gives from now on.
    #[inline]
    pub fn push(&mut self, mut lookup: Lookup, state: &S) -> Result<StateId, Limit> {
        let words = state.words();
        if self.len >= self.slots().len() / 16 * 13 {
            self.grow_index()?;
            lookup = self.look_up(state);
        }
        if self.words.len() + words.len() > self.words.capacity() {
            let more = self.words.len() / 16 + 64.max(words.len());
            self.memory.resize((self.words.len() + more) * size_of::<u64>())?;
            self.words.reserve_exact(more);
        }
        self.words.extend_from_slice(words);
        self.words_per_state = words.len();
        self.len += 1;
        self.slots_mut()[lookup.position] = lookup.tag | self.len as u32;
        Ok(self.len - 1)
    }

    /// Forgets every state, and keeps the memory.
    pub fn clear(&mut self) {
        self.words.clear();
        self.len = 0;
        self.slots_mut().fill(0);
    }

    /// Replaces a stored state by one with the same key.
    pub fn replace(&mut self, id: StateId, state: &S) {
        let words = state.words();
        self.words[id * words.len()..][..words.len()].copy_from_slice(words);
    }

    #[inline(always)]
    fn words_of(&self, id: StateId) -> &[u64] {
        &self.words[id * self.words_per_state..][..self.words_per_state]
    }

    #[inline(always)]
    fn slots(&self) -> &[u32] {
        bytemuck::cast_slice(self.index.bytes())
    }

    #[inline(always)]
    fn slots_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(self.index.bytes_mut())
    }

    /// The slot at which probing begins.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots().len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn id_in(&self, position: usize) -> Option<StateId> {
        ((self.slots()[position] & self.id_mask) as usize).checked_sub(1)
    }

    /// The slot that holds the state or else the empty one where it belongs, and the state's tag.
    #[inline(always)]
    fn probe(&self, state: &S) -> (usize, u32) {
        let words = state.words();
        self.probe_by(hash::<S>(words), |id| {
            let stored = &self.words[id * words.len()..][..words.len()];
            S::key(stored).iter().zip(S::key(words)).all(|(stored, word)| stored == word)
        })
    }

    #[inline(always)]
    fn probe_by(&self, hash: u64, is_match: impl Fn(StateId) -> bool) -> (usize, u32) {
        let slots = self.slots();
        let tag = hash as u32 & !self.id_mask;
        let mut position = self.home(hash);
        loop {
            let slot = slots[position];
            if slot == 0 || (slot & !self.id_mask == tag && is_match((slot & self.id_mask) as usize - 1)) {
                return (position, tag);
            }
            position = if position + 1 == slots.len() { 0 } else { position + 1 };
        }
    }

    /// Rebuilds the index at a larger size. That needs only the states, so the old index is freed first.
    /// After an error the arena can still `get`, but no longer `find`.
    #[cold]
    fn grow_index(&mut self) -> Result<(), Limit> {
        let old = self.slots().len();
        let slots = if old < LARGE_INDEX { 3 * old } else { old + old / 2 };
        self.id_mask = u32::MAX >> u32::try_from(slots).map_err(|_| Limit::Memory)?.leading_zeros();
        self.index = Pages::new(size_of::<u32>(), &self.budget)?;
        self.index = Pages::new(slots * size_of::<u32>(), &self.budget)?;
        for id in 0..self.len {
            if id % (1 << 16) == 0 {
                self.budget.check()?;
            }
            let ahead = self.words_of((id + LOOKAHEAD).min(self.len - 1));
            prefetch(self.slots(), self.home(hash::<S>(ahead)));
            let words = self.words_of(id);
            let is_same = |other| S::key(self.words_of(other)) == S::key(words);
            let (position, tag) = self.probe_by(hash::<S>(words), is_same);
            self.slots_mut()[position] = tag | (id as u32 + 1);
        }
        Ok(())
    }
}
