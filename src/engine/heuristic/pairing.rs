//! A lower bound for tokens that vanish only when they meet another of their kind.
//!
//! In any solution, join each token to one that is present when it vanishes. That graph has no isolated token, so it
//! contains a set of disjoint stars that covers every token. The cheapest such cover therefore costs no more than the
//! solution, which makes the bound admissible. If there is no cover, the state is a dead end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use super::LowerBound;
use crate::engine::analysis::pairing::{Pairing, pairings};
use crate::engine::facts::Facts;
use crate::engine::successors::PackedState;
use crate::language::model::{Cost, Var};

/// A cache key holds the places of this many tokens, a byte each. A kind with more tokens adds 0 to the bound.
const MAX_TOKENS: usize = 6;
const MAX_KINDS: usize = 32;
const CACHE_BITS: u32 = 14;
/// The cached cost of tokens that cannot all meet. It is also the mask of the cost in a cache entry.
const NO_COVER: u64 = u16::MAX as u64;

/// Returns `None` if the puzzle has no such tokens, or too many cells.
pub fn bound<'a, W: PackedState>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    let layout = facts.layout();
    let cells = layout.live_vars().filter(|&var| facts.compiled.is_cell(var)).collect_vec();
    if cells.len() > u8::MAX.into() {
        return None;
    }
    let pairings = pairings(facts.staged(), facts.relaxed(), facts.counts());
    let kinds =
        pairings.into_iter().take(MAX_KINDS).map(|pairing| StarCovers::new(pairing, &cells)).collect_vec();
    if kinds.is_empty() {
        return None;
    }
    let kind_of =
        |symbol| kinds.iter().position(|kind| kind.pairing.symbol == symbol).unwrap_or(MAX_KINDS) as u8;
    let by_code =
        |&cell: &Var| (layout.fields[cell], layout.domains[cell].values().map(kind_of).collect_vec());
    let fields = cells.iter().map(by_code).collect_vec();
    Some(LowerBound::new("pairing", move |state: &W| {
        let mut keys = [0_u64; MAX_KINDS + 1];
        for (place, (field, kinds)) in (1..).zip(&fields) {
            let key = &mut keys[usize::from(kinds[field.get(state) as usize])];
            *key = *key << 8 | place;
        }
        kinds.iter().zip(keys).map(|(kind, key)| kind.cost(key)).sum()
    }))
}

/// The cheapest star covers of the tokens of one symbol, computed on demand.
struct StarCovers {
    pairing: Pairing,
    cells: Vec<Var>,
    /// A direct-mapped cache that threads share. An entry has the key in its high 48 bits, and the cost in the low
    /// 16.
    cache: Vec<AtomicU64>,
}

impl StarCovers {
    fn new(pairing: Pairing, cells: &[Var]) -> Self {
        Self {
            pairing,
            cells: cells.to_vec(),
            cache: (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    #[inline]
    fn cost(&self, key: u64) -> Option<Cost> {
        if key == 0 || key >> (8 * MAX_TOKENS) != 0 {
            return Some(0);
        }
        let slot = &self.cache[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
        let mut entry = slot.load(Relaxed);
        if entry >> 16 != key {
            entry = key << 16 | self.cheapest_cover(key).map_or(NO_COVER, |cost| cost.min(NO_COVER - 1));
            slot.store(entry, Relaxed);
        }
        Some(entry & NO_COVER).filter(|&cost| cost < NO_COVER)
    }

    /// The cheapest cover: either one star, or the best covers of two parts of at least two tokens each.
    fn cheapest_cover(&self, key: u64) -> Option<Cost> {
        let places = key.to_le_bytes().into_iter().take_while(|&place| place != 0).collect_vec();
        let cells = places.iter().map(|&place| self.cells[usize::from(place) - 1]).collect_vec();
        let star = |centre: usize| {
            self.pairing.star_cost(cells[centre], &[&cells[..centre], &cells[centre + 1..]].concat())
        };
        let key_of = |set: u32| {
            (0..places.len())
                .rev()
                .filter(|nth| set >> nth & 1 == 1)
                .fold(0, |key, nth| key << 8 | u64::from(places[nth]))
        };
        let all = (1_u32 << places.len()) - 1;
        // The odd sets are those with the first token, so each division is tried once.
        let parts = (1..all).step_by(2).filter(|part| part.count_ones() > 1 && (all ^ part).count_ones() > 1);
        let divided =
            parts.filter_map(|part| Some(self.cost(key_of(part))? + self.cost(key_of(all ^ part))?));
        (0..cells.len()).filter(|_| cells.len() > 1).filter_map(star).chain(divided).min()
    }
}
