//! Two quick tests that a graph has no Hamiltonian path from a given node.
//!
//! In a room full of dots, the spanning tree says that every step eats a dot. Vastly many walks share that bound, although
//! most have already left two dead ends behind them, or a corner with too many squares of one colour. These tests find
//! those walks, whose bound is then one too low.

use smallvec::SmallVec;

pub type Neighbours = SmallVec<[u16; 8]>;

const NONE: u16 = u16::MAX;

/// False only if no path from node 0 visits every node once. Each edge must be listed at both its ends.
pub fn may_have_path(graph: &[Neighbours]) -> bool {
    has_one_end(graph) && has_predecessors(graph)
}

/// A part that hangs on a single node cannot be left again, so the path must end in it. The articulation points (Hopcroft
/// and Tarjan, 1973) show whether there are two such parts that lie apart.
fn has_one_end(graph: &[Neighbours]) -> bool {
    let (mut order, mut lowest) = (vec![NONE; graph.len()], vec![0; graph.len()]);
    let (mut seen, mut ends) = (1, 0);
    order[0] = 0;
    // Each node on the stack has the number of its neighbours that were tried, and the ends that were known before it.
    let mut stack = vec![(0, 0, 0)];
    while let Some((node, tried, ends_before)) = stack.pop() {
        if let Some(next) = graph[node].get(tried).map(|&next| usize::from(next)) {
            stack.push((node, tried + 1, ends_before));
            if order[next] == NONE {
                (order[next], lowest[next]) = (seen, seen);
                seen += 1;
                stack.push((next, 0, ends));
            }
            lowest[node] = lowest[node].min(order[next]);
        } else if let Some(&(parent, ..)) = stack.last() {
            lowest[parent] = lowest[parent].min(lowest[node]);
            if lowest[node] >= order[parent] && ends == ends_before {
                ends += 1;
            }
        }
    }
    ends <= 1 && usize::from(seen) == graph.len()
}

/// On a path, each node but the first comes after a neighbour, and no two come after the same one. That is a bipartite
/// matching, which is found by augmenting paths.
fn has_predecessors(graph: &[Neighbours]) -> bool {
    let mut successors = vec![NONE; graph.len()];
    let mut tried_for = vec![0; graph.len()];
    (1..graph.len() as u16).all(|node| augment(graph, node, node, &mut successors, &mut tried_for))
}

fn augment(
    graph: &[Neighbours],
    node: u16,
    round: u16,
    successors: &mut [u16],
    tried_for: &mut [u16],
) -> bool {
    let neighbours = || graph[usize::from(node)].iter().map(|&other| usize::from(other));
    let free = neighbours().find(|&other| successors[other] == NONE);
    let found = free.or_else(|| {
        neighbours().find(|&other| {
            let is_new = std::mem::replace(&mut tried_for[other], round) != round;
            is_new && augment(graph, successors[other], round, successors, tried_for)
        })
    });
    found.inspect(|&other| successors[other] = node).is_some()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn no_graph_with_a_path_is_ruled_out_and_most_without_one_are() {
        let random = &mut ChaCha8Rng::seed_from_u64(0);
        let (mut without, mut ruled_out) = (0, 0);
        for size in (2..=7_u16).cycle().take(600) {
            let mut graph = vec![Neighbours::new(); size.into()];
            for [one, other] in (0..size).array_combinations().filter(|_| random.random_bool(0.45)) {
                graph[usize::from(one)].push(other);
                graph[usize::from(other)].push(one);
            }
            let is_path = |rest: Vec<u16>| {
                [0].iter()
                    .chain(&rest)
                    .tuple_windows()
                    .all(|(&from, to)| graph[usize::from(from)].contains(to))
            };
            let has_path = (1..size).permutations(usize::from(size) - 1).any(is_path);
            assert!(may_have_path(&graph) || !has_path, "{graph:?}");
            without += usize::from(!has_path);
            ruled_out += usize::from(!may_have_path(&graph));
        }
        assert!(ruled_out * 10 > without * 9 && without > 100, "{ruled_out} of {without}");
    }
}
