//! Typical states, from which pagoda functions are chosen that prune where the search will be.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::task::Task;
use crate::analysis::pagoda::{self, Pagodas};
use crate::model::State;
use crate::packed::Wide;
use crate::search::{Limit, Space};

const WALKS: usize = 128;

/// Moves tried in all walks together.
const MOST_WORK: usize = 2_000_000;

impl Task<'_> {
    /// `None` if the options rule them out.
    pub fn pagodas(&self) -> Result<Option<Pagodas>, Limit> {
        self.prune
            .pagoda
            .then(|| pagoda::find(self.compiled, &self.simple, &self.samples(), &self.budget))
            .transpose()
    }

    /// States from the middle of random walks. A walk that never ends shows no dead ends to prune.
    fn samples(&self) -> Vec<State> {
        let (space, mut random) = (self.space::<Wide>(), ChaCha8Rng::seed_from_u64(0));
        let (mut samples, mut edges, mut work) = (Vec::new(), Vec::new(), 0);
        let longest = 4 * self.compiled.var_count();
        for walk in 0..WALKS {
            let mut path = vec![space.start()];
            while let Some(state) = path.last()
                && space.successors(state, &mut edges).is_ok()
                && let Some(edge) = edges.choose(&mut random)
            {
                path.push(edge.state.clone());
                edges.clear();
                work += self.simple.model.moves.len();
                if path.len() > longest || work > MOST_WORK {
                    return samples;
                }
            }
            edges.clear();
            samples.push(self.layout.unpack(&path[path.len() * (4 + walk % 4) / 10]));
        }
        samples
    }
}
