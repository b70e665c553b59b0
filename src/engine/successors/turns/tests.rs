//! Holds the turns on bit planes against those of the plain model, on seeded random games.

use std::sync::Arc;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::random_games::{Author, compile};
use crate::engine::successors::{Layout, SuccessorGenerator, WideState};
use crate::engine::task::domains::domains;

#[test]
fn every_key_does_the_same_on_bit_planes_and_stays_within_the_domains() {
    let (mut moves, mut wins) = (0, 0);
    for seed in 0..300 {
        let mut author = Author(ChaCha8Rng::seed_from_u64(seed));
        // The larger levels have several words to a plane.
        let text = author.game(12);
        let Some(model) = compile(&text) else { continue };
        let layout = Arc::new(Layout::new(&domains(&model)));
        let generator = SuccessorGenerator::new(&layout, &model);
        let mut met = vec![model.start.clone()];
        for _ in 0..12 {
            // Any of the later states is taken, so that the simulator has to jump between them.
            let state = met[met.len() / 2..].choose(&mut author.0).expect("the start is there").clone();
            let mut packed = Vec::new();
            let emit = |id, cost, next: WideState| packed.push((id, layout.unpack(&next), cost));
            let result = generator.successors(&layout.pack(&state), emit);
            let Ok(plain) = model.successors(&state) else {
                assert!(result.is_err(), "only the plain model finds a fault in\n{text}");
                break;
            };
            assert!(result.is_ok() && packed == plain, "from {} in\n{text}", model.picture(&state));
            moves += plain.len();
            wins += plain.iter().filter(|(_, next, _)| model.is_goal(next) == Ok(true)).count();
            met.extend(plain.into_iter().map(|(_, next, _)| next));
        }
    }
    assert!(moves > 3000 && wins > 20, "{moves} moves and {wins} wins");
}
