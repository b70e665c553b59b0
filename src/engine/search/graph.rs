//! An explicit state graph, for questions that need all of it.
//!
//! A breadth-first [`Walk`] numbers the states. The moves are kept as arrows in one list, grouped by the
//! state that they leave (compressed sparse rows).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::arena::{Arena, StateId, Storable};
use super::{Halt, Walk};
use crate::engine::budget::{Budget, Lease};
use crate::language::checkpoint;
use crate::language::model::Cost;

pub struct Graph<State> {
    pub states: Arena<State>,
    pub arrows: Arrows,
}

pub struct Arrows {
    /// Where each expanded state's arrows begin, and where the last one's end.
    first: Vec<usize>,
    all: Vec<Arrow>,
    states: usize,
    memory: Lease,
}

#[derive(Clone, Copy)]
pub struct Arrow {
    pub to: u32,
    pub by: u32,
    pub cost: Cost,
}

/// The cheapest way from a state to a goal.
#[derive(Clone, Copy)]
pub struct Way {
    pub cost: Cost,
    /// `None` at the goal.
    pub first: Option<Arrow>,
}

impl<State: Storable> Graph<State> {
    /// Walks on until every state is expanded, or there are `max_arrows`.
    pub fn new(mut walk: Walk<State>, max_arrows: usize, budget: &Budget) -> Result<Self, Halt> {
        let mut arrows = Arrows { first: vec![0], all: Vec::new(), states: 0, memory: budget.empty_lease() };
        while arrows.all.len() < max_arrows {
            let has_expanded = walk.step(&mut |edge, to| {
                arrows.all.push(Arrow { to: to as u32, by: edge.by as u32, cost: edge.cost });
            })?;
            if !has_expanded {
                break;
            }
            arrows.first.push(arrows.all.len());
            // This leaves room for growth, and for what `ways_to` needs.
            arrows
                .memory
                .cover(walk.states.len() * 2 * size_of::<Way>() + 2 * size_of_val(&arrows.all[..]))?;
        }
        arrows.states = walk.states.len();
        Ok(Self { states: walk.states, arrows })
    }
}

impl Arrows {
    /// Whether every state was expanded.
    #[cfg(feature = "fronts")]
    pub fn are_complete(&self) -> bool {
        self.first.len() > self.states
    }

    /// The arrows that leave a state. There are none if it was not expanded.
    pub fn from(&self, state: StateId) -> &[Arrow] {
        self.first.get(state..state + 2).map_or(&[], |ends| &self.all[ends[0]..ends[1]])
    }

    /// The cheapest way from each state to a goal, by Dijkstra's algorithm on the reversed arrows.
    pub fn ways_to(&self, goals: &[StateId]) -> Vec<Option<Way>> {
        // The arrows are sorted by target with a counting sort. Each state's entry of `end` begins as the start
        // of its incoming arrows, and has reached their end once all are placed.
        let mut end = vec![0; self.states + 1];
        for arrow in &self.all {
            end[arrow.to as usize + 1] += 1;
        }
        for state in 1..end.len() {
            end[state] += end[state - 1];
        }
        // An arrow is given by its source, and its position among the arrows from there.
        let mut incoming = vec![(0_u32, 0_u32); self.all.len()];
        for from in 0..self.states {
            checkpoint::spend(8);
            for (arrow, position) in self.from(from).iter().zip(0..) {
                incoming[end[arrow.to as usize]] = (from as u32, position);
                end[arrow.to as usize] += 1;
            }
        }

        let mut ways = vec![None; self.states];
        for &goal in goals {
            ways[goal] = Some(Way { cost: 0, first: None });
        }
        let mut queue: BinaryHeap<_> = goals.iter().map(|&goal| Reverse((0, goal))).collect();
        while let Some(Reverse((so_far, state))) = queue.pop() {
            checkpoint::spend(8);
            let begin = state.checked_sub(1).map_or(0, |previous| end[previous]);
            for &(from, position) in &incoming[begin..end[state]] {
                let arrow = self.from(from as usize)[position as usize];
                let cost = arrow.cost.saturating_add(so_far);
                if ways[from as usize].is_none_or(|known: Way| cost < known.cost) {
                    ways[from as usize] = Some(Way { cost, first: Some(arrow) });
                    queue.push(Reverse((cost, from as usize)));
                }
            }
        }
        ways
    }
}
