//! The set of visited states, for states of one word.
//!
//! It begins as a lock-free hash table. When that has grown to near the size of a bitmap with a bit for each
//! rank of a perfect hash function, the bitmap takes its place. States come in batches, whose addresses are
//! prefetched so that the waits for memory overlap.

use std::sync::RwLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::batch::CAPACITY;
use super::hardware::{SharedWords, prefetch};
use super::perfect_hash::{ConservedSymbols, HashScheme, PerfectHash};
use super::{Batch, Layout, VisitedSet, accelerated};
use crate::engine::budget::{Budget, Limit};

/// A bitmap is so much faster that it may be this many times the size of the table that it replaces.
const MAX_BITMAP_RATIO: u64 = 4;

/// A bitmap of more words than this is split into regions.
const CACHED_WORDS: usize = 1 << 20;

const POISONED: &str = "no thread panics while it holds the store";

pub struct WordSet<'a> {
    store: RwLock<Store>,
    scheme: HashScheme<'a>,
    /// Whether several threads add states at once.
    contended: bool,
    budget: &'a Budget,
}

enum Store {
    Table(Table),
    Bitmap(PerfectHash, SharedWords),
}

/// Open addressing with linear probing. An empty slot holds 0, so the state 0 is kept apart.
struct Table {
    slots: SharedWords,
    /// States held, plus those of the batches that are being added.
    reserved: AtomicUsize,
    holds_zero: AtomicBool,
}

/// States to add. The new ones are moved to the front, each with its tag and region.
struct Insertions<'a> {
    states: &'a mut [u64],
    tags: &'a mut [u8],
    regions: &'a mut [u8],
}

impl<'a> WordSet<'a> {
    pub fn new(
        layout: &'a Layout,
        conserved_symbols: Option<ConservedSymbols>,
        contended: bool,
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let store = RwLock::new(Store::Table(Table::with_room(0, budget)?));
        Ok(Self { store, scheme: HashScheme::smallest(layout, conserved_symbols), contended, budget })
    }

    fn empty_store(&self, states: usize) -> Result<Store, Limit> {
        let bitmap_words = self.scheme.size().div_ceil(64);
        // A rank is a `usize`, which has 32 bits in WebAssembly.
        if usize::try_from(self.scheme.size()).is_ok()
            && bitmap_words <= MAX_BITMAP_RATIO * Table::slots_for(states) as u64
            && let Ok(bits) = SharedWords::new(bitmap_words as usize, self.budget)
        {
            return Ok(Store::Bitmap(self.scheme.build(), bits));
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
        let add = |states: &mut [u64]| {
            larger.insert_batch::<false>(Insertions {
                states,
                tags: &mut [0; CAPACITY],
                regions: &mut [0; CAPACITY],
            })
        };
        let mut states = [0; CAPACITY];
        for slots in old.slots.words().chunks(CAPACITY) {
            let mut len = 0;
            for slot in slots {
                states[len % CAPACITY] = slot.load(Relaxed);
                len += usize::from(states[len % CAPACITY] != 0);
            }
            add(&mut states[..len]);
            self.budget.check()?;
        }
        if old.holds_zero.load(Relaxed) {
            add(&mut [0]);
        }
        *store = larger;
        Ok(())
    }
}

impl VisitedSet<u64> for WordSet<'_> {
    fn insert_batch(&self, batch: &mut Batch<u64>) -> Result<(), Limit> {
        batch.regions.resize(batch.len, 0);
        loop {
            let (states, tags) = (&mut batch.states[..batch.len], &mut batch.tags[..batch.len]);
            let insertions = Insertions { states, tags, regions: &mut batch.regions };
            let store = self.store.read().expect(POISONED);
            let inserted = if self.contended {
                store.insert_batch::<true>(insertions)
            } else {
                store.insert_batch::<false>(insertions)
            };
            if let Some(new) = inserted {
                let has_regions =
                    matches!(&*store, Store::Bitmap(_, bits) if bits.words().len() > CACHED_WORDS);
                batch.len = new;
                batch.regions.truncate(if has_regions { new } else { 0 });
                return Ok(());
            }
            drop(store);
            self.grow(batch.len)?;
        }
    }

    fn reclaimable_states(&self) -> usize {
        match &*self.store.read().expect(POISONED) {
            Store::Table(table) => table.reserved.load(Relaxed),
            Store::Bitmap(..) => 0,
        }
    }

