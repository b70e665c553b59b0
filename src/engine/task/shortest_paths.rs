//! Dijkstra's algorithm, for the small graphs along which one token travels.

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
