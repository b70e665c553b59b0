//! Additive pattern databases for a mover: the moves that each group of tiles needs to get home.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::analysis::mover::{Mover, Slot};
use crate::checkpoint;
use crate::packed::{Pages, accelerated, prefetch};
use crate::search::{Budget, Limit};
use crate::solve::parallel::map_on_threads;

/// Slots as bits.
type Region = u32;

pub struct Tables {
    pub group_size: usize,
    /// Each group's tiles, named by their slots in the goal.
    pub groups: Vec<Vec<Slot>>,
    /// For each group, indexed by where its tiles are: the moves needed, plus one.
    pub costs: Vec<Pages>,
}

impl Tables {
    /// The mover must be two-way, and end on `home`. An index has `bits` for each tile.
    pub fn new(
        mover: &Mover,
        home: Slot,
        group_size: usize,
        bits: u32,
        threads: usize,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (groups, reach) = (partition(mover, home, group_size), Reach::new(mover));
        let build = |group: &Vec<Slot>| {
            accelerated(
                #[inline(always)]
                || build(&reach, group, home, bits, budget),
            )
        };
        let costs = map_on_threads(threads, &groups, build).into_iter().collect::<Result<_, _>>()?;
        Ok(Self { group_size, groups, costs })
    }
}

/// Tiles that end near each other get in each other's way most, so the groups are as compact as can be found.
fn partition(mover: &Mover, home: Slot, group_size: usize) -> Vec<Vec<Slot>> {
    const TRIES: usize = 24;
    let distances: Vec<Vec<u8>> =
        (0..mover.cells.len() as Slot).map(|slot| mover.distances_from(slot)).collect();
    let apart = |first: Slot, second: Slot| i64::from(distances[first as usize][second as usize]);
    // The mover's last step needs one of its home's neighbours, which only a table with them all can know.
    let strain =
        |first, second| if apart(home, first) + apart(home, second) == 2 { -4 } else { apart(first, second) };
    let within = |group: &[Slot]| {
        group.iter().array_combinations().map(|[&first, &second]| strain(first, second)).sum::<i64>()
    };
    let spread = |tiles: &[Slot]| tiles.chunks(group_size).map(within).sum::<i64>();

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut settle = || {
        let mut tiles: Vec<Slot> = (0..mover.cells.len() as Slot).filter(|&slot| slot != home).collect();
        tiles.shuffle(&mut random);
        let (mut least, mut before) = (spread(&tiles), i64::MAX);
        while least < before {
            before = least;
            for [first, second] in (0..tiles.len()).array_combinations() {
                checkpoint::spend(tiles.len());
                tiles.swap(first, second);
                match spread(&tiles) {
                    smaller if smaller < least => least = smaller,
                    _ => tiles.swap(first, second),
                }
            }
        }
        (least, tiles)
    };
    let (_, tiles) = (0..TRIES).map(|_| settle()).min().unwrap_or_default();
    tiles.chunks(group_size).map(<[Slot]>::to_vec).collect()
}

/// The neighbours of a region, a byte at a time.
struct Reach([[Region; 256]; 4]);

impl Reach {
    fn new(mover: &Mover) -> Self {
        let neighbours =
            |slot: usize| mover.steps.get(slot).into_iter().flatten().fold(0, |region, to| region | 1 << to);
        Self(std::array::from_fn(|byte| {
            std::array::from_fn(|slots| {
                (0..8)
                    .filter(|bit| slots >> bit & 1 == 1)
                    .fold(0, |region, bit| region | neighbours(8 * byte + bit))
            })
        }))
    }

    #[inline(always)]
    fn around(&self, region: Region) -> Region {
        region
            .to_le_bytes()
            .iter()
            .zip(&self.0)
            .fold(0, |around, (&slots, table)| around | table[slots as usize])
    }

    /// Where the mover can go from `slot` without disturbing a tile on `taken`.
    #[inline(always)]
    fn flood(&self, slot: Slot, taken: Region) -> Region {
        let mut region = 1 << slot;
        loop {
            let wider = region | (self.around(region) & !taken);
            if wider == region {
                return region;
            }
            region = wider;
        }
    }
}

/// Breadth-first from the goal. Other tiles move for free, so a state is the group's slots and the mover's region.
#[inline(always)]
fn build(reach: &Reach, group: &[Slot], home: Slot, bits: u32, budget: &Budget) -> Result<Pages, Limit> {
    const BATCH: usize = 32;
    let entries = 1_usize << (bits * group.len() as u32);
    let (mut costs, mut seen) =
        (Pages::new(entries, budget)?, Pages::new(entries * size_of::<Region>(), budget)?);
    let (table, seen) = (costs.bytes_mut(), bytemuck::cast_slice_mut::<u8, Region>(seen.bytes_mut()));
    let slots = |index: u32| {
        (0..group.len() as u32).map(move |tile| (tile * bits, (index >> (tile * bits)) % (1 << bits)))
    };

    let goal = group.iter().rev().fold(0, |index, &slot| index << bits | u32::from(slot));
    let region = reach.flood(home, slots(goal).fold(0, |taken, (_, slot)| taken | 1 << slot));
    seen[goal as usize] = region;
    let (mut layer, mut next, mut offers) = (vec![(goal, region)], Vec::new(), Vec::new());
    let (mut cost, mut memory) = (1_u8, budget.empty_lease());
    while !layer.is_empty() {
        for batch in layer.chunks(BATCH) {
            for &(index, region) in batch {
                let entry = &mut table[index as usize];
                *entry = if *entry == 0 { cost } else { *entry };
                let taken = slots(index).fold(0, |taken: Region, (_, slot)| taken | 1 << slot);
                for (shift, from) in slots(index) {
                    let mut targets = reach.0[from as usize / 8][1 << (from % 8)] & region;
                    while targets != 0 {
                        let to = targets.trailing_zeros();
                        let moved = index ^ (from ^ to) << shift;
                        prefetch(seen, moved as usize);
                        offers.push((moved, from as Slot, taken ^ 1 << from ^ 1 << to));
                        targets &= targets - 1;
                    }
                }
            }
            for (index, mover, taken) in offers.drain(..) {
                if seen[index as usize] >> mover & 1 == 0 {
                    let region = reach.flood(mover, taken);
                    seen[index as usize] |= region;
                    next.push((index, region));
                }
            }
            memory.cover((layer.capacity() + 2 * next.len()) * size_of::<(u32, Region)>())?;
            budget.check()?;
        }
        std::mem::swap(&mut layer, &mut next);
        next.clear();
        cost = cost.saturating_add(1);
    }
    Ok(costs)
}
