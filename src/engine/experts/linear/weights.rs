//! The weight of a solution, which is what the search of the null space minimises.
//!
//! A weight puts solutions in order of cost, and those of equal cost in order of length. It is a sum over the
//! presses, each of which has a table of the least weight of making it any number of times.

use itertools::Itertools;

use crate::engine::analysis::linear_system::{LinearPuzzle, Press, PressMove, Vector};

pub struct Weights {
    pub modulus: u8,
    /// The weight of one unit of cost, where a move weighs 1. It is 0 if only the number of moves counts.
    per_cost: u64,
    /// The least weight of making a press some number of times, at `press * modulus + times`.
    table: Vec<u64>,
}

impl Weights {
    pub fn new(linear: &LinearPuzzle, fewest_moves: bool) -> Self {
        let moves = || linear.presses.iter().flat_map(|press| &press.moves);
        let is_by_length = fewest_moves || moves().map(|press_move| press_move.cost).all_equal();
        let per_cost = if is_by_length { 0 } else { linear.presses.len() as u64 * u64::from(linear.modulus) };
        let mut weights = Self { modulus: linear.modulus, per_cost, table: Vec::new() };
        weights.table = linear
            .presses
            .iter()
            .flat_map(|press| weights.cheapest(press))
            .map(|(weight, _)| weight)
            .collect();
        weights
    }

    /// Whether the solution of least weight is also the shortest.
    pub fn is_by_length(&self) -> bool {
        self.per_cost == 0
    }

    /// For each number of times, the least weight and the index of the last move that it takes. These are shortest
    /// paths from 0 among the remainders, by the Bellman-Ford algorithm.
    fn cheapest(&self, press: &Press) -> Vec<(u64, usize)> {
        let modulus = usize::from(self.modulus);
        let mut best = vec![(u64::MAX, 0); modulus];
        best[0] = (0, 0);
        let mut improved = std::collections::VecDeque::from([0]);
        while let Some(from) = improved.pop_front() {
            for (index, press_move) in press.moves.iter().enumerate() {
                let to = (from + usize::from(press_move.times)) % modulus;
                let ((weight_before, _), (known_weight, _)) = (best[from], best[to]);
                let weight = weight_before + press_move.cost * self.per_cost + 1;
                if weight < known_weight {
                    best[to] = (weight, index);
                    improved.push_back(to);
                }
            }
        }
        best
    }

    /// The moves of least weight that together make the press this many times.
    pub fn moves<'a>(&self, press: &'a Press, mut times: u8) -> impl Iterator<Item = &'a PressMove> {
        let best = self.cheapest(press);
        std::iter::from_fn(move || {
            if times == 0 {
                return None;
            }
            let (_, last) = best[usize::from(times)];
            let press_move = &press.moves[last];
            times = (times + (self.modulus - press_move.times)) % self.modulus;
            Some(press_move)
        })
    }

    pub fn of(&self, press: usize, times: u8) -> u64 {
        self.table[press * usize::from(self.modulus) + usize::from(times)]
    }

    pub fn total(&self, presses: &Vector) -> u64 {
        presses.nonzeros().map(|(press, times)| self.of(press, times)).sum()
    }
}
