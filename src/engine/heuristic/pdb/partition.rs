//! Sharing tiles out among tables. Those that end near each other get in each other's way most, so the
//! groups are as compact as a seeded local search can make them.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::language::checkpoint;

const TRIES: usize = 24;

/// Orders tiles so that each `group_size` of them in turn belong together. A tile is named by its
/// position in `homes`, which gives its slot in the goal.
pub fn compact_order(
    homes: &[usize],
    hole_home: usize,
    distances: &[Vec<u8>],
    group_size: usize,
) -> Vec<usize> {
    let apart = |first: usize, second: usize| i64::from(distances[first][second]);
    // The hole's last step needs one of its home's neighbours, which only a table with them all can know.
    let strain = |&first: &usize, &second: &usize| match apart(hole_home, first) + apart(hole_home, second) {
        2 => -4,
        _ => apart(first, second),
    };
    let strains = homes
        .iter()
        .map(|first| homes.iter().map(|second| strain(first, second)).collect_vec())
        .collect_vec();
    let within = |tiles: &[usize], position: usize| -> i64 {
        let group = tiles.chunks(group_size).nth(position / group_size).unwrap_or_default();
        group.iter().array_combinations().map(|[&first, &second]| strains[first][second]).sum()
    };

    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut settle = || {
        let mut tiles = (0..homes.len()).collect_vec();
        tiles.shuffle(&mut random);
        let mut improves = true;
        while std::mem::take(&mut improves) {
            let pairs = (0..tiles.len()).array_combinations();
            for [first, second] in pairs.filter(|[first, second]| first / group_size != second / group_size) {
                checkpoint::spend(group_size * group_size);
                let before = within(&tiles, first) + within(&tiles, second);
                tiles.swap(first, second);
                if within(&tiles, first) + within(&tiles, second) < before {
                    improves = true;
                } else {
                    tiles.swap(first, second);
                }
            }
        }
        let spread: i64 = (0..tiles.len()).step_by(group_size).map(|position| within(&tiles, position)).sum();
        (spread, tiles)
    };
    (0..TRIES).map(|_| settle()).min().unwrap_or_default().1
}
