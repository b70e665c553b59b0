//! The visited set for states of one word: a hash table, until a bitmap would be about as small.
//!
//! States come in batches, whose addresses are prefetched so that the waits for memory overlap.

use std::sync::RwLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::batch::ROOM;
use super::hardware::{SharedWords, prefetch};
use super::ranking::{Ranking, Scheme};
use super::{Batch, Layout, Visited, accelerated};
use crate::search::{Budget, Limit};

/// A bitmap is so much faster that it may be this many times the size of the table that it replaces.
const BITMAP_ALLOWANCE: u64 = 4;

const POISONED: &str = "no thread panics while it holds the store";

pub struct WordSet<'a> {
    store: RwLock<Store>,
    scheme: Scheme<'a>,
    /// Whether several threads add states at once.
    contended: bool,
    budget: &'a Budget,
}

enum Store {
    Table(Table),
    Bitmap(Ranking, SharedWords),
}

/// Open addressing with linear probing. An empty slot holds 0, so the state 0 is kept apart.
struct Table {
    slots: SharedWords,
    /// States held, plus those of the batches that are being added.
    reserved: AtomicUsize,
    holds_zero: AtomicBool,
}

impl<'a> WordSet<'a> {
    /// `rearranged` is a state, if every reachable state holds just the same symbols.
    pub fn new(
        layout: &'a Layout,
        rearranged: Option<u64>,
        contended: bool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let store = RwLock::new(Store::Table(Table::with_room(0, budget)?));
        Ok(Self { store, scheme: Scheme::smallest(layout, rearranged), contended, budget })
    }

    fn empty_store(&self, states: usize) -> Result<Store, Limit> {
        let bitmap_words = self.scheme.size().div_ceil(64);
        if bitmap_words <= BITMAP_ALLOWANCE * Table::slots_for(states) as u64
            && let Ok(bits) = SharedWords::new(bitmap_words as usize, self.budget)
        {
            return Ok(Store::Bitmap(self.scheme.ranking(), bits));
        }
        Table::with_room(states, self.budget).map(Store::Table)
    }

    fn grow(&self, extra: usize) -> Result<(), Limit> {
        let mut store = self.store.write().expect(POISONED);
        // Another thread may have grown it already.
        let Store::Table(old) = &*store else { return Ok(()) };
        let needed = old.reserved.load(Relaxed) + extra;
        if needed <= old.room() {
            return Ok(());
        }
        let larger = self.empty_store(needed)?;
        let (mut states, mut tags) = ([0; ROOM], [0; ROOM]);
        for slots in old.slots.words().chunks(ROOM) {
            let mut len = 0;
            for slot in slots {
                states[len % ROOM] = slot.load(Relaxed);
                len += usize::from(states[len % ROOM] != 0);
            }
            larger.admit::<false>(&mut states[..len], &mut tags[..len]);
            self.budget.check()?;
        }
        if old.holds_zero.load(Relaxed) {
            larger.admit::<false>(&mut [0], &mut [0]);
        }
        *store = larger;
        Ok(())
    }
}

impl Visited<u64> for WordSet<'_> {
    fn admit(&self, batch: &mut Batch<u64>) -> Result<(), Limit> {
        let mut kept = 0;
        for first in (0..batch.len).step_by(ROOM) {
            let part = first..batch.len.min(first + ROOM);
            let new = loop {
                let (states, tags) = (&mut batch.states[part.clone()], &mut batch.tags[part.clone()]);
                let store = self.store.read().expect(POISONED);
                match if self.contended {
                    store.admit::<true>(states, tags)
                } else {
                    store.admit::<false>(states, tags)
                } {
                    Some(new) => break new,
                    None => drop(store),
                }
                self.grow(part.len())?;
            };
            if first > 0 {
                batch.states.copy_within(first..first + new, kept);
                batch.tags.copy_within(first..first + new, kept);
            }
            kept += new;
        }
        batch.len = kept;
        Ok(())
    }

    fn burden(&self) -> usize {
        match &*self.store.read().expect(POISONED) {
            Store::Table(table) => table.reserved.load(Relaxed),
            Store::Bitmap(..) => 0,
        }
    }

    fn forget(&mut self, expected: usize) -> Result<(), Limit> {
        // The old store is freed before the new one is made.
        self.store = RwLock::new(Store::Table(Table::with_room(0, self.budget)?));
        self.store = RwLock::new(self.empty_store(expected)?);
        Ok(())
    }
}

