//! Partitions the tiles of a sliding-tile puzzle into disjoint patterns.
//!
//! Tiles that end near each other get in each other's way most, so compact groups make the strongest tables. The
//! groups are found by hill climbing on swaps, from several seeded random starts.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::language::checkpoint;

const RESTARTS: usize = 24;

/// Orders tiles so that each `group_size` of them in turn belong together. A tile is named by its
/// position in `goal_slots`, which gives its slot in the goal.
pub fn compact_order(
    goal_slots: &[usize],
    hole_goal_slot: usize,
    distances: &[Vec<u8>],
    group_size: usize,
) -> Vec<usize> {
    let distance = |first: usize, second: usize| i64::from(distances[first][second]);
    // The last move involves a neighbour of the hole's goal slot. Only a table with all of those neighbours can know
    // that, so keeping them together is rewarded.
    let penalty = |&first: &usize, &second: &usize| match distance(hole_goal_slot, first)
        + distance(hole_goal_slot, second)
    {
        2 => -4,
        _ => distance(first, second),
    };
    let penalties = goal_slots
        .iter()
        .map(|first| goal_slots.iter().map(|second| penalty(first, second)).collect_vec())
        .collect_vec();
    let group_penalty = |tiles: &[usize], position: usize| -> i64 {
        let group = tiles.chunks(group_size).nth(position / group_size).unwrap_or_default();
        group.iter().array_combinations().map(|[&first, &second]| penalties[first][second]).sum()
    };

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut climb = || {
        let mut tiles = (0..goal_slots.len()).collect_vec();
        tiles.shuffle(&mut random);
        let mut improves = true;
        while improves {
            improves = false;
            let pairs = (0..tiles.len()).array_combinations();
            for [first, second] in pairs.filter(|[first, second]| first / group_size != second / group_size) {
                checkpoint::spend(group_size * group_size);
                let before = group_penalty(&tiles, first) + group_penalty(&tiles, second);
                tiles.swap(first, second);
                if group_penalty(&tiles, first) + group_penalty(&tiles, second) < before {
                    improves = true;
                } else {
                    tiles.swap(first, second);
                }
            }
        }
        let total: i64 =
            (0..tiles.len()).step_by(group_size).map(|position| group_penalty(&tiles, position)).sum();
        (total, tiles)
    };
    let (_, best_order) = (0..RESTARTS).map(|_| climb()).min().unwrap_or_default();
    best_order
}
