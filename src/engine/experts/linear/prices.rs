//! The best way to make each press any number of times.

use itertools::Itertools;

use super::{Linear, Press, Vector, Way};

/// A price puts solutions in order of cost, and those of equal cost in order of length.
pub struct Prices {
    pub(super) modulus: u8,
    /// What a unit of cost is worth, beside 1 for a move. 0 if only the moves count.
    per_cost: u64,
    /// By press, then by the number of times.
    table: Vec<u64>,
}

impl Prices {
    pub fn new(linear: &Linear, fewest_moves: bool) -> Self {
        let ways = || linear.presses.iter().flat_map(|press| &press.ways);
        let is_by_length = fewest_moves || ways().map(|way| way.cost).all_equal();
        let per_cost = if is_by_length { 0 } else { linear.presses.len() as u64 * u64::from(linear.modulus) };
        let mut prices = Self { modulus: linear.modulus, per_cost, table: Vec::new() };
        prices.table =
            linear.presses.iter().flat_map(|press| prices.cheapest(press)).map(|best| best.0).collect();
        prices
    }

    /// Whether the lowest price is also the fewest moves.
    pub fn is_by_length(&self) -> bool {
        self.per_cost == 0
    }

    /// For each number of times, the lowest price and the last way taken: shortest paths round a ring.
    fn cheapest(&self, press: &Press) -> Vec<(u64, usize)> {
        let modulus = usize::from(self.modulus);
        let mut best = vec![(u64::MAX, 0); modulus];
        best[0].0 = 0;
        let mut improved = std::collections::VecDeque::from([0]);
        while let Some(from) = improved.pop_front() {
            for (index, way) in press.ways.iter().enumerate() {
                let to = (from + usize::from(way.times)) % modulus;
                let price = best[from].0 + way.cost * self.per_cost + 1;
                if price < best[to].0 {
                    best[to] = (price, index);
                    improved.push_back(to);
                }
            }
        }
        best
    }

    pub(super) fn ways<'a>(&self, press: &'a Press, mut times: u8) -> impl Iterator<Item = &'a Way> {
        let best = self.cheapest(press);
        std::iter::from_fn(move || {
            let way = (times != 0).then(|| &press.ways[best[usize::from(times)].1])?;
            times = (times + (self.modulus - way.times)) % self.modulus;
            Some(way)
        })
    }

    pub(super) fn of(&self, press: usize, times: u8) -> u64 {
        self.table[press * usize::from(self.modulus) + usize::from(times)]
    }

    pub fn total(&self, presses: &Vector) -> u64 {
        presses.nonzeros().map(|(press, times)| self.of(press, times)).sum()
    }
}
