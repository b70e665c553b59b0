//! Simulated annealing: try a random child, and go there if its `h` is no higher, or else by chance.
//!
//! The chance of going up by `rise` is `exp(-rise / temperature)`, and the temperature falls with each try. When it
//! is cold, the search starts again and cools more slowly. It never shows that there is no solution.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::local_search::local_search;
use super::{Ending, Halt, Node, Observer, Run, Space};
use crate::engine::budget::Limit;

/// The tries of the first round. Each round has a quarter more than the last.
const FIRST_TRIES: usize = 50;
const ROUNDS: usize = 42;

/// In units of the mean change of `h` across a move, so that they suit any scale of costs.
const HOT: f64 = 2.0;
const COLD: f64 = 0.3;

pub fn anneal<S: Space>(run: &mut Run<S, impl Observer<S::State>>, seed: u64) -> Result<Ending, Halt> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut total_change, mut changes) = (1.0, 1.0);
    for tries in std::iter::successors(Some(FIRST_TRIES), |tries| Some(tries + tries / 4)).take(ROUNDS) {
        let mut temperatures = (0..tries).map(|time| HOT * (COLD / HOT).powf(time as f64 / tries as f64));
        let choose = |node: &Node<S::State>, children: &[Node<S::State>]| {
            if children.is_empty() {
                return None;
            }
            for temperature in temperatures.by_ref() {
                let chosen = random.random_range(..children.len());
                let rise = children[chosen].h.unwrap_or(0) as f64 - node.h.unwrap_or(0) as f64;
                total_change += rise.abs();
                changes += 1.0;
                let chance = (-rise / (temperature * total_change / changes)).exp();
                if random.random::<f64>() < chance {
                    return Some(chosen);
                }
            }
            None
        };
        if let Some(ending) = local_search(run, choose)? {
            return Ok(ending);
        }
    }
    Err(Limit::Incomplete.into())
}
