//! Counting solutions: sequences of states that end at their first goal.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::Census;
use crate::packed::Words;
use crate::search::{Arena, Edge, Graph, Halt, Space, Walk};
use crate::solve::Task;
use crate::solve::spaces::PackedSpace;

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

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Few(_) => 0,
            Self::Many(count) => count.bits() as usize / 4 + 64,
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

/// The paths to a representative are those to all its mirror images together, so the totals are real.
///
/// The census must be complete.
pub fn count_solutions<W: Words>(
    task: &Task,
    space: &PackedSpace<W>,
    census: &mut Census,
) -> Result<(), Halt> {
    let graded = task.facts.is_graded();
    let last_layer = if graded { census.depth() } else { census.fewest_moves.unwrap_or(0) };
    let by_length = solutions_by_layer(task, space, last_layer, graded)?;
    let shortest = census.fewest_moves.map_or(BigUint::ZERO, |length| by_length[length].big());
    census.shortest_solutions = Some(shortest.to_string());
    census.solutions = if graded {
        Some(by_length.iter().map(Paths::big).sum::<BigUint>())
    } else if census.depth() > 0 && task.facts.sequences().reversible {
        None
    } else {
        solutions_in_graph(task, space)?
    }
    .map(|count| count.to_string());
    Ok(())
}

/// For each distance from the start, the solutions that go there without a detour.
fn solutions_by_layer<W: Words>(
    task: &Task,
    space: &PackedSpace<W>,
    last_layer: usize,
    graded: bool,
) -> Result<Vec<Paths>, Halt> {
    let budget = &task.facts.budget;
    let mut states = Arena::new(budget)?;
    states.insert(&space.start())?;
    // The paths to each state of the layer, which begins at `first`.
    let mut layer = vec![Paths::Few(1)];
    let mut first = 0;
    let mut by_length = Vec::new();
    let mut edges = Vec::new();
    let mut memory = budget.empty_lease();
    for depth in 0..=last_layer {
        // In a graded puzzle no state lies in two layers, so the earlier ones can be forgotten.
        let mut fresh = graded.then(|| Arena::new(budget)).transpose()?;
        let first_of_next = if graded { 0 } else { states.len() };
        let mut next: Vec<Paths> = Vec::new();
        let mut solutions = Paths::NONE;
        for (id, paths) in (first..).zip(&layer) {
            let state = states.get(id);
            if space.is_goal(&state)? {
                solutions += paths;
            } else if depth < last_layer {
                distinct_successors(space, &state, &mut edges)?;
            }
            let store = fresh.as_mut().unwrap_or(&mut states);
            edges.iter().for_each(|edge| store.prefetch(&edge.state));
            for edge in edges.drain(..) {
                if let Some(position) = store.insert(&edge.state)?.0.checked_sub(first_of_next) {
                    next.resize(next.len().max(position + 1), Paths::NONE);
                    next[position] += paths;
                }
            }
            memory.cover((layer.len() + 2 * next.len()) * (size_of::<Paths>() + paths.heap_bytes()))?;
            if id % 1024 == 0 {
                budget.check()?;
            }
        }
        by_length.push(solutions);
        states = fresh.unwrap_or(states);
        layer = next;
        first = first_of_next;
    }
    Ok(by_length)
}

/// Takes each state once all that lead to it are done. If some never are, a state can recur.
fn solutions_in_graph<W: Words>(task: &Task, space: &PackedSpace<W>) -> Result<Option<BigUint>, Halt> {
    let successors = |state: &W, edges: &mut Vec<Edge<W>>| distinct_successors(space, state, edges);
    let graph = Graph::new(
        Walk::new([space.start()], &successors, &task.facts.budget)?,
        usize::MAX,
        &task.facts.budget,
    )?;
    let mut waiting_for = vec![0_u32; graph.states.len()];
    (0..graph.states.len())
        .flat_map(|id| graph.arrows.from(id))
        .for_each(|arrow| waiting_for[arrow.to as usize] += 1);
    let mut paths = vec![Paths::NONE; graph.states.len()];
    let mut solutions = Paths::NONE;
    paths[0] = Paths::Few(1);
    let mut ready = if waiting_for[0] == 0 { vec![0] } else { Vec::new() };
    while let Some(id) = ready.pop() {
        let mut onward = std::mem::replace(&mut paths[id], Paths::NONE);
        if space.is_goal(&graph.states.get(id))? {
            solutions += &std::mem::replace(&mut onward, Paths::NONE);
        }
        for to in graph.arrows.from(id).iter().map(|arrow| arrow.to as usize) {
            paths[to] += &onward;
            waiting_for[to] -= 1;
            if waiting_for[to] == 0 {
                ready.push(to);
            }
        }
        if id % 1024 == 0 {
            task.facts.budget.check()?;
        }
    }
    Ok(waiting_for.iter().all(|&count| count == 0).then(|| solutions.big()))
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
