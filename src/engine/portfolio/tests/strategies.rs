//! No named strategy or heuristic claims what a plain search denies.

use itertools::Itertools;

use super::{model, settles, solve, with_request};
use crate::engine::analysis::soundness::graph::graphs;
use crate::engine::analysis::soundness::holds_on_at_least;
use crate::engine::budget::Limits;
use crate::engine::enumerate::audit;
use crate::engine::solver::{Options, Outcome, Prune, Strategy};
use crate::engine::successors::WideState;

#[test]
fn every_claim_of_every_strategy_is_true() {
    let searches = Strategy::all().map(|strategy| (strategy.name(), strategy)).filter(|(_, strategy)| {
        !matches!(strategy, Strategy::Linear | Strategy::Chase | Strategy::Sat | Strategy::Bfws)
    });
    for ((name, strategy), prune) in
        searches.cartesian_product([Prune::NONE, Prune { invariants: false, pagoda: false, ..Prune::ALL }])
    {
        let mut settled = 0;
        for (graph, index) in graphs().iter().zip(0..400) {
            let heuristic =
                Some(["auto", "hamming", "distance", "pdb", "zero", "manhattan"][index % 6].to_owned());
            let limits = Limits {
                max_states: Some(6000),
                max_depth: (index % 7 == 0).then_some(3),
                ..Limits::default()
            };
            let options = Options {
                strategy,
                prune: Some(prune),
                heuristic,
                limits,
                threads: Some(1),
                ..Options::default()
            };
            let Some(answer) = solve(&graph.model, &options) else { continue };
            settled += usize::from(settles(&answer, graph.least_cost(), &format_args!("{options:?}{graph}")));
        }
        let fewest = match strategy {
            Strategy::Beam => 1,
            // They settle only a puzzle whose solution costs no more than its bound.
            Strategy::Hill | Strategy::Anneal => 25,
            _ => 80,
        };
        assert!(settled >= fewest, "{name} settled {settled}");
    }
}

#[test]
fn every_complete_strategy_finds_a_solution_that_lies_within_the_depth_limit() {
    use Strategy::{AStar, Auto, Bfs, Bidirectional, Dfs, Greedy, Ucs};
    for strategy in [Auto, Ucs, AStar, Greedy, Bidirectional, Bfs, Dfs] {
        holds_on_at_least(150, |graph| {
            let Some(&goal) = graph.goals.first() else { return false };
            let limits = Limits { max_depth: Some(graph.depths[goal]), ..Limits::default() };
            let Some(answer) = solve(&graph.model, &Options { strategy, limits, ..Options::default() })
            else {
                return false;
            };
            assert!(
                matches!(answer.outcome, Outcome::Solved(solution) if solution.moves.len() == graph.depths[goal]),
                "{strategy:?}{graph}"
            );
            true
        });
    }
}

#[test]
fn best_first_search_finds_the_cheapest_solution_within_the_depth_limit() {
    // Three free steps lead to 3, and so does a dear leap. Only after the leap is there time to go on.
    let text = "counter n in 0..5 = 0\ngoal when n == 5\nrule step: do n = n + 1 cost 0\n\
                rule leap: if n == 0 do n = 3 cost 4\nrule vault: if n == 0 do n = 5 cost 9";
    for strategy in [Strategy::Ucs, Strategy::AStar, Strategy::Auto] {
        for (max_depth, cost) in [(1, 9), (2, 9), (3, 4), (4, 4), (5, 0)] {
            let limits = Limits { max_depth: Some(max_depth), ..Limits::default() };
            let answer = solve(&model(text).unwrap(), &Options { strategy, limits, ..Options::default() });
            let Outcome::Solved(solution) = answer.unwrap().outcome else {
                panic!("{strategy:?} {max_depth}")
            };
            assert_eq!((solution.cost, solution.optimal), (cost, cost == 0), "{strategy:?} {max_depth}");
        }
    }
}

#[test]
fn derived_heuristics_never_overestimate() {
    for (heuristic, puzzles) in
        [("auto", 400), ("hamming", 400), ("distance", 400), ("pdb", 400), ("manhattan", 20)]
    {
        let options =
            Options { heuristic: Some(heuristic.to_owned()), threads: Some(1), ..Options::default() };
        holds_on_at_least(puzzles, |graph| {
            let Ok(audit) = with_request(&graph.model, &options, audit::<WideState>) else {
                return false;
            };
            assert!(audit.overestimate.is_none(), "{audit:?}{graph}");
            assert!(heuristic == "pdb" || audit.inconsistency.is_none(), "{audit:?}{graph}");
            true
        });
    }
}

#[test]
fn no_state_on_the_way_to_a_goal_is_taken_for_a_deadlock() {
    holds_on_at_least(100, |graph| {
        let deadlocks = crate::engine::analysis::deadlock::Deadlocks::new(&graph.relaxed.model);
        let is_dead = graph.states.iter().map(|state| deadlocks.is_dead(&state.values)).collect_vec();
        assert!(graph.goals.iter().all(|&goal| !is_dead[goal]), "{graph}");
        assert!(graph.edges().all(|(from, to, _)| is_dead[to] || !is_dead[from]), "{graph}");
        is_dead.contains(&true)
    });
}