impl Store {
    /// Adds up to [`ROOM`] states, moves the new ones to the front and counts them. `None` if it is full.
    fn admit<const CONTENDED: bool>(&self, states: &mut [u64], tags: &mut [u8]) -> Option<usize> {
        accelerated(
            #[inline(always)]
            || match self {
                Self::Table(table) => {
                    let offered = states.len();
                    let fits = |held: usize| Some(held + offered).filter(|&held| held <= table.room());
                    table.reserved.fetch_update(Relaxed, Relaxed, fits).ok()?;
                    let slots = table.slots.words();
                    let shift = 64 - slots.len().trailing_zeros();
                    let home = |state| {
                        let home = (scramble(state) >> shift) as usize;
                        // A probe often runs on into the next cache line.
                        prefetch(slots, home);
                        prefetch(slots, home + 2);
                        home
                    };
                    let new = sift(
                        states,
                        tags,
                        home,
                        #[inline(always)]
                        |state, home| match state {
                            0 => !table.holds_zero.swap(true, Relaxed),
                            _ => probe::<CONTENDED>(slots, state, home),
                        },
                    );
                    table.reserved.fetch_sub(offered - new, Relaxed);
                    Some(new)
                }
                Self::Bitmap(Ranking::Raw, bits) => {
                    Some(mark::<CONTENDED>(bits.words(), states, tags, |state| state as usize))
                }
                Self::Bitmap(Ranking::Arrangements(ranks), bits) => Some(mark::<CONTENDED>(
                    bits.words(),
                    states,
                    tags,
                    #[inline(always)]
                    |state| ranks.rank(state),
                )),
            },
        )
    }
}

/// Locates each state some way ahead of inserting it, by which time its memory has arrived.
#[inline(always)]
fn sift(
    states: &mut [u64],
    tags: &mut [u8],
    locate: impl Fn(u64) -> usize,
    insert: impl Fn(u64, usize) -> bool,
) -> usize {
    const AHEAD: usize = 32;
    let (mut places, tags, mut new) = ([0; AHEAD], &mut tags[..states.len()], 0);
    for (place, &state) in places.iter_mut().zip(&*states) {
        *place = locate(state);
    }
    for index in 0..states.len() {
        let (state, place) = (states[index], places[index % AHEAD]);
        if let Some(&coming) = states.get(index + AHEAD) {
            places[index % AHEAD] = locate(coming);
        }
        (states[new], tags[new]) = (state, tags[index]);
        new += usize::from(insert(state, place));
    }
    new
}

#[inline(always)]
fn mark<const CONTENDED: bool>(
    bits: &[AtomicU64],
    states: &mut [u64],
    tags: &mut [u8],
    rank: impl Fn(u64) -> usize,
) -> usize {
    sift(
        states,
        tags,
        #[inline(always)]
        |state| {
            let rank = rank(state);
            prefetch(bits, rank / 64);
            rank
        },
        #[inline(always)]
        |_, rank| {
            let (word, bit) = (&bits[rank / 64], 1 << (rank % 64));
            if CONTENDED {
                return word.fetch_or(bit, Relaxed) & bit == 0;
            }
            let old = word.load(Relaxed);
            word.store(old | bit, Relaxed);
            old & bit == 0
        },
    )
}

#[inline(always)]
fn probe<const CONTENDED: bool>(slots: &[AtomicU64], state: u64, mut index: usize) -> bool {
    loop {
        let slot = &slots[index];
        let mut held = slot.load(Relaxed);
        if CONTENDED && held == 0 {
            held = slot.compare_exchange(0, state, Relaxed, Relaxed).unwrap_or_else(|winner| winner);
        }
        // One branch for both "empty" and "already here", which no processor could tell apart in advance.
        if held.min(held ^ state) == 0 {
            if !CONTENDED {
                slot.store(state, Relaxed);
            }
            return held == 0;
        }
        index = (index + 1) & (slots.len() - 1);
    }
}

/// Spreads every bit of the state over the top bits.
#[inline(always)]
fn scramble(state: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = state.wrapping_mul(GOLDEN_RATIO);
    (once ^ once >> 32).wrapping_mul(GOLDEN_RATIO)
}

impl Table {
    fn slots_for(states: usize) -> usize {
        (2 * states).max(4 * ROOM).next_power_of_two()
    }

    fn with_room(states: usize, budget: &Budget) -> Result<Self, Limit> {
        let slots = SharedWords::new(Self::slots_for(states), budget)?;
        Ok(Self { slots, reserved: AtomicUsize::new(0), holds_zero: AtomicBool::new(false) })
    }

    fn room(&self) -> usize {
        self.slots.words().len() / 2
    }
}
