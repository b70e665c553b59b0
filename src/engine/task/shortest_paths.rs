//! Shortest paths in the small graphs along which one token travels, by Dijkstra's algorithm or breadth-first search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::language::checkpoint;
use crate::language::model::Cost;

/// The nodes are stored in 32 bits, because some graphs have millions of edges.
pub struct Edge {
    from: u32,
    to: u32,
    cost: Cost,
}

impl Edge {
    pub fn new(from: usize, to: usize, cost: Cost) -> Self {
        Self { from: from as u32, to: to as u32, cost }
    }
}

/// A directed graph, as one flat list of edges. For the costs *to* some nodes, build it with every edge reversed.
pub struct Digraph {
    /// In order of the nodes that they leave.
    edges: Vec<Edge>,
    /// Where each node's edges begin, and then where the last node's end.
    first_edges: Vec<usize>,
}

impl Digraph {
    pub fn new(nodes: usize, mut edges: Vec<Edge>) -> Self {
        edges.sort_unstable_by_key(|edge| edge.from);
        let mut first_edges = vec![0; nodes + 1];
        for edge in &edges {
            first_edges[edge.from as usize + 1] += 1;
        }
        for node in 0..nodes {
            first_edges[node + 1] += first_edges[node];
        }
        Self { edges, first_edges }
    }

    /// For each node, the least cost of a path from any of the `sources`, by Dijkstra's algorithm.
    pub fn costs_from(&self, sources: impl IntoIterator<Item = usize>) -> Vec<Option<Cost>> {
        let mut costs = vec![None; self.first_edges.len() - 1];
        let mut queue = BinaryHeap::new();
        for source in sources {
            costs[source] = Some(0);
            queue.push(Reverse((0, source)));
        }
        while let Some(Reverse((cost, node))) = queue.pop() {
            // A cheaper path was found after this entry was queued.
            if costs[node] != Some(cost) {
                continue;
            }
            let edges = &self.edges[self.first_edges[node]..self.first_edges[node + 1]];
            checkpoint::spend(1 + edges.len());
            for edge in edges {
                let (next, next_cost) = (edge.to as usize, cost + edge.cost);
                if costs[next].is_none_or(|known| next_cost < known) {
                    costs[next] = Some(next_cost);
                    queue.push(Reverse((next_cost, next)));
                }
            }
        }
        costs
    }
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