    fn reset(&mut self, expected: usize) -> Result<(), Limit> {
        // The old store is freed before the new one is made.
        self.store = RwLock::new(Store::Table(Table::with_room(0, self.budget)?));
        self.store = RwLock::new(self.empty_store(expected)?);
        Ok(())
    }
}

impl Store {
    /// Inserts the states, and returns how many were new. If they might not all fit, it inserts none and
    /// returns `None`.
    fn insert_batch<const CONTENDED: bool>(&self, insertions: Insertions) -> Option<usize> {
        accelerated(
            #[inline(always)]
            || match self {
                Self::Table(table) => {
                    let offered = insertions.states.len();
                    let fits = |held: usize| Some(held + offered).filter(|&held| held <= table.room());
                    table.reserved.fetch_update(Relaxed, Relaxed, fits).ok()?;
                    let slots = table.slots.words();
                    let shift = 64 - slots.len().trailing_zeros();
                    let home = |state| {
                        let home = (hash(state) >> shift) as usize;
                        // A probe often runs on into the next cache line.
                        prefetch(slots, home);
                        prefetch(slots, home + 2);
                        home
                    };
                    let new = insert_with_prefetch(
                        insertions,
                        0,
                        home,
                        #[inline(always)]
                        |state, home| match state {
                            0 => !table.holds_zero.swap(true, Relaxed),
                            _ => insert_in_table::<CONTENDED>(slots, state, home),
                        },
                    );
                    table.reserved.fetch_sub(offered - new, Relaxed);
                    Some(new)
                }
                Self::Bitmap(PerfectHash::Raw, bits) => {
                    Some(insert_in_bitmap::<CONTENDED>(bits.words(), insertions, |state| state as usize))
                }
                Self::Bitmap(PerfectHash::Permutations(ranks), bits) => {
                    Some(insert_in_bitmap::<CONTENDED>(bits.words(), insertions, ranks.ranker()))
                }
            },
        )
    }
}

/// Inserts each state, moves the new ones to the front, and returns their number. `locate` finds and
/// prefetches a state's place some way ahead of `insert`, by which time the memory has arrived.
#[inline(always)]
fn insert_with_prefetch(
    Insertions { states, tags, regions }: Insertions,
    region_shift: u32,
    locate: impl Fn(u64) -> usize,
    insert: impl Fn(u64, usize) -> bool,
) -> usize {
    const PREFETCH_DISTANCE: usize = 32;
    let (tags, regions) = (&mut tags[..states.len()], &mut regions[..states.len()]);
    let (mut places, mut new) = ([0; PREFETCH_DISTANCE], 0);
    for (place, &state) in places.iter_mut().zip(&*states) {
        *place = locate(state);
    }
    for index in 0..states.len() {
        let (state, place) = (states[index], places[index % PREFETCH_DISTANCE]);
        if let Some(&coming) = states.get(index + PREFETCH_DISTANCE) {
            places[index % PREFETCH_DISTANCE] = locate(coming);
        }
        (states[new], tags[new], regions[new]) = (state, tags[index], (place >> region_shift) as u8);
        new += usize::from(insert(state, place));
    }
    new
}

#[inline(always)]
fn insert_in_bitmap<const CONTENDED: bool>(
    bits: &[AtomicU64],
    insertions: Insertions,
    rank: impl Fn(u64) -> usize,
) -> usize {
    insert_with_prefetch(
        insertions,
        (64 * bits.len()).next_power_of_two().ilog2().saturating_sub(u8::BITS),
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

/// Inserts a state by linear probing from `index`, and says whether it is new.
#[inline(always)]
fn insert_in_table<const CONTENDED: bool>(slots: &[AtomicU64], state: u64, mut index: usize) -> bool {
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
fn hash(state: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = state.wrapping_mul(GOLDEN_RATIO);
    (once ^ once >> 32).wrapping_mul(GOLDEN_RATIO)
}

impl Table {
    fn slots_for(states: usize) -> usize {
        (2 * states).max(4 * CAPACITY).next_power_of_two()
    }

    fn with_room(states: usize, budget: &Budget) -> Result<Self, Limit> {
        let slots = SharedWords::new(Self::slots_for(states), budget)?;
        Ok(Self { slots, reserved: AtomicUsize::new(0), holds_zero: AtomicBool::new(false) })
    }

    fn room(&self) -> usize {
        self.slots.words().len() / 2
    }
}
