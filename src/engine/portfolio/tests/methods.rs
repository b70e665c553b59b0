//! Each method by itself, under every combination of reductions.

use super::{in_miniature, settles, solve_by};
use crate::engine::analysis::soundness::graph::graphs;
use crate::engine::experts::sliding_tiles;
use crate::engine::methods::beams::{Beams, By, FixedLengthBeams, FixedLengthDfs};
use crate::engine::methods::{best_first, bidirectional, idastar};
use crate::engine::solver::Outcome;
use crate::engine::solver::method::Method;

/// How many of the random puzzles it settles, and how many it solves.
fn tally(method: &'static dyn Method) -> (usize, usize) {
    let mut settled = 0;
    let mut solved = 0;
    // The families take turns by sixes, so a stride of seven gives each every variety.
    for (index, graph) in graphs().iter().enumerate().take(850) {
        let mut options = in_miniature(index / 7);
        options.limits.max_states = Some(20_000);
        let answer = solve_by(method, &graph.model, &options).unwrap();
        settled += usize::from(settles(&answer, graph.least_cost(), &format_args!("{options:?}{graph}")));
        solved += usize::from(matches!(answer.outcome, Outcome::Solved(_)) || answer.best.is_some());
    }
    (settled, solved)
}

#[test]
fn a_method_that_proves_settles_puzzles_truly() {
    let methods: [(&dyn Method, usize); 6] = [
        (&best_first::AStar(&[]), 600),
        (&bidirectional::BidirectionalSearch, 500),
        (&idastar::IdaStar, 20),
        (&sliding_tiles::Tiles, 3),
        (&FixedLengthDfs::InOrder, 30),
        (&FixedLengthBeams(By::Mobility), 10),
    ];
    for (method, least) in methods {
        let (settled, _) = tally(method);
        assert!(settled >= least, "{} settled {settled}", method.name());
    }
}

#[test]
fn a_finder_claims_no_more_than_it_knows() {
    let methods: [(&dyn Method, usize); 5] = [
        (&best_first::Greedy, 150),
        (&Beams(By::Bound), 100),
        (&Beams(By::Stragglers), 30),
        (&Beams(By::Shortfall), 10),
        (&sliding_tiles::TileByTile, 5),
    ];
    for (method, least) in methods {
        let (_, solved) = tally(method);
        assert!(solved >= least, "{} solved {solved}", method.name());
    }
}
