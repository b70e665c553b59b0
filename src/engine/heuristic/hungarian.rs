//! The assignment problem: the cheapest way to give each row a column of its own, by the Hungarian method (Kuhn, 1955).
//!
//! Rows are added one at a time, each along a shortest augmenting path. The dual variables are called prices here.

use crate::engine::task::tokens::token_model::MAX_TOKENS;

const NOBODY: u8 = u8::MAX;

/// No entry is below its row's price plus its column's, and the prices add up to the least cost.
pub struct Matching {
    pub cost: i64,
    row_prices: [i32; MAX_TOKENS],
    column_prices: [i32; MAX_TOKENS],
}

impl Matching {
    /// `None` if the least cost is `limit` or more. No entry is above the limit.
    #[inline(always)]
    pub fn new(rows: &[&[i32]], limit: i32) -> Option<Self> {
        let mut matching = Self { cost: 0, row_prices: [0; MAX_TOKENS], column_prices: [0; MAX_TOKENS] };
        let owners = &mut [NOBODY; MAX_TOKENS][..rows.len()];
        for row in 0..rows.len() {
            matching.assign(rows, row, owners);
            if matching.cost >= i64::from(limit) {
                return None;
            }
        }
        Some(matching)
    }

    /// Takes one more row in, along the cheapest path of reassignments.
    #[inline(always)]
    fn assign(&mut self, rows: &[&[i32]], new_row: usize, owners: &mut [u8]) {
        let count = owners.len();
        let prices = &mut self.column_prices[..count];
        let distances = &mut [0; MAX_TOKENS][..count];
        let earlier = &mut [NOBODY; MAX_TOKENS][..count];
        for ((distance, entry), price) in distances.iter_mut().zip(rows[new_row]).zip(&*prices) {
            *distance = entry - price;
        }
        let mut settled = 0_u64;
        let (mut column, length) = loop {
            // Of columns that are equally near, a free one ends the path.
            let rank = |column: usize| {
                (2 * i64::from(distances[column]) + i64::from(owners[column] != NOBODY)) << 8 | column as i64
            };
            let open =
                (0..count).map(|column| if settled >> column & 1 == 0 { rank(column) } else { i64::MAX });
            let nearest = (open.fold(i64::MAX, i64::min) & 0xff) as usize;
            if owners[nearest] == NOBODY {
                break (nearest, distances[nearest]);
            }
            settled |= 1 << nearest;
            let row = usize::from(owners[nearest]);
            let base = distances[nearest] - self.row_prices[row];
            for (column, entry) in rows[row][..count].iter().enumerate() {
                let through = base + entry - prices[column];
                if through < distances[column] {
                    distances[column] = through;
                    earlier[column] = nearest as u8;
                }
            }
        };
        while settled != 0 {
            let passed = settled.trailing_zeros() as usize;
            settled &= settled - 1;
            prices[passed] -= length - distances[passed];
            self.row_prices[usize::from(owners[passed])] += length - distances[passed];
        }
        self.row_prices[new_row] = length;
        self.cost += i64::from(length);
        while earlier[column] != NOBODY {
            owners[column] = owners[usize::from(earlier[column])];
            column = earlier[column].into();
        }
        owners[column] = new_row as u8;
    }

    /// A cost that no matching is below, once a row has other entries.
    #[inline(always)]
    pub fn at_least_with(&self, row: usize, entries: &[i32]) -> i64 {
        let price = entries
            .iter()
            .zip(&self.column_prices)
            .map(|(entry, price)| entry - price)
            .fold(i32::MAX, i32::min);
        (self.cost + i64::from(price) - i64::from(self.row_prices[row])).max(0)
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn no_permutation_is_cheaper_before_or_after_a_row_changes() {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let least = |rows: &[Vec<i32>]| {
            let cost = |columns: Vec<usize>| {
                rows.iter().zip(columns).map(|(row, column)| i64::from(row[column])).sum::<i64>()
            };
            (0..rows.len()).permutations(rows.len()).map(cost).min().unwrap()
        };
        for size in (1..=5).cycle().take(400) {
            let mut row = || {
                (0..size)
                    .map(|_| if random.random_bool(0.3) { 1000 } else { random.random_range(0..9) })
                    .collect_vec()
            };
            let mut rows = (0..size).map(|_| row()).collect_vec();
            let matching = Matching::new(&rows.iter().map(Vec::as_slice).collect_vec(), 1000);
            assert_eq!(
                matching.as_ref().map(|matching| matching.cost),
                Some(least(&rows)).filter(|&cost| cost < 1000)
            );
            rows[0] = row();
            assert!(matching.is_none_or(|matching| matching.at_least_with(0, &rows[0]) <= least(&rows)));
        }
    }
}
