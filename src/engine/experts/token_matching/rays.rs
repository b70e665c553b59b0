//! Sliding tokens without a branch for each cell, in the way of the sliding pieces of a chess program.
//!
//! The probes of all the rays from a place are the bits of one word. A table gives the bits that a token in another place
//! stops, and the lowest such bit of each ray is where it ends. Following a ray cell by cell would cost a mispredicted
//! branch for each ray, which is more than all the rest of a move.

use foldhash::HashMap;
use itertools::Itertools;

use super::program::{NOWHERE, Probe, Program};

/// The table has an entry for each pair of places, so with more it would not stay in the cache.
const MAX_PLACES: usize = 256;

pub struct Rays {
    /// For each of the program's entries, the number of its fan. Kinds of token that move alike share their fans.
    fan_of: Vec<usize>,
    fans: Vec<Fan>,
}

/// The rays from one place. Each word has a bit for each of their probes.
struct Fan {
    /// The first probe of each ray.
    firsts: u64,
    /// The last probe of each ray, which always stops it.
    lasts: u64,
    /// The probes that send the token somewhere.
    moving: u64,
    /// By the place of another token: the probes that it stops.
    stops: Vec<u64>,
    /// Where each probe sends the token, and what that costs.
    ends: Vec<(u16, u32)>,
}

impl Rays {
    /// `None` unless the program is a few rays from each of its entries.
    pub fn new(program: &Program, entries: &[u32], places: usize) -> Option<Self> {
        if places > MAX_PLACES {
            return None;
        }
        let mut table = Self { fan_of: Vec::new(), fans: Vec::new() };
        let mut numbers = HashMap::default();
        for &entry in entries {
            let rays = program.rays(entry)?;
            let key = rays.iter().flatten().map(|probe| (probe.place, probe.to, probe.cost)).collect_vec();
            let number = *numbers.entry(key).or_insert(table.fans.len());
            table.fan_of.push(number);
            if number == table.fans.len() {
                table.fans.push(Fan::new(&rays, places)?);
            }
        }
        Some(table)
    }

    /// Passes on each move from an entry, as its place and its cost.
    #[inline(always)]
    pub fn run(&self, entry: usize, taken: &[u16], mut go: impl FnMut(u16, u32)) {
        let fan = &self.fans[self.fan_of[entry]];
        let mut stopped = fan.lasts;
        for &place in taken {
            stopped |= fan.stops[usize::from(place)];
        }
        // The subtraction borrows up to the lowest bit of each ray, and clears that one.
        let mut nearest = stopped & !(stopped - fan.firsts) & fan.moving;
        while nearest != 0 {
            let (to, cost) = fan.ends[nearest.trailing_zeros() as usize];
            go(to, cost);
            nearest &= nearest - 1;
        }
    }
}

impl Fan {
    /// `None` if the probes do not fit a word.
    fn new(rays: &[Vec<Probe>], places: usize) -> Option<Self> {
        let mut fan = Self { firsts: 0, lasts: 0, moving: 0, stops: vec![0; places + 1], ends: Vec::new() };
        for (number, probe) in rays.iter().flat_map(|ray| ray.iter().enumerate()) {
            let bit = 1_u64.checked_shl(fan.ends.len() as u32)?;
            fan.firsts |= if number == 0 { bit } else { 0 };
            fan.moving |= if probe.to == NOWHERE { 0 } else { bit };
            fan.stops[usize::from(probe.place)] |= bit;
            fan.ends.push((probe.to, probe.cost));
        }
        // The place past the last is the one that is always taken.
        fan.lasts = fan.stops.pop()?;
        Some(fan)
    }
}
