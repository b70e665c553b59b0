//! The bounds for sorting by swaps, against their formulas and against plain search.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::command::rules;

fn sorting(tiles: &[u32], moves: &str) -> String {
    format!("start {}\ngoal sorted\n{moves}", tiles.iter().join(" "))
}

#[test]
fn swaps_of_neighbours_take_one_for_each_inversion() {
    let mut tiles = (0..30).map(|tile| tile / 2).collect_vec();
    tiles.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let inversions = tiles.iter().array_combinations().filter(|[left, right]| left > right).count();
    let answer = rules(&sorting(&tiles, "rule swap: ?a ?b -> ?b ?a"), &[]).solve(&["--max-states", "50000"]);
    assert_eq!(
        (answer["length"].as_u64(), answer["optimal"].as_bool()),
        (Some(inversions as u64), Some(true))
    );
}

#[test]
fn swaps_of_any_two_take_one_less_than_each_cycle_has_tiles() {
    // Turning twenty tiles by four places makes four cycles of five.
    let tiles = (0..20).map(|tile| (tile + 4) % 20).collect_vec();
    let answer =
        rules(&sorting(&tiles, "rule swap: ?a & ?b -> ?b & ?a"), &[]).solve(&["--max-states", "50000"]);
    assert_eq!((answer["length"].as_u64(), answer["optimal"].as_bool()), (Some(16), Some(true)));
}

#[test]
fn they_never_overestimate_whatever_the_moves_and_their_costs() {
    let moves = [
        "?a ?b -> ?b ?a",
        "?a & ?b -> ?b & ?a",
        "?a - ?b -> ?b - ?a",
        "?a ?b -> ?b ?a if ?a > ?b",
        "?{3} do rotate 1",
        "?{3} do reverse",
        "do permute (0 1 2 3 4 5)",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let mut guided = 0;
    for _ in 0..80 {
        let equal = random.random_range(1..3);
        let mut tiles = (0..6).map(|tile| tile / equal).collect_vec();
        tiles.shuffle(&mut random);
        let mut rule = |name| {
            let the_move = moves[random.random_range(0..moves.len())];
            format!("rule {name}: {the_move} cost {}\n", random.random_range(1..5))
        };
        let text = sorting(&tiles, &(rule("one") + &rule("other")));
        let puzzle = rules(&text, &[]);
        let answer = puzzle.solve(&["--strategy", "astar"]);
        assert_eq!(answer["cost"], puzzle.solve(&["--strategy", "ucs"])["cost"], "{text}");
        guided += usize::from(answer["heuristic"] == "inversions" || answer["heuristic"] == "cycles");
    }
    assert!(guided >= 10, "they guided {guided} searches");
}
