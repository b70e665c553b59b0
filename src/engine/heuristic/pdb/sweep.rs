//! Filling a table: Dijkstra's algorithm backward from the goals, with a bucket for each cost.

use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Pages, accelerated, prefetch};

/// What a table is charged for a move.
pub type Charge = u8;

/// States that are expanded together, so that their neighbours are fetched from memory at once.
const BATCH: usize = 32;

/// A byte for each entry: 0 if there is no way to a goal, or else one more than the cost.
pub struct Entries {
    bytes: Pages,
    /// Costs that outgrow a byte lose so many low bits.
    pub shift: u32,
    /// Over the entries that have a cost.
    pub mean: f64,
}

/// A smaller puzzle, run backward.
pub trait Abstraction {
    type State: Copy;

    fn entry(state: Self::State) -> usize;

    /// Whether every move is charged 1, so that the first way to a state is the cheapest.
    fn is_even(&self) -> bool;

    fn predecessors(&self, state: Self::State, emit: impl FnMut(Self::State, Charge));

    // Where several states share an entry, the next three keep track of them.

    #[inline(always)]
    fn prefetch(&self, _state: Self::State) {}

    #[inline(always)]
    fn is_settled(&self, state: Self::State, entries: &[u8]) -> bool {
        entries[Self::entry(state)] != 0
    }

    #[inline(always)]
    fn settle(&mut self, state: Self::State) -> Self::State {
        state
    }

    /// The states without a cost that have a move to one whose byte is `last`, if it can tell.
    fn gather(
        &self,
        _entries: &[u8],
        _last: u8,
        _budget: &Budget,
    ) -> Result<Option<Vec<Self::State>>, Limit> {
        Ok(None)
    }
}

impl Entries {
    /// `None` if there is no way to a goal.
    #[inline(always)]
    pub fn get(&self, entry: usize) -> Option<u64> {
        Some(u64::from(self.bytes()[entry].checked_sub(1)?) << self.shift)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        self.bytes.bytes()
    }

    fn byte_for(&mut self, cost: u64) -> u8 {
        while cost >> self.shift >= u64::from(u8::MAX) {
            self.bytes.bytes_mut().iter_mut().for_each(|byte| *byte = byte.div_ceil(2));
            self.shift += 1;
        }
        (cost >> self.shift) as u8 + 1
    }
}

pub fn sweep<A: Abstraction>(
    abstraction: A,
    size: usize,
    goals: Vec<A::State>,
    budget: &Budget,
) -> Result<Entries, Limit> {
    let entries = Entries { bytes: Pages::new(size, budget)?, shift: 0, mean: 0.0 };
    let buckets = (0..=Charge::MAX).map(|_| Vec::new()).collect();
    let mut sweep = Sweep { abstraction, entries, buckets, waiting: 0, filled: 0, total: 0, budget };
    accelerated(
        #[inline(always)]
        || sweep.run(goals),
    )?;
    Ok(Entries { mean: sweep.total as f64 / sweep.filled.max(1) as f64, ..sweep.entries })
}

struct Sweep<'a, A: Abstraction> {
    abstraction: A,
    entries: Entries,
    /// States that are not settled yet, by their cost modulo the number of buckets.
    buckets: Vec<Vec<A::State>>,
    waiting: usize,
    /// How many entries have a cost, and what those add up to.
    filled: usize,
    total: u64,
    budget: &'a Budget,
}

impl<A: Abstraction> Sweep<'_, A> {
    #[inline(always)]
    fn run(&mut self, goals: Vec<A::State>) -> Result<(), Limit> {
        let mut memory = self.budget.empty_lease();
        let is_even = self.abstraction.is_even();
        let mut cost = 0;
        let mut layer = Vec::new();
        let mut next = Vec::new();
        let mut offers = Vec::new();
        self.settle(&goals, cost, &mut layer);

        while !layer.is_empty() || self.waiting > 0 {
            if let Some(gathered) = self.gather(layer.len(), cost)? {
                self.settle(&gathered, cost + 1, &mut next);
                layer.clear();
            }
            for (done, batch) in layer.chunks(BATCH).enumerate() {
                for &state in batch {
                    self.abstraction.predecessors(
                        state,
                        #[inline(always)]
                        |before, charge| {
                            self.prefetch(before);
                            offers.push((before, charge));
                        },
                    );
                }
                if is_even {
                    let byte = self.entries.byte_for(cost + 1);
                    for &(state, _) in &offers {
                        self.settle_one(state, cost + 1, byte, &mut next);
                    }
                } else {
                    for &(state, charge) in &offers {
                        self.postpone(state, cost + u64::from(charge));
                    }
                }
                offers.clear();
                if done % 32 == 0 {
                    memory.cover((layer.len() + next.len() + self.waiting) * size_of::<A::State>())?;
                    self.budget.check()?;
                }
            }
            layer.clear();
            if is_even {
                cost += 1;
                std::mem::swap(&mut layer, &mut next);
            } else {
                // Moves that are charged nothing fill the same bucket again.
                cost += u64::from(self.buckets[usize::from(cost as Charge)].is_empty());
                let bucket = std::mem::take(&mut self.buckets[usize::from(cost as Charge)]);
                self.waiting -= bucket.len();
                self.settle(&bucket, cost, &mut layer);
            }
        }
        Ok(())
    }

    /// Once most entries have a cost, it is quicker for the rest to look for a neighbour in the last layer.
    fn gather(&self, layer: usize, cost: u64) -> Result<Option<Vec<A::State>>, Limit> {
        let bytes = self.entries.bytes();
        let pays =
            self.abstraction.is_even() && self.entries.shift == 0 && bytes.len() - self.filled < 4 * layer;
        if pays { self.abstraction.gather(bytes, cost as u8 + 1, self.budget) } else { Ok(None) }
    }

    #[inline(always)]
    fn prefetch(&self, state: A::State) {
        prefetch(self.entries.bytes(), A::entry(state));
        self.abstraction.prefetch(state);
    }

    #[inline(always)]
    fn postpone(&mut self, state: A::State, cost: u64) {
        if !self.abstraction.is_settled(state, self.entries.bytes()) {
            self.buckets[usize::from(cost as Charge)].push(state);
            self.waiting += 1;
        }
    }

    #[inline(always)]
    fn settle(&mut self, states: &[A::State], cost: u64, settled: &mut Vec<A::State>) {
        let byte = self.entries.byte_for(cost);
        for (position, &state) in states.iter().enumerate() {
            if let Some(&ahead) = states.get(position + BATCH) {
                self.prefetch(ahead);
            }
            self.settle_one(state, cost, byte, settled);
        }
    }

    #[inline(always)]
    fn settle_one(&mut self, state: A::State, cost: u64, byte: u8, settled: &mut Vec<A::State>) {
        if self.abstraction.is_settled(state, self.entries.bytes()) {
            return;
        }
        settled.push(self.abstraction.settle(state));
        let entry = &mut self.entries.bytes.bytes_mut()[A::entry(state)];
        if *entry == 0 {
            *entry = byte;
            self.filled += 1;
            self.total += cost;
        }
    }
}
