//! The whole plan, with its methods taking turns.

use std::collections::BTreeSet;

use super::{in_miniature, model, settles, solve, with_request};
use crate::engine::analysis::soundness::graph::{Graph, graphs};
use crate::engine::portfolio::explain;
use crate::engine::solver::{Options, Outcome, Strategy};

fn each_puzzle(count: usize, mut check: impl FnMut(&Graph, Options)) {
    for (index, graph) in graphs().iter().enumerate().take(count) {
        check(graph, in_miniature(index / 7));
    }
}

#[test]
fn the_race_settles_every_puzzle_by_a_method_that_explain_lists() {
    let mut winners = BTreeSet::new();
    each_puzzle(400, |graph, options| {
        let answer = solve(&graph.model, &options).unwrap();
        assert!(settles(&answer, graph.least_cost(), graph), "{answer:?}{graph}");
        let plan = with_request(&graph.model, &options, |request| explain(request).unwrap().plan);
        assert!(plan.iter().any(|step| step.strategy == answer.strategy), "{answer:?}{plan:?}{graph}");
        winners.insert(answer.strategy.name());
    });
    assert!(
        ["astar", "beam", "bidirectional", "linear", "ucs"].iter().all(|name| winners.contains(name)),
        "{winners:?}"
    );
}

#[test]
fn any_solution_is_found_if_there_is_one() {
    each_puzzle(250, |graph, options| {
        let answer = solve(&graph.model, &Options { any: true, ..options }).unwrap();
        let is_settled = settles(&answer, graph.least_cost(), graph);
        assert!(is_settled || matches!(answer.outcome, Outcome::Solved(_)), "{answer:?}{graph}");
    });
}

#[test]
fn a_weighted_solution_costs_at_most_so_many_times_the_least() {
    for strategy in [Strategy::Auto, Strategy::AStar, Strategy::IdaStar] {
        let mut costlier = 0;
        each_puzzle(700, |graph, options| {
            let Some(least) = graph.least_cost() else { return };
            let answer = solve(&graph.model, &Options { strategy, weight: Some(2.5), ..options }).unwrap();
            settles(&answer, Some(least), graph);
            if let Outcome::Solved(solution) = answer.outcome {
                assert!(2 * solution.cost <= 5 * least, "{strategy:?} {solution:?}{graph}");
                costlier += usize::from(solution.cost > least);
            }
        });
        assert!(costlier >= 3, "{strategy:?} traded cost {costlier} times");
    }
}

#[test]
fn a_named_search_that_takes_more_threads_gives_the_same_cost() {
    for strategy in [Strategy::Ucs, Strategy::AStar, Strategy::IdaStar, Strategy::Bidirectional] {
        let mut settled = 0;
        each_puzzle(400, |graph, mut options| {
            // Without a limit on states, IDA* is given only puzzles on which it soon ends.
            options.limits.max_states = None;
            if strategy != Strategy::IdaStar
                || graph.states.len() < 10
                || graph
                    .least_cost()
                    .is_some_and(|cost| (1..6).contains(&cost) && graph.relaxed.uniform_cost() == Some(1))
            {
                let answer = solve(&graph.model, &Options { strategy, threads: Some(3), ..options });
                settled +=
                    answer.map_or(0, |answer| usize::from(settles(&answer, graph.least_cost(), graph)));
            }
        });
        assert!(settled >= 100, "{strategy:?} settled {settled}");
    }
}

#[test]
fn the_race_keeps_within_a_depth_limit_and_misses_nothing_inside_it() {
    each_puzzle(400, |graph, mut options| {
        let Some(fewest) = graph.goals.first().map(|&goal| graph.depths[goal]).filter(|&depth| depth > 0)
        else {
            return;
        };
        for depth in [fewest - 1, fewest] {
            options.limits.max_depth = Some(depth);
            let answer = solve(&graph.model, &options).unwrap();
            settles(&answer, graph.least_cost(), graph);
            let length = if let Outcome::Solved(solution) = &answer.outcome {
                Some(solution.moves.len())
            } else {
                None
            };
            assert_eq!(length, (depth == fewest).then_some(fewest), "{answer:?}{graph}");
        }
    });
}

#[test]
fn a_stopped_race_gives_its_best_solution_and_a_lower_bound() {
    // The first of Korf's boards takes 57 moves, and its tiles are 41 steps from home.
    let text = "start 14 13 15 7/11 12 9 5/6 _ 2 1/4 8 10 3\ngoal _ 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15\nrule slide (any): ?t _ -> _ ?t";
    let mut options = Options { threads: Some(1), ..Options::default() };
    options.limits.max_states = Some(150_000);
    let answer = solve(&model(text).unwrap(), &options).unwrap();
    assert!(matches!(answer.outcome, Outcome::Stopped(_)), "{answer:?}");
    assert!((41..=57).contains(&answer.lower_bound), "{answer:?}");
    assert!(answer.best.is_some_and(|best| best.cost >= 57 && !best.optimal));
}
