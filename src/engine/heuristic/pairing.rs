//! What it costs to bring each token that must vanish to another of its kind.
//!
//! Join each token to one in whose company it vanishes. Those joins hold a set of stars that covers every token,
//! so the cheapest division into stars is a lower bound, and a token that can meet no other is a dead end.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::Itertools;

use super::LowerBound;
use crate::engine::analysis::pairing::{Pairing, pairings};
use crate::engine::facts::Facts;
use crate::engine::successors::Words;
use crate::language::model::{Cost, Var};

/// The places of so many tokens, a byte each, make a key. More of one kind count for nothing.
const MOST_TOKENS: usize = 6;
const MOST_KINDS: usize = 32;
const CACHE_BITS: u32 = 14;
const HOPELESS: u64 = u16::MAX as u64;

pub fn bound<'a, W: Words>(facts: &'a Facts) -> Option<LowerBound<'a, W>> {
    let layout = &*facts.layout;
    let cells = layout.live_vars().filter(|&var| facts.compiled.is_cell(var)).collect_vec();
    if cells.len() > u8::MAX.into() {
        return None;
    }
    let pairings = pairings(facts.staged(), &facts.relaxed, facts.counts());
    let kinds = pairings.into_iter().take(MOST_KINDS).map(|pairing| Kind::new(pairing, &cells)).collect_vec();
    kinds.first()?;
    let kind_of =
        |symbol| kinds.iter().position(|kind| kind.pairing.symbol == symbol).unwrap_or(MOST_KINDS) as u8;
    let by_code =
        |&cell: &Var| (layout.fields[cell], layout.domains[cell].values().map(kind_of).collect_vec());
    let fields = cells.iter().map(by_code).collect_vec();
    Some(LowerBound::new("pairing", move |state: &W| {
        let mut keys = [0_u64; MOST_KINDS + 1];
        for (place, (field, kinds)) in (1..).zip(&fields) {
            let key = &mut keys[usize::from(kinds[field.get(state) as usize])];
            *key = *key << 8 | place;
        }
        kinds.iter().zip(keys).map(|(kind, key)| kind.cost(key)).sum()
    }))
}

struct Kind {
    pairing: Pairing,
    cells: Vec<Var>,
    /// Each slot is a key above its cost.
    cache: Vec<AtomicU64>,
}

impl Kind {
    fn new(pairing: Pairing, cells: &[Var]) -> Self {
        Self {
            pairing,
            cells: cells.to_vec(),
            cache: (0..1 << CACHE_BITS).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    #[inline]
    fn cost(&self, key: u64) -> Option<Cost> {
        if key == 0 || key >> (8 * MOST_TOKENS) != 0 {
            return Some(0);
        }
        let slot = &self.cache[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
        let mut entry = slot.load(Relaxed);
        if entry >> 16 != key {
            entry = key << 16 | self.divide(key).map_or(HOPELESS, |cost| cost.min(HOPELESS - 1));
            slot.store(entry, Relaxed);
        }
        Some(entry & HOPELESS).filter(|&cost| cost < HOPELESS)
    }

    /// The cheaper of one star, and of a division in two.
    fn divide(&self, key: u64) -> Option<Cost> {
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
        let parts = (1..all).step_by(2).filter(|part| part.count_ones() > 1 && (all ^ part).count_ones() > 1);
        let divided =
            parts.filter_map(|part| Some(self.cost(key_of(part))? + self.cost(key_of(all ^ part))?));
        (0..cells.len()).filter(|_| cells.len() > 1).filter_map(star).chain(divided).min()
    }
}
