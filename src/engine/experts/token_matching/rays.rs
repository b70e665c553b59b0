//! Sliding tokens without a branch for each cell, in the way of the sliding pieces of a chess program.
//!
//! The probes of all the rays from a place are the bits of one word. A table gives the bits that a token in another place
//! stops, and the lowest such bit of each ray is where it ends. Following a ray cell by cell would cost a mispredicted
//! branch for each ray, which is more than all the rest of a move.
//!
//! Moves of different tokens mostly commute, and the same words show which. For pruning, moves rank by their entries.

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::program::{NOWHERE, Probe, Program};

/// The table has an entry for each pair of places, so with more it would not stay in the cache.
const MAX_PLACES: usize = 256;

pub struct Rays {
    /// For each of the program's entries, the number of its fan. Kinds of token that move alike share their fans.
    fan_of: Vec<usize>,
    fans: Vec<Fan>,
    /// Whether each move ends in the place that was probed just before, as a slide does.
    ends_are_probed: bool,
}

/// The move that led to a state.
pub struct LastMove {
    entry: usize,
    from: u16,
    to: u16,
    /// The places that it needed to be blank or taken.
    probed: SmallVec<[u16; 32]>,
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
    probes: Vec<Probe>,
}

impl Rays {
    /// `None` unless the program is a few rays from each of its entries.
    pub fn new(program: &Program, entries: &[u32], places: usize) -> Option<Self> {
        if places > MAX_PLACES {
            return None;
        }
        let mut table = Self { fan_of: Vec::new(), fans: Vec::new(), ends_are_probed: true };
        let mut numbers = HashMap::default();
        for &entry in entries {
            let rays = program.rays(entry)?;
            let key = rays.iter().flatten().map(|probe| (probe.place, probe.to, probe.cost)).collect_vec();
            let number = *numbers.entry(key).or_insert(table.fans.len());
            table.fan_of.push(number);
            if number == table.fans.len() {
                table.fans.push(Fan::new(&rays, places)?);
                table.ends_are_probed &= rays.iter().all(|ray| {
                    let mut pairs = ray.iter().tuple_windows();
                    ray[0].to == NOWHERE
                        && pairs.all(|(before, probe)| [NOWHERE, before.place].contains(&probe.to))
                });
            }
        }
        Some(table)
    }

    /// Describes the move from an entry to a place, or gives `None` if these rays allow no pruning.
    #[inline(always)]
    pub fn last_move(&self, entry: usize, from: u16, to: u16) -> Option<LastMove> {
        if !self.ends_are_probed {
            return None;
        }
        let fan = &self.fans[self.fan_of[entry]];
        let mut probed = SmallVec::new();
        // On a torus, two rays can lead to one place.
        let mut stoppers = fan.stops[usize::from(to)] << 1 & fan.moving;
        while stoppers != 0 {
            let stopper = stoppers.trailing_zeros();
            let first = (fan.firsts & u64::MAX >> (63 - stopper)).ilog2();
            for probe in &fan.probes[first as usize..=stopper as usize] {
                if usize::from(probe.place) < fan.stops.len() {
                    probed.push(probe.place);
                }
            }
            stoppers &= stoppers - 1;
        }
        Some(LastMove { entry, from, to, probed })
    }

    /// Passes on each move of the token at `place`, as where it ends and what it costs, unless it is pruned after `last`.
    #[inline(always)]
    pub fn run(
        &self,
        entry: usize,
        place: u16,
        taken: &[u16],
        last: Option<&LastMove>,
        mut go: impl FnMut(u16, u32),
    ) {
        let fan = &self.fans[self.fan_of[entry]];
        let mut stopped = fan.lasts;
        for &place in taken {
            stopped |= fan.stops[usize::from(place)];
        }
        let mut moves = fan.nearest(stopped) & fan.moving;
        if let Some(last) = last
            && entry < last.entry
        {
            moves &= !fan.commuting(place, stopped, last);
        }
        while moves != 0 {
            let Probe { to, cost, .. } = fan.probes[moves.trailing_zeros() as usize];
            go(to, cost);
            moves &= moves - 1;
        }
    }
}

impl Fan {
    /// The first of each ray's probes that are stopped.
    #[inline(always)]
    fn nearest(&self, stopped: u64) -> u64 {
        // The subtraction borrows up to the lowest bit of each ray, and clears that one.
        stopped & !(stopped - self.firsts)
    }

    /// The moves of the token at `place` that could have been made before the last move, and would not have changed it.
    #[inline(always)]
    fn commuting(&self, place: u16, stopped: u64, last: &LastMove) -> u64 {
        let as_before = self.nearest(stopped | self.stops[usize::from(last.from)]);
        let mut interfering = self.stops[usize::from(last.to)];
        for &probed in &last.probed {
            let ends_there = self.stops[usize::from(probed)] << 1;
            interfering |= if probed == place { u64::MAX } else { ends_there };
        }
        as_before & !interfering
    }

    /// `None` if the probes do not fit a word.
    fn new(rays: &[Vec<Probe>], places: usize) -> Option<Self> {
        let mut fan = Self { firsts: 0, lasts: 0, moving: 0, stops: vec![0; places + 1], probes: Vec::new() };
        for (number, probe) in rays.iter().flat_map(|ray| ray.iter().enumerate()) {
            let bit = 1_u64.checked_shl(fan.probes.len() as u32)?;
            fan.firsts |= if number == 0 { bit } else { 0 };
            fan.moving |= if probe.to == NOWHERE { 0 } else { bit };
            fan.stops[usize::from(probe.place)] |= bit;
            fan.probes.push(*probe);
        }
        // The place past the last is the one that is always taken.
        fan.lasts = fan.stops.pop()?;
        Some(fan)
    }
}
