//! Exploring counts what a plain breadth-first search counts, with each shortcut on and off.

use std::collections::{BTreeSet, HashMap, HashSet};

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Orders, take_census};
use crate::engine::analysis::soundness::graph::{Graph, graphs};
use crate::engine::portfolio::tests::with_request;
use crate::engine::solver::{Options, Prune};

/// The paths of exactly each length that end at their first goal, by stepping every path on.
fn solutions_by_length(graph: &Graph) -> impl Iterator<Item = (u128, bool)> {
    let edges = graph.edges().map(|(from, to, _)| (from, to)).unique().collect_vec();
    let mut paths = vec![0_u128; graph.states.len()];
    let mut alive = vec![false; graph.states.len()];
    (paths[0], alive[0]) = (1, true);
    std::iter::from_fn(move || {
        let ending = graph
            .goals
            .iter()
            .fold(0_u128, |total, &goal| total.saturating_add(std::mem::take(&mut paths[goal])));
        let mut next = vec![0_u128; paths.len()];
        let mut next_alive = vec![false; paths.len()];
        for &(from, to) in &edges {
            next[to] = next[to].saturating_add(paths[from]);
            next_alive[to] |= alive[from];
        }
        (paths, alive) = (next, next_alive);
        Some((ending, alive.contains(&true)))
    })
}

/// Options under which a small puzzle is counted as a large one is: in shards, on threads and with pagodas.
fn counting(prune: Prune) -> Options {
    let mut options =
        Options { prune: Some(prune), count_solutions: true, threads: Some(2), ..Options::default() };
    (options.effort.count_with_pagodas, options.effort.count_shard) = (0, 8);
    options
}

/// The goals that can be reached without passing another.
fn first_goals(graph: &Graph) -> Vec<usize> {
    let next = graph
        .edges()
        .map(|(from, to, _)| (from, to))
        .filter(|(from, _)| !graph.goals.contains(from))
        .into_group_map();
    pathfinding::prelude::bfs_reach(0, |state| next.get(state).cloned().unwrap_or_default())
        .filter(|state| graph.goals.contains(state))
        .collect()
}

#[test]
fn layers_goals_dead_ends_and_solutions_are_those_of_real_states() {
    let mut with_solutions = 0;
    let mut with_pagodas = 0;
    for graph in graphs().iter().filter(|graph| graph.states.len() <= 600) {
        let layers = graph.depths.iter().dedup_with_count().map(|(count, _)| count as u64).collect_vec();
        let has_move = graph.edges().map(|(from, ..)| from).collect::<HashSet<_>>();
        let dead_ends = (0..graph.states.len())
            .filter(|state| !has_move.contains(state) && !graph.goals.contains(state))
            .count();
        // A walk with more steps than there are states has met one twice.
        let by_length = solutions_by_length(graph)
            .take(graph.states.len())
            .take_while_inclusive(|(_, goes_on)| *goes_on)
            .collect_vec();
        let shortest = graph.goals.first().map_or(0, |&goal| by_length[graph.depths[goal]].0);
        let all = (!by_length[by_length.len() - 1].1)
            .then(|| by_length.iter().map(|(count, _)| count).sum::<u128>());
        let ends = all.map(|_| first_goals(graph).len() as u64);

        let mut prunes = vec![Prune::NONE, Prune::ALL];
        if all > Some(1) {
            prunes.extend([Prune { symmetry: true, ..Prune::NONE }, Prune { pagoda: true, ..Prune::NONE }]);
            with_solutions += 1;
            with_pagodas += with_request(&graph.model, &counting(Prune::ALL), |request| {
                usize::from(request.pagodas().unwrap().is_some_and(|pagodas| !pagodas.functions.is_empty()))
            });
        }
        for prune in prunes {
            let census = with_request(&graph.model, &counting(prune), take_census).unwrap();
            assert_eq!(
                (&census.layers, census.goal_states, census.dead_ends),
                (&layers, graph.goals.len() as u64, dead_ends as u64),
                "{graph}"
            );
            assert_eq!(census.shortest_solutions, Some(shortest.to_string()), "{graph}");
            assert_eq!(census.solutions, all.map(|count| count.to_string()), "{graph}");
            assert_eq!(census.endings.map(|endings| endings.positions), ends, "{graph}");
        }
    }
    assert!(with_solutions >= 20 && with_pagodas >= 5, "{with_solutions} {with_pagodas}");
}

