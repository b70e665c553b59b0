//! Puzzles outside the gallery, each made of features that no bundled file combines.

use pathfinding::prelude::{bfs, bfs_reach};

use crate::language::model::State;

/// The fewest moves, and the number of reachable states.
fn answers(text: &str) -> (usize, usize) {
    let model = super::model(text);
    let next = |state: &State| model.successors(state).unwrap().into_iter().map(|(_, next, _)| next);
    let path = bfs(&model.start, next, |state| model.is_goal(state).unwrap()).unwrap();
    (path.len() - 1, bfs_reach(model.start.clone(), next).count())
}

#[test]
fn taits_coins() {
    let text = "
// Move two neighbouring coins at a time into the two empty places, until heads and tails are apart.
param n = 4
start HTHTHTHT__
goal  _{2}T{n}H{n}
rule carry: ?a ?b & _ _ -> _ _ & ?a ?b if ?a != '_' and ?b != '_'
";
    assert_eq!(answers(text), (4, 630));
}

#[test]
fn a_number_maze() {
    let text = "
// Jump as far as the number under you says, across or down, to reach the far corner.
board grid(5, 5)
start all _ except @ at (0, 0)
goal  all _ except @ at (4, 4)
map reach
  34131
  33322
  31223
  42333
  41439
rule jump (any) for k in 1..: @ -{k - 1} _ -> _ -{k - 1} @ if k == reach(x, y)
";
    assert_eq!(answers(text), (7, 16));
}

#[test]
fn a_rolling_die() {
    let text = "
// Roll a die to the far corner and end with the 1 on top. The 6 may never face up.
board grid(4, 4)
start all _ except D at (0, 0)
counter top   in 1..6 = 1
counter east  in 1..6 = 3
counter south in 1..6 = 2
never top == 6
goal when count(D at (3, 3)) == 1 and top == 1

rule east  (right): D_ -> _D do top = 7 - east,  east = top
rule west  (left):  D_ -> _D do top = east,      east = 7 - top
rule south (down):  D_ -> _D do top = 7 - south, south = top
rule north (up):    D_ -> _D do top = south,     south = 7 - top
";
    assert_eq!(answers(text), (10, 128));
}

#[test]
fn the_gallery_checks_starts_without_burdening_the_search() {
    let puzzles =
        ["atoms", "hanoi_towers", "ice", "knight", "maze", "merge", "robots", "sokoban", "watersort"];
    for name in puzzles {
        let model = crate::app::puzzle::Puzzle::bundled(name, &crate::language::compile::Setup::default())
            .unwrap()
            .model;
        assert!(model.nevers.is_empty() && !model.start_nevers.is_empty(), "{name}");
    }
}
