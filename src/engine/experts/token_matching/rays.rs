//! Sliding tokens without a branch. A table says how far along each ray from a place another token would stop one.
//!
//! The least of those entries over all the tokens is where each ray ends. Following a ray cell by cell would cost a
//! mispredicted branch for each, which is more than all the rest of a move.

use super::program::{NOWHERE, Program};

/// The most rays from one place.
const RAYS: usize = 8;

/// The table has an entry for each pair of places, so with more it would not stay in the cache.
const MAX_PLACES: usize = 256;

pub struct Rays {
    places: usize,
    /// By the program's entry, and then by the place of another token: the number of the probe that it stops on each ray.
    stops: Vec<[u8; RAYS]>,
    /// By entry: how many rays there are, the number of the last probe of each, and where each starts among the `ends`.
    extents: Vec<(usize, [u8; RAYS], [u32; RAYS])>,
    /// Where each probe sends the token, and what that costs.
    ends: Vec<(u16, u32)>,
}

impl Rays {
    /// `None` unless the program is a few rays from each of its entries.
    pub fn new(program: &Program, entries: &[u32], places: usize) -> Option<Self> {
        if places > MAX_PLACES {
            return None;
        }
        let mut table = Self { places, stops: Vec::new(), extents: Vec::new(), ends: Vec::new() };
        for &entry in entries {
            let rays = program.rays(entry).filter(|rays| rays.len() <= RAYS)?;
            let mut stops = vec![[u8::MAX; RAYS]; places + 1];
            let mut firsts = [0; RAYS];
            for (nth, ray) in rays.iter().enumerate() {
                firsts[nth] = table.ends.len() as u32;
                for (number, probe) in ray.iter().enumerate() {
                    let stop = &mut stops[usize::from(probe.place)][nth];
                    *stop = u8::try_from(number).ok()?.min(*stop);
                    table.ends.push((probe.to, probe.cost));
                }
            }
            table.extents.push((rays.len(), stops.pop()?, firsts));
            table.stops.extend(stops);
        }
        Some(table)
    }

    /// Writes the moves from an entry to the front of `moves`, and says how many there are.
    #[inline(always)]
    pub fn run(&self, entry: usize, taken: &[u16], moves: &mut [(u16, u32); RAYS]) -> usize {
        let (count, mut nearest, firsts) = self.extents[entry];
        let stops = &self.stops[entry * self.places..][..self.places];
        for &place in taken {
            let stop = stops[usize::from(place)];
            nearest = std::array::from_fn(|ray| nearest[ray].min(stop[ray]));
        }
        let mut found = 0;
        for (&first, nearest) in firsts.iter().zip(nearest).take(count) {
            let end = self.ends[first as usize + usize::from(nearest)];
            moves[found % RAYS] = end;
            found += usize::from(end.0 != NOWHERE);
        }
        found
    }
}
