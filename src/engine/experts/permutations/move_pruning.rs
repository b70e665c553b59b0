//! The move-pruning automaton of a permutation puzzle (Taylor and Korf, 1993).
//!
//! Every move is always legal, so two sequences are equivalent when they make the same permutation. On a cube, that
//! rejects turning one face twice running, and one of the two orders of opposite faces.

use crate::engine::analysis::pruning_automaton::{Arrangement, MoveSystem, PruningAutomaton};
use crate::engine::task::tokens::generators::Generators;

/// Enough to compare all sequences of three moves, if there are as many moves as a cube has.
const SEQUENCES_COMPARED: usize = 2000;

pub fn automaton(generators: &Generators, has_never: bool) -> PruningAutomaton {
    let steps = vec![(0, 0); generators.moves.len()];
    PruningAutomaton::new(&Permutations { generators, steps, has_never }, SEQUENCES_COMPARED)
}

struct Permutations<'a> {
    generators: &'a Generators,
    steps: Vec<(usize, usize)>,
    has_never: bool,
}

impl MoveSystem for Permutations<'_> {
    fn steps(&self) -> &[(usize, usize)] {
        &self.steps
    }

    fn contexts(&self) -> usize {
        1
    }

    /// Where each cell's symbol has gone.
    fn distinct_board(&self, _: usize) -> Arrangement {
        (0..self.generators.moves[0].goes_to.len()).map(|cell| cell as u8).collect()
    }

    fn apply(&self, step: usize, board: &mut [u8]) {
        for cell in board.iter_mut() {
            *cell = self.generators.moves[step].goes_to[*cell as usize] as u8;
        }
    }

    fn can_replace(&self, earlier: &[usize], later: &[usize]) -> bool {
        let cost = |sequence: &[usize]| {
            sequence.iter().map(|&step| u128::from(self.generators.moves[step].cost)).sum::<u128>()
        };
        // A replacement of several moves passes through other states, which a `never` may forbid.
        (!self.has_never || earlier.len() == 1) && cost(earlier) <= cost(later)
    }
}
