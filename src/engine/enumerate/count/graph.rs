//! Counting solutions on the whole state graph, where paths of several lengths can meet in one state.
//!
//! States are taken in topological order (Kahn, 1962), and each passes its number of paths on to its
//! successors.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::solutions::Solutions;
use crate::engine::search::{Edge, Graph, Halt, Space, Walk};
use crate::engine::solver::Request;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::successors::PackedState;

/// A number of paths. Nearly all fit a word, and there is one for every state.
#[derive(Clone)]
enum PathCount {
    Small(u64),
    Large(Box<BigUint>),
}

impl PathCount {
    const NONE: Self = Self::Small(0);

    fn big(&self) -> BigUint {
        match self {
            Self::Small(count) => (*count).into(),
            Self::Large(count) => (**count).clone(),
        }
    }
}

impl AddAssign<&Self> for PathCount {
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(count), Self::Small(more)) if count.checked_add(*more).is_some() => *count += more,
            _ => *self = Self::Large(Box::new(self.big() + other.big())),
        }
    }
}

/// `None` if the graph has a cycle.
pub fn solutions_in_graph<W: PackedState>(
    request: &Request,
    space: &PackedSpace<W>,
) -> Result<Option<Solutions>, Halt> {
    let successors = |state: &W, edges: &mut Vec<Edge<W>>| distinct_successors(space, state, edges);
    let graph = Graph::new(
        Walk::new([space.start()], &successors, &request.facts.budget)?,
        usize::MAX,
        &request.facts.budget,
    )?;
    let mut in_degree = vec![0_u32; graph.states.len()];
    for id in 0..graph.states.len() {
        for arrow in graph.arrows.from(id) {
            in_degree[arrow.to as usize] += 1;
        }
    }
    let mut paths = vec![PathCount::NONE; graph.states.len()];
    let mut solutions = Solutions::default();
    paths[0] = PathCount::Small(1);
    let mut ready = if in_degree[0] == 0 { vec![0] } else { Vec::new() };
    while let Some(id) = ready.pop() {
        let mut onward = std::mem::replace(&mut paths[id], PathCount::NONE);
        let state = graph.states.get(id);
        // No path reaches a goal that lies only beyond other goals.
        if !matches!(onward, PathCount::Small(0)) && space.is_goal(&state)? {
            let paths = std::mem::replace(&mut onward, PathCount::NONE).big();
            solutions += Solutions::ending_in(&state, paths, space.reduction.mirror());
        }
        for to in graph.arrows.from(id).iter().map(|arrow| arrow.to as usize) {
            paths[to] += &onward;
            in_degree[to] -= 1;
            if in_degree[to] == 0 {
                ready.push(to);
            }
        }
        if id % 1024 == 0 {
            request.facts.budget.check()?;
        }
    }
    let has_cycle = in_degree.iter().any(|&count| count > 0);
    Ok(if has_cycle { None } else { Some(solutions) })
}

/// Two moves to the same real state are one step of a solution. Two to mirror images are two.
fn distinct_successors<W: PackedState>(
    space: &PackedSpace<W>,
    state: &W,
    edges: &mut Vec<Edge<W>>,
) -> Result<(), Halt> {
    space.real_successors(state, edges)?;
    edges.sort_unstable_by(|first, second| first.state.cmp(&second.state));
    edges.dedup_by(|later, earlier| later.state == earlier.state);
    for edge in edges {
        edge.state = space.representative(edge.state.clone());
    }
    Ok(())
}
