//! Hill climbing: go to the child with the least `h`, for as long as that is less than here.
//!
//! At a local minimum it starts again. A solution must begin at the start, so each restart is a random walk from
//! there, and may be a little longer than the last. It never shows that there is no solution.

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::local_search::local_search;
use super::{Ending, Halt, Node, Observer, Run, Space, Ties};
use crate::engine::budget::Limit;

const MAX_RESTARTS: usize = 5000;
const MAX_RANDOM_WALK: usize = 200;

pub fn hill<S: Space>(run: &mut Run<S, impl Observer<S::State>>, seed: u64) -> Result<Ending, Halt> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let takes_first = run.conventions.ties != Ties::Deepest;
    for restarts in 0..=MAX_RESTARTS {
        let walk = random.random_range(restarts.min(1)..=restarts.min(MAX_RANDOM_WALK));
        let choose = |node: &Node<S::State>, children: &[Node<S::State>]| {
            if node.depth < walk {
                return (!children.is_empty()).then(|| random.random_range(..children.len()));
            }
            let least = children.iter().map(|child| child.h).min().filter(|&least| least < node.h)?;
            let best = children.iter().positions(|child| child.h == least).collect_vec();
            if takes_first { best.first() } else { best.choose(&mut random) }.copied()
        };
        if let Some(ending) = local_search(run, choose)? {
            return Ok(ending);
        }
    }
    Err(Limit::Incomplete.into())
}
