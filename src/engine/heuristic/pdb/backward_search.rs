//! Fills a pattern database by searching backward from the abstract goals.
//!
//! If every move is charged 1, this is breadth-first search. Otherwise it is Dijkstra's algorithm with a bucket for
//! each cost (Dial, 1969). States are expanded in batches, so that their entries can be prefetched.

use crate::engine::budget::{Budget, Limit};
use crate::engine::successors::{Pages, accelerated, prefetch};

/// What a table is charged for a move.
pub type Charge = u8;

/// States that are expanded together, so that their neighbours are fetched from memory at once.
const BATCH: usize = 32;

/// A byte for each entry: 0 if there is no way to a goal, or else one more than the cost.
pub struct Entries {
    bytes: Pages,
    /// How many low bits every cost has lost to fit a byte. Costs are rounded down, so they stay admissible.
    pub shift: u32,
    /// The mean of the entries that have a cost.
    pub mean: f64,
}

/// An abstract state space, which can list the predecessors of a state.
pub trait Abstraction {
    type State: Copy;

    fn entry(state: Self::State) -> usize;

    /// Whether every move is charged 1, so that the first way to a state is the cheapest.
    fn has_unit_costs(&self) -> bool;

    fn predecessors(&self, state: Self::State, emit: impl FnMut(Self::State, Charge));

    // Where several states share an entry, an abstraction overrides the next three methods to record which are settled.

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

    /// The unfilled states that have a move to one whose byte is `last`. `None` if the abstraction cannot list them.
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

    /// The byte that stands for a cost. If the cost is too large, every entry is halved until it fits.
    fn byte_for(&mut self, cost: u64) -> u8 {
        while cost >> self.shift >= u64::from(u8::MAX) {
            for byte in self.bytes.bytes_mut().iter_mut() {
                *byte = byte.div_ceil(2);
            }
            self.shift += 1;
        }
        (cost >> self.shift) as u8 + 1
    }
}

/// Returns the cost to a goal from each of the `size` entries.
pub fn fill<A: Abstraction>(
    abstraction: A,
    size: usize,
    goals: Vec<A::State>,
    budget: &Budget,
) -> Result<Entries, Limit> {
    let entries = Entries { bytes: Pages::new(size, budget)?, shift: 0, mean: 0.0 };
    let buckets = (0..=Charge::MAX).map(|_| Vec::new()).collect();
    let mut fill = BackwardSearch { abstraction, entries, buckets, waiting: 0, filled: 0, total: 0, budget };
    accelerated(
        #[inline(always)]
        || fill.run(goals),
    )?;
    Ok(Entries { mean: fill.total as f64 / fill.filled.max(1) as f64, ..fill.entries })
}

struct BackwardSearch<'a, A: Abstraction> {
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

impl<A: Abstraction> BackwardSearch<'_, A> {
    #[inline(always)]
    fn run(&mut self, goals: Vec<A::State>) -> Result<(), Limit> {
        let mut memory = self.budget.empty_lease();
        let has_unit_costs = self.abstraction.has_unit_costs();
        let mut cost = 0;
        let mut layer = Vec::new();
        let mut next = Vec::new();
        let mut generated = Vec::new();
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
                            generated.push((before, charge));
                        },
                    );
                }
                if has_unit_costs {
                    let byte = self.entries.byte_for(cost + 1);
                    for &(state, _) in &generated {
                        self.settle_one(state, cost + 1, byte, &mut next);
                    }
                } else {
                    for &(state, charge) in &generated {
                        self.enqueue(state, cost + u64::from(charge));
                    }
                }
                generated.clear();
                if done % 32 == 0 {
                    memory.cover((layer.len() + next.len() + self.waiting) * size_of::<A::State>())?;
                    self.budget.check()?;
                }
            }
            layer.clear();
            if has_unit_costs {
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
        let is_worthwhile = self.abstraction.has_unit_costs()
            && self.entries.shift == 0
            && bytes.len() - self.filled < 4 * layer;
        if is_worthwhile { self.abstraction.gather(bytes, cost as u8 + 1, self.budget) } else { Ok(None) }
    }

    #[inline(always)]
    fn prefetch(&self, state: A::State) {
        prefetch(self.entries.bytes(), A::entry(state));
        self.abstraction.prefetch(state);
    }

    #[inline(always)]
    fn enqueue(&mut self, state: A::State, cost: u64) {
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
