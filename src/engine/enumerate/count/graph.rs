//! Counting solutions on the whole graph, where paths of several lengths can meet in one state.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::Solutions;
use crate::engine::search::{Edge, Graph, Halt, Space, Walk};
use crate::engine::solver::Request;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::successors::Words;

/// A number of paths. Nearly all fit a word, and there is one for every state.
#[derive(Clone)]
enum Paths {
    Few(u64),
    Many(Box<BigUint>),
}

impl Paths {
    const NONE: Self = Self::Few(0);

    fn big(&self) -> BigUint {
        match self {
            Self::Few(count) => (*count).into(),
            Self::Many(count) => (**count).clone(),
        }
    }
}

impl AddAssign<&Self> for Paths {
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Few(count), Self::Few(more)) if count.checked_add(*more).is_some() => *count += more,
            _ => *self = Self::Many(Box::new(self.big() + other.big())),
        }
    }
}

/// Takes each state once all that lead to it are done. If some never are, a state can recur.
pub fn solutions_in_graph<W: Words>(
    request: &Request,
    space: &PackedSpace<W>,
) -> Result<Option<Solutions>, Halt> {
    let successors = |state: &W, edges: &mut Vec<Edge<W>>| distinct_successors(space, state, edges);
    let graph = Graph::new(
        Walk::new([space.start()], &successors, &request.facts.budget)?,
        usize::MAX,
        &request.facts.budget,
    )?;
    let mut waiting_for = vec![0_u32; graph.states.len()];
    (0..graph.states.len())
        .flat_map(|id| graph.arrows.from(id))
        .for_each(|arrow| waiting_for[arrow.to as usize] += 1);
    let mut paths = vec![Paths::NONE; graph.states.len()];
    let mut solutions = Solutions::default();
    paths[0] = Paths::Few(1);
    let mut ready = if waiting_for[0] == 0 { vec![0] } else { Vec::new() };
    while let Some(id) = ready.pop() {
        let mut onward = std::mem::replace(&mut paths[id], Paths::NONE);
        let state = graph.states.get(id);
        // No path reaches a goal that lies only beyond other goals.
        if !matches!(onward, Paths::Few(0)) && space.is_goal(&state)? {
            let paths = std::mem::replace(&mut onward, Paths::NONE).big();
            solutions += Solutions::ending_in(&state, paths, space.reduction.mirror());
        }
        for to in graph.arrows.from(id).iter().map(|arrow| arrow.to as usize) {
            paths[to] += &onward;
            waiting_for[to] -= 1;
            if waiting_for[to] == 0 {
                ready.push(to);
            }
        }
        if id % 1024 == 0 {
            request.facts.budget.check()?;
        }
    }
    Ok(waiting_for.iter().all(|&count| count == 0).then_some(solutions))
}

/// Two moves to the same real state are one step of a solution. Two to mirror images are two.
fn distinct_successors<W: Words>(
    space: &PackedSpace<W>,
    state: &W,
    edges: &mut Vec<Edge<W>>,
) -> Result<(), Halt> {
    space.real_successors(state, edges)?;
    edges.sort_unstable_by(|first, second| first.state.cmp(&second.state));
    edges.dedup_by(|later, earlier| later.state == earlier.state);
    edges.iter_mut().for_each(|edge| edge.state = space.representative(edge.state.clone()));
    Ok(())
}
