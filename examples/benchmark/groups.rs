//! Permutation puzzles from random starts, which are far too deep for an optimal search.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rulesolve::{Puzzle, Setup};

use crate::boards::bundled;
use crate::workloads::{Workload, solve, with, workload};

const SCRAMBLE_LENGTH: usize = 500;

pub fn all() -> Vec<Workload> {
    let any = |name: &str, puzzle: fn() -> Puzzle| {
        workload(&format!("solve {name}, any"), None, move || {
            solve(&scrambled(&puzzle()), &with(|options| (options.any, options.threads) = (true, Some(1))))
        })
    };
    vec![
        any("a random 3x3x3 cube", || bundled("cube3", &[], None, None)),
        any("random Hungarian rings", || rules(include_str!("rules/rings.pz"))),
        any("a random 4x4x4 cube", || rules(include_str!("rules/cube4.pz"))),
    ]
}

fn rules(text: &str) -> Puzzle {
    Puzzle::compile("group", text, &Setup::default()).expect("it compiles")
}

fn scrambled(puzzle: &Puzzle) -> Puzzle {
    let mut state = puzzle.start();
    let moves = puzzle.moves(&state).expect("it has no fault");
    let mut random = ChaCha8Rng::seed_from_u64(0);
    for _ in 0..SCRAMBLE_LENGTH {
        let turn = *moves.choose(&mut random).expect("there are moves");
        state = puzzle.apply(&state, turn).expect("it has no fault").expect("every turn is allowed");
    }
    puzzle.with_start(&puzzle.show_state(&state)).expect("a state's picture fits")
}
