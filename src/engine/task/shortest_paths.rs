//! Shortest paths in the small graphs along which one token travels, by Dijkstra's algorithm or breadth-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::language::checkpoint;
use crate::language::model::Cost;

/// For each node, the least cost of a way to one of `ends`. `into` lists the arrows that lead to each node.
pub fn costs_to(ends: impl Iterator<Item = usize>, into: &[Vec<(usize, Cost)>]) -> Vec<Option<Cost>> {
    let mut costs = vec![None; into.len()];
    let mut waiting: BinaryHeap<_> = ends.map(|end| Reverse((0, end))).collect();
    let mut offered = vec![Cost::MAX; into.len()];
    while let Some(Reverse((cost, node))) = waiting.pop() {
        if costs[node].is_some() {
            continue;
        }
        costs[node] = Some(cost);
        checkpoint::spend(1 + into[node].len());
        for &(from, step) in &into[node] {
            if cost + step < offered[from] {
                offered[from] = cost + step;
                waiting.push(Reverse((cost + step, from)));
            }
        }
    }
    costs
}

/// The fewest steps from any of `sources` to each of so many places.
pub fn steps_from<Neighbours: Iterator<Item = usize>>(
    sources: impl IntoIterator<Item = usize>,
    places: usize,
    neighbours: impl Fn(usize) -> Neighbours,
) -> Vec<Option<usize>> {
    let mut steps = vec![None; places];
    let mut queue: std::collections::VecDeque<_> = sources.into_iter().map(|source| (source, 0)).collect();
    while let Some((place, so_far)) = queue.pop_front() {
        if steps[place].is_none() {
            steps[place] = Some(so_far);
            queue.extend(neighbours(place).map(|next| (next, so_far + 1)));
        }
    }
    steps
}
