//! Exploring counts what a plain breadth-first search counts, with each shortcut on and off.

use itertools::Itertools;

use super::take_census;
use crate::analysis::soundness::graph::{Graph, graphs};
use crate::solve::tests::with_task;
use crate::solve::{Options, Prune};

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

#[test]
fn layers_goals_dead_ends_and_solutions_are_those_of_real_states() {
    let mut with_solutions = 0;
    for (graph, prune) in
        graphs().iter().filter(|graph| graph.states.len() <= 600).cartesian_product([Prune::NONE, Prune::ALL])
    {
        let options = Options { prune: Some(prune), count_solutions: true, ..Options::default() };
        let census = with_task(&graph.model, &options, take_census).unwrap();
        let layers = graph.depths.iter().dedup_with_count().map(|(count, _)| count as u64).collect_vec();
        let has_move = graph.edges().map(|(from, ..)| from).collect::<std::collections::HashSet<_>>();
        let dead_ends = (0..graph.states.len())
            .filter(|state| !has_move.contains(state) && !graph.goals.contains(state))
            .count();
        assert_eq!(
            (census.layers, census.goal_states, census.dead_ends),
            (layers, graph.goals.len() as u64, dead_ends as u64),
            "{graph}"
        );

        // A walk with more steps than there are states has met one twice.
        let by_length = solutions_by_length(graph)
            .take(graph.states.len())
            .take_while_inclusive(|(_, goes_on)| *goes_on)
            .collect_vec();
        let shortest = graph.goals.first().map_or(0, |&goal| by_length[graph.depths[goal]].0);
        assert_eq!(census.shortest_solutions, Some(shortest.to_string()), "{graph}");
        let all = (!by_length[by_length.len() - 1].1)
            .then(|| by_length.iter().map(|(count, _)| count).sum::<u128>());
        assert_eq!(census.solutions, all.map(|count| count.to_string()), "{graph}");
        with_solutions += usize::from(all > Some(1));
    }
    assert!(with_solutions >= 40, "{with_solutions}");
}
