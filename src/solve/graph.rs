//! Every reachable state with its moves, held in memory, for questions that need the whole graph.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::checkpoint;
use crate::model::Cost;
use crate::packed::Words;
use crate::search::{Budget, Edge, Halt, Lease, Limit};

/// States are numbered in breadth-first order, from 0 for the start.
pub struct Graph<W> {
    pub states: IndexSet<W, FixedState>,
    /// Where each state's arrows begin, and where the last one's end.
    first_arrow: Vec<usize>,
    arrows: Vec<Arrow>,
    _memory: Lease,
}

#[derive(Clone, Copy)]
pub struct Arrow {
    pub to: u32,
    pub by: u32,
    pub cost: Cost,
}

impl<W: Words> Graph<W> {
    /// Stops with [`Limit::States`] past `most` states, each of which takes `state_bytes`.
    pub fn new(
        start: W,
        mut successors: impl FnMut(&W, &mut Vec<Edge<W>>) -> Result<(), Halt>,
        (most, state_bytes): (u64, usize),
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let most = most.min(budget.limits.max_states.unwrap_or(u64::MAX)).min(u32::MAX.into());
        let (mut states, mut memory) = (IndexSet::from_iter([start]), budget.empty_lease());
        let (mut first_arrow, mut arrows, mut edges) = (vec![0], Vec::new(), Vec::new());
        while let Some(state) = states.get_index(first_arrow.len() - 1) {
            successors(state, &mut edges)?;
            for edge in edges.drain(..) {
                arrows.push(Arrow {
                    to: states.insert_full(edge.state).0 as u32,
                    by: edge.by as u32,
                    cost: edge.cost,
                });
            }
            first_arrow.push(arrows.len());
            // Twice over, for growth and for the reversed copy that `costs_to` makes.
            memory.cover(2 * (states.len() * (state_bytes + 40) + arrows.len() * size_of::<Arrow>()))?;
            if states.len() as u64 > most {
                return Err(Limit::States.into());
            }
            if first_arrow.len() % 256 == 0 {
                budget.check()?;
            }
        }
        Ok(Self { states, first_arrow, arrows, _memory: memory })
    }

    pub fn arrows(&self, from: usize) -> &[Arrow] {
        &self.arrows[self.first_arrow[from]..self.first_arrow[from + 1]]
    }

    /// The least cost from each state to one of `goals`, by Dijkstra's algorithm on the reversed arrows.
    pub fn costs_to(&self, goals: &[usize], budget: &Budget) -> Result<Vec<Option<Cost>>, Limit> {
        let mut end = vec![0; self.states.len() + 1];
        self.arrows.iter().for_each(|arrow| end[arrow.to as usize + 1] += 1);
        (1..end.len()).for_each(|state| end[state] += end[state - 1]);
        let mut incoming = vec![(0, 0); self.arrows.len()];
        for from in 0..self.states.len() {
            checkpoint::spend(8);
            for arrow in self.arrows(from) {
                incoming[end[arrow.to as usize]] = (from, arrow.cost);
                end[arrow.to as usize] += 1;
            }
        }

        let mut costs = vec![None; self.states.len()];
        goals.iter().for_each(|&goal| costs[goal] = Some(0));
        let mut queue: BinaryHeap<Reverse<(Cost, usize)>> =
            goals.iter().map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((so_far, state))) = queue.pop() {
            if state % 4096 == 0 {
                budget.check()?;
            }
            for &(from, cost) in
                &incoming[state.checked_sub(1).map_or(0, |previous| end[previous])..end[state]]
            {
                let through = so_far.saturating_add(cost);
                if costs[from].is_none_or(|known| through < known) {
                    costs[from] = Some(through);
                    queue.push(Reverse((through, from)));
                }
            }
        }
        Ok(costs)
    }
}