/// A small square board that is filled. Some rules make the same change as others, in other ways.
fn filling(seed: u64) -> String {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut pick = |choices: &[&'static str]| *choices.choose(random).unwrap();
    let start = pick(&["__/__", "___/___/___", "___/_o_/___", "o__/___/___", "_o_/o_o/_o_"]);
    let rules = [": _ -> o", " (any): __ -> oo", " (any): o_ -> oo", " (any): o__ -> ooo"];
    let first = pick(&rules[..3]);
    let second = pick(&[&rules[..], &[""; 5]].concat());
    let second = if second.is_empty() { String::new() } else { format!("rule b{second}") };
    let never = pick(&["", "never (any): oo", "never (any): o_o"]);
    let goal = pick(&["== 2", "== 3", "== 4", ">= 3"]);
    format!(
        "start {start}\ngoal when count(o) {goal}\nnever count(o) > 5\n{never}\nrule a{first}\n{second}\n"
    )
}

#[test]
fn what_is_said_of_end_positions_holds_for_every_sequence_of_moves() {
    let mut seen = HashMap::new();
    for graph in (0..200).map(filling).unique().filter_map(Graph::of) {
        let model = &graph.model;
        let census = with_request(model, &counting(Prune::ALL), take_census).unwrap();
        let endings = census.endings.unwrap();
        let mut ends = HashMap::<_, BTreeSet<_>>::new();
        let mut solutions = HashSet::new();
        let mut open = vec![(vec![model.start.clone()], Vec::new())];
        while let Some((states, moves)) = open.pop() {
            let state = &states[states.len() - 1];
            if model.is_goal(state).unwrap() {
                ends.entry(state.values.to_vec()).or_default().insert(moves);
                solutions.insert(states);
            } else {
                for (by, next, _) in model.successors(state).unwrap() {
                    open.push(([&states[..], &[next]].concat(), [&moves[..], &[by]].concat()));
                }
            }
        }
        assert_eq!(census.solutions, Some(solutions.len().to_string()), "{graph}");
        assert_eq!(endings.positions, ends.len() as u64, "{graph}");

        let is_one_set = |orders: &BTreeSet<Vec<_>>| {
            orders.iter().map(|moves| moves.iter().sorted_unstable().collect_vec()).all_equal()
        };
        let holds = match endings.orders {
            Orders::One => solutions.len() == ends.len(),
            Orders::Some => ends.values().all(is_one_set),
            Orders::Every { moves } => ends
                .values()
                .all(|orders| is_one_set(orders) && orders.len() == (1..=moves).product::<usize>()),
            Orders::Unknown => solutions.len() > ends.len(),
        };
        assert!(holds, "{endings:?}{graph}");
        *seen.entry(std::mem::discriminant(&endings.orders)).or_insert(0) += 1;

        if endings.symmetries == 8 {
            let side = model.cell_count().isqrt();
            let least_image = |cells: &Vec<_>| {
                let image = |motion: usize| {
                    let flip =
                        |bit: usize, at: usize| if motion >> bit & 1 == 1 { side - 1 - at } else { at };
                    let places =
                        itertools::iproduct!(0..side, 0..side).map(|(y, x)| (flip(0, y), flip(1, x)));
                    places
                        .map(|(y, x)| cells[if motion < 4 { y * side + x } else { x * side + y }])
                        .collect_vec()
                };
                (0..8).map(image).min()
            };
            assert_eq!(
                endings.up_to_symmetry,
                ends.keys().map(least_image).unique().count() as u64,
                "{graph}"
            );
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count >= 3), "{seen:?}");
}
